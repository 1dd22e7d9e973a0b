//! Running commands inside another program. It serves the Python package and the fuzz targets,
//! which are built from the same commit, and may change in any release.

pub(crate) mod cluster;
mod bundle;

use std::ffi::OsString;

use clap::Parser;

pub use self::cluster::Worker;
pub use self::bundle::Bundle;
use crate::commands::Cli;
pub use crate::commands::import::check as check_tiled_map;
pub use crate::failure::Failure;
use crate::failure::Result;
pub use crate::files::model;
pub use crate::games::{ForGame, GameName};
pub use crate::host::{Host, Policy};

/// Runs `train`, `match` or `tournament`, as the `arguments` after the program's name spell it, and
/// gives what `--json` would print.
pub fn call(arguments: Vec<OsString>, host: &Host) -> Result<String> {
    let cli = Cli::try_parse_from([OsString::from("sandtable")].into_iter().chain(arguments));
    let cli = cli.map_err(|error| {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Failure::input(Vec::from_iter(cause.split_whitespace()).join(" "))
    })?;
    cli.call(host).map(|answer| answer.json)
}
