//! Turning `tournament`'s arguments into a tournament, new or resumed. Its files are not written
//! until all of them have been found good.

use std::path::Path;
use std::sync::Arc;

use sandtable_agents::{Agent, Wargame};
use sandtable_arena::Tournament;
use sandtable_env::Scenarios;
use sandtable_rules::{RULES_VERSION, Scenario, name};

use super::folder::Folder;
use super::request::{FORMAT, REQUEST, Request, schedule};
use crate::agent_spec::AgentSpec;
use crate::commands::play_match::DEFAULT_GAMES;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::job::PlayTournament;
use crate::notes;
use crate::options::Dialect;
use crate::{files, scenario_spec};

pub(super) struct Setup<G: Wargame> {
    pub(super) request: Request,
    pub(super) tournament: Tournament,
    pub(super) agents: Vec<Arc<dyn Agent<G>>>,
    pub(super) scenarios: Scenarios<G>,
    pub(super) folder: Option<Folder>,
}

impl PlayTournament {
    pub(super) fn fresh<G: Wargame>(self, host: &Host) -> Result<Setup<G>> {
        let scenarios = self.scenarios.load::<G>()?;
        let request = Request {
            format: FORMAT,
            game: G::NAME.into(),
            rules_version: RULES_VERSION,
            agents: self.agents.clone(),
            names: self.specs().map(|spec| spec.label.into()).collect(),
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(DEFAULT_GAMES),
            seed: self.seed.unwrap_or(0),
            anchor: self.anchor.clone(),
            timeout: self.bots.timeout,
            scenarios: scenario_spec::describe(&scenarios, Scenario::write),
        };
        let tournament = schedule(&request, host.dialect)?;
        let agents =
            self.specs().zip(0..).map(|(spec, place)| host.agent(&spec, &self.bots, place));
        let mut agents = agents.collect::<Result<Vec<_>>>()?;

        let folder = self.out.as_deref().map(|out| Folder::lock(out, host.dialect)).transpose()?;
        if let Some(folder) = &folder {
            folder.check_vacant(host.dialect)?;
            for (model, place) in self.models() {
                files::write(&folder.model(place), &files::bytes(model)?)?;
                // The copy is what plays, since a run may have saved over the original by now.
                agents[place] =
                    AgentSpec::new(&self.agents[place]).with_file(&folder.model(place))?;
            }
            folder.write_request(&request)?;
        }
        Ok(Setup { request, tournament, agents, scenarios, folder })
    }

    pub(super) fn resumed<G: Wargame>(
        mut self,
        out: &Path,
        mut request: Request,
        host: &Host,
    ) -> Result<Setup<G>> {
        let folder = Folder::lock(out, host.dialect)?;
        self.check_same::<G>(&request, &folder, host.dialect)?;
        request.games = self.games.unwrap_or(request.games);
        request.anchor = self.anchor.take().or(request.anchor);
        request.timeout = self.bots.timeout.or(request.timeout);
        self.bots.timeout = request.timeout;

        let source = out.join(REQUEST).display().to_string();
        let scenarios = scenario_spec::restore(&source, &request.scenarios, request.rules_version)?;
        scenario_spec::note_earlier_rules("tournament", &scenarios);
        let mut tournament = schedule(&request, host.dialect)?;
        let load = |(spelling, place): (&String, usize)| {
            let spec = AgentSpec::new(spelling);
            let copy = spec.path().map(|_| spec.with_file(&folder.model(place)));
            copy.unwrap_or_else(|| host.agent(&spec, &self.bots, place))
        };
        let agents = request.agents.iter().zip(0..).map(load).collect::<Result<_>>()?;
        let played = folder.recall(&mut tournament)?;
        notes::add(format!(
            "{played} games are played, and {} to go",
            tournament.unplayed().count()
        ));
        folder.write_request(&request)?;
        Ok(Setup { request, tournament, agents, scenarios, folder: Some(folder) })
    }

    fn specs(&self) -> impl Iterator<Item = AgentSpec<'_>> {
        self.agents.iter().map(|spelling| AgentSpec::new(spelling))
    }

    /// The model files among the agents, each with its place.
    fn models(&self) -> impl Iterator<Item = (&Path, usize)> {
        self.specs().zip(0..).filter_map(|(spec, place)| Some((spec.path()?, place)))
    }

    /// Refuses whatever would make a resumed tournament a different one.
    fn check_same<G: Wargame>(
        &self,
        request: &Request,
        folder: &Folder,
        dialect: Dialect,
    ) -> Result<()> {
        let out = folder.path().display();
        let refuse = |what: &str| {
            Failure::advising(
                format!("{what} is not what the tournament in {out} began with"),
                format!(
                    "go on as it began, with {} and {} alone, or choose another folder",
                    dialect.option("resume"),
                    dialect.option("out"),
                ),
            )
        };
        let same_agents = self.agents.len() == request.agents.len()
            && self.agents.iter().zip(&request.agents).all(|(given, own)| name::same(given, own));
        let scenarios = scenario_spec::describe(&self.scenarios.load::<G>()?, Scenario::write);
        let differences = [
            ("the list of agents".into(), !self.agents.is_empty() && !same_agents),
            (
                dialect.option("game"),
                self.scenarios.game.as_ref().is_some_and(|game| !name::same(game, &request.game)),
            ),
            (
                dialect.option("scenario"),
                !self.scenarios.spellings.is_empty() && scenarios != request.scenarios,
            ),
            (dialect.option("seed"), self.seed.is_some_and(|seed| seed != request.seed)),
            (dialect.option("gauntlet"), self.gauntlet && !request.gauntlet),
            (dialect.option("games"), self.games.is_some_and(|games| games < request.games)),
        ];
        if let Some((what, _)) = differences.into_iter().find(|&(_, differs)| differs) {
            return Err(refuse(&what));
        }
        for (model, place) in self.models() {
            if model.exists() && files::bytes(model)? != files::bytes(&folder.model(place))? {
                return Err(refuse(&model.display().to_string()));
            }
        }
        Ok(())
    }
}
