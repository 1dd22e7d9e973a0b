//! The contract that every agent keeps.

use sandtable_rules::Game;

/// Chooses one side's orders. It is never shown the true state, so it cannot cheat, and it keeps
/// nothing between calls: the same view and seed give the same plan.
pub trait Agent<G: Game>: Send + Sync {
    /// All of the side's orders for this phase.
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError>;
}

/// What an agent has decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan<G: Game> {
    /// Its orders.
    pub orders: Vec<G::Order>,
    /// The payoff that it expects, from −1 to 1, if it has an opinion.
    pub value: Option<f32>,
}

impl<G: Game> Plan<G> {
    /// These orders, with no opinion of the position.
    pub fn new(orders: Vec<G::Order>) -> Self {
        Plan { orders, value: None }
    }
}

/// Why an agent could not be made, or could not decide.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AgentError(pub String);
