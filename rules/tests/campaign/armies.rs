//! Merging, detaching and commanders.

use sandtable_rules::Side;
use sandtable_rules::campaign::Part;

use crate::case::{Case, assert_says, attack, detach, go, merge};

fn pair(first: i32, second: i32) -> Case {
    Case::new(". . . . . .")
        .blue("3 foot", [0, 0])
        .led(first)
        .blue("4 foot", [1, 0])
        .led(second)
        .red("1 foot", [3, 0])
}

#[test]
fn a_merge_keeps_the_better_strategist_and_frees_the_other() {
    for (first, second, kept) in [(12, 11, 0), (11, 12, 2), (11, 11, 2)] {
        let play = pair(first, second).start().day(&[merge(0, 2)], &[]);
        assert_eq!((play.at(kept), play.strength(kept)), (Some([1, 0]), 7.0));
        assert_eq!((play.at(2 - kept), play.free(Side::Blue)), (None, vec![2 - kept]));
    }
}

#[test]
fn an_attack_follows_its_target_into_a_merge() {
    for (first, second, kept) in [(12, 11, 0), (11, 12, 2)] {
        let play = pair(first, second).start().day(&[merge(0, 2)], &[attack(1, 2 - kept)]);
        assert_eq!(play.meetings(), [[1, kept]]);
    }
}

#[test]
fn an_army_merges_with_a_neighbour_and_once_a_day() {
    let play = pair(10, 10).blue("1 foot", [2, 0]).start();
    assert_says(&play.refusal(&[merge(0, 4)]), "not next to");
    assert_says(&play.refusal(&[merge(0, 0)]), "not next to");
    assert_says(&play.refusal(&[merge(4, 1)]), "has no army 1");
    assert_says(&play.refusal(&[merge(0, 2), merge(4, 2)]), "once a day");
}

fn column(army: &str) -> Case {
    Case::new(". . . . . . . .").red("1 foot", [7, 0]).blue(army, [2, 0])
}

#[test]
fn fast_elements_go_to_the_best_free_commander_and_defend_for_a_day() {
    let play = column("5 foot + 3 mounted").spare().spare().led(13).start();
    let play = play.day(&[detach(0, Part::Fast, [3, 0]), go(0, [0, 0])], &[]);
    assert_eq!((play.at(0), play.strength(0)), (Some([0, 0]), 5.0));
    assert_eq!((play.at(4), play.strength(4)), (Some([3, 0]), 3.0));
    assert_eq!(play.free(Side::Blue), [2]);
    assert_eq!(play.day(&[go(4, [6, 0])], &[]).at(4), Some([6, 0]));
}

#[test]
fn a_detachment_needs_a_commander_fast_elements_and_room() {
    let refusal = |case: Case, to| case.start().refusal(&[detach(0, Part::Fast, to)]);
    let mixed = column("5 foot + 3 mounted");
    assert_says(&refusal(mixed.clone(), [3, 0]), "no commander is free");
    assert_says(&refusal(column("5 foot").spare(), [3, 0]), "no fast elements");
    assert_says(&refusal(mixed.clone().spare(), [4, 0]), "not next to");
    assert_says(&refusal(mixed.spare().blue("1 foot", [3, 0]), [3, 0]), "not empty");
}
