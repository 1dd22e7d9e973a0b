//! The command line of sandtable, an AI opponent and training environment for wargames.
//!
//! A game of your own gets its commands from one call, [`main_for`]. `docs/own-game.md` in the
//! repository takes a tiny one from nothing to a trained opponent.
//!
//! For anything else, depend on the crate that does the job: `sandtable-rules`,
//! `sandtable-env`, `sandtable-models`, `sandtable-agents`, `sandtable-protocol`,
//! `sandtable-arena` or `sandtable-training`.

mod agent_spec;
mod battle_file;
mod bundle;
mod cluster;
mod commands;
#[doc(hidden)]
pub mod embed;
mod failure;
mod faults;
mod files;
mod game_set;
mod games;
mod host;
mod job;
mod notes;
mod options;
mod output;
mod overwrite;
mod own_game;
mod recording;
mod records;
mod run_folder;
mod scenario_spec;
mod terminal;
mod tiled;
mod venue;
mod workbook;

use std::process::ExitCode;

use clap::Parser;
pub use own_game::{Command, Console, Error, main_for, main_with};

/// Runs the command in the program's arguments for the built-in games.
pub fn main() -> ExitCode {
    commands::Cli::parse().run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
