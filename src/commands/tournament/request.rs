//! What a tournament was asked to do, as its folder keeps it.

use std::path::Path;

use sandtable_arena::{Tournament, TournamentError};
use sandtable_rules::file::check_format;
use serde::{Deserialize, Serialize};

use crate::commands::play_match::check_games;
use crate::failure::{Failure, Result};
use crate::files;
use crate::options::Dialect;
use crate::venue::Ground;

pub(super) const REQUEST: &str = "tournament.json";
pub(super) const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) format: u32,
    pub(super) game: String,
    pub(super) rules_version: u32,
    /// As they were spelled.
    pub(super) agents: Vec<String>,
    /// What results call them.
    pub(super) names: Vec<String>,
    pub(super) gauntlet: bool,
    /// For each pairing.
    pub(super) games: u64,
    pub(super) seed: u64,
    pub(super) anchor: Option<String>,
    pub(super) timeout: Option<f64>,
    /// Each generator's name, or a scenario's whole text.
    pub(super) scenarios: Vec<String>,
    /// An outside game, as it was spelled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) env: Option<String>,
}

impl Request {
    /// The request of the tournament in `folder`, if there is one.
    pub(super) fn in_folder(folder: &Path) -> Result<Option<Request>> {
        let path = folder.join(REQUEST);
        path.exists().then(|| Request::read(&path, files::text(&path)?.text())).transpose()
    }

    pub(super) fn read(path: &Path, json: &str) -> Result<Request> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let invalid = |error| Failure::in_file(path, error);
        let Header { format } = serde_json::from_str(json).map_err(invalid)?;
        check_format(format, FORMAT).map_err(|cause| Failure::in_file(path, cause))?;
        let request: Request = serde_json::from_str(json).map_err(invalid)?;
        match request.names.len() == request.agents.len() {
            true => Ok(request),
            false => Err(Failure::in_file(path, "there must be a name for each agent")),
        }
    }

    pub(super) fn ground(&self) -> Ground {
        let Request { game, rules_version, scenarios, env, .. } = self.clone();
        Ground { game, rules_version, scenarios, env }
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }
}

/// The tournament that `request` asks for, with no game played.
pub(super) fn schedule(request: &Request, dialect: Dialect) -> Result<Tournament> {
    check_games(request.games, request.scenarios.len(), dialect)?;
    let new = if request.gauntlet { Tournament::gauntlet } else { Tournament::round_robin };
    let mut tournament = new(&request.names(), request.games / 2).map_err(|error| match error {
        TournamentError::SameName(_) => {
            Failure::advising(error, "tell them apart with a label, as in new=AGENT")
        }
        _ => Failure::input(error),
    })?;
    if let Some(anchor) = &request.anchor {
        // An agent that has a label may also be named as it was spelled.
        let spelled = request.agents.iter().position(|spelling| spelling == anchor);
        tournament.anchor(spelled.map_or(anchor, |place| &request.names[place]))?;
    }
    Ok(tournament)
}

/// Sums up the `text` of a request, if it is a sound one.
pub(crate) fn check_request(path: &Path, text: &str) -> Result<String> {
    let request = Request::read(path, text)?;
    schedule(&request, Dialect::Flags)?;
    Ok(format!("{}; {} games for each pairing", request.names.join(", "), request.games))
}
