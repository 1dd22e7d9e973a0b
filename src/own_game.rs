//! The command line for a game of your own.

use std::fmt::{self, Display};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Subcommand};
use sandtable_agents::{Agent, Wargame};
use sandtable_rules::Interactive;
use serde::Serialize;

use crate::agent_spec::AgentSpec;
use crate::commands::{Globals, OwnCommand};
use crate::failure::Failure;
use crate::game_set::Only;
use crate::output::{Answer, Output};
use crate::terminal;

/// Runs the command in the program's arguments for `G`: `train`, `match`, `tournament`, `serve`,
/// `replay`, `export` or `list`.
pub fn main_for<G: Wargame + Interactive>() -> ExitCode {
    #[derive(clap::Subcommand)]
    enum NoMore {}
    impl Command for NoMore {
        fn run(self, _: &Console) -> Result<(), Error> {
            match self {}
        }
    }
    main_with::<G, NoMore>()
}

/// The same, with the subcommands of `C` as well.
pub fn main_with<G: Wargame + Interactive, C: Command>() -> ExitCode {
    #[derive(clap::Parser)]
    #[command(version)]
    struct Cli<C: clap::Subcommand> {
        #[command(subcommand)]
        command: Any<C>,
        #[command(flatten)]
        globals: Globals,
    }
    #[derive(clap::Subcommand)]
    enum Any<C: clap::Subcommand> {
        #[command(flatten)]
        Ours(OwnCommand),
        #[command(flatten)]
        Yours(C),
    }
    let is_idle = |arg: &clap::Arg| ["game", "html"].contains(&arg.get_id().as_str());
    let hide = |sub: clap::Command| match OwnCommand::has_subcommand(sub.get_name()) {
        true => sub.mut_args(|arg| if is_idle(&arg) { arg.hide(true) } else { arg }),
        false => sub,
    };
    let about = format!("An AI opponent for the {} game, made with sandtable", G::NAME);
    let matches = Cli::<C>::command().about(about).mut_subcommands(hide).get_matches();
    let Cli { command, globals } =
        Cli::<C>::from_arg_matches(&matches).unwrap_or_else(|e| e.exit());
    let ran = globals.start().and_then(|output| match command {
        Any::Ours(command) => command.run::<Only<G>>(output),
        Any::Yours(command) => command.run(&Console { output }).map_err(|error| error.0),
    });
    ran.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Subcommands of your own, as [clap](https://docs.rs/clap/4) derives them.
pub trait Command: clap::Subcommand {
    /// Runs the one that was asked for.
    fn run(self, console: &Console) -> Result<(), Error>;
}

/// What lets a [`Command`] behave like the others.
pub struct Console {
    output: Output,
}

impl Console {
    /// The agent that a user has spelled: a name, a model's file or `cmd:COMMAND`.
    pub fn agent<G: Wargame>(&self, spelling: &str) -> Result<Arc<dyn Agent<G>>, Error> {
        AgentSpec::new(spelling).load().map_err(Error)
    }

    /// Prints the result: with `--json` its `fields`, which must make an object, and otherwise `text`.
    pub fn report(&self, fields: impl Serialize, text: &str) -> Result<(), Error> {
        self.output.print(Answer::without_notes(fields, text)).map_err(Error)
    }

    /// Tells the user something that is not a result, on standard error.
    pub fn note(&self, text: impl Display) {
        terminal::tell(text);
    }
}

/// Why a [`Command`] failed.
#[derive(Debug)]
pub struct Error(Failure);

impl Error {
    /// Bad usage or bad input, for which the exit status is 2.
    pub fn input(cause: impl Display) -> Error {
        Error(Failure::input(cause))
    }

    /// Anything else, for which it is 1.
    pub fn other(cause: impl Display) -> Error {
        Error(Failure::other(cause))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
