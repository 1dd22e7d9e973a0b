//! Every cell of the matchup, terrain and unit tables.

use sandtable_rules::tactical::{Place, Rules};
use sandtable_rules::{Game, Ratio, Side};

use crate::case::*;

/// Each type's firepower, speed, range, sight and supply use.
const UNITS: [(&str, f64, f64, u32, u32, f64); 8] = [
    ("infantry", 10.0, 2.0, 1, 3, 1.0),
    ("engineer", 6.0, 2.0, 1, 3, 1.0),
    ("cavalry", 9.0, 4.0, 1, 4, 1.0),
    ("armor", 13.0, 3.0, 1, 3, 1.5),
    ("artillery", 6.0, 1.5, 3, 2, 1.5),
    ("air", 8.0, 8.0, 1, 5, 1.0),
    ("naval", 7.0, 4.0, 3, 4, 1.0),
    ("supply", 2.0, 2.0, 1, 2, 0.0),
];

/// Rows and columns in the order of `UNITS`.
const MATCHUPS: [&str; 8] = [
    "1/1      1/1      0.9/1.2    0.8/0.8  1.5/0.75   0.25/0.25  X/0.75     1/1",
    "1/1      1/1      0.9/1.2    0.8/0.8  1.5/0.75   0.25/0.25  X/0.75     1/1",
    "1.2/0.9  1.2/0.9  1/1        0.8/0.8  0.25/0.25  0.25/0.25  X/0.25     1/1",
    "1.5/1.2  1.5/1.2  1.5/1.2    1/1      1.25/0.75  0.5/0.5    X/0.5      1/1",
    "1.2/1.2  1.2/1.2  1.25/1.25  1.5/1.5  1/1        1.5/1.5    1/1        1/1",
    "1/1      1/1      1/1        0.5/1    0.75/0.25  1/1        0.75/0.75  1/1",
    "0.75/1   0.75/1   0.75/1     1/1      1/1        1.5/1.5    1/1        1/1",
    "1/1      1/1      1/1        1/1      1/1        1/1        X/1        1/1",
];

/// Each symbol's terrain, speed, cover and who may enter.
const TERRAINS: [(char, &str, f32, f64, &str); 10] = [
    ('.', "open", 1.0, 1.0, "land air"),
    ('f', "forest", 0.67, 1.2, "land air"),
    ('^', "elevated", 0.5, 1.33, "land air"),
    ('=', "road", 1.5, 1.0, "land air"),
    ('-', "road", 1.5, 1.0, "land air"),
    ('~', "water", 1.0, 1.0, "naval air"),
    ('b', "bridge", 1.5, 1.0, "land naval air"),
    ('#', "impassable", 1.0, 1.0, "air"),
    ('u', "urban", 1.0, 1.0, "land air"),
    ('@', "fortress", 1.0, 3.0, "land air"),
];

fn matchup(row: usize, column: usize) -> (Option<f64>, f64) {
    let cell = MATCHUPS[row].split_whitespace().nth(column).unwrap();
    let (attack, defense) = cell.split_once('/').unwrap();
    (attack.parse().ok(), defense.parse().unwrap())
}

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..8).flat_map(|row| (0..8).map(move |column| (row, column)))
}

#[test]
fn every_matchup_has_its_two_multipliers() {
    let rules = Rules::built_in();
    for (row, column) in cells() {
        let [own, other] = [row, column].map(|i| rules.unit_type_named(UNITS[i].0).unwrap());
        let actual = rules.matchup(own, other);
        let actual = (actual.attack.map(Ratio::to_f64), actual.defense.to_f64());
        assert_eq!(actual, matchup(row, column), "{} against {}", UNITS[row].0, UNITS[column].0);
    }
}

#[test]
fn every_matchup_decides_the_first_shot_or_forbids_the_attack() {
    for (row, column) in cells() {
        let ((own, firepower, ..), (other, resistance, ..)) = (UNITS[row], UNITS[column]);
        let mut play = Case::on("b b").blue(own, [0, 0]).red(other, [1, 0]).start();
        let Some(multiplier) = matchup(row, column).0 else {
            let refusal = play.refusal(attack(BLUE[0], RED[0]));
            assert_eq!(refusal, format!("unit 0 is {own}, which cannot attack {other}"));
            continue;
        };
        let odds = firepower * multiplier / (resistance * matchup(column, row).1);
        let shot = play.turn(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[0];
        assert_percent(shot.damage, 0.75 * odds.clamp(0.2, 5.0));
        assert_percent(shot.returned, 0.75 * odds.recip().clamp(0.2, 5.0));
    }
}

#[test]
fn every_unit_type_has_its_numbers() {
    for (name, firepower, speed, range, sight, supply_use) in UNITS {
        let s = Case::on("b b").blue(name, [1, 0]).start().unit(BLUE[0]).stats;
        assert_eq!(
            (s.firepower.to_f64(), s.speed.to_f64(), s.range, s.sight, s.supply_use.to_f64()),
            (firepower, speed, range, sight, supply_use),
            "{name}"
        );
    }
}

#[test]
fn a_scenario_sets_any_number_on_a_single_unit() {
    let play = (Case::on(". .").blue("infantry", [0, 0]))
        .with("firepower = 15, speed = 0.5, range = 2, sight = 7, supply_use = 3")
        .blue("infantry", [1, 0])
        .start();
    let s = play.unit(BLUE[0]).stats;
    assert_eq!(
        (s.firepower.to_f64(), s.speed.to_f64(), s.range, s.sight, s.supply_use.to_f64()),
        (15.0, 0.5, 2, 7, 3.0)
    );
    assert_eq!(play.unit(BLUE[1]).stats.firepower.to_f64(), 10.0);
}

#[test]
fn every_terrain_admits_its_domains_and_sets_the_pace_of_land_units_only() {
    for (symbol, name, speed, _, admitted) in TERRAINS {
        let movers = [
            ("infantry", "land", 2.0, speed),
            ("naval", "naval", 4.0, 1.0),
            ("air", "air", 8.0, 1.0),
        ];
        for (kind, domain, own_speed, speed) in movers {
            let case = Case::on(&format!("# b {symbol}")).blue(kind, [1, 0]);
            let play = case.play(&[march(BLUE[0], [2, 0])]);
            let map = play.game.view(Side::Blue).map;
            let hex = map.frame().hex(Place(2, 0)).unwrap();
            assert_eq!(map[hex].name, name);
            if admitted.contains(domain) {
                let cost = map.entry_cost(hex, play.unit(BLUE[0]).mobility).unwrap();
                assert!((cost - 1.0 / speed).abs() < 1e-4, "{kind} pays {cost} for {name}");
                let steps = (20.0 / (own_speed * speed)).ceil() as u32;
                assert_eq!(play.steps(BLUE[0]), [steps], "{kind} into {name}");
            } else {
                assert_eq!(play.at(BLUE[0]), [1, 0], "{kind} into {name}");
            }
        }
    }
}

#[test]
fn every_terrain_multiplies_the_firepower_of_a_surface_target() {
    for (symbol, _, _, cover, admitted) in TERRAINS.into_iter().filter(|t| t.4 != "air") {
        let (kind, odds) =
            if admitted.contains("land") { ("artillery", 1.0) } else { ("naval", 6.0 / 7.0) };
        let case = Case::on(&format!(". {symbol}")).blue("artillery", [0, 0]).red(kind, [1, 0]);
        let shot = case.play(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[0];
        assert_percent(shot.damage, 0.75 * odds / cover);
        assert_percent(shot.returned, 0.75 * cover / odds);
    }
}

#[test]
fn only_a_fortress_covers_an_aircraft() {
    for (symbol, name, ..) in TERRAINS {
        let case = Case::on(&format!(". {symbol}")).blue("air", [0, 0]).red("air", [1, 0]);
        let shot = case.play(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[0];
        assert_percent(shot.damage, if name == "fortress" { 0.25 } else { 0.75 });
    }
}

#[test]
fn a_fortress_triples_every_type() {
    let rules = Rules::built_in();
    let [open, fortress] = ["open", "fortress"].map(|name| rules.terrain_named(name).unwrap());
    for (row, column) in cells() {
        let [own, other] = [row, column].map(|i| rules.unit_type_named(UNITS[i].0).unwrap());
        let defense = rules.odds(own, open, other, fortress).defense;
        assert_percent(defense, 300.0 * matchup(column, row).1);
    }
}

#[test]
fn armor_alone_attacks_at_half_in_or_into_a_town_and_only_once() {
    for (map, armor) in [(". .", 0.75), ("u .", 0.375), (". u", 0.375), ("u u", 0.375)] {
        for (kind, ..) in UNITS.into_iter().filter(|unit| unit.0 != "naval") {
            let case = Case::on(map).blue(kind, [0, 0]).red(kind, [1, 0]);
            let shot = case.play(&[attack(BLUE[0], RED[0])]).shots(BLUE[0])[0];
            assert_percent(shot.damage, if kind == "armor" { armor } else { 0.75 });
        }
    }
}
