//! How things stand at each objective.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sandtable_rules::Side;
use sandtable_rules::tactical::{Hex, Objective, View};

use super::Fighter;

/// An objective, and the forces around it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Front {
    /// Its hex.
    pub at: Hex,
    /// Its points, over those of the average objective.
    pub value: f32,
    /// Whether the viewer holds it.
    pub ours: bool,
    /// Whether the enemy does.
    pub theirs: bool,
    /// The strength of the friends near it, each counting less the longer it needs to get there.
    pub friends: f32,
    /// The same for known enemies.
    pub enemies: f32,
    /// The strength of an enemy known to stand on it, with cover and fortification.
    pub garrison: f32,
    /// The turns that the soonest known enemy needs to get there, up to [`Front::FAR`].
    pub enemy_turns: f32,
    /// The turns that the viewer's units need on average, each up to [`Front::FAR`].
    pub army_turns: f32,
    /// The strength of the friends whose order is to march on it.
    pub(super) sent: f32,
}

impl Front {
    /// The number of turns that stands for "too far to matter".
    pub const FAR: f32 = 20.0;

    pub(super) fn all(view: &View, friends: &[Fighter], enemies: &[Fighter]) -> Vec<Front> {
        let average =
            Objective::total_points(&view.objectives) as f32 / view.objectives.len() as f32;
        let front = |(index, objective): (usize, &Objective)| {
            let mut front = Front {
                at: objective.at,
                value: objective.points as f32 / average,
                ours: objective.held_by == Some(view.side),
                theirs: objective.held_by == Some(view.side.enemy()),
                friends: 0.0,
                enemies: 0.0,
                garrison: 0.0,
                enemy_turns: Front::FAR,
                army_turns: 0.0,
                sent: 0.0,
            };
            for friend in friends {
                front.friends += presence(friend, objective.at);
                front.army_turns += turns_to_hold(view, index, friend) / friends.len() as f32;
            }
            for enemy @ Fighter { unit, .. } in enemies {
                front.enemies += presence(enemy, objective.at);
                front.enemy_turns = front.enemy_turns.min(turns_to_hold(view, index, enemy));
                if unit.at == objective.at && unit.domain().is_surface() {
                    front.garrison = enemy.as_garrison();
                }
            }
            front
        };
        view.objectives.iter().enumerate().map(front).collect()
    }

    /// The objective not yet held that promises the most for the march and the fight it takes.
    /// It passes over unclaimed ones that are quiet, up to half of the points: single units will
    /// take those, and the game turns on the next.
    pub(super) fn main_effort(fronts: &[Front]) -> Option<usize> {
        let promise = |f: &Front| {
            let worth = if f.theirs { f.value } else { 1.0 };
            worth / (2.0 + f.army_turns + 0.5 * f.garrison + 0.5 * f.enemies)
        };
        let mut open: Vec<_> = fronts.iter().enumerate().filter(|(_, front)| !front.ours).collect();
        open.sort_by(|a, b| promise(b.1).total_cmp(&promise(a.1)));
        let mut assured: f32 = fronts.iter().filter(|front| front.ours).map(|f| f.value).sum();
        let decisive = open.iter().find(|(_, front)| {
            assured += front.value;
            front.theirs || front.enemies > 0.0 || 2.0 * assured > fronts.len() as f32
        });
        decisive.or(open.last()).map(|&(index, _)| index)
    }
}

/// The points of `side` less its enemy's, as a share of all points.
pub(crate) fn lead(side: Side, objectives: &[Objective]) -> f32 {
    let held = |side| Objective::points_of(side, objectives) as f32;
    (held(side) - held(side.enemy())) / Objective::total_points(objectives).max(1) as f32
}

fn presence(fighter: &Fighter, hex: Hex) -> f32 {
    fighter.strength * fighter.certainty * (1.0 - fighter.turns_to_fire_on(hex) / 2.5).max(0.0)
}

/// The turns that `fighter` needs to stand on an objective and hold it, up to [`Front::FAR`].
#[inline]
pub(super) fn turns_to_hold(view: &View, objective: usize, fighter: &Fighter) -> f32 {
    if !fighter.unit.domain().is_surface() {
        return Front::FAR;
    }
    let journey = view.map.journeys(objective, fighter.unit.mobility)[fighter.unit.at];
    if journey.gap() > 0 { Front::FAR } else { (journey.length() / fighter.speed).min(Front::FAR) }
}

/// Pairs objectives with friends, soonest first. Guns and supply units count as farther away,
/// since they hold ground badly.
pub(super) fn hand_out_errands(view: &View, friends: &mut [Fighter]) {
    let mut pairs = Vec::with_capacity(view.objectives.len() * friends.len());
    for objective in 0..view.objectives.len() {
        for (index, friend) in friends.iter().enumerate() {
            let turns = turns_to_hold(view, objective, friend);
            let unfit = turns > 0.0 && (friend.supplier || friend.unit.stats.range > 1);
            if turns < Front::FAR {
                let lateness = u64::from((turns + f32::from(unfit) * 1.5).to_bits());
                pairs.push(Reverse(lateness << 32 | (objective as u64) << 16 | index as u64));
            }
        }
    }
    // Few of the pairs are needed, so they are not sorted.
    let (mut pairs, mut claimed) = (BinaryHeap::from(pairs), vec![false; view.objectives.len()]);
    let mut wanted = claimed.len().min(friends.len());
    while let Some(Reverse(pair)) = pairs.pop().filter(|_| wanted > 0) {
        let (objective, index) = (usize::from((pair >> 16) as u16), usize::from(pair as u16));
        if !claimed[objective] && friends[index].errand.is_none() {
            (claimed[objective], wanted) = (true, wanted - 1);
            friends[index].errand = Some(objective);
        }
    }
}
