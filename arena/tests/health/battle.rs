//! The battle game is fair, its baselines are what they were, and the solver's value is what it gets.

use sandtable_agents::Solver;
use sandtable_arena::Replay;
use sandtable_rules::battle::Battle;

use crate::{built_in_scenario, play, with_match};

#[test]
fn neither_seat_has_an_edge() {
    for agent in ["scripted", "random"] {
        let report = play::<Battle>(agent, agent, 5000);
        assert!((0.48..=0.52).contains(&report.blue_score), "{report:?}");
    }
}

#[test]
fn scripted_beats_the_simple_plans() {
    for plan in ["random", "idle", "scripted:rush", "scripted:hold"] {
        let report = play::<Battle>("scripted", plan, 2000);
        assert!(report.payoff_interval[0] > 0.05, "{report:?}");
    }
}

#[test]
fn flank_holds_its_own_against_scripted() {
    let report = play::<Battle>("scripted:flank", "scripted", 2000);
    assert!(report.score >= 0.4, "{report:?}");
}

#[test]
fn the_shipped_general_beats_scripted() {
    let report = play::<Battle>("neural", "scripted", 2000);
    assert!(report.payoff_interval[0] > 0.0, "{report:?}");
}

#[test]
fn the_solver_gets_the_value_against_itself() {
    let (situation, scenarios) = built_in_scenario::<Battle>("tech-gap");
    let value = Solver::default().solve(&situation).unwrap().value;
    let report = with_match(["solver"; 2], scenarios, |contest| contest.play(12_000));
    let [low, high] = report.blue_payoff_interval;
    assert!(value.abs() > 0.2 && high - low < 0.02, "{value}, {report:?}");
    assert!((report.blue_payoff - value).abs() < high - low, "{value}, {report:?}");
}

#[test]
fn a_replay_reads_back_and_tells_the_battle() {
    let json = with_match(["scripted"; 2], built_in_scenario::<Battle>("waterloo").1, |contest| {
        contest.recorded_game(0).1.to_json()
    });
    let replay = Replay::<Battle>::from_json(&json).unwrap();
    replay.verify().unwrap();
    insta::assert_snapshot!("waterloo", replay.narrate());
}

/// Every published payoff is measured against these two. A change here is a new agent or new rules.
#[test]
fn the_baselines_are_pinned() {
    assert_eq!(play::<Battle>("scripted", "scripted", 200).digest, "5da55fdf3a1396f6");
    assert_eq!(play::<Battle>("scripted:flank", "scripted:flank", 200).digest, "8fe0b1419cfa9ea8");
}
