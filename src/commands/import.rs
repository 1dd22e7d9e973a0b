//! `sandtable import`.

use std::path::PathBuf;

use sandtable_rules::Scenario;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::files;
use crate::output::{self, Output};
use crate::tiled::{self, Imported};

/// The flag that the importer's advice names.
pub(super) const LEGEND: &str = "--legend";

#[derive(clap::Args)]
pub(crate) struct Import {
    /// A hexagonal map saved by Tiled (.tmx)
    map: PathBuf,
    /// The scenario file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The terrain of a class, an ID, IDs such as 4-7, TILESET:ID, or "empty" hexes; "none" ignores a tile
    #[arg(long, value_name = "TILE=TERRAIN", value_delimiter = ',')]
    legend: Vec<String>,
    /// A rules file with terrain and unit types of your own
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The length of the game [default: the map's "turns" property, or 20]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    turns: Option<u32>,
    /// Replace the file if there is one
    #[arg(long)]
    overwrite: bool,
}

impl Import {
    pub(super) fn run(self, output: Output) -> Result<()> {
        if files::is_same(&self.out, &self.map) {
            return Err(Failure::input("--out names the map itself, which would be lost"));
        } else if self.out.exists() && !self.overwrite {
            let cause = format!("{} already exists", self.out.display());
            return Err(Failure::advising(cause, "choose another name, or give --overwrite"));
        }
        let rules = self.rules.as_deref().map(files::text).transpose()?;
        let options = tiled::Options {
            legend: &self.legend,
            legend_name: LEGEND,
            rules: rules.as_ref(),
            turns: self.turns,
        };
        let Imported { scenario, text, notes } = tiled::import(&files::text(&self.map)?, &options)?;
        files::write(&self.out, text.as_bytes())?;
        notes.iter().for_each(|note| output::note(format!("note: {note}")));
        let out = self.out.to_string_lossy();
        let summary = scenario.summary();
        let fields = json!({ "out": out, "summary": summary, "notes": notes });
        output.give(fields, &format!("{summary}\nWrote {out}"))
    }
}
