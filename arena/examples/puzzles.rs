//! Plays agents as blue in each puzzle of a folder, and gives the percentage of games that they win.
//!
//! ```sh
//! cargo run --release -p sandtable-arena --example puzzles -- puzzles/first 40 neural expert
//! ```

#[path = "../tests/health/puzzles.rs"]
mod puzzles;
mod support;

use puzzles::Solver;
use sandtable_arena::interval;
use support::{Result, agent};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [folder, games, agents @ ..] = &arguments[..] else {
        return Err("usage: puzzles FOLDER GAMES AGENT...".into());
    };
    let (puzzles, games) = (puzzles::all_in(folder)?, games.parse()?);
    if puzzles.is_empty() || games == 0 {
        return Err("there is no game to play".into());
    }
    for spelling in agents {
        let solver = Solver { tactical: &*agent(spelling)?, campaign: &*agent(spelling)? };
        let mut percents = Vec::new();
        for puzzle in &puzzles {
            let percent = 100.0 * solver.share_won(puzzle, games)?;
            println!("  {:32}{percent:3.0}", puzzle.file_stem().unwrap_or_default().display());
            percents.push(percent);
        }
        // Games of one puzzle go alike, so the interval is over puzzles.
        let [low, high] = interval(&percents, 0.0..=100.0);
        let mean = percents.iter().sum::<f64>() / percents.len() as f64;
        println!("{spelling} wins {mean:.1}% ({low:.1} to {high:.1})");
    }
    Ok(())
}
