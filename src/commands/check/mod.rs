//! `sandtable check`.

mod battle;
mod campaign;
mod outside;
mod roster;
mod tactical;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use sandtable_agents::{Neural, Wargame};
use sandtable_models::Model;
use sandtable_protocol::Server;
use sandtable_rules::battle::{Battle, Situation};
use sandtable_rules::campaign::{self as campaigns, Campaign};
use sandtable_rules::file::{Document, Source};
use sandtable_rules::tactical::{self as tactics, Tactical};
use sandtable_rules::{Game, Scenario, name};
use sandtable_training::{
    Metrics, Recipe, Settings, Trainer, game_of_checkpoint, model_of_checkpoint,
};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::tournament;
use crate::agent_spec::{BotArgs, command_in};
use crate::failure::{Failure, Result};
use crate::games::{ForGame, GameName};
use crate::output::Output;
use crate::run_folder::Request;
use crate::workbook::Workbook;
use crate::{files, notes, records, scenario_spec, tiled};

/// A JSON object whose values have not been read.
type Keys<'a> = BTreeMap<String, &'a RawValue>;

/// Keys that only a scenario has.
const SCENARIO_KEYS: [&str; 7] = ["game", "force", "map", "turns", "objectives", "blue", "red"];

/// A file's kind is told from its first keys, since weighing a key is slow.
const TELLING_KEYS: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Check {
    /// The file, a built-in scenario, or an outside game as "cmd:COMMAND"; a roster's name ends in .csv, .xlsx or .ods, with #SHEET for one sheet
    file: PathBuf,
    /// For a roster on its own, the force's TL [default: each element's first]
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=12))]
    tl: Option<u32>,
    /// For a roster on its own, the heading of the column that holds a key; may be repeated
    #[arg(long = "column", value_name = "KEY=HEADING")]
    columns: Vec<String>,
    /// The game of a built-in scenario whose name is in several
    #[arg(long, value_parser = GameName::parse)]
    game: Option<GameName>,
    #[command(flatten)]
    bots: BotArgs,
}

impl Check {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let path = self.file.as_path();
        let spelling = self.file.to_string_lossy();
        if command_in(&spelling).is_some() {
            return outside::check(&spelling, &self.bots, output);
        }
        let checker = Checker { path, output };
        let is_text_sheet =
            |ending: &OsStr| ["csv", "tsv"].iter().any(|it| ending.eq_ignore_ascii_case(it));
        if path.extension().is_some_and(is_text_sheet) || Workbook::named(path).is_some() {
            return checker.roster(self.tl, &self.columns);
        } else if self.tl.is_some() || !self.columns.is_empty() {
            return Err(Failure::input(
                "--tl and --column are for a roster, and this is no CSV file or workbook",
            ));
        }
        if !path.exists() && !scenario_spec::is_path(&spelling) {
            let game = scenario_spec::game_of(&[spelling.to_string()], self.game)?;
            return checker.toml(&scenario_spec::built_in(game.built_in(), &spelling)?);
        }
        let bytes = files::bytes(path)?;
        if files::is_named_as_tensors(path) || files::holds_tensors(&bytes) {
            return checker.tensors(&bytes);
        }
        let source = files::decode(path, &bytes);
        match source.text().trim_start().chars().next() {
            None => Err(Failure::in_file(path, "the file is empty")),
            Some('{') => checker.json(&source),
            Some('<') => checker.tiled_map(&source),
            Some(_) => checker.toml(&source),
        }
    }
}

#[derive(Clone, Copy)]
struct Checker<'a> {
    path: &'a Path,
    output: Output,
}

impl Checker<'_> {
    fn invalid(self, cause: impl std::fmt::Display) -> Failure {
        Failure::in_file(self.path, cause)
    }

    fn valid(self, kind: &str, game: Option<&str>, summary: &str) -> Result<()> {
        self.valid_with(kind, game, summary, None)
    }

    /// `forces` are those of a scenario or a roster, as JSON and as text.
    fn valid_with(
        self,
        kind: &str,
        game: Option<&str>,
        summary: &str,
        forces: Option<(Value, String)>,
    ) -> Result<()> {
        let of_game = game.map(|game| format!(" of the {game} game")).unwrap_or_default();
        let mut text =
            format!("{}: a valid {kind} file{of_game}\n{summary}\n", self.path.display());
        let mut fields = json!({ "kind": kind, "game": game, "summary": summary });
        if let Some((forces, tables)) = forces {
            (fields["forces"], text) = (forces, text + &tables);
        }
        self.output.give(fields, &text)
    }

    fn tiled_map(self, source: &Source) -> Result<()> {
        self.valid(
            "Tiled map",
            Some(Tactical::NAME),
            &notes::after(source, tiled::summary(source))?,
        )
    }

    fn tensors(self, bytes: &[u8]) -> Result<()> {
        let game = |name: &str| GameName::parse(name).map_err(|error| self.invalid(error));
        let (kind, model, contents) = match game_of_checkpoint(bytes) {
            Some(_) => (
                "checkpoint",
                model_of_checkpoint(bytes).map_err(|it| self.invalid(it))?,
                Some(bytes),
            ),
            None => ("model", files::model_of(self.path, bytes)?, None),
        };
        let model = match model.card().names.are_outside() {
            true => model,
            false => game(&model.card().game)?.run(Tensors {
                checker: self,
                model,
                checkpoint: contents,
            })?,
        };
        let weights = model.network().weights().len();
        let card = model.card();
        let architecture = model.architecture();
        let critic = model.critic().map_or("", |_| " and a critic");
        let summary = format!(
            "{architecture} with {weights} weights{critic}, trained on {} decisions with seed {}",
            card.decisions, card.seed
        );
        self.valid(kind, Some(&card.game), &summary)
    }

    fn json(self, source: &Source) -> Result<()> {
        let text = source.text();
        let first = serde_json::Deserializer::from_str(text).into_iter::<Keys>().next();
        let first = first.and_then(|first| first.ok()).unwrap_or_default();
        if first.contains_key("budget") {
            let request = Request::read(self.path, text)?;
            self.valid("run", Some(&request.game), "what `train --resume` goes on with")
        } else if first.contains_key("update") {
            let lines = serde_json::Deserializer::from_str(text).into_iter::<Metrics>();
            let updates =
                lines.collect::<serde_json::Result<Vec<_>>>().map_err(|e| self.invalid(e))?;
            self.valid("metrics", None, &format!("{} updates", updates.len()))
        } else if first.contains_key("orientation") {
            self.tiled_map(source)
        } else if first.contains_key("submissions") {
            self.saved_game(text)
        } else if first.contains_key("gauntlet") {
            let game = first.get("game").and_then(|game| serde_json::from_str(game.get()).ok());
            self.valid("tournament", game, &tournament::check_request(self.path, text)?)
        } else if first.contains_key("moves") {
            let count = records::parse(text).map_err(|error| self.invalid(error))?.len();
            self.valid("records", None, &format!("{count} games that a run imitates"))
        } else if first.contains_key("pairing") {
            let count = tournament::count_games(self.path, text)?;
            self.valid("results", None, &format!("{count} games of a tournament"))
        } else {
            super::replay::check(self.path, text, self.output)
        }
    }

    fn saved_game(self, saved: &str) -> Result<()> {
        let load = format!(
            r#"{{"jsonrpc": "2.0", "id": 0, "method": "load", "params": {{"saved": {saved}}}}}"#
        );
        let reply = Server::new().answer(load.as_bytes()).unwrap_or_default();
        let reply: Value = serde_json::from_str(&reply).map_err(|error| self.invalid(error))?;
        if let Some(cause) = reply["error"]["message"].as_str() {
            return Err(self.invalid(cause));
        }
        let status = &reply["result"];
        let state = if status["outcome"].is_null() { "in play" } else { "over" };
        self.valid(
            "saved game",
            status["game"].as_str(),
            &format!("{state} in turn {}", status["turn"]),
        )
    }

    /// Takes a file for whichever kind its keys suggest, and for a scenario if they suggest none.
    fn toml(self, source: &Source) -> Result<()> {
        let document = Document::parse(source)?;
        let table = document.root().any_table()?;
        // An exact key counts for more than a slip, since the kinds have keys that are alike.
        let likeness = |known: &[&str]| -> usize {
            let of = |key| {
                name::nearest(key, known).map_or(0, |near| 1 + usize::from(name::same(near, key)))
            };
            table.keys().take(TELLING_KEYS).map(of).max().unwrap_or(0)
        };
        let tactical = tactics::Rules::keys();
        let battle = sandtable_rules::battle::Rules::keys();
        let likenesses =
            [&SCENARIO_KEYS[..], Settings::KEYS, &tactical, &battle, &campaigns::Rules::keys()]
                .map(likeness);
        drop(table);
        drop(document);
        match likenesses.iter().position(|likeness| Some(likeness) == likenesses.iter().max()) {
            Some(1) => {
                Settings::default().amended_by(source)?;
                self.valid("config", None, "settings for `train --config`")
            }
            Some(2) => {
                let rules = tactics::Rules::built_in().amended_by(source)?;
                let kinds = rules.unit_type_names().count();
                let terrains = rules.terrain_names().count();
                let summary = format!("{kinds} unit types and {terrains} terrains");
                self.valid("rules", Some(Tactical::NAME), &summary)
            }
            Some(3) => {
                let rules = sandtable_rules::battle::Rules::built_in().amended_by(source)?;
                self.valid(
                    "rules",
                    Some(Battle::NAME),
                    &format!("{} element types", rules.element_types().len()),
                )
            }
            Some(4) => {
                campaigns::Rules::built_in().amended_by(source)?;
                self.valid("rules", Some(Campaign::NAME), "numbers for a campaign's `rules`")
            }
            _ => self.scenario(source),
        }
    }

    fn scenario(self, source: &Source) -> Result<()> {
        match scenario_spec::stated_game(source)?.unwrap_or_default() {
            GameName::Battle => {
                let situation: Situation = files::scenario(source)?;
                self.valid_with(
                    "scenario",
                    Some(Battle::NAME),
                    &situation.summary(),
                    Some(battle::forces(&situation)),
                )
            }
            GameName::Campaign => {
                let scenario: campaigns::Scenario = files::scenario(source)?;
                self.valid_with(
                    "scenario",
                    Some(Campaign::NAME),
                    &scenario.summary(),
                    Some(campaign::forces(&scenario)),
                )
            }
            GameName::Tactical => {
                let scenario: tactics::Scenario = files::scenario(source)?;
                self.valid_with(
                    "scenario",
                    Some(Tactical::NAME),
                    &scenario.summary(),
                    Some(tactical::forces(&scenario)),
                )
            }
        }
    }
}

/// A model, or a checkpoint and its model, which only its own game can check.
struct Tensors<'a> {
    checker: Checker<'a>,
    model: Model,
    checkpoint: Option<&'a [u8]>,
}

impl ForGame for Tensors<'_> {
    type Output = Model;

    fn run<G: Wargame>(self) -> Result<Model> {
        let Tensors { checker, model, checkpoint } = self;
        match checkpoint.map(|bytes| Trainer::<G>::resume(Recipe::default(), bytes)) {
            Some(trainer) => Ok(trainer.map_err(|error| checker.invalid(error))?.model()),
            None => Neural::<G>::new(&model).map(|_| model).map_err(|error| checker.invalid(error)),
        }
    }
}
