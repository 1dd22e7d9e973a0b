//! Who commands what after a landing, and marching on the day of one.

use sandtable_rules::campaign::{Campaign, Part};
use sandtable_rules::{Game, Scenario, Side, json};

use crate::case::*;

/// Army 0 has 20 foot, and army 2 the ship, each under this Strategy. Commander 4 is the best, and
/// has no army.
fn strait(general: i32, admiral: i32) -> Case {
    let case = Case::new(". ~ ~ ~ . . . . . .").blue("20 foot", [0, 0]).led(general);
    case.blue("1 ship", [1, 0]).led(admiral).spare().led(18).red("1 foot", [9, 0])
}

/// The troops board and cross, and the id of the fleet that they are in.
fn crossed(play: Play) -> (Play, u16) {
    let play = play.day(&[merge(0, 2), go(2, [3, 0])], &[]);
    let fleet = play.game.camp(Side::Blue).armies[0].id.0;
    (play, fleet)
}

#[test]
fn each_commander_gets_his_own_command_back_whoever_led_the_crossing() {
    for (general, admiral, leader) in [(12, 10, 0), (10, 10, 2), (10, 12, 2)] {
        let (play, fleet) = crossed(strait(general, admiral).start());
        assert_eq!(fleet, leader);
        let play = play.day(&[detach(fleet, Part::Ships, [4, 0])], &[]);
        assert_eq!((play.at(0), play.strength(0)), (Some([4, 0]), 20.0));
        assert_eq!((play.at(2), play.strength(2)), (Some([3, 0]), 1.0));
        assert_eq!(play.free(Side::Blue), [4]);
    }
}

#[test]
fn the_narrow_sea_lands_count_emery_and_leaves_the_admiral_her_ships() {
    let text = sandtable_rules::campaign::Scenario::BUILT_IN[1].1;
    let play = Play::new(&read(text), 0).day(&[go(0, [2, 0]), go(2, [3, 2])], &[]);
    let play = play.day(&[merge(2, 4), go(4, [8, 1])], &[]);
    let play = play.day(&[detach(4, Part::Ships, [9, 1]), go(4, [10, 0])], &[]);
    assert_eq!((&*play.army(2).force.name, play.at(2)), ("Count Emery", Some([10, 0])));
    assert_eq!((&*play.army(4).force.name, play.at(4)), ("Admiral Maud", Some([8, 1])));
}

#[test]
fn a_view_keeps_who_is_aboard() {
    let view = crossed(strait(10, 12).start()).0.game.view(Side::Blue);
    let text = json::write_view::<Campaign>(&view).unwrap();
    assert_says(&text, r#""admiral":2,"general":0"#);
    assert_eq!(json::read_view::<Campaign>(&text, &[]).unwrap(), view);
    let read = |wrong| json::read_view::<Campaign>(&text.replace(r#""admiral":2"#, wrong), &[]);
    assert_says(&read(r#""admiral":3"#).unwrap_err().to_string(), "blue has no commander 3");
    assert_says(&read(r#""admiral":4"#).unwrap_err().to_string(), "either the admiral or");
}

#[test]
fn recruits_do_not_take_a_commander_from_his_troops_at_sea() {
    let case = Case::new("u . ~ ~ . .").with("objectives = [{ at = [0, 0], held_by = 'blue' }]");
    let case = case.with("rules.raising_days = 1").blue("20 foot", [1, 0]).blue("1 ship", [2, 0]);
    let case = case.having("recruits = [{ type = 'foot' }]").red("1 foot", [5, 0]);
    let play = case.start().day(&[merge(0, 2), raise([0, 0], 0)], &[]).wait(2);
    assert_eq!((play.free(Side::Blue), play.game.camp(Side::Blue).levies.len()), (vec![0], 1));
}

#[test]
fn troops_march_on_the_day_that_they_land() {
    for (general, admiral) in [(12, 10), (10, 12)] {
        let (play, fleet) = crossed(strait(general, admiral).start());
        let (land, march) = (detach(fleet, Part::Ships, [4, 0]), go(fleet, [8, 0]));
        for orders in [[land, march], [march, land]] {
            // Foot makes 2 hexes a day off road.
            let play = play.clone().day(&orders, &[]);
            assert_eq!([play.at(0), play.at(2)], [Some([6, 0]), Some([3, 0])]);
            assert_eq!(play.lapses(), []);
        }
    }
}

#[test]
fn a_march_to_open_water_is_for_the_ships() {
    let (play, fleet) = crossed(strait(12, 10).start());
    let play = play.day(&[detach(fleet, Part::Ships, [4, 0]), go(fleet, [1, 0])], &[]);
    assert_eq!([play.at(0), play.at(2)], [Some([4, 0]), Some([1, 0])]);
}

#[test]
fn under_version_1_the_leader_lands_and_stays_put() {
    let (play, fleet) = crossed(strait(10, 12).start_under_version_1());
    let play = play.day(&[detach(fleet, Part::Ships, [4, 0]), go(fleet, [8, 0])], &[]);
    assert_eq!([play.at(2), play.at(4), play.at(0)], [Some([4, 0]), Some([3, 0]), None]);
}

#[test]
fn a_campaign_of_version_1_is_written_so_that_it_stays_one() {
    let new = read(&strait(10, 10).text());
    let old = new.clone().under(1);
    assert!(old != new && !new.write().contains("version"));
    assert_eq!(read(&old.write()), old);
    assert_eq!(read(&strait(10, 10).with("rules.version = 1").text()), old);
    let both = strait(10, 10).with("rules.version = 1; rules.battle.broken_percent = 90");
    assert_says(&both.refusal(), "no force breaks under version 1");
}
