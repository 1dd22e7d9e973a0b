//! Each built-in campaign turns on what its comment says.

use sandtable_rules::campaign::{Event, Part, Scenario};
use sandtable_rules::tactical::Place;
use sandtable_rules::{Game, Scenario as _, Side, battle};

use crate::case::{Play, assert_says, attack, detach, go, merge, read};

fn start(name: &str) -> Play {
    Play::new(&read(Scenario::BUILT_IN.iter().find(|campaign| campaign.0 == name).unwrap().1), 0)
}

/// Blue's lead in skill in a round with these picks.
fn lead(play: Play, blue: &str, red: &str) -> i32 {
    let lead = |event: &Event| match event {
        Event::Fought { battle: battle::Event::Round(round) } => {
            Some(round.contests[0].skill(Side::Blue) - round.contests[0].skill(Side::Red))
        }
        _ => None,
    };
    play.round(blue, red).events.iter().rev().find_map(lead).unwrap()
}

#[test]
fn the_siege_train_takes_three_days_by_the_highway_and_not_twelve() {
    let play = start("siege-train");
    let (view, pace) = (play.game.view(Side::Blue), play.army(2).pace);
    assert_eq!(pace.miles, [30, 15, 5]);
    let [from, to] = [Place(0, 5), Place(12, 5)].map(|at| view.board.map.frame().hex(at).unwrap());
    let days = pace.days_from(from, &view.board.map, &view.rules)[to].unwrap();
    assert!((days - 3.0).abs() < 0.01, "{days}");
}

#[test]
fn the_fortress_yields_only_to_the_guns() {
    let assault = |orders: &[_]| {
        let play =
            start("siege-train").day(orders, &[go(3, [6, 6])]).day(&[go(0, [11, 2])], &[]).wait(4);
        lead(play.day(&[go(0, [12, 5])], &[]).wait(2), "attack", "defense")
    };
    // 14 + 2 for TS, against 13 + 1 + DB 6 + 3 for artillery.
    assert_eq!(assault(&[go(0, [0, 3])]), -7);
    // 14 + 4 for TS + 3 for artillery + 3 for engineering, against 13 + 1 + DB 6.
    assert_eq!(assault(&[merge(0, 2)]), 4);
}

#[test]
fn the_narrow_sea_is_crossed_by_one_army_at_a_time() {
    let aboard = start("narrow-sea").day(&[merge(0, 4), go(2, [3, 2])], &[]);
    assert_says(&aboard.refusal(&[merge(2, 0)]), "cannot carry");
    let across = aboard.day(&[go(0, [9, 0])], &[]);
    assert_eq!(across.clone().day(&[detach(0, Part::Ships, [10, 0])], &[]).at(0), Some([10, 0]));
    assert_eq!(across.day(&[], &[attack(5, 0)]).meetings(), [[5, 0]]);
}

#[test]
fn the_ridge_has_its_ally_only_if_he_marches_at_once() {
    let (march, assault) = ([go(2, [4, 2])], [go(1, [3, 2])]);
    assert_eq!(start("forced-march").day(&march, &assault).wait(2).meetings(), [[1, 0, 2]]);
    let late = start("forced-march").day(&[], &assault).day(&march, &[]).wait(1);
    assert_eq!(late.meetings(), [[1, 0]]);
    // 15 + 1 + DB 2, against 16 + 2 for TS + 1 each for artillery and cavalry.
    assert_eq!(lead(late, "defense", "attack"), -2);
}
