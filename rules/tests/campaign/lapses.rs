//! An order that is accepted is carried out, or an event says why not.

use sandtable_rules::campaign::{Campaign, Lapse, Part};
use sandtable_rules::tactical::{Place, Task};
use sandtable_rules::{Game, Interactive, Side};

use crate::case::*;

/// Blue's fleet 0 and army 2, and red's fleet 1 and army 3, all in sight of each other.
fn coast() -> Case {
    let case = Case::new("~ ~ ~ / . . .").blue("1 ship", [0, 0]).blue("1 sapper", [0, 1]);
    case.red("1 ship", [2, 0]).red("1 foot", [2, 1])
}

#[test]
fn a_fleet_is_offered_only_fleets_to_attack_and_an_army_only_armies() {
    let legal = Campaign::legal(&coast().start().game.view(Side::Blue), &[]);
    let targets = [0, 1].map(|army| legal["armies"][army]["targets"].to_string());
    assert_eq!(targets, ["[1]", "[3]"]);
}

#[test]
fn such_an_attack_is_called_off_at_dawn_if_it_is_ordered() {
    let play = coast().start().day(&[attack(0, 3), attack(2, 1)], &[]).wait(1);
    assert_eq!(play.lapses(), [(0, Lapse::CannotFight), (2, Lapse::CannotFight)]);
    assert_eq!([play.at(0), play.at(2)], [Some([0, 0]), Some([0, 1])]);
}

/// Red's fleet lies under the bridge, where it could be an army.
fn bridge() -> Case {
    Case::new(". b .").blue("1 foot", [0, 0]).red("1 ship", [1, 0])
}

#[test]
fn under_a_bridge_it_is_called_off_when_the_two_meet() {
    let play = bridge().start().day(&[attack(0, 1)], &[]).wait(1);
    assert_eq!((play.lapses(), play.meetings().len()), (vec![(0, Lapse::CannotFight)], 0));
}

#[test]
fn a_march_waits_behind_an_enemy_that_it_cannot_fight_and_says_so_each_day() {
    let play = bridge().start().day(&[go(0, [2, 0])], &[]).wait(1);
    assert_eq!(play.lapses(), [(0, Lapse::Barred); 2]);
}

#[test]
fn a_move_an_attack_or_a_demolition_that_can_get_no_nearer_lapses() {
    let case = Case::new(". . # . b").with("fog = false").blue("1 sapper", [0, 0]);
    let play = case.red("1 foot", [3, 0]).start();
    for order in [go(0, [3, 0]), attack(0, 1), task(0, Task::Demolish { at: Place(4, 0) })] {
        assert_eq!(play.clone().day(&[order], &[]).wait(2).lapses(), [(0, Lapse::OutOfReach)]);
    }
    assert_eq!(play.day(&[go(0, [1, 0])], &[]).wait(2).lapses(), []);
}

fn column() -> Case {
    let case = Case::new(". . . b . . . . .").blue("1 foot + 1 mounted", [1, 0]);
    case.blue("1 foot", [0, 0]).spare().red("1 foot", [8, 0])
}

#[test]
fn a_move_onto_a_friend_lapses() {
    assert_eq!(column().start().day(&[go(2, [1, 0])], &[]).lapses(), [(2, Lapse::HexTaken)]);
}

#[test]
fn the_march_of_an_army_that_merges_lapses() {
    let play = column().start().day(&[go(0, [4, 0]), merge(0, 2)], &[]);
    assert_eq!((play.lapses(), play.at(2)), (vec![(0, Lapse::Merged)], Some([0, 0])));
    assert_eq!(column().start().day(&[go(2, [2, 0]), merge(0, 2)], &[]).lapses(), []);
}

#[test]
fn the_earlier_of_two_orders_for_one_army_lapses() {
    let play = column().start().day(&[go(0, [4, 0]), go(0, [2, 0])], &[]);
    assert_eq!((play.lapses(), play.at(0)), (vec![(0, Lapse::Replaced)], Some([2, 0])));
}

#[test]
fn of_two_detachments_to_one_hex_one_lapses() {
    let case = Case::new(". . .").blue("1 foot + 1 mounted", [0, 0]).spare();
    let play = case.red("1 foot + 1 mounted", [2, 0]).spare().start();
    let play = play.day(&[detach(0, Part::Fast, [1, 0])], &[detach(1, Part::Fast, [1, 0])]);
    let loser = u16::from(play.at(2).is_some());
    assert_eq!(play.lapses(), [(loser, Lapse::HexTaken)]);
}

#[test]
fn a_demolition_lapses_when_the_engineers_ride_off() {
    let case = Case::new(". . . . . b .").blue("1 sapper + 1 wheeled", [1, 0]).spare();
    let blow = task(0, Task::Demolish { at: Place(5, 0) });
    let play = case.red("1 foot", [6, 0]).start().day(&[blow, detach(0, Part::Fast, [0, 0])], &[]);
    assert_eq!(play.lapses(), [(0, Lapse::NoEngineers)]);
}

#[test]
fn the_march_of_an_army_that_retreats_lapses() {
    let case = Case::new(". . .").blue("9 foot", [0, 0]).red("9 foot", [1, 0]);
    let play = case.start().day(&[go(0, [2, 0])], &[]).round("full-retreat", "defense");
    assert_eq!(play.lapses(), [(0, Lapse::Retreated)]);
}

#[test]
fn only_its_own_side_is_told() {
    let (mut game, mut told) = (coast().start().game, Vec::new());
    for (side, orders) in [(Side::Blue, &[attack(0, 3)][..]), (Side::Red, &[])] {
        let mut tell = |side, event: serde_json::Value| {
            told.extend((event["event"] == "lapsed").then(|| (side, event["why"].to_string())));
        };
        game.submit_watched(side, orders, &mut tell).unwrap();
    }
    assert_eq!(told, [(Side::Blue, r#""cannot_fight""#.into())]);
}

#[test]
fn version_1_has_no_such_event() {
    let play = coast().start_under_version_1().day(&[attack(0, 3), go(2, [0, 0])], &[]);
    assert_eq!((play.lapses(), play.at(0) == Some([0, 0])), (vec![], false));
}
