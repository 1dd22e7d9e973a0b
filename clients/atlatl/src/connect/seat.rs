//! One role at the server's table: what it answers to each message.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use sandtable_agents::Agent;
use sandtable_rules::{Game, Side, derive_seed};

use super::forecast;
use super::link::{Heard, Said};
use crate::rules::{Action, Atlatl, Deed, Position, View};

pub(super) struct Seat<'a> {
    role: Side,
    agent: &'a dyn Agent<Atlatl>,
    seed: u64,
    /// Of the present game, once its parameters have come.
    opening: Option<Position>,
    /// From a game's parameters to its last observation.
    is_in_game: bool,
    /// Of the present game, until it is over.
    last: Option<Exchange>,
    /// The rest of a set-up.
    planned: VecDeque<Action>,
    pub(super) tally: Tally,
}

/// An observation, and our answer to it.
struct Exchange {
    position: Position,
    deed: Option<Deed>,
    answered: Instant,
}

#[derive(Default)]
pub(super) struct Tally {
    /// Blue's, in each finished game.
    pub(super) scores: Vec<f64>,
    /// The highest of any of them.
    pub(super) stakes: f64,
    pub(super) observations: u64,
    pub(super) mispredicted: u64,
    /// The time spent on our actions, and their number.
    pub(super) own: (Duration, u64),
    /// The time spent waiting, and the number of the opponent's actions.
    pub(super) other: (Duration, u64),
}

impl<'a> Seat<'a> {
    pub(super) fn new(role: Side, agent: &'a dyn Agent<Atlatl>, seed: u64) -> Self {
        let (planned, tally) = Default::default();
        Seat { role, agent, seed, opening: None, is_in_game: false, last: None, planned, tally }
    }

    pub(super) fn is_in_game(&self) -> bool {
        self.is_in_game
    }

    pub(super) fn hear(&mut self, message: Heard) -> Result<Option<Said>, String> {
        match message {
            Heard::Parameters { parameters } => {
                let opening = parameters.opening().map_err(|flaw| flaw.cause);
                self.opening =
                    Some(opening.map_err(|cause| format!("the parameters are bad: {cause}"))?);
                (self.is_in_game, self.last) = (true, None);
                Ok(Some(Said::RoleRequest { role: self.role }))
            }
            Heard::Observation { observation } => {
                let opening =
                    self.opening.as_ref().ok_or("an observation came before the parameters")?;
                let position = observation.read(opening);
                let position =
                    position.map_err(|cause| format!("an observation is bad: {cause}"))?;
                let is_opening = forecast::agrees(opening, &position, self.role);
                Ok(self.observe(position, is_opening)?.map(|action| Said::Action { action }))
            }
            Heard::Other => Ok(None),
        }
    }

    /// The opening can come at any time, since the other player may ask for a reset.
    fn observe(&mut self, position: Position, is_opening: bool) -> Result<Option<Action>, String> {
        let last = self.last.take();
        let tally = &mut self.tally;
        let follows = last.as_ref().is_some_and(|last| {
            tally.other.0 += last.answered.elapsed();
            tally.other.1 += u64::from(last.deed.is_none());
            forecast::leads_to(&last.position, last.deed, &position, self.role)
        });
        tally.observations += 1;
        tally.mispredicted += u64::from(!follows && !is_opening);
        if !follows {
            self.planned.clear();
        }
        self.is_in_game = !position.is_over();
        if position.is_over() {
            tally.scores.push(position.score);
            tally.stakes = tally.stakes.max(position.stakes());
            return Ok(None);
        }
        let action = (position.on_move == self.role).then(|| self.act(&position)).transpose()?;
        let deed = action.as_ref().map(|action| action.deed(&position.field)).transpose()?;
        self.last = Some(Exchange { position, deed, answered: Instant::now() });
        Ok(action)
    }

    fn act(&mut self, position: &Position) -> Result<Action, String> {
        let began = Instant::now();
        if self.planned.is_empty() {
            let view = View { side: self.role, position: position.clone() };
            // A seed has 53 bits, so that a JSON number can carry it to a bot.
            let seed = derive_seed(self.seed, &[self.tally.observations]) >> 11;
            let plan = self.agent.decide(view, seed);
            let orders = plan.map_err(|error| format!("the agent failed: {error}"))?.orders;
            // An illegal action would end the server's game too.
            let result = Atlatl(position.clone()).submit(self.role, &orders, &mut drop);
            result.map_err(|error| format!("the agent gave an illegal order: {error}"))?;
            self.planned = orders.into();
        }
        self.tally.own = (self.tally.own.0 + began.elapsed(), self.tally.own.1 + 1);
        Ok(self.planned.pop_front().expect("legal orders hold an action"))
    }
}
