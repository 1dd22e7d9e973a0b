//! What a game adds to its rules so that it can be learnt.

use sandtable_rules::{Game, Side};

use crate::{Mask, Observation, Schema};

/// A game whose phases can be cut into menus.
pub trait Playable: Game {
    /// The names of the features and slots.
    const SCHEMA: Schema;

    /// One side's decisions in one phase.
    type Menu: Menu<Self>;

    /// How a critic sees the game, if it can have one. Training then measures an action's
    /// advantage against what another [order](Menu::order) would have led to, which is far less
    /// noisy than the result.
    const OVERSIGHT: Option<Oversight<Self>> = None;

    /// How well blue stands, from about −1 to 1. Training rewards its changes beside the payoff,
    /// up to the end of the game, so a side also gains by winning well and by losing narrowly.
    #[doc(alias("reward_shaping"))]
    fn potential(&self) -> f32 {
        0.0
    }

    /// The payoff that blue can expect, as a rule of thumb. `search` evaluates positions by it.
    #[doc(alias("heuristic", "evaluation", "value"))]
    fn appraisal(&self) -> f32 {
        self.potential()
    }
}

/// The true state as rows of numbers, hidden parts included. Only training may see it.
#[doc(alias("critic", "privileged_observation"))]
pub struct Oversight<G> {
    /// The names of the columns of the global row, of the units' rows and of the slots' rows. Here
    /// the last two are just any two kinds of row, of which there may be any number.
    pub columns: fn() -> [Vec<String>; 3],
    /// Adds the rows of a game that is not over, as it stands for one side.
    pub observe: fn(&G, Side, &mut Observation),
}

/// One side's decisions in one phase, taken one after another. Its slots are the actions.
///
/// A menu is made from a view alone, so it cannot show what the side does not know. It promises
/// that an awaited side has at least one decision, and that any open slots make legal orders.
#[doc(alias("action_space", "actions"))]
pub trait Menu<G: Game>: Clone + Send + Sync {
    /// Opens the first decision.
    fn open(view: G::View) -> Self;

    /// The open slots of the present decision: at least one, until all decisions are taken.
    fn mask(&self) -> Mask;

    /// Describes the present decision.
    fn observe(&self, observation: &mut Observation);

    /// Takes `slot`, which must be open, and moves on to the next decision.
    #[doc(alias("act", "apply_action"))]
    fn choose(&mut self, slot: usize);

    /// The orders that the decisions so far amount to.
    fn orders(&self) -> &[G::Order];

    /// The order that an open `slot` would add, if it could take the place of any other slot's
    /// among the phase's orders and leave them all legal.
    fn order(&self, _slot: usize) -> Option<G::Order> {
        None
    }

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
