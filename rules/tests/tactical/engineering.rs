//! Building bridges, and demolishing them.

use sandtable_rules::tactical::{Event, Place, Task};

use crate::case::*;

fn engineer_on(map: &str) -> Case {
    Case::on(map).blue("engineer", [0, 0])
}

#[test]
fn an_engineer_enters_water_at_a_third_of_its_speed_and_leaves_a_bridge() {
    // 1 / 0.33 hexes at 0.1 a step take 30.3 steps.
    let mut play = engineer_on(". ~ .").play(&[march(BLUE[0], [2, 0])]);
    assert_eq!(play.map(), ". ~ .");
    assert_eq!(play.wait(2).steps(BLUE[0]), [31, 41]);
    assert_eq!(play.map(), ". b .");
    let bridged = Event::Bridged { step: 11, unit: BLUE[0], at: Place(1, 0) };
    assert!(play.events().any(|event| event == bridged));
}

#[test]
fn infantry_crosses_a_river_only_behind_an_engineer() {
    let case = Case::on(". . ~ . .").blue("infantry", [0, 0]);
    assert_eq!(case.play(&[march(BLUE[0], [3, 0])]).wait(3).at(BLUE[0]), [1, 0]);
    let orders = [march(BLUE[0], [3, 0]), march(BLUE[1], [4, 0])];
    assert_eq!(case.blue("engineer", [1, 0]).play(&orders).wait(3).at(BLUE[0]), [3, 0]);
}

#[test]
fn a_river_two_hexes_wide_can_be_crossed_and_a_sea_cannot() {
    let mut river = engineer_on(". ~ ~ .").play(&[march(BLUE[0], [3, 0])]);
    assert_eq!(river.wait(3).steps(BLUE[0]), [31, 61, 71]);
    let mut sea = engineer_on(". ~ ~ ~ .").play(&[march(BLUE[0], [4, 0])]);
    assert_eq!((sea.wait(9).at(BLUE[0]), sea.map().as_str()), ([1, 0], ". b ~ ~ ."));
}

#[test]
fn neither_a_bridge_nor_impassable_ground_is_a_bank() {
    let mut play = engineer_on("b ~ #").play(&[march(BLUE[0], [1, 0])]);
    assert_eq!(play.wait(3).map(), "b ~ #");
}

#[test]
fn demolishing_takes_ten_steps_and_leaves_water() {
    let play = engineer_on(". b .").play(&[demolish(BLUE[0], [1, 0])]);
    assert_eq!((play.demolished_in(), play.map().as_str()), (Some(10), ". ~ ."));
    assert_eq!(play.unit(BLUE[0]).task, Task::Defend);
}

#[test]
fn an_engineer_first_walks_next_to_the_bridge_or_off_it() {
    assert_eq!(engineer_on(". . b").play(&[demolish(BLUE[0], [2, 0])]).demolished_in(), Some(20));
    assert_eq!(engineer_on("b .").play(&[demolish(BLUE[0], [0, 0])]).demolished_in(), Some(20));
}

#[test]
fn the_count_pauses_while_a_land_unit_is_on_the_bridge() {
    // Six steps of work come before the infantry enters, and four from the step in which it leaves.
    let case = engineer_on(". b .").blue("infantry", [2, 0]);
    let mut play = case.play(&[demolish(BLUE[0], [1, 0]), march(BLUE[1], [1, 0])]);
    play.turn(&[march(BLUE[1], [2, 0])]);
    assert_eq!((play.steps(BLUE[1]), play.demolished_in()), (vec![7, 30], Some(33)));
}

#[test]
fn a_ship_or_an_aircraft_does_not_pause_the_count() {
    let case = engineer_on(". b").blue("naval", [1, 0]).red("air", [1, 0]);
    assert_eq!(case.play(&[demolish(BLUE[0], [1, 0])]).demolished_in(), Some(10));
}

#[test]
fn a_different_order_resets_the_count_and_the_same_one_does_not() {
    // The engineer arrives in step 15, and has worked 5 steps by the end of the turn.
    let (case, order) = (engineer_on(". f b"), demolish(BLUE[0], [2, 0]));
    assert_eq!(case.play(&[order]).turn(&[order]).demolished_in(), Some(25));
    assert_eq!(
        case.play(&[order]).turn(&[defend(BLUE[0])]).turn(&[order]).demolished_in(),
        Some(50)
    );
}

#[test]
fn a_demolition_turns_back_those_on_their_way_to_the_bridge() {
    let case = engineer_on(". b . . .").red("infantry", [4, 0]);
    let mut play = case.play(&[demolish(BLUE[0], [1, 0]), march(RED[0], [0, 0])]);
    assert_eq!((play.wait(2).at(RED[0]), play.unit(RED[0]).task), ([2, 0], Task::Defend));
}

#[test]
fn an_engineer_gives_up_a_bridge_that_it_cannot_reach() {
    let play = engineer_on(". . # b").play(&[demolish(BLUE[0], [3, 0])]);
    assert_eq!((play.at(BLUE[0]), play.unit(BLUE[0]).task), ([1, 0], Task::Defend));
}

#[test]
fn the_dice_choose_between_engineers_that_finish_together() {
    let case = engineer_on(". b .").red("engineer", [2, 0]);
    let by_blue = Event::Demolished { step: 10, unit: BLUE[0], at: Place(1, 0) };
    case.assert_coin_toss(&[demolish(BLUE[0], [1, 0]), demolish(RED[0], [1, 0])], |play| {
        assert_eq!(play.events().count(), 1);
        play.events().any(|event| event == by_blue)
    });
}
