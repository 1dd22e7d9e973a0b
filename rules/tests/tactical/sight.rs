//! What a side sees and remembers.

use sandtable_rules::tactical::Task;
use sandtable_rules::{Game, Side};

use crate::case::*;

/// The greatest distance at which a `watcher` on one terrain sees a `target` on another.
fn farthest(watcher: &str, from: char, target: &str, into: char) -> i32 {
    let map = format!("{from}{}", into.to_string().repeat(8));
    let sees = |&column: &i32| {
        Case::on(&map).blue(watcher, [0, 0]).red(target, [column, 0]).start().is_seen(RED[0])
    };
    (1..=8).rfind(sees).unwrap()
}

#[test]
fn each_type_sees_as_far_as_its_sight() {
    let kinds = ["infantry", "engineer", "cavalry", "armor", "artillery", "air", "naval", "supply"];
    assert_eq!(kinds.map(|kind| farthest(kind, 'b', "infantry", '.')), [3, 3, 4, 3, 2, 5, 4, 2]);
}

#[test]
fn elevated_ground_adds_one_hex_except_for_aircraft() {
    assert_eq!(farthest("infantry", '^', "infantry", '.'), 4);
    assert_eq!(farthest("air", '^', "infantry", '.'), 5);
}

#[test]
fn a_land_unit_in_forest_or_town_is_seen_from_half_as_far_rounded_up() {
    for cover in ['f', 'u'] {
        let watchers = [("artillery", '.'), ("infantry", '.'), ("cavalry", '.'), ("cavalry", '^')];
        assert_eq!(watchers.map(|(kind, from)| farthest(kind, from, "armor", cover)), [1, 2, 2, 3]);
        assert_eq!(farthest("infantry", '.', "air", cover), 3);
    }
}

#[test]
fn no_other_terrain_conceals() {
    assert_eq!(['^', '=', 'b', '@'].map(|into| farthest("infantry", '.', "armor", into)), [3; 4]);
}

#[test]
fn artillery_fires_on_what_a_friend_sees() {
    let case = Case::on(". . . .").blue("artillery", [0, 0]).red("infantry", [3, 0]);
    assert!(!case.start().is_seen(RED[0]));
    let play = case.blue("infantry", [1, 0]).play(&[attack(BLUE[0], RED[0])]);
    assert_eq!(play.shots(BLUE[0]).len(), 20);
}

#[test]
fn a_unit_that_fires_is_seen_until_the_end_of_the_next_turn() {
    let case = Case::on("f . . .").blue("artillery", [0, 0]).with("sight = 3");
    let mut play = case.red("infantry", [3, 0]).start();
    assert!(!play.is_seen(BLUE[0]));
    assert!(play.turn(&[attack(BLUE[0], RED[0])]).is_seen(BLUE[0]));
    assert!(!play.turn(&[defend(BLUE[0])]).is_seen(BLUE[0]));
    assert_eq!(play.contact(BLUE[0]).unwrap().turn, 2);
}

#[test]
fn a_unit_that_fires_back_is_seen_and_one_that_cannot_is_not() {
    // The spotter is destroyed in the first steps, while the guns fire from three hexes away.
    for (target, seen) in [("artillery", true), ("infantry", false)] {
        let case = Case::on(". . . . . .").blue("artillery", [0, 0]);
        let case = case.blue("supply", [4, 0]).with("damage = 95");
        let case = case.red(target, [3, 0]).red("infantry", [5, 0]);
        let play = case.play(&[attack(BLUE[0], RED[0]), attack(RED[1], BLUE[1])]);
        assert_eq!(play.destroyed_in(BLUE[1]), Some(2));
        let moved = !play.path(BLUE[0]).is_empty();
        assert_eq!((play.shots(BLUE[0]).len() == 20, moved), (seen, !seen), "{target}");
    }
}

#[test]
fn a_side_remembers_where_and_when_it_last_saw_an_enemy() {
    let case = Case::on(". . . . . . . .").blue("infantry", [0, 0]).red("infantry", [2, 0]);
    let mut play = case.start();
    let contact = play.wait(1).turn(&[march(RED[0], [7, 0])]).wait(1).contact(RED[0]).unwrap();
    assert_eq!((contact.in_sight, play.place(&contact.unit), contact.turn), (false, [3, 0], 2));
}

#[test]
fn a_view_holds_nothing_of_an_enemy_never_seen() {
    let view = |kind, at| {
        let case = Case::on(". . . . . . . .").blue("infantry", [0, 0]).red(kind, at);
        case.play(&[march(RED[0], [5, 0])]).game.view(Side::Blue)
    };
    assert_eq!(view("infantry", [6, 0]), view("armor", [7, 0]));
}

#[test]
fn without_fog_every_unit_is_seen_but_no_order() {
    let case = Case::on(&"f".repeat(20)).key("fog = false").blue("infantry", [0, 0]);
    let play = case.red("infantry", [19, 0]).play(&[march(RED[0], [1, 0])]);
    let contact = play.contact(RED[0]).unwrap();
    assert_eq!((contact.in_sight, play.place(&contact.unit)), (true, [18, 0]));
    assert_eq!(contact.unit.task, Task::Defend);
}

#[test]
fn bridges_and_objectives_are_public() {
    let case = Case::on(". . . . . . . . b").key("objectives = [{ at = [7, 0] }]");
    let case = case.blue("infantry", [0, 0]).red("engineer", [6, 0]);
    let play = case.play(&[demolish(RED[0], [8, 0])]);
    assert_eq!(play.contact(RED[0]), None);
    assert_eq!(play.game.view(Side::Blue).objectives[0].held_by, Some(Side::Red));
    assert_eq!(play.map(), ". . . . . . . . ~");
}
