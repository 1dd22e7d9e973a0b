//! What taking a slot would lead to.

use sandtable_rules::tactical::{Hex, Task};

use super::{Analysis, Exposure, Fighter, Slot};
use crate::scale::squash;

/// An open slot, and a forecast of the turn for the unit that takes it, supposing that the enemy
/// stays where it was last seen. Damage is a share of the whole unit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The slot.
    pub slot: Slot,
    /// The order that it gives.
    pub task: Task,
    /// Where the unit should end the turn.
    pub end: Hex,
    /// The share of the turn that it spends moving.
    pub travel: f32,
    /// The objective at `end`, if the unit can hold one.
    pub holds: Option<usize>,
    /// The objective at `end`, if that is an exit and the unit leaves the map by it.
    pub leaves: Option<usize>,
    /// How it would stand at `end`.
    pub exposure: Exposure,
    /// Its attack, if it is ordered to make one.
    pub strike: Option<Strike>,
    /// The objective that it marches on, straight or by a way round.
    pub(super) goal: Option<usize>,
}

impl Choice {
    /// Takes the `exposure` of its end, unless the unit leaves the map there.
    pub(super) fn expose(&mut self, exposure: Exposure) {
        self.exposure = match self.leaves {
            None => exposure,
            Some(_) => Exposure { cover: 1.0, supplied: true, ..Exposure::default() },
        };
    }

    /// How much it seeks a fight, and how much it risks.
    pub(super) fn boldness(&self) -> f32 {
        let (attacks, taken) = self.strike.map_or((0.0, 0.0), |strike| (1.0, strike.taken));
        44.0 * attacks + 68.0 * squash(self.exposure.brunt + taken, 0.2)
    }
}

/// A forecast of one unit's attack in this turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Strike {
    /// The target's position among the [enemies](Analysis::enemies).
    pub target: usize,
    /// The attacker's firepower over the target's, with everything counted.
    pub odds: f32,
    /// The share of the turn that it spends firing.
    pub share: f32,
    /// The damage that it does.
    pub dealt: f32,
    /// The damage that it takes, with the return fire shared among those already sent.
    pub taken: f32,
    /// The damage that friends already sent should do to the target.
    pub incoming: f32,
    /// How many more friends could join in.
    pub reserves: f32,
}

/// The unit that is choosing, and the few units near enough to matter to it.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) me: &'a Fighter,
    /// Positions among the analysis's enemies and friends, nearest first.
    pub(super) enemies: &'a [usize],
    pub(super) friends: &'a [usize],
}

impl<'a> Surroundings<'a> {
    pub(super) fn enemies(self) -> impl Iterator<Item = &'a Fighter> {
        self.enemies.iter().map(move |&index| &self.analysis.enemies[index])
    }

    pub(super) fn friends(self) -> impl Iterator<Item = &'a Fighter> {
        self.friends.iter().map(move |&index| &self.analysis.friends[index])
    }

    /// The attack on `target` of a unit that gets to `from` after `travel` of the turn.
    pub(super) fn strike(self, target: usize, from: Hex, travel: f32) -> Option<Strike> {
        let Surroundings { analysis, me, .. } = self;
        let enemy = &analysis.enemies[target];
        let odds =
            me.odds_from(analysis.view.map[from].is_urban(), enemy, analysis.view.map.rules())?;
        let distance = from.distance(enemy.unit.at);
        let share = if distance <= me.unit.stats.range { 1.0 - travel } else { 0.0 };
        let answered = distance.min(me.unit.stats.range) <= enemy.unit.stats.range;
        let answer =
            if answered { analysis.damage(1.0 / odds) / (1.0 + enemy.attackers) } else { 0.0 };
        let left = (1.0 - enemy.unit.damage.to_f32() - 0.5 * enemy.incoming).max(0.0);
        Some(Strike {
            target,
            odds,
            share,
            dealt: (analysis.damage(odds) * share).min(left),
            taken: answer * share,
            incoming: enemy.incoming,
            reserves: enemy.reserves.max(0.0),
        })
    }
}
