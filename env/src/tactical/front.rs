//! How things stand at each objective.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sandtable_rules::BySide;
use sandtable_rules::tactical::{Hex, Objective, View};

use super::Fighter;
use super::stakes::Stakes;
use super::timetable::{Latecomer, Timetable};

/// An objective, and the forces around it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Front {
    /// Its hex.
    pub at: Hex,
    /// The points that it has yet to pay, over those of the average objective. One that pays only
    /// one side counts for half.
    pub value: f32,
    /// Whether the viewer holds it. The enemy's exit counts as held, since it is to be guarded.
    pub ours: bool,
    /// Whether the enemy does.
    pub theirs: bool,
    /// The strength of the friends near it, each counting less the longer it needs to get there.
    pub friends: f32,
    /// The same for known enemies.
    pub enemies: f32,
    /// The strength of an enemy known to stand on it, with cover and fortification.
    pub garrison: f32,
    /// The turns that the soonest enemy, known or due, needs to get there, up to [`Front::FAR`].
    pub enemy_turns: f32,
    /// The turns that the viewer's units need on average, each up to [`Front::FAR`].
    pub army_turns: f32,
    /// The strength of the friends whose order is to march on it.
    pub(super) sent: f32,
    /// 1 if it is the viewer's exit, −1 if the enemy's, and otherwise 0.
    pub(super) exit: f32,
    /// 1 if it pays only the viewer, −1 if only the enemy, and 0 if either.
    pub(super) bias: f32,
    pub(super) per_turn: bool,
    /// The strength of the friends still to come that could soon be at it, less the enemy's.
    pub(super) relief: f32,
}

impl Front {
    /// The number of turns that stands for "too far to matter".
    pub const FAR: f32 = 20.0;

    /// Whether the viewer's units leave the map here.
    #[inline]
    pub fn is_exit(&self) -> bool {
        self.exit > 0.0
    }

    /// Whether the viewer can score by it, and not only deny it.
    #[inline]
    pub fn pays(&self) -> bool {
        self.bias >= 0.0
    }

    pub(super) fn all(
        view: &View,
        stakes: &Stakes,
        friends: &[Fighter],
        enemies: &[Fighter],
        timetables: &BySide<Timetable>,
    ) -> Vec<Front> {
        let average = stakes.weight() / view.objectives.len() as f32;
        let front = |(index, objective): (usize, &Objective)| {
            let stake = stakes.of(objective, view.side);
            let mut front = Front {
                at: objective.at,
                value: stake.weight as f32 / average,
                ours: objective.held_by == Some(view.side)
                    || objective.exit == Some(view.side.enemy()),
                theirs: objective.held_by == Some(view.side.enemy()),
                friends: 0.0,
                enemies: 0.0,
                garrison: 0.0,
                enemy_turns: Front::FAR,
                army_turns: 0.0,
                sent: 0.0,
                exit: if objective.exit.is_some() { stake.bias as f32 } else { 0.0 },
                bias: stake.bias as f32,
                per_turn: objective.per_turn,
                relief: 0.0,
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
            for friend in &timetables[view.side].0 {
                front.relief += relief(friend, objective.at);
            }
            for enemy in &timetables[view.side.enemy()].0 {
                front.relief -= relief(enemy, objective.at);
                let turns = enemy.wait + turns_to_hold(view, index, &enemy.fighter);
                front.enemy_turns = front.enemy_turns.min(turns);
            }
            front
        };
        view.objectives.iter().enumerate().map(front).collect()
    }

    /// The objective not yet held that promises the most for the march and the fight it takes.
    /// It passes over unclaimed ones that are quiet, up to half of the points: single units will
    /// take those, and the game turns on the next. Exits come last, unless they are worth more
    /// than all else, since a unit that leaves fights no more. So does an unclaimed objective that
    /// could pay only the enemy.
    pub(super) fn main_effort(fronts: &[Front]) -> Option<usize> {
        let promise = |f: &Front| {
            let worth = if f.theirs || f.is_exit() { f.value } else { 1.0 };
            worth / (2.0 + f.army_turns + 0.5 * f.garrison + 0.5 * f.enemies)
        };
        let mut open: Vec<_> = fronts.iter().enumerate().filter(|(_, front)| !front.ours).collect();
        let is_escape = Front::is_escape(fronts);
        let matters = |f: &Front| f.is_exit() == is_escape && (f.theirs || f.pays());
        if open.iter().any(|(_, front)| matters(front)) {
            open.retain(|(_, front)| matters(front));
        }
        open.sort_by(|a, b| promise(b.1).total_cmp(&promise(a.1)));
        let mut assured: f32 = fronts.iter().filter(|front| front.ours).map(|f| f.value).sum();
        let decisive = open.iter().find(|(_, front)| {
            assured += front.value;
            front.theirs
                || front.is_exit()
                || front.enemies > 0.0
                || 2.0 * assured > fronts.len() as f32
        });
        decisive.or(open.last()).map(|&(index, _)| index)
    }

    /// Whether the viewer's exits are worth more than all the other objectives.
    pub(super) fn is_escape(fronts: &[Front]) -> bool {
        let exits = fronts.iter().filter(|front| front.is_exit());
        2.0 * exits.map(|front| front.value).sum::<f32>() > fronts.len() as f32
    }
}

fn relief(late: &Latecomer, hex: Hex) -> f32 {
    let turns = late.wait + late.fighter.turns_to_fire_on(hex);
    late.fighter.strength * (1.0 - turns / 6.0).max(0.0)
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
/// since they hold ground badly, and so does an objective that neither side is scoring by and only
/// the enemy could. The side's exits need nobody to hold them.
pub(super) fn hand_out_errands(view: &View, friends: &mut [Fighter]) {
    let mut pairs = Vec::with_capacity(view.objectives.len() * friends.len());
    let is_post = |&objective: &usize| view.objectives[objective].exit != Some(view.side);
    for objective in (0..view.objectives.len()).filter(is_post) {
        let site = &view.objectives[objective];
        let is_idle = site.only == Some(view.side.enemy()) && site.held_by.is_none();
        for (index, friend) in friends.iter().enumerate() {
            let turns = turns_to_hold(view, objective, friend);
            let unfit = turns > 0.0 && (friend.supplier || friend.unit.stats.range > 1);
            if turns < Front::FAR {
                let lateness =
                    u64::from((turns + (f32::from(unfit) + f32::from(is_idle)) * 1.5).to_bits());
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
