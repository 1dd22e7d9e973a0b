//! Fatigue and fortification.

use crate::case::*;

fn infantry() -> Case {
    Case::on(". . . . . . .").blue("infantry", [0, 0])
}

#[test]
fn attacking_tires_half_a_percent_a_step() {
    let play = infantry().red("infantry", [1, 0]).play(&[attack(BLUE[0], RED[0])]);
    assert_percent(play.unit(BLUE[0]).fatigue, 10.0);
}

#[test]
fn moving_tires_a_quarter_of_a_percent_a_step() {
    assert_percent(infantry().play(&[march(BLUE[0], [6, 0])]).unit(BLUE[0]).fatigue, 5.0);
}

#[test]
fn a_step_of_moving_and_attacking_counts_as_attacking() {
    // Nine steps of moving; the tenth brings it into range.
    let play = infantry().red("infantry", [2, 0]).play(&[attack(BLUE[0], RED[0])]);
    assert_percent(play.unit(BLUE[0]).fatigue, 9.0 * 0.25 + 11.0 * 0.5);
}

#[test]
fn fatigue_stops_at_half() {
    let moved = infantry().with("fatigue = 48").play(&[march(BLUE[0], [6, 0])]);
    assert_percent(moved.unit(BLUE[0]).fatigue, 50.0);
    let case = infantry().with("fatigue = 48").red("infantry", [1, 0]);
    assert_percent(case.play(&[attack(BLUE[0], RED[0])]).unit(BLUE[0]).fatigue, 50.0);
}

#[test]
fn rest_takes_off_a_percent_a_step() {
    let mut play = infantry().with("fatigue = 30").play(&[]);
    assert_percent(play.unit(BLUE[0]).fatigue, 10.0);
    assert_percent(play.wait(1).unit(BLUE[0]).fatigue, 0.0);
}

#[test]
fn a_unit_under_fire_neither_rests_nor_tires_but_digs_in() {
    for (enemy, at) in [("infantry", [1, 0]), ("artillery", [2, 0])] {
        let play = infantry().with("fatigue = 30").red(enemy, at).play(&[attack(RED[0], BLUE[0])]);
        assert_percent(play.unit(BLUE[0]).fatigue, 30.0);
        assert_percent(play.unit(BLUE[0]).fortification, 10.0);
    }
}

#[test]
fn a_defender_digs_in_half_a_percent_a_step_up_to_half() {
    let mut play = infantry().start();
    for percent in [10.0, 20.0, 30.0, 40.0, 50.0, 50.0] {
        assert_percent(play.wait(1).unit(BLUE[0]).fortification, percent);
    }
}

#[test]
fn ships_and_aircraft_do_not_dig_in() {
    let play = Case::on("~").blue("naval", [0, 0]).red("air", [0, 0]).play(&[]);
    assert_percent(play.unit(BLUE[0]).fortification + play.unit(RED[0]).fortification, 0.0);
}

#[test]
fn fortification_is_lost_on_leaving_the_hex_and_begins_again_on_arrival() {
    let play = infantry().with("fortification = 40").play(&[march(BLUE[0], [1, 0])]);
    assert_percent(play.unit(BLUE[0]).fortification, 5.0);
}

#[test]
fn a_unit_keeps_its_fortification_while_it_attacks_or_has_yet_to_leave() {
    let case = infantry().with("fortification = 40, speed = 0.5").red("air", [1, 0]);
    for order in [attack(BLUE[0], RED[0]), march(BLUE[0], [1, 0])] {
        assert_percent(case.play(&[order]).unit(BLUE[0]).fortification, 40.0);
    }
}
