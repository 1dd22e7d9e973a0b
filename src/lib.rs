//! The command line of sandtable, an AI opponent and training environment for wargames.
//!
//! To use sandtable from Rust, depend on the crate that does the job: `sandtable-rules`,
//! `sandtable-env`, `sandtable-models`, `sandtable-agents`, `sandtable-protocol`,
//! `sandtable-arena` or `sandtable-training`.

mod agent_spec;
mod battle_file;
mod commands;
#[doc(hidden)]
pub mod embed;
mod failure;
mod faults;
mod files;
mod games;
mod host;
mod output;
mod page;
mod run_folder;
mod scenario_spec;

use std::process::ExitCode;

use clap::Parser;

/// Runs the command in the program's arguments.
pub fn main() -> ExitCode {
    commands::Cli::parse().run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
