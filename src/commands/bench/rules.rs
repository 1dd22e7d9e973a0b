//! How fast the tactical rules alone play, on one core.

use sandtable_agents::{Agent, Wargame};
use sandtable_rules::tactical::{Order, Scenario, Tactical};
use sandtable_rules::{Game, Scenario as _, Side, Size, derive_seed};

use super::figure::{Figure, rate};
use crate::failure::Result;

const GAMES: u64 = 100;

/// Plays again the orders that `scripted` gave itself, so that no time goes into choosing them.
pub(super) fn measure() -> Result<Vec<Figure>> {
    let games = Vec::from_iter((0..GAMES).map(|seed| {
        let scenario = Scenario::generate(Size::Medium, seed);
        let submissions = scripted_game(&scenario, seed).map(|(_, side, orders)| (side, orders));
        (scenario, seed, Vec::from_iter(submissions))
    }));
    let per_second = rate(|| {
        let mut count = 0;
        for (scenario, seed, submissions) in &games {
            let mut game = Tactical::start(scenario, *seed);
            for (side, orders) in submissions {
                game.submit(*side, orders, &mut drop).expect("they were legal the first time");
                count += orders.len();
            }
        }
        count
    });
    Ok(vec![Figure::new("orders_per_second", "orders a second on medium maps", per_second.round())])
}

/// Each submission of a game of `scripted` against itself, with the state before it.
pub(super) fn scripted_game(
    scenario: &Scenario,
    seed: u64,
) -> impl Iterator<Item = (Tactical, Side, Vec<Order>)> + use<> {
    let mut game = Tactical::start(scenario, seed);
    std::iter::from_fn(move || {
        let before = game.clone();
        let side = Side::BOTH.into_iter().find(|&side| game.awaits(side))?;
        let plan =
            Tactical::SCRIPTED.decide(game.view(side), derive_seed(seed, &[game.turn().into()]));
        let orders = plan.expect("a script always decides").orders;
        game.submit(side, &orders, &mut drop).expect("a script's orders are legal");
        Some((before, side, orders))
    })
}
