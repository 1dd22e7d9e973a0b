//! A unit on the map.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Domain, Hex, Mobility, Rules, Stats, Task, UnitTypeId};
use crate::{Ratio, Side};

/// A unit's number for the whole game. Blue's are even and red's odd, in the scenario's order, so
/// that a side's own numbers say nothing of how many enemies there are.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct UnitId(pub u16);

impl UnitId {
    pub(crate) fn new(side: Side, nth: usize) -> UnitId {
        UnitId(2 * nth as u16 + side as u16)
    }

    /// The side that the unit fights for.
    #[inline]
    pub fn side(self) -> Side {
        Side::BOTH[usize::from(self.0 % 2)]
    }

    /// Its position among its side's units in the scenario.
    pub(crate) fn nth(self) -> usize {
        usize::from(self.0 / 2)
    }
}

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A unit. Its damage, fatigue, fortification and supply each run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Its number.
    pub id: UnitId,
    /// Its type.
    pub kind: UnitTypeId,
    /// How it moves.
    pub mobility: Mobility,
    /// Its numbers.
    pub stats: Stats,
    /// Where it stands.
    pub at: Hex,
    /// It is destroyed at 1.
    pub damage: Ratio,
    /// Weakens it until it rests.
    pub fatigue: Ratio,
    /// Strengthens it as a target until it leaves the hex.
    pub fortification: Ratio,
    /// Slows and weakens it as it runs out.
    pub supply: Ratio,
    /// Its standing order. An enemy's always shows as [`Task::Defend`].
    pub task: Task,
    /// Movement gained and not yet spent, in the units of [`HEX`](super::map::HEX).
    pub(super) movement: u64,
    /// Steps spent on the demolition that it is ordered to.
    pub(super) demolition: u32,
}

impl Unit {
    /// A whole, fresh and supplied unit with no order.
    pub(super) fn new(rules: &Rules, id: UnitId, kind: UnitTypeId, at: Hex) -> Unit {
        Unit {
            id,
            kind,
            mobility: rules[kind].mobility(),
            stats: rules[kind].stats,
            at,
            damage: Ratio::ZERO,
            fatigue: Ratio::ZERO,
            fortification: Ratio::ZERO,
            supply: Ratio::ONE,
            task: Task::Defend,
            movement: 0,
            demolition: 0,
        }
    }

    /// Where it lives.
    #[inline]
    pub fn domain(&self) -> Domain {
        self.mobility.domain()
    }

    /// The firepower that damage has left it.
    #[inline]
    #[doc(hidden)]
    pub fn worth(&self) -> Ratio {
        self.stats.firepower * (Ratio::ONE - self.damage)
    }

    /// The movement that it carries into its next step, in open hexes.
    #[inline]
    #[doc(hidden)]
    pub fn movement_saved(&self) -> f32 {
        super::map::in_hexes(self.movement)
    }

    /// The unit without what only its own side knows.
    pub(super) fn as_seen(&self) -> Unit {
        Unit { task: Task::Defend, movement: 0, demolition: 0, ..*self }
    }
}
