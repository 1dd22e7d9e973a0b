//! Matches and their replays.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable_agents::{Agent, AgentError, Plan, built_in};
use sandtable_arena::{Match, Replay};
use sandtable_env::{Origin, Scenarios};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{self, Order, Tactical, Task, UnitId, View};
use sandtable_rules::{Scenario, Side};

fn replay(a: &str, scenarios: &Scenarios<Tactical>, seed: u64, number: u64) -> Replay<Tactical> {
    let (first, second) = (built_in(a).unwrap(), built_in("scripted").unwrap());
    Match::new([(a, &*first), ("scripted", &*second)], scenarios, seed).recorded_game(number).1
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_replay_file_reproduces_its_game(seed: u64, number in 0..100_u64, wild: bool) {
        let agent = if wild { "random" } else { "scripted:flank" };
        let json = replay(agent, &Scenarios::default(), seed, number).to_json();
        let read = Replay::<Tactical>::from_json(&json)?;
        read.verify()?;
        prop_assert_eq!(read.to_json(), json);
    }
}

/// A change of the rules shows here as a change of the story.
#[test]
fn playthrough() {
    let (name, text) = tactical::Scenario::BUILT_IN[1];
    let scenario = Scenario::read(&Source::new(name, text)).unwrap();
    let story = replay("scripted", &Scenarios::new(vec![Origin::Fixed(scenario)]), 0, 0).narrate();
    insta::assert_snapshot!(story);
}

#[test]
fn a_doctored_replay_is_still_shown_and_fails_the_check() {
    let honest = replay("random", &Scenarios::default(), 0, 0).to_json();
    let cases = [
        ("\"seed\":", "\"seed\":1", "where the rules give"),
        ("\"unit\":0,", "\"unit\":4000,", "blue has no unit 4000"),
        ("damage_percent = 0.75", "damage_percent = 0.5", "where the rules give"),
        ("\"payoff\":-1.0", "\"payoff\":1.0", "another outcome"),
    ];
    for (from, to, expected) in cases {
        let doctored = Replay::<Tactical>::from_json(&honest.replacen(from, to, 1)).unwrap();
        assert!(doctored.narrate().contains("Turn 2"));
        let error = doctored.verify().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_replay_may_leave_out_its_format_and_spell_whole_numbers_as_floats() {
    let json = replay("random", &Scenarios::default(), 0, 0).to_json();
    let respelled = json.replace("\"format\":1,", "").replace("\"unit\":0,", "\"unit\":0.0,");
    assert!(respelled.contains("\"unit\":0.0") && !respelled.contains("\"format\""));
    assert_eq!(Replay::<Tactical>::from_json(&respelled).unwrap().verify(), Ok(()));
}

#[test]
fn a_pair_swaps_the_seats_on_one_map() {
    let [first, second, third] =
        [0, 1, 2].map(|number| replay("random", &Scenarios::default(), 0, number));
    assert_eq!(first.scenario(), second.scenario());
    assert_ne!(first.scenario(), third.scenario());
    assert_eq!([&first.agents().blue, &second.agents().red], ["random"; 2]);
}

/// Fails as blue, and orders an enemy unit as red.
struct Faulty;

impl Agent<Tactical> for Faulty {
    fn decide(&self, view: View, _: u64) -> Result<Plan<Tactical>, AgentError> {
        match view.side {
            Side::Blue => Err(AgentError("out of ideas".into())),
            Side::Red => Ok(Plan::new(vec![Order { unit: UnitId(0), task: Task::Defend }])),
        }
    }
}

#[test]
fn an_agent_that_fails_or_cheats_loses_and_is_named() {
    let (idle, scenarios) = (built_in("idle").unwrap(), Scenarios::default());
    let contest = Match::new([("idle", &*idle), ("faulty", &Faulty)], &scenarios, 0);
    let report = contest.play(1);
    let faults =
        Vec::from_iter(report.faults.iter().map(|f| (f.agent.as_str(), f.game, f.cause.as_str())));
    assert_eq!(
        faults,
        [("faulty", 0, "illegal order: red has no unit 0"), ("faulty", 1, "out of ideas")]
    );
    assert_eq!((report.wins, report.score, report.elo), (2, 1.0, None));
    assert_eq!(contest.recorded_game(0).1.verify(), Ok(()));
}
