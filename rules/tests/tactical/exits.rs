//! Units that leave the map.

use sandtable_rules::tactical::{Ending, Event, Order, Place, Task};
use sandtable_rules::{Game, Ratio, Side};
use serde_json::json;

use crate::case::*;

/// A row with an exit for blue at `[2, 0]`, worth 4, and a town of red's worth 3.
fn road() -> Case {
    let objectives = "objectives = [{ at = [2, 0], points = 4, exit = 'blue' }, \
                      { at = [9, 0], points = 3, held_by = 'red' }]";
    Case::on(". . . . . . . . . .").key(objectives)
}

/// The same, with a unit of blue's before the exit and one of red's far away.
fn leaving(kind: &str) -> Case {
    road().red("infantry", [9, 0]).blue(kind, [1, 0])
}

fn leave() -> [Order; 1] {
    [march(BLUE[0], [2, 0])]
}

#[test]
fn a_unit_whose_move_ends_on_its_exit_leaves_and_pays_the_points_times_its_health() {
    let play = leaving("infantry").with("damage = 37.5").blue("infantry", [0, 0]).play(&leave());
    let exited =
        Event::Exited { step: 10, unit: BLUE[0], at: Place(2, 0), points: Ratio::new(2.5) };
    assert_eq!(play.events().last(), Some(exited));
    assert!(!play.is_on_the_map(BLUE[0]));
    assert_eq!((play.scored(), play.game.objectives()[0].held_by), ([2.5, 0.0], None));
    assert_eq!(play.game.view(Side::Blue).losses.blue, Ratio::ZERO);
}

#[test]
fn aircraft_and_supply_units_leave_and_pay_too() {
    for kind in ["air", "supply"] {
        assert_eq!(leaving(kind).blue("infantry", [0, 0]).play(&leave()).scored(), [4.0, 0.0]);
    }
}

#[test]
fn a_move_through_an_exit_does_not_leave_even_if_the_turn_ends_there() {
    let mut play = leaving("infantry").with("speed = 1").play(&[march(BLUE[0], [3, 0])]);
    assert_eq!(play.at(BLUE[0]), [2, 0]);
    assert_eq!((play.wait(1).at(BLUE[0]), play.scored()), ([3, 0], [0.0; 2]));
}

#[test]
fn a_unit_that_only_stands_on_its_exit_leaves_when_it_is_ordered_there() {
    let case = road().red("infantry", [9, 0]).blue("infantry", [2, 0]).blue("infantry", [1, 0]);
    let mut play = case.play(&[]);
    assert!(play.is_on_the_map(BLUE[0]));
    // The one behind it follows in the same turn.
    assert_eq!(play.turn(&[march(BLUE[0], [2, 0]), march(BLUE[1], [2, 0])]).scored(), [8.0, 0.0]);
}

#[test]
fn a_move_that_can_get_no_farther_than_an_exit_ends_there() {
    let case = Case::on(". . ~").key("objectives = [{ at = [1, 0], exit = 'blue' }]");
    assert_eq!(case.blue("infantry", [0, 0]).play(&leave()).scored(), [1.0, 0.0]);
}

#[test]
fn the_enemy_neither_leaves_by_an_exit_nor_holds_it_but_can_stand_in_the_way() {
    let mut play = road().blue("infantry", [0, 0]).red("infantry", [3, 0]).start();
    play.turn(&[march(RED[0], [2, 0])]).turn(&leave());
    assert_eq!((play.at(RED[0]), play.game.objectives()[0].held_by), ([2, 0], None));
    assert_eq!((play.at(BLUE[0]), play.scored()), ([1, 0], [0.0; 2]));
}

#[test]
fn when_the_last_fighting_unit_leaves_the_game_is_scored() {
    // Against red's 3 points it pays 4, 3 and 2.
    for (damage, expected) in [
        (0, (BLUE_WINS, Ending::Points)),
        (25, (None, Ending::Losses)),
        (50, (RED_WINS, Ending::Points)),
    ] {
        let case = leaving("infantry").with(&format!("damage = {damage}")).blue("supply", [0, 0]);
        assert_eq!(ending(&case.play(&leave())), Some(expected));
    }
}

#[test]
fn a_share_wins_nothing_in_the_turn_in_which_the_last_unit_leaves() {
    let play = leaving("infantry").needs(Side::Red, 100).play(&leave());
    assert_eq!(ending(&play), Some((BLUE_WINS, Ending::Points)));
}

#[test]
fn the_game_goes_on_while_a_fighting_unit_is_still_to_come() {
    let play = leaving("infantry").blue("armor", [0, 0]).with("arrives = 4").play(&leave());
    assert_eq!(ending(&play), None);
}

#[test]
fn a_side_loses_if_its_last_fighting_unit_is_destroyed_after_the_others_left() {
    // At 5 to 1 the straggler takes 3.75% a step: it falls in step 1, or in step 14.
    for (damage, expected) in [(99, (BLUE_WINS, Ending::Points)), (50, (RED_WINS, Ending::Rout))] {
        let case = leaving("infantry").blue("infantry", [8, 0]);
        let case = case.with(&format!("damage = {damage}, firepower = 1"));
        let play = case.play(&[leave()[0], attack(RED[0], BLUE[1])]);
        assert_eq!(ending(&play), Some(expected));
    }
}

#[test]
fn a_supply_unit_that_leaves_does_not_save_a_side() {
    let case = leaving("supply").blue("infantry", [8, 0]).with("damage = 99");
    let play = case.play(&[leave()[0], attack(RED[0], BLUE[1])]);
    assert_eq!((play.scored(), ending(&play)), ([4.0, 0.0], Some((RED_WINS, Ending::Rout))));
}

#[test]
fn if_one_side_leaves_as_the_other_is_destroyed_the_game_is_scored() {
    let case = road().blue("infantry", [1, 0]).with("damage = 50").blue("supply", [8, 0]);
    let case = case.red("infantry", [9, 0]).with("damage = 99");
    let told = case.start().watch(&[leave()[0], attack(BLUE[1], RED[0])]);
    let ended = json!({
        "event": "ended", "winner": "red", "by": "points",
        "points": { "blue": 2.0, "red": 3.0 }, "fates": { "blue": "withdrawn", "red": "destroyed" },
    });
    assert_eq!(told.blue.last(), Some(&ended));
}

#[test]
fn an_enemy_that_sees_a_unit_leave_stops_attacking_and_forgets_it() {
    let case = road().blue("cavalry", [1, 0]).blue("air", [0, 0]);
    let mut play = case.red("artillery", [4, 0]).with("sight = 3").start();
    let told = play.watch(&[leave()[0], attack(RED[0], BLUE[0])]).red;
    assert_eq!(
        told.last().map(|last| (&last["event"], &last["unit"])),
        Some((&json!("exited"), &json!(0)))
    );
    assert_eq!((play.unit(RED[0]).task, play.contact(BLUE[0])), (Task::Defend, None));
}

#[test]
fn an_enemy_that_does_not_see_it_learns_only_the_points_and_remembers_it_still() {
    let case = road().blue("cavalry", [6, 0]).blue("air", [0, 0]).red("infantry", [9, 0]);
    let mut play = case.start();
    let told = play.watch(&leave()).red;
    assert_eq!((told.len(), &told[0]["event"]), (2, &json!("lost")));
    assert_eq!(told[1], json!({ "event": "exited", "step": 20, "at": [2, 0], "points": 4.0 }));
    assert_eq!(play.contact(BLUE[0]).map(|contact| play.place(&contact.unit)), Some([6, 0]));
}

#[test]
fn keys_that_contradict_an_exit_are_refused() {
    for (keys, cause) in [
        ("exit = 'blue', held_by = 'blue'", "an exit is never held"),
        ("exit = 'blue', per_turn = true", "not by the turn"),
        ("exit = 'blue', only = 'red'", "an exit for blue cannot pay only red"),
        ("exit = true", "name a side"),
        ("only = 'bleu'", "did you mean \"blue\"?"),
    ] {
        let case = Case::on(". .").key(&format!("objectives = [{{ at = [1, 0], {keys} }}]"));
        case.blue("infantry", [0, 0]).assert_refused(cause);
    }
}
