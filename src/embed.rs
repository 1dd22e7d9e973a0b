//! Running commands inside another program. It serves the Python package and the fuzz targets,
//! which are built from the same commit, and may change in any release.

use std::num::NonZeroU16;

pub use crate::agent_spec::BotArgs;
pub use crate::bundle::Bundle;
pub use crate::cluster::Worker;
use crate::commands;
pub use crate::failure::Failure;
use crate::failure::Result;
pub use crate::files::{model, text};
pub use crate::games::{ForGame, GameName};
pub use crate::host::{Host, Policy, Watcher};
pub use crate::job::{
    Balance, Env, Job, Play, PlayMatch, PlayTournament, ServeLent, Train, VenueArgs,
};
pub use crate::records::replays_in;
pub use crate::scenario_spec::ScenarioArgs;
pub use crate::tiled::summary as check_tiled_map;

/// Reads the value of an option, as the command line does.
pub mod options {
    pub use crate::options::{Dialect, decisions, duration, game_number, games, seed, threads};
}

/// Runs `job` on `threads` of its own, and gives what `--json` would print.
pub fn run(job: Job, threads: Option<NonZeroU16>, host: &Host) -> Result<String> {
    let pool = commands::pool(threads).build().map_err(commands::cannot_start)?;
    pool.install(|| commands::run_job::<GameName>(job, host)).map(|answer| answer.json)
}
