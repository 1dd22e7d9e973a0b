//! The gym-style interface.

use std::sync::{Arc, OnceLock};

use sandtable_rules::{IllegalOrder, Outcome, Side};

use crate::{Mask, Menu, Observation, Playable, Purpose, Scenarios};

/// A game played one decision at a time, by whichever seat is next.
///
/// The only reward is the zero-sum payoff at the end. A turn limit is a rule, so it ends a game
/// and does not truncate it.
#[doc(alias("environment", "gym"))]
pub trait Env {
    /// Starts the game that `seed` stands for.
    fn reset(&mut self, seed: u64);

    /// The seed of the present game.
    fn seed(&self) -> u64;

    /// Whose decision it is.
    #[doc(alias("current_player"))]
    fn seat(&self) -> Side;

    /// The legal actions, or open slots: at least one, until the game is over.
    #[doc(alias("action_mask", "legal_actions"))]
    fn mask(&self) -> Mask;

    /// Describes the decision as its seat sees it. Once the game is over there is none, and the
    /// observation is left empty.
    fn observe(&self, observation: &mut Observation);

    /// Takes the action `slot`, and returns the outcome if that ended the game. A slot that is not
    /// open changes nothing.
    #[doc(alias("action"))]
    fn step(&mut self, slot: usize) -> Result<Option<Outcome>, StepError>;
}

/// Why a step was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The slot is not open.
    #[error("slot {slot} is masked; the open slots are {:?}", Vec::from_iter(mask.slots()))]
    Masked {
        /// The slot asked for.
        slot: usize,
        /// The open slots.
        mask: Mask,
    },
    /// A [`VecEnv`](crate::VecEnv) got too many slots or too few.
    #[error("got {slots} slots for {games} games")]
    Count {
        /// How many it got.
        slots: usize,
        /// How many it needs.
        games: usize,
    },
    /// The game's menu broke its promise.
    #[error("the menu made an illegal order: {0}")]
    Illegal(#[from] IllegalOrder),
}

impl StepError {
    pub(crate) fn unless_open(slot: usize, mask: Mask) -> Result<(), StepError> {
        if mask.contains(slot) { Ok(()) } else { Err(StepError::Masked { slot, mask }) }
    }
}

/// The [`Env`] of any [`Playable`] game. It draws [training](Purpose::Training) games, and a clone
/// plays on exactly like the original.
#[derive(Clone)]
pub struct GameEnv<G: Playable> {
    scenarios: Arc<Scenarios<G>>,
    seed: u64,
    game: G,
    seat: Side,
    is_wide: bool,
    /// The seat's, which is opened only when it is needed: an agent that plays the seat has its own.
    menu: OnceLock<G::Menu>,
    /// The orders that the last step gave the game, if it finished a menu.
    submitted: Option<Vec<G::Order>>,
}

impl<G: Playable> GameEnv<G> {
    /// An environment that stands at the start of the game of seed 0.
    pub fn new(scenarios: Scenarios<G>) -> Self {
        Self::start(Arc::new(scenarios), 0)
    }

    /// The true state, which an agent must not be shown.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Gives all of the present seat's orders for this phase, as an agent does, in place of its
    /// menu. Returns the outcome if that ended the game.
    pub fn submit(&mut self, orders: &[G::Order]) -> Result<Option<Outcome>, IllegalOrder> {
        self.game.submit(self.seat, orders, &mut drop)?;
        self.call_next_seat();
        Ok(self.game.outcome())
    }

    /// A copy that fits what the deciding seat knows, with all else and the coming dice drawn from `seed`.
    /// A search must start from one, since a clone knows the enemy's secrets and every roll.
    pub fn determinize(&self, seed: u64) -> Self {
        let view = self.game.awaits(self.seat).then(|| self.game.view(self.seat));
        let game = view.map_or_else(|| self.game.clone(), |view| G::imagine(&view, seed));
        GameEnv { game, seed, submitted: None, ..self.clone() }
    }

    /// An environment that stands where `game` does, until it is reset to one of the `scenarios`.
    #[doc(hidden)]
    pub fn at(game: G, scenarios: Arc<Scenarios<G>>) -> Self {
        let mut env = GameEnv {
            scenarios,
            seed: 0,
            game,
            seat: Side::Blue,
            is_wide: false,
            menu: OnceLock::new(),
            submitted: None,
        };
        env.call_next_seat();
        env
    }

    /// The same game with [wide menus](Menu::open_wide), until it is reset.
    #[doc(hidden)]
    pub fn widened(self) -> Self {
        GameEnv { is_wide: true, menu: OnceLock::new(), ..self }
    }

    /// The present seat's menu, until the game is over.
    #[doc(hidden)]
    pub fn menu(&self) -> Option<&G::Menu> {
        let open = if self.is_wide { G::Menu::open_wide } else { G::Menu::open };
        let open = || open(self.game.view(self.seat));
        self.game.awaits(self.seat).then(|| self.menu.get_or_init(open))
    }

    /// The orders that the last [step](Env::step) gave the game, if it finished a menu.
    #[doc(hidden)]
    pub fn take_submitted(&mut self) -> Option<Vec<G::Order>> {
        self.submitted.take()
    }

    fn start(scenarios: Arc<Scenarios<G>>, seed: u64) -> Self {
        let (scenario, dice) = scenarios.draw(Purpose::Training, 0, seed);
        let game = G::start(&scenario, dice);
        GameEnv { seed, ..GameEnv::at(game, scenarios) }
    }

    fn call_next_seat(&mut self) {
        let awaited = Side::BOTH.into_iter().find(|&side| self.game.awaits(side));
        self.seat = awaited.unwrap_or(self.seat);
        self.menu.take();
    }
}

impl<G: Playable> Env for GameEnv<G> {
    fn reset(&mut self, seed: u64) {
        *self = Self::start(Arc::clone(&self.scenarios), seed);
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn seat(&self) -> Side {
        self.seat
    }

    fn mask(&self) -> Mask {
        self.menu().map(Menu::mask).unwrap_or_default()
    }

    fn observe(&self, observation: &mut Observation) {
        match self.menu() {
            Some(menu) => menu.observe(observation),
            None => observation.begin(0, Mask::default()),
        }
    }

    fn step(&mut self, slot: usize) -> Result<Option<Outcome>, StepError> {
        if !self.menu().is_some_and(|menu| menu.wide_mask().contains(slot)) {
            return Err(StepError::Masked { slot, mask: self.mask() });
        }
        if let Some(menu) = self.menu.get_mut() {
            menu.choose(slot);
            self.submitted = None;
            if menu.is_done() {
                self.game.submit(self.seat, menu.orders(), &mut drop)?;
                self.submitted = Some(menu.orders().to_vec());
                self.call_next_seat();
            }
        }
        Ok(self.game.outcome())
    }
}
