//! `sandtable export`.

use std::path::PathBuf;

use sandtable_rules::file::Source;
use sandtable_rules::name;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::host::Host;
use crate::job::VenueArgs;
use crate::output::Output;
use crate::overwrite::{Overwrite, Target};
use crate::scenario_spec::ScenarioArgs;
use crate::{files, notes};

/// How the files that this writes begin: with the version of their form, and their producer.
const BEGINNING: &str = "\x08\x07\x12\x09sandtable";

#[derive(clap::Args)]
pub(crate) struct Export {
    /// A model's file, or `neural`
    model: PathBuf,
    /// Write its policy and its value to this file, for any runtime of ONNX
    #[arg(long, value_name = "OUT")]
    onnx: PathBuf,
    /// The game whose `neural` is meant [default: tactical]
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Export {
    pub(super) fn run<S: Games>(self, output: Output) -> Result<()> {
        let is_shipped =
            !self.model.is_file() && name::same(&self.model.to_string_lossy(), "neural");
        let model = if is_shipped {
            let scenarios = ScenarioArgs { spellings: Vec::new(), game: self.game };
            let venue = VenueArgs { scenarios, env: None }
                .open::<S>(&Default::default(), &Host::default())?;
            venue
                .shipped_model()
                .ok_or_else(|| Failure::input("this game has no built-in model"))?
        } else {
            self.game
                .inspect(|_| notes::add("--game is ignored, since a model's file names its own"));
            files::model(&self.model)?
        };
        let onnx = model.to_onnx().map_err(|error| Failure::in_file(&self.model, error))?;
        let inputs = &[(&*self.model, "which is the model itself")];
        let is_earlier_output = &|file: &Source| file.text().starts_with(BEGINNING);
        self.overwrite.check(Target {
            flag: "--onnx",
            path: &self.onnx,
            inputs,
            is_earlier_output,
        })?;
        files::write(&self.onnx, &onnx)?;

        let card = model.card();
        let names = &card.names;
        let features = json!({ "global": names.global, "unit": names.unit, "action": names.slot });
        let path = self.onnx.display().to_string();
        let text = format!(
            "Wrote {path}, which reads {} global features, {} for a unit and {} for an action",
            names.global.len(),
            names.unit.len(),
            names.slot.len()
        );
        output.give(json!({ "onnx": path, "game": card.game, "features": features }), &text)
    }
}
