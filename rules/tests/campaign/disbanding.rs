//! An army with less than half of one element left disbands.

use sandtable_rules::campaign::{Event, Part};
use sandtable_rules::tactical::UnitId;
use sandtable_rules::{Game, Interactive, Side};

use crate::case::*;

fn disbanded(play: &Play) -> Vec<u16> {
    let id = |event: &Event| match *event {
        Event::Disbanded { unit, .. } => Some(unit.0),
        _ => None,
    };
    play.events.iter().filter_map(id).collect()
}

/// A mercenary who is never paid, and loses 30% a day, with a friend. Red is at `column`.
fn unpaid(rules: &str, column: i32) -> Case {
    let case = Case::new(". . . . . . . . .").with("rules.shortfall_percent = 30").with(rules);
    case.blue("1 mercenary", [1, 0]).blue("9 foot", [0, 0]).red("1 foot", [column, 0])
}

#[test]
fn an_unpaid_army_disbands_and_frees_its_commander() {
    let play = unpaid("", 8).start().wait(1);
    assert_eq!((play.strength(0), disbanded(&play)), (0.7, vec![]));
    // 0.49 of it would be left, and the whole of that is lost: 10 less 9 × 0.49.
    let play = play.wait(1);
    assert_eq!((play.at(0), disbanded(&play), play.free(Side::Blue)), (None, vec![0], vec![0]));
    assert_eq!(play.game.view(Side::Blue).board.losses[Side::Blue].to_f64(), 5.59);
}

#[test]
fn none_does_if_no_force_breaks() {
    assert_eq!(unpaid("rules.battle.broken_percent = 100", 8).start().wait(2).strength(0), 0.49);
    assert_eq!(unpaid("", 8).start_under_version_1().wait(2).strength(0), 0.49);
}

#[test]
fn the_enemy_learns_of_it_only_if_it_is_in_sight() {
    for (column, told) in [(3, &["disbanded"][..]), (8, &[])] {
        let (mut game, mut seen) = (unpaid("", column).start().wait(1).game, Vec::new());
        for side in Side::BOTH {
            let mut tell = |side, event: serde_json::Value| {
                seen.extend(
                    (side == Side::Red && event["unit"] == 0).then(|| event["event"].clone()),
                );
            };
            game.submit_watched(side, &[], &mut tell).unwrap();
        }
        assert_eq!(seen, told);
    }
}

#[test]
fn an_army_that_a_battle_wears_down_disbands_and_the_victor_takes_its_hex() {
    let case = Case::new(". . .").blue("100 foot", [0, 0]).led(30).red("1 foot", [1, 0]);
    // It takes 40%, and 30% more as it flees, which leaves 0.3.
    let play = case.start().day(&[attack(0, 1)], &[]).round("attack", "defense");
    let play = play.round("attack", "full-retreat").hold();
    assert_eq!((disbanded(&play), play.at(0)), (vec![1], Some([1, 0])));
    assert_eq!(play.game.outcome().unwrap().winner, Some(Side::Blue));
}

#[test]
fn a_detachment_that_is_too_small_disbands() {
    let case = Case::new(". . . . . . . . .").with("rules.shortfall_percent = 60");
    let case = case.blue("1 mounted + 10 mercenary", [0, 0]).spare().red("1 foot", [8, 0]);
    let play = case.start().wait(1).day(&[detach(0, Part::Fast, [1, 0])], &[]);
    assert_eq!((disbanded(&play), play.free(Side::Blue)), (vec![2], vec![2]));
    assert!(play.game.camp(Side::Blue).army(UnitId(0)).is_some());
}

#[test]
fn one_element_no_longer_keeps_a_town_against_a_hundred() {
    let case = Case::lasting(10, ". u .").with("objectives = [{ at = [1, 0], held_by = 'red' }]");
    let case = case.blue("100 foot", [0, 0]).led(30).red("1 foot", [1, 0]);
    // 45% a round leaves 0.55 of it, and then 0.3025.
    let play = case.start().day(&[go(0, [1, 0])], &[]).round("all-out-attack", "reorganize");
    let play = play.round("all-out-attack", "reorganize");
    assert_eq!((play.game.turn(), play.game.objectives()[0].held_by), (1, Some(Side::Blue)));
}
