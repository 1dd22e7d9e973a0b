//! How long the tactical agents take over a turn, on one core.

use sandtable_agents::built_in;
use sandtable_rules::tactical::{Scenario, Tactical};
use sandtable_rules::{Game, Scenario as _, Size};

use super::figure::{Figure, rate};
use super::rules::scripted_game;
use crate::failure::Result;

const GAMES: u64 = 10;
/// Only so many of the positions go to an agent that thinks for long.
const SEARCHED: usize = 12;

pub(super) fn measure() -> Result<Vec<Figure>> {
    let games =
        (0..GAMES).flat_map(|seed| scripted_game(&Scenario::generate(Size::Medium, seed), seed));
    let views = Vec::from_iter(games.map(|(game, side, _)| game.view(side)));
    let timing = |(key, name, step)| {
        let agent = built_in::<Tactical>(name)?;
        let plans = || views.iter().step_by(step).flat_map(|view| agent.decide(view.clone(), 0));
        let about = format!("ms for a turn of {name} on medium maps");
        Ok(Figure::new(key, about, 1e3 / rate(|| plans().count())))
    };
    let few = views.len() / SEARCHED;
    let agents = [
        ("scripted_ms", "scripted", 1),
        ("neural_ms", "neural", 1),
        ("search_ms", "search", few),
        ("expert_ms", "expert", few),
    ];
    agents.into_iter().map(timing).collect()
}
