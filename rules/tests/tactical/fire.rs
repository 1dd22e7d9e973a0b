//! Strength, damage and return fire.

use sandtable_rules::tactical::Task;
use sandtable_rules::{Game, Ratio, Side};

use crate::case::*;

fn duel(blue: &str, red: &str) -> Case {
    Case::on(". .").blue("infantry", [0, 0]).with(blue).red("infantry", [1, 0]).with(red)
}

const FRESH: &str = "damage = 0";

#[track_caller]
fn assert_first_shot(case: Case, damage: f64, returned: f64) {
    let shot = case.play(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[0];
    assert_eq!(shot.step, 1);
    assert_percent(shot.damage, damage);
    assert_percent(shot.returned, returned);
}

#[test]
fn even_odds_cost_both_three_quarters_of_a_percent() {
    assert_first_shot(duel(FRESH, FRESH), 0.75, 0.75);
}

#[test]
fn strength_is_firepower_less_damage_fatigue_and_lack_of_supply() {
    // A = 10 × 0.75 × 0.8 × 0.75 = 4.5 and D = 10.
    let case = Case::on(". . .").blue("infantry", [1, 0]);
    let case = case.with("supply = 50, damage = 20, fatigue = 25").blue("supply", [0, 0]);
    assert_first_shot(case.red("infantry", [2, 0]), 0.3375, 1.666_667);
}

#[test]
fn matchup_terrain_and_fortification_multiply() {
    // A = 13 × 1.5 = 19.5 and D = 10 × 0.8 × 1.2 × 1.25 = 12.
    let case = Case::on(". f").blue("armor", [0, 0]).red("infantry", [1, 0]);
    assert_first_shot(case.with("fortification = 25"), 1.218_75, 0.461_538);
}

#[test]
fn an_attacker_gains_nothing_from_its_cover_or_fortification() {
    let case = Case::on("@ .").blue("infantry", [0, 0]).with("fortification = 50");
    assert_first_shot(case.red("infantry", [1, 0]), 0.75, 0.75);
}

#[test]
fn odds_count_from_a_fifth_to_five() {
    assert_first_shot(duel("firepower = 100", FRESH), 3.75, 0.15);
    assert_first_shot(duel(FRESH, "firepower = 100"), 0.15, 3.75);
}

#[test]
fn each_step_is_weighed_afresh() {
    // Both have 0.75% damage, the attacker 0.5% fatigue and the target 0.5% fortification.
    let shot = duel(FRESH, FRESH).play(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[1];
    assert_percent(shot.damage, 0.75 * 0.995 / 1.005);
    assert_percent(shot.returned, 0.75 * 1.005 / 0.995);
}

#[test]
fn luck_is_even_from_four_fifths_to_six_fifths() {
    let scenario = duel(FRESH, FRESH).lucky().scenario();
    let mut quarters = [[0; 4]; 2];
    for seed in 0..2_000 {
        let shot = Play::new(&scenario, seed).turn(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[0];
        for (counts, damage) in quarters.iter_mut().zip([shot.damage, shot.returned]) {
            let damage = damage.to_f64();
            assert!((0.006..=0.009).contains(&damage), "{damage}");
            counts[(((damage - 0.006) / 0.000_75) as usize).min(3)] += 1;
        }
    }
    assert!(quarters.as_flattened().iter().all(|n| (430..=570).contains(n)), "{quarters:?}");
}

#[test]
fn a_target_fires_back_only_within_its_range() {
    // A = 6 × 1.2 and D = 10 × 0.75.
    let guns = |at| Case::on(". . .").blue("artillery", at).red("infantry", [2, 0]);
    assert_first_shot(guns([0, 0]), 0.72, 0.0);
    assert_first_shot(guns([1, 0]), 0.72, 0.781_25);
}

#[test]
fn a_unit_fires_back_at_a_type_that_it_cannot_attack() {
    // A = 7 × 0.75 and D = 10 × 0.75.
    let case = Case::on("~ .").blue("naval", [0, 0]).red("infantry", [1, 0]);
    assert_first_shot(case, 0.525, 1.071_429);
}

#[test]
fn return_fire_is_divided_among_the_attackers_within_range() {
    let case = Case::on(". . . .").blue("infantry", [0, 0]).blue("infantry", [2, 0]);
    let case = case.blue("artillery", [3, 0]).red("infantry", [1, 0]);
    let play = case.play(&BLUE.map(|id| attack(id, RED[0])));
    for (id, (damage, returned)) in
        BLUE.into_iter().zip([(0.75, 0.375), (0.75, 0.375), (0.72, 0.0)])
    {
        assert_percent(play.shots(id)[0].damage, damage);
        assert_percent(play.shots(id)[0].returned, returned);
    }
}

#[test]
fn two_units_that_attack_each_other_make_two_attacks() {
    // They stay equal, so each takes 2 × 0.75% in each of 20 steps.
    let play = duel(FRESH, FRESH).play(&[attack(BLUE[0], RED[0]), attack(RED[0], BLUE[0])]);
    assert_percent(play.unit(BLUE[0]).damage, 30.0);
    assert_percent(play.unit(RED[0]).damage, 30.0);
}

#[test]
fn two_units_can_destroy_each_other_in_one_step() {
    let case = duel("damage = 98.5", "damage = 98.5");
    let play = case.play(&[attack(BLUE[0], RED[0]), attack(RED[0], BLUE[0])]);
    assert_eq!([play.destroyed_in(BLUE[0]), play.destroyed_in(RED[0])], [Some(1); 2]);
}

#[test]
fn a_unit_is_destroyed_at_full_damage_and_its_attacker_then_defends() {
    // 3.75% a step comes to 101.25% in step 27.
    let mut play = duel("firepower = 1000", FRESH).play(&[attack(BLUE[0], RED[0])]);
    assert_eq!(play.wait(1).destroyed_in(RED[0]), Some(27));
    assert_eq!(play.unit(BLUE[0]).task, Task::Defend);
    assert_eq!(play.game.view(Side::Blue).losses.red, Ratio::new(10.0));
}

#[test]
fn damage_does_not_heal() {
    assert_percent(duel("damage = 40", FRESH).start().wait(5).unit(BLUE[0]).damage, 40.0);
}

#[test]
fn an_aircraft_attacks_into_its_own_hex() {
    // A = 8 and D = 10 × 0.25.
    assert_first_shot(Case::on(".").blue("air", [0, 0]).red("infantry", [0, 0]), 2.4, 0.234_375);
}

#[test]
fn neither_seat_wins_an_even_fight_more_often() {
    let orders = [attack(BLUE[0], RED[0]), attack(RED[0], BLUE[0])];
    let blue_leads = |play: &Play| play.unit(BLUE[0]).damage < play.unit(RED[0]).damage;
    duel(FRESH, FRESH).lucky().assert_coin_toss(&orders, blue_leads);
}
