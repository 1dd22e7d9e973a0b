//! `sandtable check`.

use std::path::{Path, PathBuf};

use sandtable_agents::{Neural, Wargame};
use sandtable_models::Model;
use sandtable_rules::file::{Document, Source};
use sandtable_rules::tactical::Rules;
use sandtable_rules::{Scenario, name};
use sandtable_training::{Metrics, Recipe, Settings, Trainer, game_of_checkpoint};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::games::{ForGame, GameName};
use crate::output::Output;
use crate::run_folder::Request;
use crate::{files, scenario_spec};

/// Keys that only a scenario has.
const SCENARIO_KEYS: [&str; 6] = ["game", "map", "turns", "objectives", "blue", "red"];

#[derive(clap::Args)]
pub(crate) struct Check {
    /// The file; its contents say what kind it is
    file: PathBuf,
}

impl Check {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let (path, bytes) = (self.file.as_path(), files::bytes(&self.file)?);
        let verdict = Verdict { path, output };
        if files::is_named_as_tensors(path) || files::holds_tensors(&bytes) {
            return verdict.tensors(&bytes);
        }
        let source = files::decode(path, &bytes);
        match source.text().trim_start().chars().next() {
            None => Err(Failure::in_file(path, "the file is empty")),
            Some('{') => verdict.json(source.text()),
            Some(_) => verdict.toml(&source),
        }
    }
}

#[derive(Clone, Copy)]
struct Verdict<'a> {
    path: &'a Path,
    output: Output,
}

/// A file that only its own game can check.
enum Contents<'a> {
    Scenario(&'a Source),
    Model(&'a Model),
    Checkpoint(&'a [u8]),
}

impl Verdict<'_> {
    fn invalid(self, cause: impl std::fmt::Display) -> Failure {
        Failure::in_file(self.path, cause)
    }

    fn valid(self, kind: &str, game: Option<&str>, summary: &str) -> Result<()> {
        let of_game = game.map(|game| format!(" of the {game} game")).unwrap_or_default();
        let text = format!("{}: a valid {kind} file{of_game}\n{summary}", self.path.display());
        self.output.give(json!({ "kind": kind, "game": game, "summary": summary }), &text)
    }

    fn tensors(self, bytes: &[u8]) -> Result<()> {
        let game = |name: &str| GameName::parse(name).map_err(|error| self.invalid(error));
        if let Some(name) = game_of_checkpoint(bytes) {
            return game(&name)?.run((self, Contents::Checkpoint(bytes)));
        }
        let model = Model::from_bytes(bytes).map_err(|error| self.invalid(error))?;
        game(&model.card().game)?.run((self, Contents::Model(&model)))
    }

    fn json(self, text: &str) -> Result<()> {
        let first = serde_json::Deserializer::from_str(text).into_iter::<Value>().next();
        let first = first.and_then(|first| first.ok()).unwrap_or_default();
        if first.get("budget").is_some() {
            let request = Request::read(self.path, text)?;
            self.valid("run", Some(&request.game), "what `train --resume` goes on with")
        } else if first.get("update").is_some() {
            let lines = serde_json::Deserializer::from_str(text).into_iter::<Metrics>();
            let updates =
                lines.collect::<serde_json::Result<Vec<_>>>().map_err(|e| self.invalid(e))?;
            self.valid("metrics", None, &format!("{} updates", updates.len()))
        } else {
            super::replay::show(self.path, text, true, self.output)
        }
    }

    /// Takes a file for whichever kind its keys suggest, and for a scenario if they suggest none.
    fn toml(self, source: &Source) -> Result<()> {
        let document = Document::parse(source)?;
        let table = document.root().any_table()?;
        let has_any = |known: &[&str]| table.keys().any(|key| name::nearest(key, known).is_some());
        if !has_any(&SCENARIO_KEYS) {
            if has_any(Settings::KEYS) {
                Settings::default().amended_by(source)?;
                return self.valid("config", None, "settings for `train --config`");
            }
            if has_any(&Rules::keys()) {
                let rules = Rules::built_in().amended_by(source)?;
                let (kinds, terrains) = (rules.kind_names().count(), rules.terrain_names().count());
                return self.valid(
                    "rules",
                    Some("tactical"),
                    &format!("{kinds} unit types and {terrains} terrains"),
                );
            }
        }
        scenario_spec::stated_game(source)?
            .unwrap_or_default()
            .run((self, Contents::Scenario(source)))
    }
}

impl ForGame for (Verdict<'_>, Contents<'_>) {
    fn run<G: Wargame>(self) -> Result<()> {
        let (verdict, contents) = self;
        let trained = |model: &Model| {
            let (weights, card) = (model.network().weights().len(), model.card());
            format!(
                "{weights} weights, trained on {} decisions with seed {}",
                card.decisions, card.seed
            )
        };
        let (kind, summary) = match contents {
            Contents::Scenario(source) => {
                ("scenario", files::scenario::<G::Scenario>(source)?.summary())
            }
            Contents::Model(model) => {
                Neural::<G>::new(model).map_err(|error| verdict.invalid(error))?;
                ("model", trained(model))
            }
            Contents::Checkpoint(bytes) => {
                let trainer = Trainer::<G>::resume(Recipe::default(), bytes)
                    .map_err(|error| verdict.invalid(error))?;
                ("checkpoint", trained(&trainer.model()))
            }
        };
        verdict.valid(kind, Some(G::NAME), &summary)
    }
}
