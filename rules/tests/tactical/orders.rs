//! Which orders are legal, and how long they stand.

use sandtable_rules::tactical::Task;
use sandtable_rules::{Game, Side};

use crate::case::*;

fn field() -> Case {
    Case::on(". . . . . . . . . .")
}

#[test]
fn a_unit_without_an_order_defends_and_starts_no_fight() {
    let play = field().blue("infantry", [0, 0]).red("infantry", [1, 0]).play(&[]);
    assert_eq!((play.unit(BLUE[0]).task, play.events().count()), (Task::Defend, 0));
}

#[test]
fn an_order_stands_until_it_is_done() {
    let order = march(BLUE[0], [5, 0]);
    let mut play = field().blue("infantry", [0, 0]).play(&[order]);
    assert_eq!(play.wait(1).unit(BLUE[0]).task, order.task);
    assert_eq!((play.wait(1).at(BLUE[0]), play.unit(BLUE[0]).task), ([5, 0], Task::Defend));
}

#[test]
fn a_new_order_replaces_the_standing_one() {
    let mut play = field().blue("infantry", [0, 0]).play(&[march(BLUE[0], [5, 0])]);
    assert_eq!(play.turn(&[march(BLUE[0], [1, 0])]).wait(1).at(BLUE[0]), [1, 0]);
}

#[test]
fn a_unit_on_the_move_passes_an_enemy_without_firing() {
    let case = Case::on(". . . / # . #").blue("cavalry", [0, 0]).red("infantry", [1, 1]);
    let play = case.play(&[march(BLUE[0], [2, 0])]);
    assert_eq!(play.steps(BLUE[0]), [5, 15]);
    assert!(play.shots(BLUE[0]).is_empty() && play.shots(RED[0]).is_empty());
}

#[test]
fn an_attacker_closes_to_its_range_and_fires_in_the_step_that_it_arrives() {
    let case = field().key("fog = false").blue("artillery", [0, 0]).red("infantry", [4, 0]);
    let mut play = case.play(&[attack(BLUE[0], RED[0])]);
    assert_eq!(play.wait(1).path(BLUE[0]), [(14, [1, 0])]);
    assert_eq!((play.shots(BLUE[0])[0].step, play.shots(BLUE[0]).len()), (14, 27));
}

#[test]
fn an_attacker_follows_a_target_that_it_can_see() {
    let case = field().blue("cavalry", [0, 0]).red("infantry", [3, 0]);
    let mut play = case.play(&[attack(BLUE[0], RED[0]), march(RED[0], [4, 0])]);
    assert_eq!([play.wait(1).at(BLUE[0]), play.at(RED[0])], [[3, 0], [4, 0]]);
}

#[test]
fn an_attacker_fights_an_enemy_between_it_and_its_target() {
    let case = field().blue("infantry", [0, 0]).red("infantry", [2, 0]).red("infantry", [1, 0]);
    assert_eq!(case.play(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[0].target, RED[1]);
}

#[test]
fn an_attack_on_a_target_lost_from_sight_becomes_a_move_to_where_it_was_last_seen() {
    // The cavalry rides out of sight in step 5.
    let case = field().blue("infantry", [0, 0]).red("cavalry", [3, 0]);
    let mut play = case.play(&[attack(BLUE[0], RED[0]), march(RED[0], [9, 0])]);
    assert_eq!(play.unit(BLUE[0]).task, march(BLUE[0], [3, 0]).task);
    assert_eq!(play.wait(2).steps(BLUE[0]), [10, 20, 30]);
}

#[test]
fn an_illegal_order_is_refused_with_its_reason() {
    let case = Case::on(". . b . . . . .").blue("infantry", [0, 0]).blue("engineer", [1, 0]);
    let mut play = case.red("infantry", [7, 0]).start();
    let refusals = [
        (defend(RED[0]), "blue has no unit 1"),
        (defend(BLUE[2]), "blue has no unit 4"),
        (march(BLUE[0], [8, 0]), "[8, 0] is off the map"),
        (march(BLUE[0], [0, -1]), "[0, -1] is off the map"),
        (attack(BLUE[0], BLUE[1]), "unit 0 cannot attack unit 2, which is not an enemy in sight"),
        // A hidden enemy gets the same answer as one that does not exist.
        (attack(BLUE[0], RED[0]), "unit 0 cannot attack unit 1, which is not an enemy in sight"),
        (attack(BLUE[0], RED[1]), "unit 0 cannot attack unit 3, which is not an enemy in sight"),
        (demolish(BLUE[0], [2, 0]), "unit 0 is not an engineer, and cannot demolish"),
        (demolish(BLUE[1], [3, 0]), "there is no bridge at [3, 0]"),
        (demolish(BLUE[1], [9, 9]), "[9, 9] is off the map"),
    ];
    for (order, reason) in refusals {
        assert_eq!(play.refusal(order), reason);
    }
}

#[test]
fn a_refused_submission_changes_nothing() {
    let mut play = field().blue("infantry", [0, 0]).start();
    let orders = [march(BLUE[0], [1, 0]), defend(BLUE[1])];
    assert!(play.game.submit(Side::Blue, &orders, &mut |_| {}).is_err());
    assert_eq!(play.wait(1).at(BLUE[0]), [0, 0]);
}

#[test]
fn orders_are_secret_and_a_side_submits_once_a_turn() {
    let mut play = field().blue("infantry", [0, 0]).red("infantry", [2, 0]).start();
    let before = play.game.view(Side::Red);
    play.game.submit(Side::Blue, &[attack(BLUE[0], RED[0])], &mut |_| panic!()).unwrap();
    assert_eq!(play.game.view(Side::Red), before);
    assert_eq!(play.refusal(defend(BLUE[0])), "it is not blue's turn to order");
}
