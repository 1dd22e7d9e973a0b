//! What a battle leaves behind, and winning. Strategy 100 wins every round by 20 or more, which costs
//! the loser 40%, or 30% in a full retreat, and the winner nothing.

use sandtable_rules::campaign::Event;
use sandtable_rules::tactical::{self, Ending};
use sandtable_rules::{Game, Side};

use crate::case::{Case, Play, attack, go};

fn outmatched(case: Case, red: &str) -> Case {
    case.blue("100 mechanized", [0, 0]).led(100).red(red, [1, 0])
}

fn rout(play: Play) -> Play {
    play.day(&[attack(0, 1)], &[]).round("attack", "full-retreat").hold()
}

fn ending(play: &Play) -> Option<(Option<Side>, Ending)> {
    match play.events.last() {
        Some(&Event::Board(tactical::Event::Ended { winner, by })) => Some((winner, by)),
        _ => None,
    }
}

#[test]
fn losses_last_into_the_next_battle() {
    let play = rout(outmatched(Case::new(". . . ."), "60 foot + 40 scout").start());
    let entries =
        play.army(1).force.elements().iter().map(|e| (e.count, e.troop_strength().to_f64()));
    assert_eq!(Vec::from_iter(entries), [(60, 42.0), (40, 28.0)]);
    let play = play.day(&[attack(0, 1)], &[]);
    assert_eq!(
        (play.battle()[1].troop_strength().to_f64(), play.battle()[1].casualties),
        (70.0, 0)
    );
    assert_eq!(play.round("attack", "full-retreat").hold().strength(1), 49.0);
}

#[test]
fn logistics_come_out_of_the_treasury_and_only_survivors_are_maintained() {
    let play =
        rout(outmatched(Case::new(". . ."), "100 mercenary").having("treasury = 1000").start());
    // 30% of a month's 300, and then a day of 210 a month.
    assert_eq!(play.treasury(Side::Red), 1000.0 - 90.0 - 7.0);
}

#[test]
fn a_target_that_leaves_falls_back_and_the_victor_enters() {
    let play = rout(outmatched(Case::new(". . . / . . ."), "100 foot").start());
    assert_eq!(play.at(0), Some([1, 0]));
    assert!(matches!(play.at(1), Some([2, 0] | [1, 1])));
}

#[test]
fn a_target_with_nowhere_to_go_is_destroyed_with_its_commander() {
    for (map, army) in [(". . ~", "100 foot"), (". . ~", "100 sapper"), (". . .", "100 crate")] {
        let play = rout(outmatched(Case::new(map), army).start());
        assert_eq!((play.at(1), play.free(Side::Red)), (None, vec![]));
        assert_eq!(ending(&play), Some((Some(Side::Blue), Ending::Rout)));
    }
}

#[test]
fn after_a_failed_attack_everyone_stays_put() {
    let play = outmatched(Case::new(". . ."), "9 foot").start().day(&[attack(0, 1)], &[]);
    let play = play.round("full-retreat", "defense").wait(2);
    assert_eq!([play.at(0), play.at(1)], [Some([0, 0]), Some([1, 0])]);
    assert_eq!(play.meetings().len(), 1);
}

#[test]
fn allies_that_reorganize_together_stand_on_the_survivors_hex() {
    let case = Case::new(". . .")
        .blue("9 foot", [0, 0])
        .red("60 foot", [1, 0])
        .led(100)
        .red("40 foot", [2, 0])
        .led(100);
    let play = case.start().day(&[attack(0, 1)], &[]).round("skirmish", "defense");
    let play = play.round("reorganize", "reorganize").round("full-retreat", "defense");
    assert_eq!((play.at(1), play.strength(1)), (Some([1, 0]), 100.0));
    assert_eq!((play.at(3), play.free(Side::Red)), (None, vec![3]));
}

#[test]
fn an_army_starts_one_battle_a_day() {
    let play = outmatched(Case::new(". . . . ."), "100 foot").start().day(&[go(0, [4, 0])], &[]);
    let play = play.round("attack", "full-retreat").hold();
    assert_eq!((play.game.turn(), play.meetings().len()), (2, 1));
    assert_eq!(play.wait(1).meetings().len(), 2);
}

#[test]
fn an_army_may_be_attacked_twice_in_a_day() {
    let case =
        Case::new(". . . . . . . .").blue("9 mechanized", [0, 0]).blue("9 mechanized", [7, 0]);
    let play = case.red("9 foot", [1, 0]).start().day(&[attack(0, 1), attack(2, 1)], &[]);
    let play = play.round("full-retreat", "defense");
    assert_eq!((play.game.turn(), play.meetings()[1][..2].to_vec()), (1, vec![2, 1]));
}

#[test]
fn points_decide_the_last_day_and_then_the_share_of_ts_lost() {
    let case = Case::lasting(1, ". . . .");
    let held = case.clone().with("objectives = [{ at = [3, 0], held_by = 'red' }]");
    assert_eq!(
        ending(&rout(outmatched(held, "9 foot").start())),
        Some((Some(Side::Red), Ending::Points))
    );
    let play = outmatched(case, "9 foot").start();
    assert_eq!(ending(&rout(play.clone())), Some((Some(Side::Blue), Ending::Losses)));
    assert_eq!(ending(&play.wait(1)), Some((None, Ending::Losses)));
}

#[test]
fn the_needed_share_wins_at_once_even_from_the_air() {
    let case = Case::new(". . . .").with("objectives = [{ at = [1, 0] }, { at = [3, 0] }]");
    let case = case.blue("1 plane", [0, 0]).having("needs_percent = 50").red("1 foot", [3, 0]);
    assert_eq!(
        ending(&case.start().day(&[go(0, [1, 0])], &[])),
        Some((Some(Side::Blue), Ending::Share))
    );
}
