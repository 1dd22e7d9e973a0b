//! The folder of a tournament.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use sandtable_arena::{Tournament, TournamentGame};

use super::request::{REQUEST, Request};
use crate::failure::{Failure, Result};
use crate::files;
use crate::options::Dialect;
use crate::overwrite::holds_anything;
use crate::run_folder::{RunFolder, line};

const GAMES: &str = "games.jsonl";
const PAGE: &str = "standings.html";

/// A tournament's folder, which nothing else can use while this is held.
pub(super) struct Folder {
    files: RunFolder,
    /// Keeps each line whole, and lets none follow one that a full disk cut short.
    is_torn: Mutex<bool>,
}

impl Folder {
    pub(super) fn lock(path: &Path, dialect: Dialect) -> Result<Folder> {
        Ok(Folder { files: RunFolder::lock(path, dialect)?, is_torn: Mutex::new(false) })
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
    pub(super) fn check_vacant(&self, dialect: Dialect) -> Result<()> {
        let path = self.path().display();
        let [resume, out] = ["resume", "out"].map(|flag| dialect.option(flag));
        match [REQUEST, GAMES, PAGE].into_iter().find(|name| holds_anything(&self.files.file(name)))
        {
            None => Ok(()),
            Some(REQUEST) => Err(Failure::advising(
                format!("{path} already holds a tournament"),
                format!("go on with {resume}, or choose another folder with {out}"),
            )),
            Some(name) => Err(Failure::advising(
                format!("{path} holds {name}, and no {REQUEST} to resume by"),
                format!("choose another folder with {out}"),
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

/// How many games the `text` of a tournament's results holds.
pub(crate) fn count_games(path: &Path, text: &str) -> Result<usize> {
    read_games(path, whole_lines(text.as_bytes()), |_| Ok(()))
}
