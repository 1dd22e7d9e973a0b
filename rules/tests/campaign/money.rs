//! The treasury and recruits.

use sandtable_rules::{Game, Side};

use crate::case::{Case, assert_says, go, raise};

const TOWN: [i32; 2] = [0, 0];

/// Blue holds a town and a field, and can raise 4 mercenaries for 40.
fn realm(army: &str, at: [i32; 2], treasury: u32) -> Case {
    Case::new("u . . . . u / . . . . . .")
        .with("objectives = [{ at = [0, 0], held_by = 'blue', income = 5 }, { at = [2, 1], held_by = 'blue', income = 2 }, { at = [5, 0], income = 9 }]")
        .red("1 mechanized", [3, 0])
        .blue(army, at)
        .having(&format!("treasury = {treasury}; recruits = [{{ type = 'mercenary', count = 4 }}]"))
}

#[test]
fn the_treasury_adds_up() {
    // A day brings 7, and 30 mercenaries cost 90 / 30 = 3. The recruits add 0.4 from the sixth day.
    let play = realm("30 mercenary", TOWN, 100).start().day(&[raise(TOWN, 0)], &[]);
    assert_eq!(play.treasury(Side::Blue), 100.0 - 40.0 + 4.0);
    let play = play.wait(4);
    assert_eq!(play.treasury(Side::Blue), 80.0);
    assert_eq!(play.wait(5).treasury(Side::Blue), 80.0 + 35.0 - 17.0);
}

#[test]
fn income_goes_to_whoever_holds_the_objective_at_dusk() {
    let play = realm("1 foot", [5, 1], 0).start().day(&[], &[go(1, TOWN)]);
    assert_eq!(Side::BOTH.map(|side| play.treasury(side)), [2.0, 5.0]);
}

#[test]
fn a_shortfall_costs_every_army_one_percent_a_day() {
    let play = realm("100 mercenary", TOWN, 3).blue("200 foot", [0, 1]).start().wait(1);
    assert_eq!((play.treasury(Side::Blue), play.strength(0)), (0.0, 100.0));
    let play = play.wait(2);
    assert_eq!([0, 2, 1].map(|army| play.strength(army)), [98.01, 196.02, 1.0]);
    assert_eq!(play.treasury(Side::Blue), 0.0);
}

fn recruiting(keys: &str) -> Case {
    Case::new("u .").red("1 foot", [1, 0]).blue("1 foot", TOWN).having(keys)
}

#[test]
fn a_recruit_costs_what_its_gear_and_training_add() {
    let case = recruiting(
        "recruits = [{ type = 'mercenary', count = 4, gear = 'fine', training = 'good' }]",
    );
    // 40 × (1 + 0.6 + 1).
    assert_eq!(case.start().game.view(Side::Blue).cost(0).unwrap().to_f64(), 104.0);
}

#[test]
fn the_tl_phase_limits_a_recruits_gear() {
    let case =
        recruiting("tl = 3; tl_phase = 'early'; recruits = [{ type = 'foot', gear = 'fine' }]");
    assert_says(&case.refusal(), "early");
}

#[test]
fn only_a_held_town_raises_once_a_day_what_can_be_paid_for() {
    let play = realm("1 foot", TOWN, 100).start();
    assert_says(&play.refusal(&[raise([2, 1], 0)]), "not an urban objective");
    assert_says(&play.refusal(&[raise([5, 0], 0)]), "not an urban objective");
    assert_says(&play.refusal(&[raise(TOWN, 1)]), "no recruit 1");
    assert_says(&play.refusal(&[raise(TOWN, 0); 2]), "one entry a day");
    let play = realm("1 foot", [5, 0], 79).start();
    assert_says(&play.refusal(&[raise(TOWN, 0), raise([5, 0], 0)]), "has 39 left");
}

#[test]
fn recruits_join_the_army_in_their_town_five_days_later() {
    let play = realm("1 foot", TOWN, 40).spare().start().day(&[raise(TOWN, 0)], &[]).wait(3);
    assert_eq!((play.game.turn(), play.strength(0)), (5, 1.0));
    assert_eq!(play.wait(1).strength(0), 5.0);
}

#[test]
fn in_an_empty_town_they_form_an_army_under_a_free_commander() {
    let play = realm("1 foot", [1, 0], 40).spare().start().day(&[raise(TOWN, 0)], &[]).wait(4);
    assert_eq!((play.at(2), play.strength(2)), (Some(TOWN), 4.0));
}

#[test]
fn with_no_commander_they_wait() {
    let play = realm("1 foot", [1, 0], 40).start().day(&[raise(TOWN, 0)], &[]).wait(7);
    assert_eq!(play.game.camp(Side::Blue).levies.len(), 1);
    assert_eq!(play.day(&[go(0, TOWN)], &[]).strength(0), 5.0);
}

#[test]
fn they_are_lost_with_their_town() {
    let play = realm("1 foot", [5, 1], 40).spare().start().day(&[raise(TOWN, 0)], &[go(1, TOWN)]);
    assert!(play.game.camp(Side::Blue).levies.is_empty());
    assert_eq!(play.wait(5).at(2), None);
}
