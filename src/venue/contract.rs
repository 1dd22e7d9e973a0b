//! What every venue does.

use std::path::Path;

use sandtable_arena::PlayedGame;
use sandtable_models::Model;
use sandtable_rules::BySide;
use sandtable_training::{Record, Settings, Subject};
use serde::{Deserialize, Serialize};

use crate::agent_spec::{AgentSpec, BotArgs};
use crate::failure::Result;
use crate::host::Host;

pub(crate) trait Venue: Send + Sync {
    /// The name of its game.
    fn game(&self) -> &str;

    fn ground(&self) -> Ground;

    /// A label and a text that say where its games come from.
    fn fact(&self) -> (&'static str, String);

    /// Loads an agent, and gives its place among those that have entered.
    fn enter(&mut self, entrant: Entrant, host: &Host) -> Result<usize>;

    /// Plays one game, and gives its replay's file if that `is_kept`.
    fn play(&self, fixture: Fixture, is_kept: bool) -> Result<(PlayedGame, Option<String>)>;

    /// The built-in agents that a new model is measured against.
    fn rivals(&self) -> Vec<&'static str>;

    /// The model that plays as `neural`.
    fn shipped_model(&self) -> Option<Model>;

    /// How it is best learnt.
    fn settings(&self) -> Result<Settings>;

    /// Whether training can give it a critic.
    fn has_critic(&self) -> bool;

    /// Who played in the file of a replay, and its record with no name and no sides yet.
    fn record(&self, json: &str) -> std::result::Result<(BySide<String>, Record), String>;

    /// What a run learns, with any `opponent` by its name and its place.
    fn subject(&self, opponent: Option<(&str, usize)>, records: Vec<Record>) -> Result<Subject>;

    /// Gives the notes that have come of playing.
    fn tell_notes(&self) {}
}

/// A venue as it is stored and sent.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ground {
    pub(crate) game: String,
    pub(crate) rules_version: u32,
    /// Each generator's name, or a scenario's whole text.
    pub(crate) scenarios: Vec<String>,
    /// An outside game, as it was spelled.
    pub(crate) env: Option<String>,
}

/// An agent that is to enter.
pub(crate) struct Entrant<'a> {
    pub(crate) spec: AgentSpec<'a>,
    /// What plays in place of the model's file that it names, and where that is from.
    pub(crate) copy: Option<(Model, &'a Path)>,
    pub(crate) bots: &'a BotArgs,
}

impl<'a> Entrant<'a> {
    pub(crate) fn new(spelling: &'a str, bots: &'a BotArgs) -> Self {
        Entrant { spec: AgentSpec::new(spelling), copy: None, bots }
    }

    /// The same, but if it names a model, that is the one at `path`.
    pub(crate) fn copied_to(self, path: &'a Path) -> Result<Self> {
        let copy = self.spec.path().map(|_| crate::files::model(path)).transpose()?;
        Ok(Entrant { copy: copy.map(|model| (model, path)), ..self })
    }
}

/// One game of a match.
#[derive(Clone, Copy)]
pub(crate) struct Fixture<'a> {
    /// The places of its agents.
    pub(crate) pairing: [usize; 2],
    /// What its replay calls them.
    pub(crate) names: [&'a str; 2],
    /// That of the match.
    pub(crate) seed: u64,
    pub(crate) number: u64,
}
