//! The contract that every agent keeps.

use sandtable_env::{Mask, Menu, Playable, WideMask};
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

    /// Whether it thinks for long, and so heeds the time.
    #[doc(hidden)]
    fn searches(&self) -> bool {
        false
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
    /// Its way through the menu, if it chose from one. A model may give an order that no slot holds,
    /// and then this is empty.
    pub decisions: Vec<Decision>,
    /// Its way through the wide menu, if it chose from that.
    pub(crate) wide: Vec<WideDecision>,
}

impl<G: Game> Plan<G> {
    /// These orders, with no opinion of the position.
    pub fn new(orders: Vec<G::Order>) -> Self {
        Plan { orders, value: None, decisions: Vec::new(), wide: Vec::new() }
    }

    /// The plan of an agent that came to these `orders` by way of a wide menu.
    pub(crate) fn from_wide(orders: Vec<G::Order>, wide: Vec<WideDecision>) -> Self {
        let decisions = wide.iter().map(WideDecision::narrowed).collect::<Option<_>>();
        Plan { orders, value: None, decisions: decisions.unwrap_or_default(), wide }
    }

    /// Its way through the [wide menu](Menu::open_wide), whichever it chose from.
    #[doc(hidden)]
    pub fn wide_decisions(&self) -> Vec<WideDecision> {
        let narrow = self.decisions.iter().map(|&decision| decision.into());
        if self.wide.is_empty() { narrow.collect() } else { self.wide.clone() }
    }
}

impl<G: Playable> Plan<G> {
    /// The plan of an agent that takes each decision of the menu of `view` as `decide` says.
    pub fn from_menu(view: G::View, mut decide: impl FnMut(&G::Menu) -> Decision) -> Self {
        let mut menu = G::Menu::open(view);
        let mut decisions = Vec::new();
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

/// A [`Decision`] of a wide menu.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct WideDecision {
    /// The slot that it took.
    pub slot: usize,
    /// What it drew that slot from, if it can say.
    pub chances: Option<[f32; WideMask::SLOTS]>,
    /// As [`Decision::regrets`].
    pub regrets: Option<[f32; Mask::SLOTS]>,
}

impl WideDecision {
    /// `slot`, which was drawn from the slots that have these probabilities.
    pub(crate) fn among(slot: usize, probabilities: impl Iterator<Item = (usize, f32)>) -> Self {
        let mut chances = [0.0; WideMask::SLOTS];
        probabilities.for_each(|(slot, probability)| chances[slot] = probability);
        WideDecision { slot, chances: Some(chances), regrets: None }
    }

    /// Draws from the softmax of the slots that have these `logits`.
    pub(crate) fn draw(logits: &[(usize, f32)], dice: &mut Dice) -> Self {
        let greatest = logits.iter().map(|&(_, logit)| logit).fold(f32::NEG_INFINITY, f32::max);
        let mut chances = [0.0; WideMask::SLOTS];
        logits.iter().for_each(|&(slot, logit)| chances[slot] = (logit - greatest).exp());
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        // Logits that overflow leave no chance at all, and the slot must still be an open one.
        let drawn = Some(sandtable_models::sample(&chances, dice.fraction()));
        let slot = drawn.filter(|&slot| chances[slot] > 0.0).unwrap_or(logits[0].0);
        WideDecision { slot, chances: Some(chances), regrets: None }
    }

    /// The same among the usual slots, if it took one of those.
    pub(crate) fn narrowed(&self) -> Option<Decision> {
        let narrowed = |chances: [f32; WideMask::SLOTS]| {
            let usual = 1.0 - chances[Mask::SLOTS..].iter().sum::<f32>();
            std::array::from_fn(|slot| (chances[slot] / usual.max(f32::EPSILON)).min(1.0))
        };
        let WideDecision { slot, chances, regrets } = *self;
        (slot < Mask::SLOTS).then(|| Decision { slot, chances: chances.map(narrowed), regrets })
    }
}

impl From<Decision> for WideDecision {
    fn from(Decision { slot, chances, regrets }: Decision) -> Self {
        let widened = |usual: Chances| std::array::from_fn(|slot| *usual.get(slot).unwrap_or(&0.0));
        WideDecision { slot, chances: chances.map(widened), regrets }
    }
}

/// Why an agent could not be made, or could not decide.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AgentError(pub String);
