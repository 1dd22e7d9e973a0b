//! The terms of a skill: TS, class superiority, DB, PB and casualties.

use sandtable_rules::battle::Class::{self, *};

use crate::case::*;

/// Blue's superiority in `class`, in a battle with these keys.
fn superiority(keys: &str, class: Class, blue: &str, red: &str) -> i32 {
    Case::new(keys).blue(blue).red(red).start().superiority(0, 1, class)
}

#[test]
fn the_stronger_force_gets_the_bonus_of_the_ratio_that_it_reaches() {
    let ratios = [1500, 2000, 3000, 5000, 7000, 10_000, 15_000, 20_000, 30_000, 50_000];
    for (least, bonus) in ratios.into_iter().zip((2..).step_by(2)) {
        for (count, bonus) in [(least - 1, bonus - 2), (least, bonus)] {
            let case = Case::new("").blue(&format!("{count} foot")).red("1000 foot");
            assert_eq!(skills(&case, "attack, attack"), [10 + bonus, 10], "{count}");
        }
    }
    assert_eq!(skills(&Case::new("").blue("1 foot").red("9999 foot"), "attack, attack"), [10, 30]);
}

#[test]
fn ratios_are_exact_where_floats_are_not() {
    for (blue, red, lead) in [
        ("3 foot, gear = 'poor', training = 'terrible'", "2 foot, lost = 90", 2),
        ("3 foot, lost = 30", "1 foot, lost = 30", 6),
        ("7 foot, gear = 'good', lost = 33.3", "1 foot, gear = 'good', lost = 33.3", 10),
        ("3 foot, lost = 0.000001", "2 foot", 0),
    ] {
        assert_eq!(Case::new("").blue(blue).red(red).start().lead(0, 1), lead, "{blue}");
    }
}

#[test]
fn ts_120_against_75_and_a_half_with_fire_9_against_4_is_plus_3() {
    let case = Case::new("").blue("111 foot + 9 fire").red("71 foot + 1 miners + 4 fire");
    assert_eq!([0, 1].map(|force| strength(&case.start(), force)), [120.0, 75.5]);
    assert_eq!(skills(&case, "attack, attack"), [13, 10]);
}

#[test]
fn superiority_rises_at_ratios_of_2_3_and_5() {
    for (count, bonus) in [(199, 0), (200, 1), (299, 1), (300, 2), (499, 2), (500, 3), (9999, 3)] {
        assert_eq!(superiority("", Fire, &format!("{count} fire"), "100 fire"), bonus, "{count}");
    }
    assert_eq!(superiority("", Fire, "1 foot", "1 foot"), 0);
}

#[test]
fn superiority_needs_1_percent_of_the_enemys_total() {
    assert_eq!(superiority("", Fire, "10 fire", "1000 foot"), 3);
    assert_eq!(superiority("", Fire, "10 fire + 5000 foot", "1001 foot"), 0);
}

#[test]
fn neutralizers_count_against_a_class_and_never_for_it() {
    assert_eq!(superiority("", Cavalry, "24 cavalry", "2 pikemen"), 2);
    assert_eq!(superiority("", Cavalry, "24 cavalry", "2 pikemen + 4 cavalry"), 1);
    assert_eq!(superiority("", Cavalry, "99 pikemen", "1 cavalry"), 0);

    let lancers =
        "name = 'both', troop_strength = 1, classes = ['cavalry'], neutralizes = ['cavalry']";
    let battle = Case::new("").define(lancers).blue("30 cavalry").red("10 both").start();
    assert_eq!(battle.superiority(0, 1, Cavalry), 2);
}

#[test]
fn each_class_adds_to_the_roll_only_where_it_counts() {
    let settings = [
        "",
        "kind = 'encounter'",
        "kind = 'siege'",
        "terrain = 'coast'",
        "terrain = 'sea'",
        "terrain = 'forest'",
    ];
    for (class, bonuses) in [
        (Air, [3, 2, 3, 3, 3, 3]),
        (Armor, [3; 6]),
        (Artillery, [3, 2, 3, 3, 3, 3]),
        (C3i, [3, 2, 3, 3, 3, 3]),
        (Cavalry, [3; 6]),
        (Engineering, [0, 0, 3, 0, 0, 0]),
        (Fire, [3; 6]),
        (Insubstantial, [3; 6]),
        (Naval, [0, 0, 0, 3, 3, 0]),
        (Rec, [0; 6]),
    ] {
        let case = |keys| Case::new(keys).blue(&format!("10 {class}")).red("10 foot");
        assert_eq!(
            settings.map(|keys| skills(&case(keys), "attack, attack")[0] - 10),
            bonuses,
            "{class}"
        );
    }
}

#[test]
fn an_encounter_can_take_away_the_superiority_that_a_strategy_wants() {
    let case = |keys| Case::new(keys).blue("20 air + 80 foot").red("10 air + 90 foot");
    assert_eq!(skills(&case(""), "raid, attack"), [12, 10]);
    assert_eq!(skills(&case("kind = 'encounter'"), "raid, attack"), [10, 10]);
}

#[test]
fn forest_and_town_stop_hooves_and_wheels_counting_as_cavalry() {
    for (terrain, is_close) in
        [("forest", true), ("urban", true), ("open", false), ("elevated", false)]
    {
        for (mobility, is_hampered) in [
            ("mounted", true),
            ("wheeled", true),
            ("motorized", true),
            ("mechanized", false),
            ("foot", false),
        ] {
            let riders = format!(
                "name = 'riders', troop_strength = 1, classes = ['cavalry', 'fire'], \
                 mobility = '{mobility}'"
            );
            let case = Case::new(&format!("terrain = '{terrain}'")).define(&riders);
            let battle = case.blue("10 riders").red("2 cavalry").start();
            let expected = if is_close && is_hampered { [0, 3, 3] } else { [3, 0, 3] };
            let got = [(0, 1, Cavalry), (1, 0, Cavalry), (0, 1, Fire)]
                .map(|(a, b, c)| battle.superiority(a, b, c));
            assert_eq!(got, expected, "{mobility} in {terrain}");
        }
    }
}

#[test]
fn fire_more_than_3_tls_ahead_neutralizes_air_armor_and_artillery() {
    for (class, neutralized) in
        [(Air, 1), (Armor, 1), (Artillery, 1), (Cavalry, 3), (Insubstantial, 3)]
    {
        let old = format!("20 {class}, tl = 2");
        assert_eq!(superiority("", class, &old, "10 fire, tl = 5"), 3);
        assert_eq!(superiority("", class, &old, "10 fire, tl = 6"), neutralized, "{class}");
        assert_eq!(superiority("", class, &old, "10 foot, tl = 6"), 3);
        assert_eq!(superiority("", class, "10 fire, tl = 6", &old), 0);
        assert_eq!(superiority("", Fire, "10 fire, tl = 6", &old), 3);
    }
}

#[test]
fn the_fire_rule_looks_at_the_newest_element_of_the_class() {
    let fire = "10 fire, tl = 6";
    assert_eq!(superiority("", Armor, "19 armor, tl = 2 + 1 armor, tl = 3", fire), 3);
    assert_eq!(superiority("", Armor, "20 armor, tl = 2 + 1 foot, tl = 6", fire), 1);
}

#[test]
fn each_full_5_percent_of_casualties_costs_1_and_no_ts() {
    for (percent, skill) in [(4, 10), (5, 9), (9, 9), (50, 0), (99, -9)] {
        assert_eq!(
            skills(&even(&format!("casualties = {percent}"), ""), "attack, attack"),
            [skill, 10]
        );
    }
}

#[test]
fn the_commander_the_modifiers_and_the_pb_add_up() {
    let case = even("commander.strategy = 14; modifier = -3; position_bonus = 2", "");
    assert_eq!(skills(&case, "attack, attack"), [13, 10]);

    let mut battle = case.start();
    let mut commands = commands(&battle, "attack 12, attack 9");
    commands[0].modifier = 5;
    assert_eq!(battle.fight(&commands).unwrap().contests[0].margin, (18 - 12) - (10 - 9));
}

#[test]
fn db_5_and_pb_2_make_a_defense_18_or_16_against_a_deliberate_attack() {
    let case = even("defense_bonus = 5; position_bonus = 2", "");
    assert_eq!(skills(&case, "defense, attack"), [18, 10]);
    assert_eq!(skills(&case, "defense, deliberate-attack"), [16, 11]);
}
