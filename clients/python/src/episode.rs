//! An environment of any of the games, which remembers how it came to where it stands.

use std::sync::Arc;

use sandtable::embed::{Bundle, Failure, ForGame};
use sandtable_agents::{Agent, Wargame};
use sandtable_env::{Env, GameEnv, Mask, Observation, Schema, StepError};
use sandtable_rules::{Outcome, Side, derive_seed, json};
use serde::{Deserialize, Serialize};

pub(crate) struct Episode {
    env: Box<dyn AnyEnv>,
    /// That of its last reset.
    seed: u64,
    moves: Vec<Move>,
}

/// All that it takes to bring an [`Episode`] of the same bundle to the same point.
#[derive(Serialize, Deserialize)]
pub(crate) struct Past {
    seed: u64,
    moves: Vec<Move>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Move {
    Slot(u8),
    /// The bundle's agent took a whole phase.
    Agent,
    Determinize(u64),
}

/// What is asked of a game beyond its [`Env`].
pub(crate) trait AnyEnv: Send + Sync {
    fn env(&self) -> &dyn Env;
    fn env_mut(&mut self) -> &mut dyn Env;
    fn boxed(&self) -> Box<dyn AnyEnv>;
    fn name(&self) -> &'static str;
    fn schema(&self) -> Schema;
    fn outcome(&self) -> Option<Outcome>;
    fn view(&self, side: Side) -> String;
    fn ask_agent(&mut self, seed: u64) -> Result<(), String>;
    fn potential(&self) -> f32;
    fn state(&self) -> Result<Vec<f32>, String>;
    fn determinize(&mut self, seed: u64);
}

#[derive(Clone)]
struct Seated<G: Wargame> {
    env: GameEnv<G>,
    agent: Option<Arc<dyn Agent<G>>>,
}

impl<G: Wargame> AnyEnv for Seated<G> {
    fn env(&self) -> &dyn Env {
        &self.env
    }

    fn env_mut(&mut self) -> &mut dyn Env {
        &mut self.env
    }

    fn boxed(&self) -> Box<dyn AnyEnv> {
        Box::new(self.clone())
    }

    fn name(&self) -> &'static str {
        G::NAME
    }

    fn schema(&self) -> Schema {
        G::SCHEMA
    }

    fn outcome(&self) -> Option<Outcome> {
        self.env.game().outcome()
    }

    fn view(&self, side: Side) -> String {
        json::write_view::<G>(&self.env.game().view(side)).expect("built-in games have JSON views")
    }

    fn ask_agent(&mut self, seed: u64) -> Result<(), String> {
        let agent = self.agent.as_ref().ok_or("there is none")?;
        let plan = agent.decide(self.env.game().view(self.env.seat()), seed);
        let orders = plan.map_err(|error| error.to_string())?.orders;
        self.env.submit(&orders).map(drop).map_err(|error| format!("illegal order: {error}"))
    }

    fn potential(&self) -> f32 {
        self.env.game().potential()
    }

    fn state(&self) -> Result<Vec<f32>, String> {
        G::TRUTH.expect("built-in games have a state").of(self.env.game())
    }

    fn determinize(&mut self, seed: u64) {
        self.env = self.env.determinize(seed);
    }
}

impl Episode {
    pub(crate) fn new(bundle: &Bundle) -> Result<Episode, Failure> {
        struct Seating<'a>(&'a Bundle);
        impl ForGame for Seating<'_> {
            type Output = Box<dyn AnyEnv>;
            fn run<G: Wargame>(self) -> Result<Self::Output, Failure> {
                let env = GameEnv::<G>::new(self.0.scenarios()?);
                Ok(Box::new(Seated { env, agent: self.0.agents()?.pop() }))
            }
        }
        Ok(Episode { env: bundle.game()?.run(Seating(bundle))?, seed: 0, moves: Vec::new() })
    }

    pub(crate) fn game(&self) -> &dyn AnyEnv {
        &*self.env
    }

    /// Lets the bundle's agent give the present seat's orders.
    pub(crate) fn ask_agent(&mut self) -> Result<(), Failure> {
        // It has 53 bits, as a `cmd:` agent needs, and tells nothing of the map or the dice.
        let seed = derive_seed(self.seed(), &[u64::MAX, self.moves.len() as u64]) >> 11;
        let asked = self.env.ask_agent(seed);
        asked.map_err(|cause| Failure::Other(format!("the opponent failed: {cause}")))?;
        self.moves.push(Move::Agent);
        Ok(())
    }

    /// Draws anew from `seed` whatever the deciding seat does not know, the agent's coming choices too.
    pub(crate) fn determinize(&mut self, seed: u64) {
        self.env.determinize(seed);
        self.moves.push(Move::Determinize(seed));
    }

    pub(crate) fn past(&self) -> Past {
        Past { seed: self.seed, moves: self.moves.clone() }
    }

    /// A copy that has played `past` again.
    pub(crate) fn after(&self, past: &Past) -> Result<Episode, Failure> {
        let mut copy = self.clone();
        copy.reset(past.seed);
        let strayed = |error| Failure::Other(format!("the pickled game plays otherwise: {error}"));
        past.moves.iter().try_for_each(|&next| match next {
            Move::Slot(slot) => copy.step(slot.into()).map(drop).map_err(strayed),
            Move::Agent => copy.ask_agent(),
            Move::Determinize(seed) => {
                copy.determinize(seed);
                Ok(())
            }
        })?;
        Ok(copy)
    }
}

impl Clone for Episode {
    fn clone(&self) -> Episode {
        Episode { env: self.env.boxed(), seed: self.seed, moves: self.moves.clone() }
    }
}

impl Env for Episode {
    fn reset(&mut self, seed: u64) {
        self.env.env_mut().reset(seed);
        self.seed = seed;
        self.moves.clear();
    }

    fn seed(&self) -> u64 {
        self.env.env().seed()
    }

    fn seat(&self) -> Side {
        self.env.env().seat()
    }

    fn mask(&self) -> Mask {
        self.env.env().mask()
    }

    fn observe(&self, observation: &mut Observation) {
        self.env.env().observe(observation);
    }

    fn step(&mut self, slot: usize) -> Result<Option<Outcome>, StepError> {
        self.env.env_mut().step(slot).inspect(|_| self.moves.push(Move::Slot(slot as u8)))
    }
}
