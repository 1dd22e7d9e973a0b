//! What a game adds to its rules so that it can be learnt.

use sandtable_rules::Game;

use crate::{Mask, Observation, Schema};

/// A game whose phases can be cut into menus.
pub trait Playable: Game {
    /// The names of the features and slots.
    const SCHEMA: Schema;

    /// One side's decisions in one phase.
    type Menu: Menu<Self>;

    /// How well blue stands, from about −1 to 1. Training rewards its changes beside the payoff,
    /// up to the end of the game, so a side also gains by winning well and by losing narrowly.
    fn potential(&self) -> f32 {
        0.0
    }
}

/// One side's decisions in one phase, taken one after another.
///
/// A menu is made from a view alone, so it cannot show what the side does not know. It promises
/// that an awaited side has at least one decision, and that any open slots make legal orders.
pub trait Menu<G: Game>: Clone + Send {
    /// Opens the first decision.
    fn open(view: G::View) -> Self;

    /// The open slots of the present decision: at least one, until all decisions are taken.
    fn mask(&self) -> Mask;

    /// Describes the present decision.
    fn observe(&self, observation: &mut Observation);

    /// Takes `slot`, which must be open, and moves on to the next decision.
    fn choose(&mut self, slot: usize);

    /// The orders that the decisions so far amount to.
    fn orders(&self) -> &[G::Order];

    /// Whose decision the present one is, for a person to read.
    fn subject(&self) -> String {
        format!("decision {}", self.orders().len() + 1)
    }

    /// What an open `slot` orders, for a person to read.
    fn label(&self, slot: usize) -> String {
        format!("slot {slot}")
    }

    /// Whether all decisions are taken.
    fn is_done(&self) -> bool {
        self.mask().is_empty()
    }
}
