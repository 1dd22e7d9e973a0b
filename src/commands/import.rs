//! `sandtable import`.

use std::path::PathBuf;

use sandtable_rules::Scenario;
use serde_json::json;

use crate::failure::Result;
use crate::output::Output;
use crate::overwrite::{Overwrite, Target};
use crate::{files, notes, tiled};

/// The endings of tilesets, templates and projects.
const TILED_FILES: [&str; 6] = ["tsx", "tsj", "tx", "tj", "json", "tiled-project"];

#[derive(clap::Args)]
pub(crate) struct Import {
    /// A hexagonal map saved by Tiled (.tmx, .tmj or .json)
    map: PathBuf,
    /// The scenario file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The terrain of a class, an ID, IDs such as 4-7, TILESET:ID, or "empty" hexes; "none" ignores a tile
    #[arg(long, value_name = "TILE=TERRAIN", value_delimiter = ',')]
    legend: Vec<String>,
    /// Take terrain from this layer or group, hidden or not, and from no other that is not named; may be repeated
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// The Tiled project whose classes and enums the map uses [default: the one that it lies in]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// A rules file with terrain and unit types of your own
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The length of the game [default: the map's "turns" property, or 20]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    turns: Option<u32>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Import {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let mut inputs = vec![(&*self.map, "which is the map itself")];
        inputs.extend(
            self.rules.iter().chain(&self.project).map(|path| (&**path, "which the import reads")),
        );
        let ending = self.out.extension().and_then(|it| it.to_str());
        if ending.is_some_and(|ending| TILED_FILES.contains(&ending)) {
            inputs.push((&self.out, "which the map may need"));
        }
        // A scenario is a draft that its author goes on with, so none can be made again.
        self.overwrite.check(Target {
            flag: "--out",
            path: &self.out,
            inputs: &inputs,
            is_earlier_output: &|_| false,
        })?;
        let rules = self.rules.as_deref().map(files::text).transpose()?;
        let options = tiled::Options {
            legend: &self.legend,
            layers: &self.layers,
            project: self.project.as_deref(),
            rules: rules.as_ref(),
            turns: self.turns,
        };
        let map = files::text(&self.map)?;
        let (scenario, text) = notes::after(&map, tiled::import(&map, &options))?;
        files::write(&self.out, text.as_bytes())?;
        let out = self.out.to_string_lossy();
        let summary = scenario.summary();
        let fields = json!({ "out": out, "summary": summary });
        output.give(fields, &format!("{summary}\nWrote {out}"))
    }
}
