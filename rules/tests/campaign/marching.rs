//! Speeds, terrain and bridges.

use sandtable_rules::tactical::{Place, Task};
use sandtable_rules::{Game, Side};

use crate::case::{Case, Play, assert_says, go, task};

/// The miles that `army` makes in `days` along a row of `symbol`.
pub(crate) fn miles(army: &str, symbol: &str, days: u32) -> i32 {
    let case =
        Case::new(&format!("{}.", symbol.repeat(64))).blue(army, [0, 0]).red("1 foot", [64, 0]);
    5 * case.start().day(&[go(0, [63, 0])], &[]).wait(days - 1).at(0).unwrap()[0]
}

#[test]
fn a_wheeled_army_makes_30_15_and_5_miles_a_day() {
    assert_eq!(["=", "-", "."].map(|going| miles("1 wheeled", going, 1)), [30, 15, 5]);
    assert_eq!(["=", "-", "."].map(|going| miles("1 wheeled", going, 3)), [90, 45, 15]);
}

#[test]
fn each_mobility_has_its_row_of_speeds_up_to_a_hex_a_step() {
    for (army, row) in [
        ("1 foot", [20, 20, 10]),
        ("1 mounted", [30, 30, 15]),
        ("1 motorized", [100, 60, 20]),
        ("1 mechanized", [80, 80, 60]),
    ] {
        assert_eq!(["=", "-", "."].map(|going| miles(army, going, 1)), row, "{army}");
    }
}

#[test]
fn bridges_towns_and_fortresses_are_road() {
    assert_eq!(["b", "u", "@"].map(|going| miles("1 wheeled", going, 1)), [30; 3]);
}

#[test]
fn forest_and_hills_slow_an_army_off_road() {
    // 60 × 0.67 = 40.2, and 60 × 0.5.
    assert_eq!(["f", "^"].map(|going| miles("1 mechanized", going, 1)), [40, 30]);
    assert_eq!(["f", "^"].map(|going| miles("1 foot", going, 3)), [20, 15]);
}

#[test]
fn ships_and_aircraft_make_100_miles_a_day() {
    assert_eq!(["~", "b"].map(|going| miles("1 ship", going, 1)), [100; 2]);
    assert_eq!([".", "f", "^", "~", "="].map(|going| miles("1 plane", going, 1)), [100; 5]);
    let case = Case::new(". # . .").blue("1 plane", [0, 0]).red("1 foot", [3, 0]);
    assert_eq!(case.start().day(&[go(0, [2, 0])], &[]).at(0), Some([2, 0]));
}

#[test]
fn an_army_keeps_the_pace_of_its_slowest_element_on_each_going() {
    assert_eq!(["=", "-", "."].map(|going| miles("1 foot + 1 wheeled", going, 1)), [20, 15, 5]);
}

#[test]
fn ships_keep_to_the_water_and_troops_to_the_land() {
    let case = Case::new(". . ~ ~ . . .")
        .blue("1 foot", [0, 0])
        .blue("1 ship", [3, 0])
        .red("1 foot", [6, 0]);
    let play = case.start().day(&[go(0, [5, 0]), go(2, [5, 0])], &[]).wait(3);
    assert_eq!([play.at(0), play.at(2)], [Some([1, 0]), Some([3, 0])]);
}

fn is_bridge(play: &Play, column: i32) -> bool {
    let map = play.game.view(Side::Blue).board.map;
    map[map.frame().hex(Place(column, 0)).unwrap()].name == "bridge"
}

#[test]
fn an_army_with_engineers_leaves_a_bridge_for_others() {
    let case =
        Case::new(". . ~ . . . . .").blue("1 sapper + 9 foot", [1, 0]).blue("1 foot", [0, 0]);
    // At 2 × 0.33 hexes a day, the water takes a day and a half.
    let play = case.red("1 foot", [7, 0]).start().day(&[go(0, [4, 0])], &[]);
    assert!(!is_bridge(&play, 2));
    let play = play.wait(1);
    assert!(is_bridge(&play, 2));
    assert_eq!(play.wait(1).day(&[go(2, [3, 0])], &[]).wait(1).at(2), Some([3, 0]));
}

#[test]
fn only_engineers_demolish_and_then_nobody_crosses() {
    let case = Case::new(". . b . .")
        .blue("1 sapper", [1, 0])
        .blue("1 foot", [0, 0])
        .red("1 foot", [4, 0]);
    let demolish = |unit| task(unit, Task::Demolish { at: Place(2, 0) });
    assert_says(&case.start().refusal(&[demolish(2)]), "no engineers");
    let play = case.start().day(&[demolish(0)], &[]).day(&[], &[go(1, [2, 0])]).wait(2);
    assert!(!is_bridge(&play, 2));
    assert_eq!(play.at(1), Some([3, 0]));
}

#[test]
fn leaving_an_enemys_side_costs_nothing_more() {
    let case = Case::new(". . . . .").blue("1 foot", [1, 0]).red("1 foot", [0, 0]);
    assert_eq!(case.start().day(&[go(0, [4, 0])], &[]).at(0), Some([3, 0]));
}
