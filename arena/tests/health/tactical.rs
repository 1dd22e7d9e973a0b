//! The tactical game is worth learning, and its baselines are what they were.

use sandtable_agents::built_in;
use sandtable_env::Scenarios;
use sandtable_rules::tactical::{Event, Tactical};

use crate::habits::Habits;
use crate::{play, with_match};

#[test]
fn neither_seat_has_an_edge_and_few_games_are_drawn() {
    for agent in ["scripted", "random"] {
        let report = play::<Tactical>(agent, agent, 4000);
        assert!((0.48..=0.52).contains(&report.blue_score), "{report:?}");
        assert!(report.draws < report.games / 10, "{report:?}");
    }
}

#[test]
fn nearly_every_game_sees_a_shot() {
    let fought = with_match(["scripted"; 2], Scenarios::<Tactical>::default(), |contest| {
        let has_a_shot = |&pair: &u64| {
            let (_, replay) = contest.recorded_game(2 * pair);
            replay
                .phases()
                .iter()
                .flat_map(|phase| &phase.events)
                .any(|e| matches!(e, Event::Fired { .. }))
        };
        (0..1000).filter(has_a_shot).count()
    });
    println!("{fought} of 1000 games saw a shot");
    assert!(fought > 900, "{fought}");
}

#[test]
fn scripted_beats_the_simple_plans() {
    for (plan, least) in
        [("random", 0.85), ("idle", 0.85), ("scripted:rush", 0.85), ("scripted:hold", 0.6)]
    {
        let report = play::<Tactical>("scripted", plan, 1000);
        assert!(report.score >= least, "{report:?}");
    }
}

#[test]
fn flank_holds_its_own_against_scripted() {
    let report = play::<Tactical>("scripted:flank", "scripted", 1000);
    assert!(report.score >= 0.4, "{report:?}");
}

#[test]
fn the_shipped_model_beats_scripted() {
    let report = play::<Tactical>("neural", "scripted", 3000);
    assert!(report.score_interval[0] >= 0.75, "{report:?}");
}

#[test]
fn search_beats_scripted() {
    let report = play::<Tactical>("search:128", "scripted", 40);
    assert!(report.score_interval[0] > 0.5, "{report:?}");
}

#[test]
fn each_named_level_is_150_elo_above_the_one_below() {
    for [stronger, weaker] in [["hard", "normal"], ["normal", "easy"]] {
        let report = play::<Tactical>(stronger, weaker, 1000);
        assert!(report.elo > Some(150.0), "{report:?}");
    }
}

fn habits(agent: &str, games: u64) -> Habits {
    Habits::of(&*built_in(agent).unwrap(), &*built_in("neural").unwrap(), games)
}

#[test]
fn the_shipped_model_seldom_shuttles_and_sometimes_blows_a_bridge() {
    let habits = habits("neural", 500);
    assert!(habits.shuttles < 0.02 && habits.demolitions > 0.0, "{habits:?}");
}

#[test]
fn aggressive_attacks_more_and_cautious_loses_less() {
    let [bold, wary] = ["aggressive", "cautious"].map(|style| habits(style, 200));
    assert!(
        bold.attacks >= 1.5 * wary.attacks && wary.losses < 0.9 * bold.losses,
        "{bold:?}, {wary:?}"
    );
}

/// Every published score is measured against these two. A change here is a new agent or new rules.
#[test]
fn the_baselines_are_pinned() {
    assert_eq!(play::<Tactical>("scripted", "scripted", 100).digest, "f316cf047b7aab96");
    assert_eq!(
        play::<Tactical>("scripted:flank", "scripted:flank", 100).digest,
        "9f6b2b0740192145"
    );
}
