//! Carriers, boarding and landing.

use sandtable_rules::Side;
use sandtable_rules::campaign::Part;

use crate::case::{Case, assert_says, detach, go, merge};
use crate::marching::miles;

#[test]
fn a_t1x4_refuses_a_wt_4_element_that_a_t4x1_takes() {
    assert_eq!(miles("1 giant + 1 T1x4", "-", 1), 20);
    assert_eq!(miles("1 giant + 4 T1x4", "-", 1), 20);
    assert_eq!(miles("1 giant + 1 T4x1", "-", 1), 60);
}

#[test]
fn either_takes_four_infantry_and_not_five() {
    for carrier in ["T1x4", "T4x1"] {
        assert_eq!([4, 5].map(|n| miles(&format!("{n} foot + 1 {carrier}"), "-", 1)), [60, 20]);
    }
}

#[test]
fn the_heaviest_go_aboard_first() {
    assert_eq!(miles("4 foot + 1 giant + 1 T4x1 + 1 T1x4", "-", 1), 60);
}

#[test]
fn the_load_is_the_one_that_makes_the_army_fastest() {
    // The lorry takes the foot on a road, and the guns off it.
    let army = "4 foot + 4 wheeled + 1 T1x4";
    assert_eq!(["=", "-", "."].map(|going| miles(army, going, 1)), [30, 20, 10]);
}

#[test]
fn an_element_with_no_mobility_moves_only_when_carried() {
    assert_eq!(miles("1 crate + 9 foot", "=", 3), 0);
    assert_eq!(miles("1 crate + 1 wagon", "=", 1), 30);
    assert_eq!(miles("2 crate + 1 wagon", "=", 1), 0);
}

#[test]
fn an_army_flies_only_if_its_aircraft_carry_all_the_rest() {
    assert_eq!(miles("2 foot + 1 plane", "~", 1), 100);
    assert_eq!(miles("3 foot + 1 plane", ".", 1), 10);
}

fn port(troops: &str) -> Case {
    let case = Case::new(". ~ ~ ~ . . .").blue(troops, [0, 0]).led(12).having("treasury = 100");
    case.blue("1 ship of the line", [1, 0]).red("1 foot", [6, 0])
}

#[test]
fn a_ship_of_the_line_lifts_twenty_infantry_and_not_twenty_one() {
    let play = port("20 line infantry").start().day(&[merge(0, 2), go(2, [3, 0])], &[]);
    assert_eq!((play.at(0), play.strength(0)), (Some([3, 0]), 360.0));
    assert_says(&port("21 line infantry").start().refusal(&[merge(0, 2)]), "cannot carry");
    assert_says(&port("1 giant").start().refusal(&[merge(0, 2)]), "cannot carry");
}

#[test]
fn a_fleet_does_not_merge_onto_land() {
    assert_says(&port("1 foot").start().refusal(&[merge(2, 0)]), "cannot stand");
}

#[test]
fn an_army_lands_by_detaching_its_ships() {
    let play = port("20 foot").start().day(&[merge(0, 2), go(2, [3, 0])], &[]);
    assert_says(&play.refusal(&[detach(0, Part::Ships, [2, 0])]), "cannot stand");
    let play = play.day(&[detach(0, Part::Ships, [4, 0])], &[]);
    assert_eq!((play.at(0), play.strength(0)), (Some([4, 0]), 20.0));
    assert_eq!((play.at(2), play.strength(2)), (Some([3, 0]), 300.0));
    assert!(play.free(Side::Blue).is_empty());
}
