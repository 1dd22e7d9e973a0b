//! The battle game is fair, its baselines are what they were, and the solver's value is what it gets.

use sandtable_agents::{Solver, built_in};
use sandtable_arena::{Match, Replay, Report};
use sandtable_env::{Origin, Scenarios};
use sandtable_rules::Scenario;
use sandtable_rules::battle::{Battle, Situation};
use sandtable_rules::file::Source;

fn with_match<T>(
    [a, b]: [&str; 2],
    scenarios: Scenarios<Battle>,
    run: impl Fn(Match<Battle>) -> T,
) -> T {
    let (first, second) = (built_in(a).unwrap(), built_in(b).unwrap());
    run(Match::new([(a, &*first), (b, &*second)], &scenarios, 0))
}

fn play(a: &str, b: &str, pairs: u64) -> Report {
    let report = with_match([a, b], Scenarios::default(), |contest| contest.play(pairs));
    assert_eq!(report.faults, []);
    report
}

fn only(name: &str) -> (Situation, Scenarios<Battle>) {
    let (name, text) = Situation::BUILT_IN.iter().find(|known| known.0 == name).unwrap();
    let situation = Situation::read(&Source::new(name, text)).unwrap();
    (situation.clone(), Scenarios::new(vec![Origin::Fixed(situation)]))
}

#[test]
fn neither_seat_has_an_edge() {
    for agent in ["scripted", "random"] {
        let report = play(agent, agent, 5000);
        assert!((0.48..=0.52).contains(&report.blue_score), "{report:?}");
    }
}

#[test]
fn scripted_beats_the_simple_plans() {
    for plan in ["random", "idle", "scripted:rush", "scripted:hold"] {
        let report = play("scripted", plan, 2000);
        assert!(report.payoff_interval[0] > 0.05, "{report:?}");
    }
}

#[test]
fn flank_holds_its_own_against_scripted() {
    let report = play("scripted:flank", "scripted", 2000);
    assert!(report.score >= 0.4, "{report:?}");
}

#[test]
fn the_shipped_general_beats_scripted() {
    let report = play("neural", "scripted", 2000);
    assert!(report.payoff_interval[0] > 0.0, "{report:?}");
}

#[test]
fn the_solver_gets_the_value_against_itself() {
    let (situation, scenarios) = only("tech-gap");
    let value = Solver::default().solve(&situation).unwrap().value;
    let report = with_match(["solver"; 2], scenarios, |contest| contest.play(10_000));
    let [low, high] = report.blue_payoff_interval;
    assert!(value.abs() > 0.2 && high - low < 0.02, "{value}, {report:?}");
    assert!((report.blue_payoff - value).abs() < high - low, "{value}, {report:?}");
}

#[test]
fn a_replay_reads_back_and_tells_the_battle() {
    let json = with_match(["scripted"; 2], only("waterloo").1, |contest| {
        contest.recorded_game(0).1.to_json()
    });
    let replay = Replay::<Battle>::from_json(&json).unwrap();
    replay.verify().unwrap();
    insta::assert_snapshot!("waterloo", replay.narrate());
}

/// Every published payoff is measured against these two. A change here is a new agent or new rules.
#[test]
fn the_baselines_are_pinned() {
    assert_eq!(play("scripted", "scripted", 200).digest, "PIN1");
    assert_eq!(play("scripted:flank", "scripted:flank", 200).digest, "PIN2");
}
