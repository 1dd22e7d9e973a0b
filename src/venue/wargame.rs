//! The venue of a game whose rules are in this program.

use std::sync::Arc;

use sandtable_agents::{Agent, Wargame};
use sandtable_arena::{Match, PlayedGame, Replay};
use sandtable_env::Scenarios;
use sandtable_models::Model;
use sandtable_rules::{BySide, Scenario};
use sandtable_training::{Recipe, Record, Settings, Subject};

use super::contract::{Entrant, Fixture, Ground, Venue};
use crate::failure::{Failure, Result};
use crate::games::ForGame;
use crate::host::Host;
use crate::scenario_spec::{self, ScenarioArgs};

/// Where a venue's scenarios come from.
pub(super) enum Origin<'a> {
    Asked(&'a ScenarioArgs),
    /// The file of this `name` holds them.
    Stored {
        name: &'a str,
        ground: &'a Ground,
    },
}

impl ForGame for Origin<'_> {
    type Output = Box<dyn Venue>;

    fn run<G: Wargame>(self) -> Result<Box<dyn Venue>> {
        let scenarios = match self {
            Origin::Asked(arguments) => arguments.load()?,
            Origin::Stored { name, ground } => {
                scenario_spec::restore(name, &ground.scenarios, ground.rules_version)?
            }
        };
        Ok(Box::new(Table::<G> { scenarios, agents: Vec::new() }))
    }
}

struct Table<G: Wargame> {
    scenarios: Scenarios<G>,
    agents: Vec<Arc<dyn Agent<G>>>,
}

impl<G: Wargame> Venue for Table<G> {
    fn game(&self) -> &str {
        G::NAME
    }

    fn ground(&self) -> Ground {
        Ground {
            game: G::NAME.into(),
            rules_version: self.scenarios.rules_version(),
            scenarios: scenario_spec::describe(&self.scenarios, Scenario::write),
            env: None,
        }
    }

    fn fact(&self) -> (&'static str, String) {
        ("Scenarios", scenario_spec::describe(&self.scenarios, Scenario::summary).join("; "))
    }

    fn enter(&mut self, Entrant { spec, copy, bots }: Entrant, host: &Host) -> Result<usize> {
        let place = self.agents.len();
        self.agents.push(match copy {
            Some((model, path)) => host.stoppable(spec.with_model(&model, path)?),
            None => host.agent(&spec, bots, place)?,
        });
        Ok(place)
    }

    fn play(&self, fixture: Fixture, is_kept: bool) -> Result<(PlayedGame, Option<String>)> {
        let Fixture { pairing, names, seed, number } = fixture;
        let agents = [0, 1].map(|nth| (names[nth], &*self.agents[pairing[nth]]));
        let contest = Match::new(agents, &self.scenarios, seed);
        if !is_kept {
            return Ok((contest.game(number), None));
        }
        let (played, replay) = contest.recorded_game(number);
        Ok((played, Some(replay.to_json())))
    }

    /// The built-in model tells apart two that both beat `scripted` as often as it can be beaten.
    fn rivals(&self) -> Vec<&'static str> {
        [G::SCRIPTED.name].into_iter().chain(G::SHIPPED_MODEL.map(|_| "neural")).collect()
    }

    fn shipped_model(&self) -> Option<Model> {
        G::shipped_model()
    }

    fn settings(&self) -> Result<Settings> {
        Ok(Settings::of::<G>())
    }

    fn has_critic(&self) -> bool {
        G::OVERSIGHT.is_some()
    }

    fn record(&self, json: &str) -> std::result::Result<(BySide<String>, Record), String> {
        let replay = Replay::<G>::from_json(json).map_err(|error| error.to_string())?;
        let orders = Vec::from_iter(replay.phases().iter().map(|phase| &phase.orders));
        let record = Record {
            name: String::new(),
            sides: Vec::new(),
            payoff: Some(replay.outcome().payoff),
            scenario: replay.scenario().write(),
            rules_version: replay.rules_version(),
            seed: replay.seed(),
            moves: serde_json::to_value(orders).expect("orders are JSON"),
        };
        Ok((replay.agents().clone(), record))
    }

    fn subject(&self, opponent: Option<(&str, usize)>, records: Vec<Record>) -> Result<Subject> {
        let mut recipe = Recipe::<G>::default();
        recipe.scenarios = self.scenarios.clone();
        recipe.opponent =
            opponent.map(|(name, place)| (name.into(), Arc::clone(&self.agents[place])));
        Subject::wargame(&recipe, records).map_err(Failure::input)
    }
}
