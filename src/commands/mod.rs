//! The subcommands, one file each.

mod advise;
mod aftermath;
mod balance;
mod bench;
mod check;
mod completions;
mod export;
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

use std::num::NonZeroU16;

use clap::CommandFactory;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::games::GameName;
use crate::host::Host;
use crate::job::{Balance, Job, Play};
use crate::options;
use crate::output::{Answer, Output};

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
    #[arg(long, global = true, value_name = "N", value_parser = options::threads, display_order = 901)]
    threads: Option<NonZeroU16>,
}

// The commands that serve any game.
#[derive(clap::Subcommand)]
pub(crate) enum Common {
    #[command(flatten)]
    Job(Job),
    /// Answer the protocol, on standard input and output or over HTTP
    Serve(serve::Serve),
    /// Show a recorded game, or check it against the rules
    Replay(replay::ShowReplay),
    /// Write a model as ONNX, for an engine with a runtime of its own
    Export(export::Export),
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
    Play(Play),
    /// Tell whether a scenario is fair, how it plays, and what to change
    Balance(Box<Balance>),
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
            Command::Play(play) => play.run(output, &Host::default()),
            Command::Balance(balance) => output.print(balance.run(&Host::of_process())?),
            Command::Import(import) => import.run(output),
            Command::Advise(advise) => advise.run(output),
            Command::Resolve(resolve) => resolve.run(output),
            Command::Aftermath(aftermath) => aftermath.run(output),
            Command::Solve(solve) => solve.run(output),
            Command::Odds(odds) => odds.run(output),
            Command::Check(check) => check.run(output),
            Command::List => list::run(output),
            Command::Bench(bench) => bench.run(output),
            Command::Completions(completions) => completions.run(Cli::command(), output),
        }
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
            Common::Export(export) => export.run::<S>(output),
            Common::Job(job) => output.print(run_job::<S>(job, &Host::of_process())?),
        }
    }
}

pub(crate) fn run_job<S: Games>(job: Job, host: &Host) -> Result<Answer> {
    match job {
        Job::Train(train) => train.run::<S>(host),
        Job::Match(play_match) => play_match.run::<S>(host),
        Job::Tournament(tournament) => tournament.run::<S>(host),
        Job::Balance(balance) => balance.run(host),
        Job::Play(play) => play.run(Output::default(), host).map(|()| Answer::new(json!({}), "")),
        Job::Serve(serve) => serve.run::<S>(host).map(|()| Answer::new(json!({}), "")),
    }
}

impl Globals {
    /// Starts the process's threads.
    pub(crate) fn start(self) -> Result<Output> {
        pool(self.threads).use_current_thread().build_global().map_err(cannot_start)?;
        Ok(self.output)
    }
}

pub(crate) fn pool(threads: Option<NonZeroU16>) -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, |threads| threads.get().into()))
}

pub(crate) fn cannot_start(error: rayon::ThreadPoolBuildError) -> Failure {
    Failure::Other(format!("cannot start the threads: {error}"))
}
