//! The agents of an outside game.

use sandtable_agents::{Actor, AgentError, rows};
use sandtable_arena::{BotOptions, FalseStart, Greeting, Program};
use sandtable_models::Inputs;
use sandtable_protocol::client;
use sandtable_rules::Dice;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::hello::Hello;
use crate::state::State;

/// Takes the decisions of one seat.
pub trait Player: Send + Sync {
    /// One of the legal actions of `state`, which follows from that and from `seed`.
    fn act(&self, state: &State, seed: u64) -> Result<usize, AgentError>;
}

/// Takes any legal action.
pub struct Random;

/// The game's own bot.
pub struct Scripted;

/// A program that answers the protocol's `act`.
pub struct Bot {
    program: Program,
    inputs: Inputs,
}

impl Player for Random {
    fn act(&self, state: &State, seed: u64) -> Result<usize, AgentError> {
        Ok(Dice::new(seed).below(state.actions))
    }
}

impl Player for Scripted {
    fn act(&self, state: &State, seed: u64) -> Result<usize, AgentError> {
        state.scripted.map_or_else(|| Random.act(state, seed), Ok)
    }
}

impl Player for Actor {
    fn act(&self, state: &State, seed: u64) -> Result<usize, AgentError> {
        Actor::act(self, rows(&state.observation), seed).map(|act| act.action)
    }
}

impl Bot {
    /// Starts `command`, to play the game that said this `hello`. One that can be run at all, and
    /// fails, loses its games.
    pub fn start(command: &str, options: BotOptions, hello: &Hello) -> Result<Bot, AgentError> {
        let cannot = |cause: &str| AgentError(format!("cannot start \"{command}\": {cause}"));
        let words = Program::split(command).map_err(|cause| cannot(&cause))?;
        let check = |reply: &str| match client::result::<IgnoredAny>(0, reply) {
            Ok(_) => Ok(()),
            Err(error) => Err(FalseStart::Other(client::quoting(&error.0, reply))),
        };
        let greeting = Greeting { hello: client::hello(0), check: Box::new(check), megabytes: 16 };
        match Program::start(words, options, greeting) {
            (_, Err(FalseStart::Usage(cause))) => Err(cannot(&cause)),
            (program, _) => Ok(Bot { program, inputs: hello.inputs() }),
        }
    }
}

impl Player for Bot {
    fn act(&self, state: &State, seed: u64) -> Result<usize, AgentError> {
        #[derive(Deserialize)]
        struct Acted {
            action: usize,
        }
        let mut lease = self.program.lease();
        let id = lease.next_id();
        let mut params = state.to_json(self.inputs);
        params["seed"] = seed.into();
        let request = format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"act","params":{params}}}"#);
        let read = |reply: &str| match client::result(id, reply) {
            Ok(Acted { action }) if action < state.actions => Ok(action),
            Ok(Acted { action }) => Err(format!("it takes action {action} of {}", state.actions)),
            Err(error) => Err(client::quoting(&error.0, reply)),
        };
        lease.ask(request, read).map_err(AgentError)
    }
}
