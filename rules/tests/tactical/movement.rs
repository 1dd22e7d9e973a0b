//! Routes, the price of a hex, and who gives way.

use sandtable_rules::Side;
use sandtable_rules::tactical::Task;

use crate::case::*;

fn infantry_on(map: &str) -> Case {
    Case::on(map).blue("infantry", [0, 0])
}

#[test]
fn a_unit_gains_a_twentieth_of_its_speed_each_step() {
    let mut play = infantry_on(". . . . .").play(&[march(BLUE[0], [4, 0])]);
    assert_eq!(play.wait(1).steps(BLUE[0]), [10, 20, 30, 40]);
}

#[test]
fn the_hex_being_entered_sets_the_price() {
    let mut play = infantry_on("^ . ^").play(&[march(BLUE[0], [2, 0])]);
    assert_eq!(play.wait(1).steps(BLUE[0]), [10, 30]);
}

#[test]
fn what_is_left_over_carries_to_the_next_hex() {
    // A road costs 6⅔ steps.
    let play = infantry_on(". = = = =").play(&[march(BLUE[0], [4, 0])]);
    assert_eq!(play.steps(BLUE[0]), [7, 14, 20]);
}

#[test]
fn what_is_left_over_carries_across_turns_and_orders() {
    // An open hex costs artillery 13⅓ steps.
    let case = Case::on(". . . . .").blue("artillery", [1, 0]);
    let mut play = case.play(&[march(BLUE[0], [4, 0])]);
    play.turn(&[march(BLUE[0], [0, 0])]);
    assert_eq!(play.path(BLUE[0]), [(14, [2, 0]), (27, [1, 0]), (40, [0, 0])]);
}

#[test]
fn defending_loses_what_is_left_over() {
    let case = Case::on(". . . . .").blue("artillery", [1, 0]);
    let mut play = case.play(&[march(BLUE[0], [4, 0])]);
    play.turn(&[defend(BLUE[0])]).turn(&[march(BLUE[0], [4, 0])]);
    assert_eq!(play.steps(BLUE[0]), [14, 54]);
}

#[test]
fn a_unit_enters_one_hex_a_step_at_most() {
    let play = infantry_on(". . . .").with("speed = 100").play(&[march(BLUE[0], [3, 0])]);
    assert_eq!(play.steps(BLUE[0]), [1, 2, 3]);
}

#[test]
fn a_route_is_the_fastest_and_not_the_shortest() {
    let mut play = infantry_on(". ^ ^ . / = = = .").play(&[march(BLUE[0], [3, 0])]);
    assert_eq!(play.wait(1).path(BLUE[0]), [(7, [0, 1]), (14, [1, 1]), (20, [2, 1]), (30, [3, 0])]);
}

#[test]
fn a_route_takes_no_account_of_enemies() {
    let case = infantry_on(". . . / . . .").red("infantry", [1, 0]);
    let play = case.play(&[march(BLUE[0], [2, 0])]);
    assert_eq!((play.at(BLUE[0]), play.shots(BLUE[0]).len()), ([0, 0], 20));
}

#[test]
fn the_dice_choose_between_equal_routes_in_every_direction() {
    let corners = [[2, 0], [3, 1], [3, 3], [2, 4], [0, 3], [0, 1]];
    let on_the_way = [[1, 1], [2, 1], [3, 2], [2, 3], [1, 3], [1, 2]];
    let case = Case::on(&". . . . . /".repeat(5)).blue("infantry", [2, 2]);
    for (to, via) in corners.into_iter().zip(on_the_way) {
        case.assert_coin_toss(&[march(BLUE[0], to)], |play| play.path(BLUE[0])[0].1 == via);
    }
}

#[test]
fn of_equal_next_hexes_an_empty_one_is_preferred() {
    for side in Side::BOTH {
        for (taken, empty) in [([0, 1], [1, 1]), ([1, 1], [0, 1])] {
            let case = Case::on(". . / . . / . .").blue("infantry", [1, 0]);
            let scenario = case.unit(side, "infantry", taken).scenario();
            for seed in 0..20 {
                let mut play = Play::new(&scenario, seed);
                assert_eq!(play.turn(&[march(BLUE[0], [1, 2])]).path(BLUE[0])[0].1, empty);
            }
        }
    }
}

#[test]
fn a_unit_detours_round_standing_friends_for_four_more_hexes() {
    // Straight on costs 3, and over the hills 7.
    let case = infantry_on(". . . . / ^ ^ ^ #").blue("infantry", [1, 0]).blue("infantry", [2, 0]);
    let path = case.play(&[march(BLUE[0], [3, 0])]).wait(3).path(BLUE[0]);
    assert_eq!(path, [(20, [0, 1]), (40, [1, 1]), (60, [2, 1]), (70, [3, 0])]);
}

#[test]
fn a_unit_waits_if_the_detour_costs_more() {
    // Straight on costs 2⅔, and over the hills 7.
    let case = infantry_on(". = . . / ^ ^ ^ #").blue("infantry", [1, 0]).blue("infantry", [2, 0]);
    let order = march(BLUE[0], [3, 0]);
    let mut play = case.play(&[order]);
    assert_eq!(play.wait(3).path(BLUE[0]), []);
    assert_eq!(play.unit(BLUE[0]).task, order.task);
}

#[test]
fn a_waiting_unit_saves_no_more_than_the_next_hex_costs() {
    let case = infantry_on(". . . . .").blue("cavalry", [1, 0]);
    let mut play = case.play(&[march(BLUE[0], [3, 0])]);
    play.wait(1).turn(&[march(BLUE[1], [4, 0])]);
    // The cavalry leaves in step 45. After step 46 the infantry has that step's tenth in hand.
    assert_eq!(play.steps(BLUE[0]), [46, 55]);
}

#[test]
fn a_move_ends_next_to_a_friend_that_holds_its_destination() {
    let case = infantry_on(". . .").blue("infantry", [2, 0]);
    let play = case.play(&[march(BLUE[0], [2, 0])]);
    assert_eq!((play.at(BLUE[0]), play.unit(BLUE[0]).task), ([1, 0], Task::Defend));
}

#[test]
fn a_unit_detours_toward_a_destination_that_a_friend_holds() {
    let case = infantry_on(". . . . / . . # #").blue("infantry", [1, 0]).blue("infantry", [3, 0]);
    let mut play = case.play(&[march(BLUE[0], [3, 0])]);
    assert_eq!((play.wait(1).at(BLUE[0]), play.unit(BLUE[0]).task), ([2, 0], Task::Defend));
}

#[test]
fn a_unit_detours_toward_a_shore_that_a_friend_holds() {
    let case = infantry_on(". . . . ~ / . . # # #");
    let case = case.blue("infantry", [1, 0]).blue("infantry", [3, 0]);
    let mut play = case.play(&[march(BLUE[0], [4, 0])]);
    assert_eq!((play.wait(1).at(BLUE[0]), play.unit(BLUE[0]).task), ([2, 0], Task::Defend));
}

#[test]
fn two_friends_that_want_each_others_hex_swap_once_both_have_paid() {
    let case = infantry_on(". .").blue("cavalry", [1, 0]);
    let play = case.play(&[march(BLUE[0], [1, 0]), march(BLUE[1], [0, 0])]);
    assert_eq!([play.path(BLUE[0]), play.path(BLUE[1])], [[(10, [1, 0])], [(10, [0, 0])]]);
}

#[test]
fn enemies_never_swap() {
    let case = infantry_on(". .").red("infantry", [1, 0]);
    let mut play = case.play(&[march(BLUE[0], [1, 0]), march(RED[0], [0, 0])]);
    assert_eq!([play.wait(1).at(BLUE[0]), play.at(RED[0])], [[0, 0], [1, 0]]);
}

#[test]
fn a_hex_being_left_is_still_occupied_whichever_unit_is_numbered_first() {
    for (places, [leader, follower]) in [([[1, 0], [0, 0]], [0, 1]), ([[0, 0], [1, 0]], [1, 0])] {
        let case = Case::on(". . .").blue("infantry", places[0]).blue("infantry", places[1]);
        let play = case.play(&[march(BLUE[leader], [2, 0]), march(BLUE[follower], [1, 0])]);
        assert_eq!([play.steps(BLUE[leader]), play.steps(BLUE[follower])], [[10], [11]]);
    }
}

#[test]
fn the_dice_choose_between_two_units_that_want_one_hex() {
    for (side, rival) in [(Side::Red, RED[0]), (Side::Blue, BLUE[1])] {
        let case = infantry_on(". . .").unit(side, "infantry", [2, 0]);
        case.assert_coin_toss(&[march(BLUE[0], [1, 0]), march(rival, [1, 0])], |play| {
            assert_ne!(play.at(BLUE[0]) == [1, 0], play.at(rival) == [1, 0]);
            play.at(rival) == [1, 0]
        });
    }
}

#[test]
fn a_unit_attacks_an_enemy_in_its_way_and_goes_on_once_it_is_gone() {
    let case = infantry_on(". . .").red("infantry", [1, 0]).with("damage = 99");
    let play = case.play(&[march(BLUE[0], [2, 0])]);
    assert_eq!(play.destroyed_in(RED[0]), Some(1));
    assert_eq!(play.steps(BLUE[0]), [10, 20]);
}

#[test]
fn a_unit_waits_before_an_enemy_that_it_cannot_attack() {
    let case = infantry_on(". b . / # ~ #").red("naval", [1, 0]);
    let mut play = case.play(&[march(BLUE[0], [2, 0])]);
    assert!(play.path(BLUE[0]).is_empty() && play.shots(BLUE[0]).is_empty());
    assert_eq!(play.turn(&[march(RED[0], [1, 1])]).wait(1).at(BLUE[0]), [2, 0]);
}

#[test]
fn leaving_a_hex_next_to_an_enemy_surface_unit_costs_double() {
    for (enemy, steps) in [("infantry", [20, 30]), ("naval", [20, 30]), ("air", [10, 20])] {
        let case = Case::on("b . . .").blue("infantry", [1, 0]).red(enemy, [0, 0]);
        assert_eq!(case.play(&[march(BLUE[0], [3, 0])]).wait(1).steps(BLUE[0]), steps, "{enemy}");
    }
}

#[test]
fn a_ship_pays_double_to_disengage_and_an_aircraft_does_not() {
    for (kind, steps) in [("naval", [10, 15]), ("air", [3, 5])] {
        let case = Case::on(". ~ ~ ~").blue(kind, [1, 0]).red("infantry", [0, 0]);
        assert_eq!(case.play(&[march(BLUE[0], [3, 0])]).steps(BLUE[0]), steps, "{kind}");
    }
}

#[test]
fn a_hex_holds_one_surface_unit_and_one_aircraft() {
    let case = Case::on("~ b .").blue("infantry", [1, 0]).red("air", [2, 0]);
    let case = case.blue("naval", [0, 0]).blue("air", [0, 0]);
    let mut play = case.play(&[march(RED[0], [1, 0]), march(BLUE[1], [1, 0])]);
    play.turn(&[march(BLUE[2], [1, 0])]);
    assert_eq!([RED[0], BLUE[1], BLUE[2]].map(|id| play.at(id)), [[1, 0], [0, 0], [0, 0]]);
}

#[test]
fn a_move_to_a_hex_out_of_reach_ends_as_near_as_the_unit_can_get() {
    for to in [[2, 0], [3, 0]] {
        let play = infantry_on(". . # .").play(&[march(BLUE[0], to)]);
        assert_eq!((play.at(BLUE[0]), play.unit(BLUE[0]).task), ([1, 0], Task::Defend));
    }
}

#[test]
fn the_dice_choose_between_equally_near_ends() {
    let case = Case::on("# . / . . / # #").blue("infantry", [1, 0]);
    case.assert_coin_toss(&[march(BLUE[0], [1, 2])], |play| play.at(BLUE[0]) == [0, 1]);
}
