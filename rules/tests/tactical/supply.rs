//! Using supply, and getting it back.

use sandtable_rules::{Game, Side};

use crate::case::*;

/// A game with supply, in which blue has none to draw on.
fn cut_off(kind: &str, keys: &str) -> Case {
    let case = Case::on(&format!("{} / {} / . {}", "b".repeat(12), "#".repeat(12), "#".repeat(11)));
    case.blue(kind, [0, 0]).with(keys).red("air", [11, 2]).red("supply", [0, 2])
}

/// The supply after a turn of blue's infantry, which starts with 40% at `[0, 0]`.
fn refilled(case: impl FnOnce(Case) -> Case, map: &str) -> f64 {
    let play = case(Case::on(map).blue("infantry", [0, 0]).with("supply = 40")).play(&[]);
    (play.unit(BLUE[0]).supply.to_f64() * 100.0).round()
}

#[test]
fn moving_uses_half_a_percent_a_step_times_the_units_rate() {
    let rates = [("infantry", 90.0), ("armor", 85.0), ("artillery", 85.0), ("supply", 100.0)];
    for (kind, left) in rates {
        let play = cut_off(kind, "supply = 100").play(&[march(BLUE[0], [11, 0])]);
        assert_percent(play.unit(BLUE[0]).supply, left);
    }
}

#[test]
fn firing_and_firing_back_use_supply_once_a_step() {
    let case = cut_off("infantry", "supply = 100").red("infantry", [1, 0]);
    let [attacks, is_attacked] = [attack(BLUE[0], RED[2]), attack(RED[2], BLUE[0])];
    for orders in [&[attacks][..], &[is_attacked], &[attacks, is_attacked]] {
        assert_percent(case.play(orders).unit(BLUE[0]).supply, 90.0);
    }
}

#[test]
fn standing_uses_none_even_under_fire_from_out_of_range() {
    let case = cut_off("infantry", "supply = 100").red("artillery", [2, 0]);
    assert_percent(case.play(&[attack(RED[2], BLUE[0])]).unit(BLUE[0]).supply, 100.0);
}

#[test]
fn a_unit_without_supply_moves_at_half_speed() {
    // A bridge costs ⅔, at 0.05 a step.
    let mut play = cut_off("infantry", "supply = 0").play(&[march(BLUE[0], [11, 0])]);
    assert_eq!(play.wait(1).steps(BLUE[0]), [14, 27, 40]);
    assert_percent(play.unit(BLUE[0]).supply, 0.0);
}

#[test]
fn a_unit_without_supply_fights_at_half_strength() {
    let case = cut_off("infantry", "supply = 0").red("infantry", [1, 0]);
    assert_percent(case.play(&[attack(BLUE[0], RED[2])]).shots(BLUE[0])[0].damage, 0.375);
}

#[test]
fn a_supply_unit_within_six_hexes_gives_back_a_quarter() {
    assert_eq!(refilled(|case| case.blue("supply", [6, 0]), ". ^ ~ f . . . ."), 65.0);
    assert_eq!(refilled(|case| case.blue("supply", [7, 0]), ". = = = = = = ="), 40.0);
}

#[test]
fn two_supply_units_give_no_more_than_one_and_an_enemys_gives_nothing() {
    assert_eq!(refilled(|case| case.blue("supply", [1, 0]).blue("supply", [2, 0]), ". . ."), 65.0);
    assert_eq!(refilled(|case| case.red("supply", [1, 0]), ". . ."), 40.0);
}

#[test]
fn supply_stops_at_full() {
    let case = Case::on(". .").blue("infantry", [0, 0]).with("supply = 90").blue("supply", [1, 0]);
    assert_percent(case.play(&[]).unit(BLUE[0]).supply, 100.0);
}

#[test]
fn a_supply_line_goes_round_impassable_ground_if_that_is_short_enough() {
    assert_eq!(refilled(|case| case.blue("supply", [2, 0]), ". # ."), 40.0);
    let map = ". # . . . . . / . . # # # # #";
    assert_eq!(refilled(|case| case.blue("supply", [5, 0]), map), 65.0);
    assert_eq!(refilled(|case| case.blue("supply", [6, 0]), map), 40.0);
}

#[test]
fn only_an_enemy_surface_unit_cuts_a_supply_line() {
    let between = [
        (Side::Red, "infantry", 40.0),
        (Side::Red, "naval", 40.0),
        (Side::Red, "air", 65.0),
        (Side::Blue, "infantry", 65.0),
    ];
    for (side, kind, supply) in between {
        let case = |case: Case| case.blue("supply", [2, 0]).unit(side, kind, [1, 0]);
        assert_eq!(refilled(case, ". b ."), supply, "{side} {kind}");
    }
}

#[test]
fn an_aircraft_is_supplied_over_a_hex_that_a_line_cannot_cross() {
    let case = Case::on(". . #").blue("air", [2, 0]).with("supply = 40").blue("supply", [0, 0]);
    assert_percent(case.play(&[]).unit(BLUE[0]).supply, 65.0);
}

#[test]
fn a_game_that_starts_without_supply_units_is_played_without_supply() {
    let case = Case::on(". . . .").blue("infantry", [0, 0]).with("supply = 0");
    let play = case.play(&[march(BLUE[0], [3, 0])]);
    assert!(!play.game.view(Side::Blue).uses_supply);
    assert_eq!(play.steps(BLUE[0]), [10, 20]);
    assert_percent(play.unit(BLUE[0]).supply, 100.0);
}

#[test]
fn supply_still_counts_once_the_last_supply_unit_is_destroyed() {
    let case = Case::on(". . . . .").blue("infantry", [0, 0]);
    let case = case.red("supply", [1, 0]).with("damage = 99").red("air", [4, 0]);
    let mut play = case.play(&[attack(BLUE[0], RED[0])]);
    assert_eq!(play.destroyed_in(RED[0]), Some(1));
    assert_percent(play.turn(&[march(BLUE[0], [4, 0])]).unit(BLUE[0]).supply, 89.5);
}
