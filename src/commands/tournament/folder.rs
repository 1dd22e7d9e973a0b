//! The folder of a tournament.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use sandtable_arena::{Tournament, TournamentGame};
use sandtable_rules::file::check_format;
use serde::{Deserialize, Serialize};

use crate::commands::check::Keys;
use crate::failure::{Failure, Result};
use crate::files;
use crate::run_folder::{RunFolder, line};

pub(super) const REQUEST: &str = "tournament.json";
const GAMES: &str = "games.jsonl";
const PAGE: &str = "standings.html";
pub(super) const FORMAT: u32 = 1;

/// What a tournament was asked to do.
#[derive(Serialize, Deserialize)]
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
}

impl Request {
    /// The request of the tournament in `folder`, if there is one.
    pub(super) fn in_folder(folder: &Path) -> Result<Option<Request>> {
        let path = folder.join(REQUEST);
        path.exists().then(|| Request::read(&path, files::text(&path)?.text())).transpose()
    }

    fn read(path: &Path, json: &str) -> Result<Request> {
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

    pub(super) fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }
}

/// A tournament's folder, which nothing else can use while this is held.
pub(super) struct Folder {
    files: RunFolder,
    /// Keeps each line whole, and lets none follow one that a full disk cut short.
    is_torn: Mutex<bool>,
}

impl Folder {
    pub(super) fn lock(path: &Path) -> Result<Folder> {
        Ok(Folder { files: RunFolder::lock(path)?, is_torn: Mutex::new(false) })
    }

    pub(super) fn path(&self) -> &Path {
        self.files.path()
    }

    /// The copy of the model that has this `place` among the agents, by which the tournament
    /// resumes even if the original changes.
    pub(super) fn model(&self, place: usize) -> PathBuf {
        self.files.file(&format!("tournament-agent-{place}.safetensors"))
    }

    /// Refuses a folder that holds an earlier tournament.
    pub(super) fn check_vacant(&self) -> Result<()> {
        let out = self.path().display();
        match [REQUEST, GAMES, PAGE].into_iter().find(|name| self.files.file(name).exists()) {
            None => Ok(()),
            Some(REQUEST) => Err(Failure::advising(
                format!("{out} already holds a tournament"),
                "go on with --resume, or choose another folder with --out",
            )),
            Some(name) => Err(Failure::advising(
                format!("{out} holds {name}, and no {REQUEST} to resume by"),
                "choose another folder with --out",
            )),
        }
    }

    pub(super) fn write_request(&self, request: &Request) -> Result<()> {
        self.files.write(REQUEST, &serde_json::to_vec_pretty(request).map_err(Failure::input)?)
    }

    /// Records the games in the folder, and says how many they are. A line that a kill cut short is
    /// taken out of the file, and its game is played again.
    pub(super) fn recall(&self, tournament: &mut Tournament) -> Result<usize> {
        let path = self.files.file(GAMES);
        let bytes = if path.exists() { files::bytes(&path)? } else { Vec::new() };
        let whole = whole_lines(&bytes);
        let count = read_games(&path, whole, |game| {
            tournament.record(game).map_err(|error| error.to_string())
        })?;
        if whole.len() < bytes.len() {
            self.files.write(GAMES, whole)?;
        }
        Ok(count)
    }

    pub(super) fn append(&self, game: &TournamentGame) -> Result<()> {
        let mut is_torn = self.is_torn.lock().unwrap_or_else(PoisonError::into_inner);
        if *is_torn {
            return Ok(());
        }
        self.files.append(GAMES, &line(game)).inspect_err(|_| *is_torn = true)
    }

    pub(super) fn write_page(&self, page: &str) -> Result<PathBuf> {
        self.files.write(PAGE, page.as_bytes()).map(|()| self.files.file(PAGE))
    }
}

fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)]
}

/// Hands each game in `lines`, which are from the file at `path`, to `take`, and counts them.
fn read_games(
    path: &Path,
    lines: &[u8],
    mut take: impl FnMut(TournamentGame) -> std::result::Result<(), String>,
) -> Result<usize> {
    let lines = lines
        .split(|&byte| byte == b'\n')
        .zip(1..)
        .filter(|(line, _)| !line.trim_ascii().is_empty());
    let mut count = 0;
    for (line, number) in lines {
        let game = serde_json::from_slice(line).map_err(|_| "this is not a game's result".into());
        game.and_then(&mut take).map_err(|cause| {
            Failure::advising(
                format!("{}:{number}: {cause}", path.display()),
                "delete the line; a game that is missing is played again",
            )
        })?;
        count += 1;
    }
    Ok(count)
}

/// The kind and a summary of the file at `path`, if the `first` JSON value of its `text` shows it
/// to be a tournament's.
pub(in crate::commands) fn check(
    path: &Path,
    first: &Keys,
    text: &str,
) -> Option<Result<(&'static str, String)>> {
    if first.contains_key("gauntlet") {
        Some(Request::read(path, text).and_then(|request| {
            super::setup::schedule(&request)?;
            Ok((
                "tournament",
                format!("{}; {} games for each pairing", request.names.join(", "), request.games),
            ))
        }))
    } else if first.contains_key("pairing") {
        let count = read_games(path, whole_lines(text.as_bytes()), |_| Ok(()));
        Some(count.map(|count| ("results", format!("{count} games of a tournament"))))
    } else {
        None
    }
}
