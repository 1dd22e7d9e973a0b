//! Units that come onto the map late.

use std::collections::BTreeSet;

use sandtable_rules::tactical::{Ending, Event, Place, Tactical};
use sandtable_rules::{Game, Ratio, Side, json};
use serde_json::json;

use crate::case::*;

fn late(turn: u32) -> Case {
    let case = Case::on(". . . . . . . . .").blue("infantry", [0, 0]).red("infantry", [8, 0]);
    case.blue("cavalry", [2, 0]).with(&format!("arrives = {turn}"))
}

#[test]
fn a_unit_is_off_the_map_until_its_turn_begins_and_can_be_ordered_in_it() {
    let mut play = late(3).start();
    assert!(!play.wait(1).is_on_the_map(BLUE[1]));
    assert_eq!(play.wait(1).at(BLUE[1]), [2, 0]);
    assert_eq!(Vec::from_iter(play.events()), [Event::Arrived { unit: BLUE[1], at: Place(2, 0) }]);
    assert_eq!(play.turn(&[march(BLUE[1], [3, 0])]).path(BLUE[1]), [(45, [3, 0])]);
}

#[test]
fn to_arrive_in_the_first_turn_is_to_be_there_from_the_start() {
    let plain = Case::on(". .").blue("infantry", [0, 0]);
    assert_eq!(plain.clone().with("arrives = 1").scenario(), plain.scenario());
}

#[test]
fn an_order_for_a_unit_still_to_come_is_refused_with_its_turn() {
    let refusal = late(3).start().refusal(defend(BLUE[1]));
    assert_eq!(refusal, "unit 2 is not on the map yet: it arrives in turn 3");
}

#[test]
fn a_unit_still_to_come_neither_sees_nor_is_seen_nor_holds_its_hex() {
    let case = Case::on(". . . . . . .").key("objectives = [{ at = [5, 0] }]");
    let case = case.blue("infantry", [0, 0]).blue("cavalry", [5, 0]).with("arrives = 3");
    let mut play = case.red("infantry", [6, 0]).play(&[]);
    assert!(play.contact(RED[0]).is_none() && play.contact(BLUE[1]).is_none());
    assert_eq!(play.game.objectives()[0].held_by, None);
    assert!(play.wait(1).is_seen(RED[0]) && play.is_seen(BLUE[1]));
    assert_eq!(play.game.objectives()[0].held_by, BLUE_WINS);
}

#[test]
fn both_sides_know_the_timetable_but_only_see_an_arrival_that_is_in_sight() {
    let mut play = late(2).start();
    for view in Side::BOTH.map(|side| play.game.view(side)) {
        let due = view.arrivals.iter().map(|due| (due.unit.id, due.turn, play.place(&due.unit)));
        assert_eq!(Vec::from_iter(due), [(BLUE[1], 2, [2, 0])]);
    }
    let arrived = json!({ "event": "arrived", "unit": 2, "at": [2, 0] });
    let told = play.watch(&[]);
    assert_eq!((told.blue, told.red), (vec![arrived.clone()], vec![]));
    assert!(late(2).red("cavalry", [6, 0]).start().watch(&[]).red.contains(&arrived));
}

#[test]
fn a_unit_whose_hex_is_taken_enters_on_the_nearest_that_it_may() {
    // The water is 1 hex away and so is the enemy; then come the mountain and [1, 0].
    let case = Case::on(". . ~ . . # .").blue("infantry", [3, 0]).red("infantry", [4, 0]);
    let case = case.blue("armor", [3, 0]).with("arrives = 2");
    let play = case.blue("air", [3, 0]).with("arrives = 2").play(&[]);
    assert_eq!([play.at(BLUE[1]), play.at(BLUE[2])], [[1, 0], [3, 0]]);
}

#[test]
fn a_unit_due_on_a_bridge_that_has_fallen_enters_on_the_bank() {
    let case = Case::on(". b . .").red("engineer", [0, 0]).blue("infantry", [1, 0]);
    let mut play = case.with("arrives = 3").play(&[demolish(RED[0], [1, 0])]);
    let view = play.game.view(Side::Blue);
    let text = json::write_view::<Tactical>(&view).unwrap();
    assert_eq!(json::read_view::<Tactical>(&text, &[]), Ok(view));
    assert_eq!(play.wait(1).at(BLUE[0]), [2, 0]);
}

#[test]
fn the_dice_choose_between_hexes_that_are_equally_near() {
    let case = Case::on(". . .").red("infantry", [1, 0]).blue("infantry", [1, 0]);
    case.with("arrives = 2").assert_coin_toss(&[], |play| play.at(BLUE[0]) == [0, 0]);
}

#[test]
fn the_dice_choose_between_units_that_want_one_hex() {
    let case = Case::on(". .").blue("infantry", [0, 0]).with("arrives = 2");
    let case = case.red("infantry", [0, 0]).with("arrives = 2");
    case.assert_coin_toss(&[], |play| play.at(BLUE[0]) == [0, 0]);
    // Both are turned away, and one hex is left.
    let crowded = case.red("infantry", [0, 0]);
    crowded.assert_coin_toss(&[], |play| play.is_on_the_map(BLUE[0]));
}

#[test]
fn a_unit_that_is_turned_away_does_not_take_the_hex_where_another_is_due() {
    let case = Case::on(". . .").blue("infantry", [0, 0]);
    let case = case.blue("infantry", [0, 0]).with("arrives = 2");
    let scenario = case.blue("infantry", [1, 0]).with("arrives = 2").scenario();
    for seed in 0..20 {
        let mut play = Play::new(&scenario, seed);
        assert_eq!([play.wait(1).at(BLUE[1]), play.at(BLUE[2])], [[2, 0], [1, 0]]);
    }
}

#[test]
fn a_ship_and_a_land_unit_that_are_turned_away_do_not_share_a_bridge() {
    let case = Case::on("b b").red("infantry", [0, 0]).blue("naval", [0, 0]).with("arrives = 2");
    let case = case.blue("infantry", [0, 0]).with("arrives = 2");
    let scenario = case.blue("naval", [0, 0]).with("arrives = 2").scenario();
    assert!((0..20).all(|seed| Play::new(&scenario, seed).wait(1).game.units().count() == 2));
}

#[test]
fn a_unit_with_no_room_anywhere_waits_until_there_is_some() {
    let case = Case::on(". .").blue("infantry", [0, 0]).red("supply", [1, 0]).with("damage = 99");
    let case = case.red("air", [1, 0]).blue("armor", [0, 0]).with("arrives = 2");
    let mut play = case.play(&[]);
    assert!(play.refusal(defend(BLUE[1])).ends_with("it is waiting for room to arrive"));
    assert_eq!(play.turn(&[attack(BLUE[0], RED[0])]).at(BLUE[1]), [1, 0]);
}

#[test]
fn an_objective_taken_by_arriving_counts_from_that_turn_on() {
    let case = late(2).key("objectives = [{ at = [2, 0], held_by = 'red', per_turn = true }]");
    assert_eq!(case.start().wait(3).scored(), [2.0, 1.0]);
}

#[test]
fn a_side_has_not_lost_while_a_fighting_unit_is_still_to_come() {
    for (kind, expected) in [("infantry", None), ("supply", Some((RED_WINS, Ending::Rout)))] {
        let case = Case::on(". . .").blue("infantry", [0, 0]).with("damage = 99");
        let case = case.blue(kind, [2, 0]).with("arrives = 5").red("infantry", [1, 0]);
        assert_eq!(ending(&case.play(&[attack(RED[0], BLUE[0])])), expected);
    }
}

#[test]
fn a_game_with_nobody_on_the_map_awaits_both_sides_turn_by_turn() {
    let case = Case::on(". . .").blue("infantry", [0, 0]).with("arrives = 3");
    let mut play = case.red("infantry", [2, 0]).with("arrives = 4").start();
    assert_eq!([1, 1, 1].map(|turns| play.wait(turns).game.units().count()), [0, 1, 2]);
}

#[test]
fn a_supply_unit_still_to_come_makes_it_a_game_with_supply() {
    // Two hexes take 22 steps as supply falls, so all 20 use 0.5%.
    let case = Case::on(". . . . .").blue("infantry", [0, 0]).blue("supply", [0, 0]);
    let play = case.with("arrives = 9").play(&[march(BLUE[0], [4, 0])]);
    assert_percent(play.unit(BLUE[0]).supply, 90.0);
}

#[test]
fn late_units_count_in_the_firepower_against_which_losses_are_measured() {
    // Each duellist loses the same: of 10 + 9 for blue, and of 10 + 6 for red.
    let case = Case::on(". . . .").turns(2).blue("infantry", [1, 0]).red("infantry", [2, 0]);
    let case = case.blue("cavalry", [0, 0]).with("arrives = 2").red("engineer", [3, 0]);
    let mut play = case.play(&[attack(BLUE[0], RED[0]), attack(RED[0], BLUE[0])]);
    assert_eq!(play.game.view(Side::Blue).starting_firepower, Ratio::new(19.0));
    assert_eq!(ending(play.wait(1)), Some((BLUE_WINS, Ending::Losses)));
}

#[test]
fn a_unit_that_could_never_arrive_is_refused() {
    late(5).turns(4).assert_refused("from 1 to 4 for \"arrives\" (it is the turn in which");
    late(0).assert_refused("from 1 to 100");
    late(2).red("naval", [0, 0]).with("arrives = 2").assert_refused("no hex of the map admits it");
}

#[test]
fn a_view_may_list_a_late_unit_as_a_scenario_does() {
    let view = |turn: u32, more: &str| {
        let unit = format!(r#"{{"type": "armor", "at": [0, 0], "arrives": 3{more}}}"#);
        let head = format!(r#""side": "blue", "turn": {turn}, "turns": 4, "map": ".""#);
        json::read_view::<Tactical>(&format!(r#"{{{head}, "blue": {{"units": [{unit}]}}}}"#), &[])
    };
    let counts = |turn| view(turn, "").map(|view| [view.units.len(), view.arrivals.len()]);
    assert_eq!([counts(2), counts(3)], [Ok([0, 1]), Ok([1, 0])]);
    assert_eq!(
        view(2, r#", "order": {"order": "defend"}"#).unwrap_err().to_string(),
        r#"blue.units[0].order: a unit still to come has no "order""#
    );
}

#[test]
fn four_thousand_units_a_side_arrive_on_one_hex_of_the_largest_map() {
    let map = vec![".".repeat(320); 320].join("\n");
    let units = "{ type = 'infantry', at = [160, 160], arrives = 2 },\n".repeat(4_000);
    let text = format!("turns = 3\nmap = {map:?}\nblue.units = [{units}]\nred.units = [{units}]");
    let mut play = Play::new(&read(&text), 0);
    let hexes = BTreeSet::from_iter(play.wait(1).game.units().map(|unit| unit.at));
    let middle = play.game.view(Side::Blue).map.frame().hex(Place(160, 160)).unwrap();
    // 51 rings round a hex hold 7,957 with it, and the other 43 go in the 52nd.
    assert_eq!(hexes.len(), 8_000);
    assert_eq!(hexes.iter().filter(|hex| hex.distance(middle) > 51).count(), 43);
}
