//! The subcommands, one file each.

mod advise;
mod aftermath;
mod bench;
mod check;
mod import;
mod list;
mod odds;
mod play;
mod play_match;
mod replay;
mod resolve;
mod serve;
mod solve;
mod tournament;
mod train;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU16;

use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::output::{Answer, Output};

/// The largest whole number that every JSON reader holds exactly.
const MAX_JSON_INTEGER: u64 = (1 << 53) - 1;

/// An AI opponent and headless training environment for wargames
#[derive(clap::Parser)]
#[command(version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
    /// How many threads to use; it never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 901)]
    threads: Option<NonZeroU16>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Train a model by imitation and self-play
    Train(train::Train),
    /// Play two agents against each other
    Match(play_match::PlayMatch),
    /// Rate several agents by a match for each pairing
    Tournament(tournament::PlayTournament),
    /// Play against an agent, in the browser
    Play(play::Play),
    /// Show a recorded game as text or as a page, or check it against the rules
    Replay(replay::ShowReplay),
    /// Show what an agent would do in a position, with its probabilities
    Advise(advise::Advise),
    /// Fight one round of a battle, with the table's dice or its own
    Resolve(resolve::Resolve),
    /// Work out pursuit and recovery once a battle is over
    Aftermath(aftermath::Aftermath),
    /// Find a battle's value and its equilibrium strategies
    Solve(solve::Solve),
    /// Answer the protocol, on standard input and output or over HTTP
    Serve(serve::Serve),
    /// Show the multipliers of one tactical attack
    Odds(odds::Odds),
    /// Turn a Tiled hex map into a scenario
    Import(import::Import),
    /// Validate a scenario, roster, model, replay or any other file that it reads, and sum it up
    Check(check::Check),
    /// List the built-in scenarios, agents and types
    List,
    /// Measure how fast it runs on this machine
    Bench(bench::Bench),
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        self.pool().use_current_thread().build_global().map_err(cannot_start)?;
        let host = &Host::of_process();
        match self.command {
            Command::Train(train) => self.output.print(train.run(host)?),
            Command::Match(play_match) => self.output.print(play_match.run(host)?),
            Command::Tournament(tournament) => self.output.print(tournament.run(host)?),
            Command::Play(play) => play.run(self.output),
            Command::Import(import) => import.run(self.output),
            Command::Replay(replay) => replay.run(self.output),
            Command::Advise(advise) => advise.run(self.output),
            Command::Resolve(resolve) => resolve.run(self.output),
            Command::Aftermath(aftermath) => aftermath.run(self.output),
            Command::Solve(solve) => solve.run(self.output),
            Command::Serve(serve) => serve.run(self.output),
            Command::Odds(odds) => odds.run(self.output),
            Command::Check(check) => check.run(self.output),
            Command::List => list::run(self.output),
            Command::Bench(bench) => bench.run(self.output),
        }
    }

    /// Runs one of the long commands for another program, on threads of its own.
    pub(crate) fn call(self, host: &Host) -> Result<Answer> {
        self.pool().build().map_err(cannot_start)?.install(|| match self.command {
            Command::Train(train) => train.run(host),
            Command::Match(play_match) => play_match.run(host),
            Command::Tournament(tournament) => tournament.run(host),
            _ => Err(Failure::input("only train, match and tournament can be called")),
        })
    }

    fn pool(&self) -> rayon::ThreadPoolBuilder {
        let threads = self.threads.map_or(0, |threads| threads.get().into());
        rayon::ThreadPoolBuilder::new().num_threads(threads)
    }
}

fn cannot_start(error: rayon::ThreadPoolBuildError) -> Failure {
    Failure::Other(format!("cannot start the threads: {error}"))
}

fn seed_parser() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(..=MAX_JSON_INTEGER)
}

/// A seed that differs from run to run, and is short enough to type.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
