//! The subcommands, one file each.

mod advise;
mod aftermath;
mod bench;
mod check;
mod completions;
pub(crate) mod import;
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
use std::ops::RangeInclusive;

use clap::builder::TypedValueParser;

use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::games::{GameName};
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
    globals: Globals,
}

// The flags that every command takes.
#[derive(clap::Args)]
pub(crate) struct Globals {
    #[command(flatten)]
    output: Output,
    /// How many threads to use; it never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 901)]
    threads: Option<NonZeroU16>,
}

// The commands that serve any game.
#[derive(clap::Subcommand)]
pub(crate) enum Common {
    /// Train a model by imitation and self-play
    Train(Box<train::Train>),
    /// Play two agents against each other
    Match(Box<play_match::PlayMatch>),
    /// Rate several agents by a match for each pairing
    Tournament(Box<tournament::PlayTournament>),
    /// Answer the protocol, on standard input and output or over HTTP
    Serve(serve::Serve),
    /// Show a recorded game, or check it against the rules
    Replay(replay::ShowReplay),
}

// Those of a program for one game of its own.
#[derive(clap::Subcommand)]
pub(crate) enum OwnCommand {
    #[command(flatten)]
    Common(Common),
    /// List the built-in scenarios and agents
    List,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Common(Common),
    /// Play against an agent, in the browser
    Play(play::Play),
    /// Show what an agent would do in a position, with its probabilities
    Advise(advise::Advise),
    /// Fight one round of a battle, with the table's dice or its own
    Resolve(resolve::Resolve),
    /// Work out pursuit and recovery once a battle is over
    Aftermath(aftermath::Aftermath),
    /// Find a battle's value and its equilibrium strategies
    Solve(solve::Solve),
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
    /// Print a script that lets a shell complete these commands
    Completions(completions::Completions),
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        let output = self.globals.start()?;
        match self.command {
            Command::Common(common) => common.run::<GameName>(output),
            Command::Play(play) => play.run(output),
            Command::Import(import) => import.run(output),
            Command::Advise(advise) => advise.run(output),
            Command::Resolve(resolve) => resolve.run(output),
            Command::Aftermath(aftermath) => aftermath.run(output),
            Command::Solve(solve) => solve.run(output),
            Command::Odds(odds) => odds.run(output),
            Command::Check(check) => check.run(output),
            Command::List => list::run(output),
            Command::Bench(bench) => bench.run(output),
            Command::Completions(completions) => completions.run(output),
        }
    }

    /// Runs one of the long commands for another program, on threads of its own.
    pub(crate) fn call(self, host: &Host) -> Result<Answer> {
        let Command::Common(common) = self.command else { return Err(not_callable()) };
        let pool = self.globals.pool().build().map_err(cannot_start)?;
        pool.install(|| common.call::<GameName>(host))
    }
}

impl OwnCommand {
    pub(crate) fn run<S: Games>(self, output: Output) -> Result<()> {
        match self {
            OwnCommand::Common(common) => common.run::<S>(output),
            OwnCommand::List => list::run_for::<S>(output),
        }
    }
}

impl Common {
    fn run<S: Games>(self, output: Output) -> Result<()> {
        match self {
            Common::Serve(serve) => serve.run::<S>(output),
            Common::Replay(replay) => replay.run::<S>(output),
            long => output.print(long.call::<S>(&Host::of_process())?),
        }
    }

    fn call<S: Games>(self, host: &Host) -> Result<Answer> {
        match self {
            Common::Train(train) => train.run::<S>(host),
            Common::Match(play_match) => play_match.run::<S>(host),
            Common::Tournament(tournament) => tournament.run::<S>(host),
            Common::Serve(_) | Common::Replay(_) => Err(not_callable()),
        }
    }
}

impl Globals {
    /// Starts the process's threads.
    pub(crate) fn start(self) -> Result<Output> {
        self.pool().use_current_thread().build_global().map_err(cannot_start)?;
        Ok(self.output)
    }

    fn pool(&self) -> rayon::ThreadPoolBuilder {
        let threads = self.threads.map_or(0, |threads| threads.get().into());
        rayon::ThreadPoolBuilder::new().num_threads(threads)
    }
}

fn not_callable() -> Failure {
    Failure::input("only train, match and tournament can be called")
}

fn cannot_start(error: rayon::ThreadPoolBuildError) -> Failure {
    Failure::Other(format!("cannot start the threads: {error}"))
}

/// Reads a whole number within `range`. A game engine that writes the command may spell 3 as `3.0`.
fn whole(range: RangeInclusive<u64>) -> impl TypedValueParser<Value = u64> {
    move |text: &str| {
        let digits = text.split_once('.').filter(|(_, rest)| rest.bytes().all(|b| b == b'0'));
        let number = digits.map_or(text, |(digits, _)| digits).parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            format!("it must be a whole number from {} to {}", range.start(), range.end())
        })
    }
}

fn seed_parser() -> impl TypedValueParser<Value = u64> {
    whole(0..=MAX_JSON_INTEGER)
}

/// A seed that differs from run to run, and is short enough to type.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
