//! The health checks of every game, which are matches between its built-in agents.

mod battle;
mod campaign;
mod habits;
mod puzzles;
mod tactical;

use sandtable_agents::{Wargame, built_in};
use sandtable_arena::{Match, Report};
use sandtable_env::{Origin, Scenarios};
use sandtable_rules::Scenario;
use sandtable_rules::file::Source;

fn with_match<G: Wargame, T>(
    [a, b]: [&str; 2],
    scenarios: Scenarios<G>,
    run: impl Fn(Match<G>) -> T,
) -> T {
    let (first, second) = (built_in(a).unwrap(), built_in(b).unwrap());
    run(Match::new([(a, &*first), (b, &*second)], &scenarios, 0))
}

/// A match on generated scenarios, in which nobody may fail.
fn play<G: Wargame>(a: &str, b: &str, pairs: u64) -> Report {
    let report = with_match([a, b], Scenarios::<G>::default(), |contest| contest.play(pairs));
    assert_eq!(report.faults, []);
    report
}

fn built_in_scenario<G: Wargame>(name: &str) -> (G::Scenario, Scenarios<G>) {
    let (name, text) = G::Scenario::BUILT_IN.iter().find(|known| known.0 == name).unwrap();
    let scenario = G::Scenario::read(&Source::new(name, text)).unwrap();
    (scenario.clone(), Scenarios::new(vec![Origin::Fixed(scenario)]))
}

#[test]
fn the_shipped_models_win_most_games_of_every_set_of_puzzles() {
    let (tactical, campaign) = (built_in("neural").unwrap(), built_in("neural").unwrap());
    let solver = puzzles::Solver { tactical: &*tactical, campaign: &*campaign };
    for set in ["first", "second", "third"] {
        let all = puzzles::all_in(&format!("../puzzles/{set}")).unwrap();
        let won: f64 = all.iter().map(|puzzle| solver.share_won(puzzle, 20).unwrap()).sum();
        assert!(won / all.len() as f64 >= 0.8, "{set}: {won} of {}", all.len());
    }
}
