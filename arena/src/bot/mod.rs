//! An outside program as an agent.

mod command_line;
mod log;
mod process;
mod process_group;
mod program;

use std::marker::PhantomData;

use sandtable_agents::{Agent, AgentError, Plan};
use sandtable_protocol::client;
use sandtable_rules::{Game, Side};
use serde_json::Value;

pub use self::program::{BotOptions, FalseStart, Greeting, Lease, Program};

const HELLO_ID: u64 = 0;

/// A program that speaks the protocol on its standard input and output.
///
/// Each thread of the rayon pool has a process of its own, so one process plays a game from its
/// start to its end. A process that fails in any way is killed, and the next request starts
/// another. On Unix whatever it has started is killed with it, and nothing outlives this program.
pub struct Bot<G: Game> {
    program: Program,
    game: PhantomData<G>,
}

impl<G: Game> Bot<G> {
    /// Starts `command`, which is split into words as a shell would split it, and run without one.
    ///
    /// It is an error if the program cannot be run, refuses its command line, or says that it does
    /// not play `G`. One that fails in another way loses its games.
    pub fn start(command: &str, options: BotOptions) -> Result<Bot<G>, AgentError> {
        let cannot = |cause: &str| AgentError(format!("cannot start \"{command}\": {cause}"));
        let words = Program::split(command).map_err(|cause| cannot(&cause))?;
        let check = |reply: &str| match client::read_hello::<G>(HELLO_ID, reply) {
            Ok(_) => Ok(()),
            Err(error) if is_greeting(reply) => Err(FalseStart::Usage(error.0)),
            Err(error) => Err(FalseStart::Other(client::quoting(&error.0, reply))),
        };
        let greeting =
            Greeting { hello: client::hello(HELLO_ID), check: Box::new(check), megabytes: 16 };
        match Program::start(words, options, greeting) {
            (_, Err(FalseStart::Usage(cause))) => Err(cannot(&cause)),
            (program, _) => Ok(Bot { program, game: PhantomData }),
        }
    }
}

impl<G: Game> Agent<G> for Bot<G> {
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError> {
        let mut lease = self.program.lease();
        let id = lease.next_id();
        let read = |reply: &str| {
            let plan =
                client::read_plan(id, reply).map_err(|error| client::quoting(&error.0, reply))?;
            check_orders(&view, &plan).map(|()| plan)
        };
        lease.ask(client::decide::<G>(id, &view, seed)?, read).map_err(AgentError)
    }
}

/// Whether a `reply` to `hello` is one that the bot meant, whatever it says.
fn is_greeting(reply: &str) -> bool {
    serde_json::from_str::<Value>(reply)
        .is_ok_and(|reply| reply["id"] == HELLO_ID && reply["result"]["games"].is_array())
}

/// An agent never hears that its orders were refused, so they are tried here, where the process
/// that gave them can be replaced. Whether they are legal depends on the view alone.
fn check_orders<G: Game>(view: &G::View, plan: &Plan<G>) -> Result<(), String> {
    let mut game = G::imagine(view, 0);
    let side = Side::BOTH.into_iter().find(|&side| game.awaits(side) && game.view(side) == *view);
    let result = side.map_or(Ok(()), |side| game.submit(side, &plan.orders, &mut drop));
    result.map_err(|error| format!("illegal order: {error}"))
}
