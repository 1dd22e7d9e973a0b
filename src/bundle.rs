//! Scenarios and agents with all their files read, so that they can be sent to another process.

use std::path::Path;
use std::sync::Arc;

use sandtable_agents::{Agent, Wargame};
use sandtable_env::Scenarios;
use sandtable_models::Model;
use sandtable_rules::Game;
use serde::{Deserialize, Serialize};

use crate::agent_spec::{AgentSpec, BotArgs};
use crate::failure::{Failure, Result};
use crate::files;
use crate::games::GameName;
use crate::host::Host;
use crate::job::{Env, VenueArgs};
use crate::scenario_spec::{self, ScenarioArgs};
use crate::venue::{self, Entrant, Ground, Venue};

/// A game, where its scenarios come from, and some agents. Pickled environments hold one, so its fields
/// stay as they are.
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
        let scenarios = ScenarioArgs { spellings: scenarios, game: game.map(String::from) };
        let venue = VenueArgs { scenarios, env: None };
        let ground = venue.open::<GameName>(&BotArgs::default(), &Host::default())?.ground();
        Bundle::pack(ground, agents, None, |_, path| files::bytes(path))
    }

    /// `model` gives the file of an agent that is one, from its place and its path.
    pub(crate) fn pack(
        Ground { game, rules_version, scenarios, .. }: Ground,
        agents: &[String],
        timeout: Option<f64>,
        model: impl Fn(usize, &Path) -> Result<Vec<u8>>,
    ) -> Result<Bundle> {
        let agents = agents.iter().enumerate().map(|(place, spelling)| {
            let file = AgentSpec::new(spelling).path().map(|path| model(place, path));
            Ok((spelling.clone(), file.transpose()?))
        });
        Ok(Bundle {
            game,
            scenarios,
            rules_version,
            agents: agents.collect::<Result<_>>()?,
            timeout,
        })
    }

    /// Its venue, with its agents entered. An outside game needs its `env`.
    pub(crate) fn open(&self, env: Option<&Env>, host: &Host) -> Result<Box<dyn Venue>> {
        let Bundle { game, scenarios, rules_version, timeout, .. } = self.clone();
        let ground = Ground { game, rules_version, scenarios, env: None };
        let bots = BotArgs::with_timeout(timeout);
        let mut venue = venue::restore::<GameName>("a scenario", &ground, env, &bots, host)?;
        for entrant in self.entrants(&bots) {
            venue.enter(entrant?, host)?;
        }
        Ok(venue)
    }

    fn entrants<'a>(&'a self, bots: &'a BotArgs) -> impl Iterator<Item = Result<Entrant<'a>>> {
        self.agents.iter().map(|(spelling, file)| {
            let path = Path::new(spelling);
            let model = file.as_deref().map(Model::from_bytes).transpose();
            let model = model.map_err(|error| Failure::in_file(path, error))?;
            Ok(Entrant { copy: model.map(|model| (model, path)), ..Entrant::new(spelling, bots) })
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
        let load = |(place, entrant): (usize, Result<Entrant>)| match entrant? {
            Entrant { spec, copy: Some((model, path)), .. } => spec.with_model(&model, path),
            Entrant { spec, bots, .. } => spec.load_with(bots, place),
        };
        self.entrants(&bots).enumerate().map(load).collect()
    }
}
