//! Turning `tournament`'s arguments into a tournament, new or resumed. Its files are not written
//! until all of them have been found good.

use std::path::Path;

use sandtable_arena::Tournament;
use sandtable_rules::name;

use super::folder::Folder;
use super::request::{FORMAT, REQUEST, Request, schedule};
use crate::agent_spec::AgentSpec;
use crate::commands::play_match::DEFAULT_GAMES;
use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::host::Host;
use crate::job::{Env, PlayTournament};
use crate::options::Dialect;
use crate::venue::{Entrant, Ground, Venue};
use crate::{files, notes};

pub(super) struct Setup {
    pub(super) request: Request,
    pub(super) tournament: Tournament,
    /// With the agents entered, in their order.
    pub(super) venue: Box<dyn Venue>,
    pub(super) env: Option<Env>,
    pub(super) folder: Option<Folder>,
}

impl PlayTournament {
    pub(super) fn fresh<S: Games>(self, host: &Host) -> Result<Setup> {
        let mut venue = self.venue.open::<S>(&self.bots, host)?;
        let Ground { game, rules_version, scenarios, env } = venue.ground();
        let request = Request {
            format: FORMAT,
            game,
            rules_version,
            agents: self.agents.clone(),
            names: self.specs().map(|spec| spec.label.into()).collect(),
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(DEFAULT_GAMES),
            seed: self.seed.unwrap_or(0),
            anchor: self.anchor.clone(),
            timeout: self.bots.timeout,
            scenarios,
            env,
        };
        let tournament = schedule(&request, host.dialect)?;
        // Each model is read once, for the game and for the copy, since a run may be saving over it.
        let mut copies = Vec::new();
        for spelling in &self.agents {
            let mut entrant = Entrant::new(spelling, &self.bots);
            let file =
                entrant.spec.path().map(|path| files::bytes(path).map(|bytes| (bytes, path)));
            let file = file.transpose()?;
            if let Some((bytes, path)) = &file {
                entrant.spec.note_misleading_label()?;
                entrant.copy = Some((files::model_of(path, bytes)?, path));
            }
            let place = venue.enter(entrant, host)?;
            copies.extend(file.map(|(bytes, _)| (place, bytes)));
        }

        let folder = self.out.as_deref().map(|out| Folder::lock(out, host.dialect)).transpose()?;
        if let Some(folder) = &folder {
            folder.check_vacant(host.dialect)?;
            copies
                .iter()
                .try_for_each(|(place, bytes)| files::write(&folder.model(*place), bytes))?;
            folder.write_request(&request)?;
        }
        Ok(Setup { request, tournament, venue, env: self.venue.env, folder })
    }

    pub(super) fn resumed<S: Games>(
        mut self,
        out: &Path,
        mut request: Request,
        host: &Host,
    ) -> Result<Setup> {
        let folder = Folder::lock(out, host.dialect)?;
        self.check_same::<S>(&request, &folder, host.dialect)?;
        request.games = self.games.unwrap_or(request.games);
        request.anchor = self.anchor.take().or(request.anchor);
        request.timeout = self.bots.timeout.or(request.timeout);
        self.bots.timeout = request.timeout;

        let source = out.join(REQUEST).display().to_string();
        let mut venue =
            self.venue.reopen::<S>("tournament", &source, &request.ground(), &self.bots, host)?;
        request.env = venue.ground().env;
        let mut tournament = schedule(&request, host.dialect)?;
        for (place, spelling) in request.agents.iter().enumerate() {
            venue
                .enter(Entrant::new(spelling, &self.bots).copied_to(&folder.model(place))?, host)?;
        }
        let played = folder.recall(&mut tournament)?;
        notes::add(format!(
            "{played} games are played, and {} to go",
            tournament.unplayed().count()
        ));
        folder.write_request(&request)?;
        let env = self.venue.env.or(request.env.as_deref().map(Env::spelled));
        Ok(Setup { request, tournament, venue, env, folder: Some(folder) })
    }

    fn specs(&self) -> impl Iterator<Item = AgentSpec<'_>> {
        self.agents.iter().map(|spelling| AgentSpec::new(spelling))
    }

    /// The model files among the agents, each with its place.
    fn models(&self) -> impl Iterator<Item = (&Path, usize)> {
        self.specs().zip(0..).filter_map(|(spec, place)| Some((spec.path()?, place)))
    }

    /// Refuses whatever would make a resumed tournament a different one.
    fn check_same<S: Games>(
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
        let differences = [
            ("the list of agents".into(), !self.agents.is_empty() && !same_agents),
            (
                dialect.option("game"),
                self.venue
                    .scenarios
                    .game
                    .as_ref()
                    .is_some_and(|game| !name::same(game, &request.game)),
            ),
            (dialect.option("scenario"), self.venue.depart_from::<S>(&request.ground())?),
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
