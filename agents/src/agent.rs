//! The contract that every agent keeps.

use sandtable_env::{Mask, Menu, Playable};
use sandtable_rules::{Dice, Game};

/// Chooses one side's orders. It is never shown the true state, so it cannot cheat, and it keeps
/// nothing between calls: the same view and seed give the same plan.
pub trait Agent<G: Game>: Send + Sync {
    /// All of the side's orders for this phase.
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError>;

    /// The same, but an agent that thinks for long gives its best plan so far once `is_time_up`.
    fn decide_until(
        &self,
        view: G::View,
        seed: u64,
        is_time_up: &dyn Fn() -> bool,
    ) -> Result<Plan<G>, AgentError> {
        let _ = is_time_up;
        self.decide(view, seed)
    }
}

/// What an agent has decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan<G: Game> {
    /// Its orders.
    pub orders: Vec<G::Order>,
    /// The payoff that it expects, from −1 to 1, if it has an opinion.
    pub value: Option<f32>,
    /// Its way through the menu, if it chose from one.
    pub decisions: Vec<Decision>,
}

impl<G: Game> Plan<G> {
    /// These orders, with no opinion of the position.
    pub fn new(orders: Vec<G::Order>) -> Self {
        Plan { orders, value: None, decisions: Vec::new() }
    }
}

impl<G: Playable> Plan<G> {
    /// The plan of an agent that takes each decision of the menu of `view` as `decide` says.
    pub fn from_menu(view: G::View, mut decide: impl FnMut(&G::Menu) -> Decision) -> Self {
        let (mut menu, mut decisions) = (G::Menu::open(view), Vec::new());
        while !menu.is_done() {
            let decision = decide(&menu);
            menu.choose(decision.slot);
            decisions.push(decision);
        }
        Plan { decisions, ..Plan::new(menu.orders().to_vec()) }
    }
}

/// The probability of each slot of a menu.
pub type Chances = [f32; Mask::SLOTS];

/// One decision of a menu, as an agent took it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The slot that it took.
    pub slot: usize,
    /// What it drew that slot from, if it can say.
    pub chances: Option<Chances>,
    /// The payoff that each slot would give up against the enemy's best play, if it knows.
    pub regrets: Option<[f32; Mask::SLOTS]>,
}

impl Decision {
    /// `slot`, which was drawn from `chances`.
    pub fn among(slot: usize, chances: Chances) -> Decision {
        Decision { slot, chances: Some(chances), regrets: None }
    }

    /// `slot`, whatever the dice.
    pub fn certain(slot: usize) -> Decision {
        Decision::among(slot, std::array::from_fn(|other| (other == slot).into()))
    }

    /// Draws one of the slots that have `weights`, of which some must be above 0.
    pub fn draw(weights: impl IntoIterator<Item = (usize, f32)>, dice: &mut Dice) -> Decision {
        let mut chances = [0.0; Mask::SLOTS];
        weights.into_iter().for_each(|(slot, weight)| chances[slot] += weight);
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        Decision::among(sandtable_models::sample(&chances, dice.fraction()), chances)
    }
}

/// A slot, with no word of its probability.
impl From<usize> for Decision {
    fn from(slot: usize) -> Decision {
        Decision { slot, chances: None, regrets: None }
    }
}

/// Why an agent could not be made, or could not decide.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AgentError(pub String);
