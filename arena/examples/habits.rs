//! Counts what tactical agents do against one opponent, on medium maps.
//!
//! ```sh
//! cargo run --release -p sandtable-arena --example habits -- 1000 neural neural aggressive cautious
//! ```

#[path = "../tests/health/habits.rs"]
mod habits;
mod support;

use habits::Habits;
use support::{Result, agent};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [games, opponent, agents @ ..] = &arguments[..] else {
        return Err("usage: habits GAMES OPPONENT AGENT...".into());
    };
    let opponent = agent(opponent)?;
    for spelling in agents {
        let Habits { attacks, losses, shuttles, demolitions } =
            Habits::of(&*agent(spelling)?, &*opponent, games.parse()?);
        let [attacks, losses, shuttles, demolitions] =
            [attacks, losses, shuttles, demolitions].map(|it| 100.0 * it);
        println!(
            "{spelling}: {attacks:.1}% of its orders attack, and it loses {losses:.1}% of its firepower"
        );
        println!(
            "  a unit shuttles in {shuttles:.1}% of games, and it blows a bridge in {demolitions:.1}%"
        );
    }
    Ok(())
}
