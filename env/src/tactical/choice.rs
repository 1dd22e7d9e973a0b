//! What taking a slot would lead to.

use sandtable_rules::tactical::{Hex, Task};

use super::survey::Room;
use super::{Fighter, Slot, Survey};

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
    /// How it would stand at `end`.
    pub exposure: Exposure,
    /// Its attack, if it is ordered to make one.
    pub strike: Option<Strike>,
}

/// How a unit would stand on a hex.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Exposure {
    /// What terrain and fortification would multiply its firepower by as a target.
    pub cover: f32,
    /// A turn's damage from all the enemies that have it in range already.
    pub fire: f32,
    /// A turn's damage from those that could close in, by how soon they could.
    pub threat: f32,
    /// The part of `fire` to which it could not fire back.
    pub outranged: f32,
    /// Its best exchange in a turn of fire from there, in firepower destroyed less firepower lost.
    pub opening: f32,
    /// The strength of the friends close by.
    pub support: f32,
    /// How close the nearest known enemy is: 1 next to it, a half 2 hexes away, 0 if there is none.
    pub closeness: f32,
    /// Whether it would be resupplied.
    pub supplied: bool,
    /// Whether a friend has the hex now, or has been sent there.
    pub crowded: bool,
}

/// A forecast of one unit's attack in this turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Strike {
    /// The target's position among the [enemies](Survey::enemies).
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
    pub(super) survey: &'a Survey,
    pub(super) me: &'a Fighter,
    /// Positions among the survey's enemies and friends, nearest first.
    pub(super) enemies: &'a [usize],
    pub(super) friends: &'a [usize],
}

impl<'a> Surroundings<'a> {
    pub(super) fn enemies(self) -> impl Iterator<Item = &'a Fighter> {
        self.enemies.iter().map(move |&index| &self.survey.enemies[index])
    }

    pub(super) fn friends(self) -> impl Iterator<Item = &'a Fighter> {
        self.friends.iter().map(move |&index| &self.survey.friends[index])
    }

    pub(super) fn exposure(self, hex: Hex) -> Exposure {
        let Surroundings { survey, me, .. } = self;
        let (stays, domain) = (hex == me.unit.at, me.unit.domain());
        let dug_in = if stays { me.unit.fortification.to_f32() } else { 0.0 };
        let room = survey.room(hex, domain);
        let mut exposure = Exposure {
            cover: survey.view.map[hex].cover_for(domain).to_f32() * (1.0 + dug_in),
            supplied: survey.is_supplied(hex),
            crowded: room == Room::Claimed || (room == Room::Undecided && !stays),
            ..Exposure::default()
        };
        for enemy in self.enemies() {
            self.face(enemy, hex, &mut exposure);
        }
        for friend in self.friends() {
            exposure.support +=
                friend.strength * (1.25 - 0.25 * friend.post.distance(hex) as f32).clamp(0.0, 1.0);
        }
        exposure
    }

    /// Adds what one enemy means to a unit on `hex`.
    fn face(self, enemy: &Fighter, hex: Hex, exposure: &mut Exposure) {
        let Surroundings { survey, me, .. } = self;
        let (ours, theirs) = ((me, hex), (enemy, enemy.unit.at));
        let distance = hex.distance(enemy.unit.at);
        let (in_my_range, in_its_range) =
            (distance <= me.unit.stats.range, distance <= enemy.unit.stats.range);
        exposure.closeness = exposure.closeness.max(enemy.certainty / distance.max(1) as f32);

        let soon = 1.0 - enemy.turns_to_fire_on(hex) / 1.5;
        if soon > 0.0
            && let Some(odds) = survey.odds(theirs, ours)
        {
            let damage = survey.damage(odds) * enemy.certainty;
            if in_its_range {
                exposure.fire += damage;
                exposure.outranged += if in_my_range { 0.0 } else { damage };
            } else {
                exposure.threat += damage * soon;
            }
        }
        if in_my_range && let Some(odds) = survey.odds(ours, theirs) {
            let taken = if in_its_range { survey.damage(1.0 / odds) } else { 0.0 };
            let exchange = survey.damage(odds) * enemy.firepower - taken * me.firepower;
            exposure.opening = exposure.opening.max(exchange * enemy.certainty);
        }
    }

    /// The attack on `target` of a unit that gets to `from` after `travel` of the turn.
    pub(super) fn strike(self, target: usize, from: Hex, travel: f32) -> Option<Strike> {
        let Surroundings { survey, me, .. } = self;
        let enemy = &survey.enemies[target];
        let odds = survey.odds((me, from), (enemy, enemy.unit.at))?;
        let distance = from.distance(enemy.unit.at);
        let share = if distance <= me.unit.stats.range { 1.0 - travel } else { 0.0 };
        let answered = distance.min(me.unit.stats.range) <= enemy.unit.stats.range;
        let answer =
            if answered { survey.damage(1.0 / odds) / (1.0 + enemy.attackers) } else { 0.0 };
        let left = (1.0 - enemy.unit.damage.to_f32() - 0.5 * enemy.incoming).max(0.0);
        Some(Strike {
            target,
            odds,
            share,
            dealt: (survey.damage(odds) * share).min(left),
            taken: answer * share,
            incoming: enemy.incoming,
            reserves: enemy.reserves.max(0.0),
        })
    }
}
