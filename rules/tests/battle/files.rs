//! Reading and writing a battle's file.

use sandtable_rules::Scenario;
use sandtable_rules::battle::{Class, Kind, Rules, Situation, Terrain};
use sandtable_rules::file::Source;

use crate::case::*;

const FORD: &str = r#"game = "battle"
kind = "pitched"
terrain = "open"
round = 3

[[force]]
name = "Ada"
side = "blue"
commander = { strategy = 15, leadership = 14 }
tl = 5
casualties = 15
position_bonus = 2
elements = [
  { type = "line infantry", count = 50, gear = "good", training = "good" },
  { type = "old guard", count = 2 },
]

[[force]]
name = "Bors"
side = "red"
last_strategy = "attack"
elements = [{ type = "ogres" }]

[[element_type]]
name = "old guard"
troop_strength = 6
classes = ["fire"]
"#;

#[test]
fn a_file_gives_its_forces_and_the_defaults() {
    let battle = read(FORD);
    let setting = battle.setting();
    assert_eq!((setting.rounds, setting.reorganize, setting.stakes.to_f64()), (20, true, 0.5));
    assert_eq!(
        battle[0].classes().map(|(c, ts)| (c, ts.to_f64())).next(),
        Some((Class::Fire, 282.0))
    );
    assert_eq!((battle[1].strategy, battle[1].leadership, strength(&battle, 1)), (10, 10, 8.0));

    let bare = even("", "").start();
    assert_eq!(
        (bare.round(), bare.setting().kind, bare.setting().terrain),
        (1, Kind::Pitched, Terrain::Open)
    );
}

#[test]
fn names_and_numbers_are_spelled_freely() {
    let text = FORD.replace("position_bonus = 2", "Position-Bonus = { BORS = 2.0 }");
    assert_eq!(
        read(&text.replace("line infantry", "Line_Infantry").replace('\n', "\r\n")),
        read(FORD)
    );
}

#[test]
fn a_mistake_is_shown_on_its_line_with_what_to_do() {
    for (right, wrong, line, message) in [
        ("\"battle\"", "\"tactical\"", 1, "unknown game"),
        ("game = \"battle\"", "format = 2", 1, "format 2 is newer"),
        ("pitched", "seige", 2, "did you mean \"siege\"?"),
        ("open", "swamp", 3, "expected one of: open, forest"),
        ("round = 3", "round = 0", 4, "a whole number from 1"),
        ("round = 3", "stakes = 1.5", 4, "from 0 to 1"),
        ("round = 3", "rules = { hold_savings = 1 }", 4, "did you mean \"hold_saving\"?"),
        ("\"blue\"", "\"bleu\"", 8, "did you mean \"blue\"?"),
        ("leadership", "leadershp", 9, "did you mean \"leadership\"?"),
        ("tl = 5", "tl = 4", 14, "the first TL of line infantry is 5"),
        ("casualties = 15", "casualties = 101", 11, "from 0 to 100"),
        ("casualties", "casualtys", 11, "did you mean \"casualties\"?"),
        ("casualties = 15", "roster = \"missing.csv\"", 11, "no such file"),
        ("casualties = 15", "arrives = 4", 12, "Ada has not arrived"),
        ("bonus = 2", "bonus = { Boris = 2 }", 12, "did you mean \"Bors\"?"),
        ("bonus = 2", "bonus = -1", 12, "a whole number from 0"),
        ("line infantry", "line infantery", 14, "did you mean \"line infantry\"?"),
        ("gear = \"good\"", "gear = \"fien\"", 14, "did you mean \"fine\"?"),
        ("count = 2 ", "count = 2.5 ", 15, "a whole number"),
        ("\"Bors\"", "\"ADA\"", 19, "two forces are called"),
        ("\"red\"", "\"blue\"", 6, "no force has side = \"red\""),
        ("\"attack\"", "\"atack\"", 21, "did you mean \"attack\"?"),
        ("last_strategy = \"attack\"", "position_bonus = 1", 21, "give it the difference"),
        ("last_strategy = \"attack\"", "besieged = true\nassaulting = true", 22, "cannot be both"),
        ("{ type = \"ogres\" }", "", 19, "Bors has no elements"),
        ("troop_strength = 6\n", "", 24, "\"troop_strength\" is missing"),
        ("\"fire\"", "\"calvary\"", 27, "did you mean \"cavalry\"?"),
        ("classes = [\"fire\"]", "carries = \"T0x2\"", 27, "\"T2x6\" carries 12"),
    ] {
        let error = try_read(&FORD.replacen(right, wrong, 1), "").expect_err(wrong).to_string();
        assert_says(&error, &format!("battle.toml:{line}:"));
        assert_says(&error, message);
    }
}

#[test]
fn a_plain_position_bonus_holds_against_the_enemies_that_have_arrived() {
    let battle =
        even("position_bonus = 2", "").red("1 foot").red("1 foot").with("arrives = 2").start();
    assert_eq!([1, 2, 3].map(|enemy| battle.position(0, enemy)), [2, 2, 0]);
}

#[test]
fn a_users_type_replaces_ours_whole() {
    let battle = Case::new("")
        .define("name = 'Bowmen', troop_strength = 7")
        .blue("2 bowmen")
        .red("1 foot")
        .start();
    assert_eq!((strength(&battle, 0), battle[0].classes().count()), (14.0, 0));
}

#[test]
fn a_rules_file_replaces_only_the_numbers_that_it_names() {
    let rules = "modifiers.attack = 3
        strength_bonuses = [[1.1, 5]]
        results = [{ margin = 0, loser = 1, winner = 1, shift = 0 },
            { margin = 8, loser = 7, winner = 2, shift = 5 }]
        gear = [{ name = 'runic', troop_strength = 20 }]
        element_type = [{ name = 'golems', troop_strength = 100 }]";
    let case =
        Case::new("rules = 'mine.toml'").blue("1 golems, gear = 'runic'").red("25 heavy infantry");
    let mut battle = try_read(&case.text(), rules).unwrap();
    assert_eq!(read(&battle.write()), battle);
    assert_eq!(fight(&mut battle, "attack 9, defense").contests[0].margin, 3 + 5 + 1 - 1);
    assert_eq!((casualties(&battle), battle.position(0, 1)), (vec![2, 7], 5));

    let error = try_read(&case.text(), "\nstrength_bonuses = [[2, 1], [2, 2]]").unwrap_err();
    assert_says(&error.to_string(), "mine.toml:2:30: each ratio must be above");
}

#[test]
fn the_data_file_is_a_rules_file_that_changes_nothing() {
    let source = Source::new("mine.toml", include_str!("../../data/battle.toml"));
    assert_eq!(Rules::built_in().amended_by(&source).unwrap(), *Rules::built_in());
}

#[test]
fn a_written_battle_reads_back_the_same() {
    let odd = FORD
        .replace("\"Bors\"", r#""Żółw's \"own\"\n第二""#)
        .replace("count = 2", "name = '', lost = 33.3");
    let crowd =
        "[[force]]\nname = 'C'\nside = 'red'\nleft = true\ntl_phase = 'early'\nconfused = true
        elements = [{ type = 'ogres', fanatic = true, tl = 3, gear = 'fine', tl_phase = 'late' }]";
    for text in Situation::BUILT_IN.iter().map(|battle| battle.1).chain([FORD, &(odd + crowd)]) {
        assert_eq!(read(&read(text).write()), read(text));
    }
}

#[test]
fn the_manuals_examples_are_read() {
    let page = std::fs::read_to_string("../docs/battle-files.md").unwrap();
    let block =
        |kind| page.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap();
    let battle = try_read(block("toml"), block("csv")).unwrap();
    assert_eq!(battle.forces().count(), 3);
    for key in Rules::keys() {
        assert!(page.contains(&format!("`{key}`")), "{key} is not in the manual");
    }
}
