//! Plays agents as blue in each puzzle of a folder, and counts their wins.
//!
//! ```sh
//! cargo run --release -p sandtable-arena --example puzzles -- puzzles/first 40 neural expert
//! ```

mod support;

use std::fs;
use std::path::Path;

use rayon::prelude::*;
use sandtable_agents::{Wargame, built_in};
use sandtable_arena::Match;
use sandtable_env::{Origin, Scenarios};
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Scenario, Side};
use support::{Result, agent};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [folder, games, agents @ ..] = &arguments[..] else {
        return Err("usage: puzzles FOLDER GAMES AGENT...".into());
    };
    let games: u64 = games.parse()?;
    let mut paths = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    paths.sort();
    println!("{:32}{}", "", agents.join("  "));
    let mut totals = vec![0; agents.len()];
    for path in &paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        print!("{name:32}");
        for (spelling, total) in agents.iter().zip(&mut totals) {
            let wins = if name.starts_with("c-") { wins::<Campaign> } else { wins::<Tactical> };
            let wins = wins(path, spelling, games)?;
            print!("{wins:>0$}  ", spelling.len());
            *total += wins;
        }
        println!();
    }
    for (spelling, total) in agents.iter().zip(totals) {
        let share = total as f64 / (games * paths.len() as u64) as f64;
        println!("{spelling} wins {:.1}%", 100.0 * share);
    }
    Ok(())
}

/// Red is the agent that the puzzle's line `# against` names.
fn wins<G: Wargame>(path: &Path, spelling: &str, games: u64) -> Result<usize> {
    let text = fs::read_to_string(path)?;
    let red = text.lines().find_map(|line| line.strip_prefix("# against "));
    let blue = agent::<G>(spelling)?;
    let red = built_in(red.ok_or("a puzzle must name red")?.trim())?;
    let scenario = G::Scenario::read(&Source::new(&path.to_string_lossy(), &text))?;
    let scenarios = Scenarios::new(vec![Origin::Fixed(scenario)]);
    let contest = Match::new([("blue", &*blue), ("red", &*red)], &scenarios, 0);
    let is_won = |pair: &u64| contest.game(2 * pair).outcome.winner == Some(Side::Blue);
    Ok((0..games).into_par_iter().filter(is_won).count())
}
