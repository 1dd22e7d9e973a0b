//! Defenders that fire without an order.

use sandtable_rules::tactical::Task;

use crate::case::*;

fn on(map: &str) -> Case {
    Case::on(map).key("rules.opportunity_fire = true")
}

#[test]
fn a_gun_fires_on_cavalry_that_rides_past_only_under_the_rule() {
    let map = ". . . . . . . . / . . . . . . . . / . . . . . . . .";
    let shots = |case: Case| {
        let case = case.blue("cavalry", [0, 2]).red("artillery", [4, 0]);
        case.with("sight = 6, firepower = 50").play(&[march(BLUE[0], [7, 2])]).shots(RED[0])
    };
    assert!(shots(Case::on(map)).is_empty());
    // The second hex, which takes 10 steps, is within 3 of the gun. The odds are beyond 5 to 1.
    let first = shots(on(map))[0];
    assert_eq!(first.step, 10);
    assert_percent(first.damage, 3.75);
}

#[test]
fn it_tires_uses_supply_is_revealed_keeps_its_fortification_and_digs_no_further() {
    let case = on(". f . . .").blue("artillery", [1, 0]).with("sight = 3, fortification = 20");
    let play = case.red("supply", [4, 0]).with("firepower = 100").play(&[]);
    let gun = play.unit(BLUE[0]);
    assert_eq!((play.shots(BLUE[0]).len(), gun.task, play.at(BLUE[0])), (20, Task::Defend, [1, 0]));
    assert_percent(gun.fatigue, 10.0);
    assert_percent(gun.supply, 85.0);
    assert_percent(gun.fortification, 20.0);
    assert!(play.is_seen(BLUE[0]));
}

#[test]
fn it_draws_return_fire_as_an_attacker_and_two_defenders_make_two_attacks() {
    // Blue's A = 10 meets D = 10 × 1.25, and red's A = 10 meets D = 10.
    let case = on(". .").blue("infantry", [0, 0]).red("infantry", [1, 0]);
    let play = case.with("fortification = 25").play(&[]);
    let [blue, red] = [BLUE[0], RED[0]].map(|id| play.shots(id)[0]);
    assert_percent(blue.damage, 0.6);
    assert_percent(blue.returned, 0.9375);
    assert_percent(red.damage, 0.75);
}

#[test]
fn a_defender_under_attack_only_fires_back_and_digs_on() {
    let case = on(". . . .").blue("infantry", [2, 0]).red("supply", [3, 0]);
    let play = case.red("artillery", [0, 0]).play(&[attack(RED[1], BLUE[0])]);
    assert!(play.shots(BLUE[0]).is_empty());
    assert_percent(play.unit(BLUE[0]).fortification, 10.0);
}

#[test]
fn it_takes_the_best_odds_before_any_clamp() {
    // 120 against 12, 10 and 13.3: all are beyond 5 to 1, and the best is not the nearest.
    let case = on(". f . ^").blue("artillery", [0, 0]).with("firepower = 100, sight = 6");
    let case = case.red("infantry", [1, 0]).red("infantry", [2, 0]).red("infantry", [3, 0]);
    assert_eq!(case.play(&[]).shots(BLUE[0])[0].target, RED[1]);
}

#[test]
fn the_dice_choose_between_equal_odds() {
    let case = on(". / . / . / . / .").blue("artillery", [0, 2]).with("range = 2");
    let case = case.red("infantry", [0, 0]).red("infantry", [0, 4]);
    case.assert_coin_toss(&[], |play| play.shots(BLUE[0])[0].target == RED[0]);
}

#[test]
fn it_needs_an_enemy_that_is_in_sight_in_range_and_open_to_attack() {
    let gun = |map, at| on(map).blue("artillery", [0, 0]).red("supply", at);
    let unseen = gun(". . . .", [3, 0]);
    let far = gun(". . . . .", [4, 0]).key("fog = false");
    let ship = on(". ~").blue("infantry", [0, 0]).red("naval", [1, 0]);
    for case in [unseen.clone(), far, ship] {
        assert!(case.play(&[]).shots(BLUE[0]).is_empty());
    }
    assert!(!unseen.blue("air", [0, 0]).play(&[]).shots(BLUE[0]).is_empty());
}

#[test]
fn a_unit_on_the_move_holds_its_fire_until_it_defends() {
    // At 1.5 hexes a turn, the hex is entered in step 14.
    let case = on(". . . .").key("fog = false").blue("artillery", [0, 0]).red("infantry", [3, 0]);
    assert_eq!(case.play(&[march(BLUE[0], [1, 0])]).shots(BLUE[0])[0].step, 15);
}
