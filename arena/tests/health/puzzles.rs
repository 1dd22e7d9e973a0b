//! Playing the scenarios of `puzzles/`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sandtable_agents::{Agent, Wargame, built_in};
use sandtable_arena::Match;
use sandtable_env::{Origin, Scenarios};
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Scenario, Side};

/// An agent for each game that has puzzles.
pub(crate) struct Solver<'a> {
    pub(crate) tactical: &'a dyn Agent<Tactical>,
    pub(crate) campaign: &'a dyn Agent<Campaign>,
}

/// The puzzles of a `folder`, by name.
pub(crate) fn all_in(folder: &str) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    paths.sort();
    Ok(paths)
}

impl Solver<'_> {
    /// The share of so many `games` that it wins as blue. A name that begins with `c-` is a campaign.
    pub(crate) fn share_won(&self, puzzle: &Path, games: u64) -> Result<f64, Box<dyn Error>> {
        match puzzle.file_name().unwrap_or_default().to_string_lossy().starts_with("c-") {
            true => share_won(self.campaign, puzzle, games),
            false => share_won(self.tactical, puzzle, games),
        }
    }
}

/// Red is the agent that the puzzle's line `# against` names.
fn share_won<G: Wargame>(
    blue: &dyn Agent<G>,
    puzzle: &Path,
    games: u64,
) -> Result<f64, Box<dyn Error>> {
    let text = fs::read_to_string(puzzle)?;
    let red = text.lines().find_map(|line| line.strip_prefix("# against "));
    let red = built_in(red.ok_or("a puzzle must name red")?.trim())?;
    let scenario = G::Scenario::read(&Source::new(&puzzle.to_string_lossy(), &text))?;
    let scenarios = Scenarios::new(vec![Origin::Fixed(scenario)]);
    let contest = Match::new([("blue", blue), ("red", &*red)], &scenarios, 0);
    let is_won = |pair: &u64| contest.game(2 * pair).outcome.winner == Some(Side::Blue);
    Ok((0..games).into_par_iter().filter(is_won).count() as f64 / games as f64)
}
