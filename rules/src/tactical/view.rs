//! What one side knows.

use std::sync::Arc;

use super::{Briefing, Map, Objective, Unit};
use crate::{BySide, Ratio, Side};

/// Everything that one side knows, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// Whose view it is.
    pub side: Side,
    /// The turn to be played, from 1.
    pub turn: u32,
    /// The last turn.
    pub turns: u32,
    /// Whether enemies can be out of sight.
    pub fog: bool,
    /// Whether the game is played with supply.
    pub uses_supply: bool,
    /// The terrain as it is now, and the rules.
    pub map: Arc<Map>,
    /// The objectives, and who holds them.
    pub objectives: Vec<Objective>,
    /// The share of the ordinary objectives' points with which each side wins at once, if it has one.
    pub needs: BySide<Option<Ratio>>,
    /// The side's units on the map, by number. There may be none, if some are still to come.
    pub units: Vec<Unit>,
    /// The enemies that it sees or has seen, and does not know to be gone, by number.
    pub contacts: Vec<Contact>,
    /// The firepower with which the side began, that of its late units included.
    pub starting_firepower: Ratio,
    /// Each side's firepower × damage taken. Fire is always seen, so both sides know both.
    pub losses: BySide<Ratio>,
    /// The units of both sides that are still to come, by number.
    pub arrivals: Vec<Arrival>,
    /// The points that each side has been paid so far, by the turn and for exits.
    pub scored: BySide<Ratio>,
    pub(crate) briefing: Option<Arc<Briefing>>,
}

impl View {
    /// The units of `side` that are still to come.
    #[doc(hidden)]
    pub fn to_come(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.arrivals.iter().map(|arrival| &arrival.unit).filter(move |unit| unit.id.side() == side)
    }
}

/// A unit that is not on the map yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// The unit as it will come, on the hex where it is due.
    pub unit: Unit,
    /// The turn in which it is due. If that has begun, the unit is waiting for room.
    pub turn: u32,
}

/// An enemy as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit as it was then, without its order.
    pub unit: Unit,
    /// Whether it is seen now.
    pub in_sight: bool,
    /// The turn in which it was last seen.
    pub turn: u32,
}
