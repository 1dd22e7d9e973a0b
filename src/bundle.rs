//! Scenarios and agents with all their files read, so that they can be sent to another process.

use std::path::Path;
use std::sync::Arc;

use sandtable_agents::{Agent, Wargame};
use sandtable_env::Scenarios;
use sandtable_models::Model;
use sandtable_rules::{Game, Scenario};
use serde::{Deserialize, Serialize};

use crate::agent_spec::{AgentSpec, BotArgs};
use crate::failure::{Failure, Result};
use crate::files;
use crate::game_set::Games;
use crate::games::{ForGame, GameName};
use crate::scenario_spec::{self, ScenarioArgs};

/// A game, where its scenarios come from, and some agents.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    game: String,
    /// Each generator's name, or a scenario's whole text.
    scenarios: Vec<String>,
    rules_version: u32,
    /// Each one's spelling and, if it is a model, its file.
    agents: Vec<(String, Option<Vec<u8>>)>,
    timeout: Option<f64>,
}

impl Bundle {
    /// Reads a game, scenarios and agents as the command line spells them.
    pub fn read(game: Option<&str>, scenarios: Vec<String>, agents: &[String]) -> Result<Bundle> {
        struct Reading<'a>(ScenarioArgs, &'a [String]);
        impl ForGame for Reading<'_> {
            type Output = Bundle;
            fn run<G: Wargame>(self) -> Result<Bundle> {
                Bundle::pack(&self.0.load::<G>()?, self.1, None, |_, path| files::bytes(path))
            }
        }
        let scenarios = ScenarioArgs { spellings: scenarios, game: game.map(String::from) };
        GameName::of(&scenarios)?.run(Reading(scenarios, agents))
    }

    /// `model` gives the file of an agent that is one, from its place and its path.
    pub(crate) fn pack<G: Game>(
        scenarios: &Scenarios<G>,
        agents: &[String],
        timeout: Option<f64>,
        model: impl Fn(usize, &Path) -> Result<Vec<u8>>,
    ) -> Result<Bundle> {
        let agents = agents.iter().enumerate().map(|(place, spelling)| {
            let file = AgentSpec::new(spelling).path().map(|path| model(place, path));
            Ok((spelling.clone(), file.transpose()?))
        });
        Ok(Bundle {
            game: G::NAME.into(),
            scenarios: scenario_spec::describe(scenarios, Scenario::write),
            rules_version: scenarios.rules_version(),
            agents: agents.collect::<Result<_>>()?,
            timeout,
        })
    }

    /// Its game.
    pub fn game(&self) -> Result<GameName> {
        Ok(GameName::parse(&self.game)?)
    }

    /// Its scenarios. `G` must be its game.
    pub fn scenarios<G: Game>(&self) -> Result<Scenarios<G>> {
        scenario_spec::restore("a scenario", &self.scenarios, self.rules_version)
    }

    /// Its agents. `G` must be its game.
    pub fn agents<G: Wargame>(&self) -> Result<Vec<Arc<dyn Agent<G>>>> {
        let bots = BotArgs::with_timeout(self.timeout);
        let load = |(place, (spelling, file)): (usize, &(String, Option<Vec<u8>>))| {
            let spec = AgentSpec::new(spelling);
            let path = Path::new(spelling);
            let Some(file) = file else { return spec.load_with(&bots, place) };
            spec.with_model(
                &Model::from_bytes(file).map_err(|error| Failure::in_file(path, error))?,
                path,
            )
        };
        self.agents.iter().enumerate().map(load).collect()
    }
}
