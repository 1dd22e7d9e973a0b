//! What one side knows.

use std::sync::Arc;

use super::{Map, Objective, Unit};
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
    /// The share of all points with which each side wins at once, if it has one.
    pub needs: BySide<Option<Ratio>>,
    /// The side's living units, by number.
    pub units: Vec<Unit>,
    /// The living enemies that it sees or has seen, by number.
    pub contacts: Vec<Contact>,
    /// The firepower with which the side began.
    pub starting_firepower: Ratio,
    /// Each side's firepower × damage taken. Fire is always seen, so both sides know both.
    pub losses: BySide<Ratio>,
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
