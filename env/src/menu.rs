//! What a game adds to its rules so that it can be learnt.

use sandtable_rules::{Game, Side};

use crate::{Mask, Observation, Schema, Truth, WideMask};

/// A game whose phases can be cut into menus.
pub trait Playable: Game {
    /// The names of the features and slots.
    const SCHEMA: Schema;

    /// The names of the slots that a [wide menu](Menu::open_wide) adds to the first kind of decision.
    #[doc(hidden)]
    const EXTRA_SLOTS: &'static [&'static str] = &[];

    /// One side's decisions in one phase.
    type Menu: Menu<Self>;

    /// How a critic sees the game, if it can have one. Training then measures an action's
    /// advantage against what another [order](Menu::order) would have led to, which is far less
    /// noisy than the result.
    const OVERSIGHT: Option<Oversight<Self>> = None;

    /// Its true state as one row, for a critic in Python.
    #[doc(hidden)]
    const TRUTH: Option<Truth<Self>> = None;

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

    /// Opens a menu that has [extra slots](Playable::EXTRA_SLOTS) too, which its other methods then
    /// take and describe. Models and the trainer use it. Until one is chosen it is the same menu.
    #[doc(hidden)]
    fn open_wide(view: G::View) -> Self {
        Self::open(view)
    }

    /// All the open slots, extras included.
    #[doc(hidden)]
    fn wide_mask(&self) -> WideMask {
        WideMask::new(self.mask(), Mask::default())
    }

    /// The open slots that come nearest to what somebody did who gave these `orders` for the phase. There
    /// are none if the menu has nothing like it.
    #[doc(hidden)]
    fn slots_like(&self, orders: &[G::Order]) -> WideMask {
        let added = |slot| match self.order(slot) {
            Some(order) => vec![order],
            None => {
                let mut menu = self.clone();
                menu.choose(slot);
                menu.orders().iter().skip(self.orders().len()).cloned().collect()
            }
        };
        let slots = Vec::from_iter(self.wide_mask().slots().map(|slot| (slot, added(slot))));
        let given = slots.iter().filter(|(_, added)| added.iter().all(|it| orders.contains(it)));
        let most = given.clone().map(|(_, added)| added.len()).max();
        given.filter(|(_, added)| Some(added.len()) == most).map(|&(slot, _)| slot).collect()
    }

    /// The open slots that a plain line of thought favours, if any. Training and search try them even
    /// where the policy gives them no chance.
    #[doc(hidden)]
    fn hints(&self) -> WideMask {
        WideMask::default()
    }

    /// Whether an open `slot` has no aim beyond itself. Training charges a little for those, so that
    /// a unit with nothing to do stands still, and a battle is not drawn out.
    #[doc(hidden)]
    fn is_aimless(&self, _slot: usize) -> bool {
        false
    }

    /// What the style `aggressive` adds to the logit of an open `slot`, and `cautious` takes away.
    #[doc(hidden)]
    fn boldness(&self, _slot: usize) -> f32 {
        0.0
    }
}
