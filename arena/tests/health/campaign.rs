//! The campaign game is worth learning, its baselines are what they were, and its model needs both
//! halves of its skill.

use rayon::prelude::*;
use sandtable_arena::Replay;
use sandtable_env::Scenarios;
use sandtable_rules::Side;
use sandtable_rules::battle;
use sandtable_rules::campaign::{Campaign, Event};
use sandtable_rules::tactical;

use crate::{built_in_scenario, play, with_match};

/// How many of `games` of `scripted` against itself have an event that is `wanted`.
fn games_with(
    scenarios: Scenarios<Campaign>,
    games: u64,
    wanted: impl Fn(&Event) -> bool,
) -> usize {
    with_match(["scripted"; 2], scenarios, |contest| {
        let has_one = |&pair: &u64| {
            contest
                .recorded_game(2 * pair)
                .1
                .phases()
                .iter()
                .flat_map(|phase| &phase.events)
                .any(&wanted)
        };
        (0..games).filter(has_one).count()
    })
}

#[test]
fn neither_seat_has_an_edge_and_few_games_are_drawn() {
    for agent in ["scripted", "random"] {
        // The two games of a mirror match's pair are alike, so each map is played once.
        let scores: Vec<f32> =
            with_match([agent; 2], Scenarios::<Campaign>::default(), |contest| {
                let score = |pair: u64| contest.game(2 * pair).outcome.score_of(Side::Blue);
                (0..8000).into_par_iter().map(score).collect()
            });
        let blue = scores.iter().sum::<f32>() / scores.len() as f32;
        let draws = scores.iter().filter(|&&score| score == 0.5).count();
        println!("{agent}: blue scores {blue}, with {draws} draws");
        assert!((0.48..=0.52).contains(&blue) && draws < scores.len() / 10, "{blue}, {draws}");
    }
}

#[test]
fn nearly_every_campaign_sees_a_battle() {
    let fought = games_with(Scenarios::default(), 1000, |event| matches!(event, Event::Met { .. }));
    println!("{fought} of 1000 campaigns saw a battle");
    assert!(fought > 900, "{fought}");
}

#[test]
fn scripted_beats_the_simple_plans_and_flank_holds_its_own() {
    for (plan, least) in
        [("random", 0.85), ("idle", 0.85), ("scripted:rush", 0.85), ("scripted:hold", 0.6)]
    {
        let report = play::<Campaign>("scripted", plan, 1000);
        assert!(report.score >= least, "{report:?}");
    }
    let report = play::<Campaign>("scripted:flank", "scripted", 1000);
    assert!(report.score >= 0.4, "{report:?}");
}

#[test]
fn scripted_takes_its_armies_across_the_narrow_sea() {
    let is_ashore = |event: &Event| match *event {
        Event::Board(tactical::Event::Captured { unit, at, .. }) => {
            unit.side() == Side::Blue && at.0 >= 10
        }
        _ => false,
    };
    assert!(games_with(built_in_scenario("narrow-sea").1, 20, is_ashore) >= 10);
}

#[test]
fn the_shipped_model_beats_scripted_with_both_halves_of_its_skill() {
    let whole = play::<Campaign>("neural", "scripted", 1000);
    assert!(whole.score_interval[0] >= 0.8, "{whole:?}");
    for half in ["neural:random-moves", "neural:random-strategies"] {
        let report = play::<Campaign>(half, "scripted", 100);
        assert!(report.score_interval[1] < whole.score_interval[0], "{report:?}");
    }
}

/// A model that finds a way to stall fills its campaigns with battles that run to the last round.
#[test]
fn under_5_percent_of_the_shipped_models_battles_reach_the_last_round() {
    let limit = battle::Setting::default().rounds;
    let (mut battles, mut at_the_limit) = (0, 0);
    for number in 0..200 {
        let scenarios = Scenarios::<Campaign>::default();
        let replay = with_match(["neural", "scripted"], scenarios, |m| m.recorded_game(number).1);
        for event in replay.phases().iter().flat_map(|phase| &phase.events) {
            match event {
                Event::Met { .. } => battles += 1,
                Event::Fought { battle: battle::Event::Round(round) } if round.number == limit => {
                    at_the_limit += 1;
                }
                _ => {}
            }
        }
    }
    println!("{at_the_limit} of {battles} battles reached round {limit}");
    assert!(battles > 200 && 20 * at_the_limit < battles, "{at_the_limit} of {battles}");
}

#[test]
fn a_replay_reads_back_and_tells_the_campaign() {
    let scenarios = built_in_scenario::<Campaign>("siege-train").1;
    let json =
        with_match(["scripted"; 2], scenarios, |contest| contest.recorded_game(0).1.to_json());
    let replay = Replay::<Campaign>::from_json(&json).unwrap();
    replay.verify().unwrap();
    insta::assert_snapshot!("siege_train", replay.narrate());
}

/// Every published score is measured against these two. A change here is a new agent or new rules.
#[test]
fn the_baselines_are_pinned() {
    assert_eq!(play::<Campaign>("scripted", "scripted", 100).digest, "2dc9f37d79bf4371");
    assert_eq!(
        play::<Campaign>("scripted:flank", "scripted:flank", 100).digest,
        "0868a39e4156f960"
    );
}
