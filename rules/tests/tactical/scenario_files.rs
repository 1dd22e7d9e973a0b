//! Reading and writing scenario files.

use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Scenario, Tactical};
use sandtable_rules::{Game, Ratio, Scenario as _, Side};

use crate::case::*;

const FORD: &str = r#"game = "tactical"
name = "The ford"
turns = 16

map = """
. . f f ~ . . ^
 . = = = b = u .
. . . f ~ . . .
"""

objectives = [
  { at = [4, 1] },
  { at = [6, 1], points = 2, held_by = "red" },
]

[blue]
needs_percent = 100
units = [
  { type = "armor", at = [1, 1], name = "1st Tanks", firepower = 15 },
  { type = "engineer", at = [0, 2] },
]

[red]
units = [{ type = "anti-tank gun", at = [6, 1], damage = 20 }]

[[unit_type]]
name = "anti-tank gun"
like = "artillery"
range = 2
against.armor = [2.5, 2.0]
"#;

/// Uses every key, and text that is awkward to quote.
const CUSTOM: &str = r#"format = 1.0
name = "Żółw's \"war\"\n第二"
turns = 3.0
fog = false
layout = "Even_Q"
map = '''
. " \ m
~ - F w
'''
objectives = [{ at = [0, 1], points = 1000000, held_by = "nobody" }]

[blue]
needs_percent = 33.3333
units = [
  { type = "Armour", at = [0, 0], name = "a\nb", damage = 99.9, fatigue = 0.0001, supply = 0 },
  { type = "6\" o'clock gun", at = [1, 0], fortification = 75, speed = 0, sight = 100 },
]

[red]
units = [{ type = "barge", at = [3, 1], range = 9, supply_use = 0.125, firepower = 0.01 }]

[rules]
steps_per_turn = 7
max_fortification_percent = 80
damage_percent = 0.3333
unit_type = [{ name = "cavalry", like = "infantry", against.barge = ["X", 0] }, { name = "barge", domain = "naval", firepower = 1, speed = 3, supplier = true }]

[[unit_type]]
name = "6\" o'clock gun"
like = "engineer"
urban_attack = 2
engineer = false
against."6\" o'clock gun" = [0.5, 3]

[[terrain_type]]
name = "marsh"
symbol = "m\"\\"
speed = 0.25
cover = 0.8
sight = 2
conceals = true
covers_air = true
urban = true
bridge = true

[[terrain_type]]
name = "lake"
like = "water"
symbol = "w"
enter = ["naval"]
"#;

fn error(text: &str) -> String {
    Scenario::read(&Source::new("ford.toml", text)).unwrap_err().to_string()
}

#[test]
fn a_file_sets_up_its_game() {
    let scenario = read(FORD);
    assert_eq!(
        scenario.summary(),
        "The ford: 8×3 hexes, 2 blue and 1 red units, 2 objectives, 16 turns"
    );
    let play = Play::new(&scenario, 0);
    let view = play.game.view(Side::Blue);
    assert!(view.fog);
    assert_eq!((view.needs.blue, view.needs.red), (Some(Ratio::ONE), None));
    let objectives: Vec<_> = view.objectives.iter().map(|o| (o.points, o.held_by)).collect();
    assert_eq!(objectives, [(1, None), (2, Some(Side::Red))]);
    assert_eq!([BLUE[0], BLUE[1], RED[0]].map(|id| play.at(id)), [[1, 1], [0, 2], [6, 1]]);
    assert_eq!(view.starting_firepower, Ratio::new(21.0));
    assert_percent(play.unit(RED[0]).damage, 20.0);
}

#[test]
fn spaces_letter_case_line_ends_and_a_byte_order_mark_mean_nothing() {
    let sloppy = FORD.replace(" . = = = b = u .", ".===b=u.").replace("held_by", "Held-By");
    let sloppy = sloppy.replace("\"armor\"", "'ARMOR'").replace("16", "16.0").replace('\n', "\r\n");
    assert_eq!(read(&format!("\u{feff}{sloppy}")), read(FORD));
}

#[test]
fn each_layout_has_its_own_neighbors() {
    let layouts = [
        ("odd-r", [[1, 0], [2, 0], [0, 1], [2, 1], [1, 2], [2, 2]]),
        ("even-r", [[0, 0], [1, 0], [0, 1], [2, 1], [0, 2], [1, 2]]),
        ("odd-q", [[1, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2]]),
        ("even-q", [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [1, 2]]),
    ];
    for (layout, neighbors) in layouts {
        let case = Case::on(". . . . / . . . . / . . . .").key(&format!("layout = '{layout}'"));
        let case = case.blue("infantry", [1, 1]);
        let places = (0..3).flat_map(|row| (0..4).map(move |column| [column, row]));
        let one_step =
            |&to: &[i32; 2]| case.play(&[march(BLUE[0], to)]).path(BLUE[0]) == [(10, to)];
        assert_eq!(places.filter(one_step).collect::<Vec<_>>(), neighbors, "{layout}");
        assert_eq!(read(&case.scenario().write()), case.scenario(), "{layout}");
    }
}

#[test]
fn an_own_unit_type_takes_the_row_and_column_of_the_type_that_it_is_like() {
    let scenario = read(FORD);
    let rules = scenario.rules();
    let matchup = |own, other| {
        let cell = rules
            .matchup(rules.unit_type_named(own).unwrap(), rules.unit_type_named(other).unwrap());
        (cell.attack.unwrap().to_f64(), cell.defense.to_f64())
    };
    assert_eq!(matchup("anti-tank gun", "armor"), (2.5, 2.0));
    assert_eq!(matchup("anti-tank gun", "engineer"), (1.2, 1.2));
    assert_eq!(matchup("armor", "Anti_Tank Gun"), (1.25, 0.75));
    assert_eq!(matchup("artillery", "armor"), (1.5, 1.5));
    let stats = Play::new(&scenario, 0).unit(RED[0]).stats;
    assert_eq!((stats.firepower.to_f64(), stats.range), (6.0, 2));
}

#[test]
fn an_own_terrain_type_sets_speed_and_cover() {
    let marsh = "terrain_type = [{ name = 'marsh', symbol = 'm', speed = 0.4, cover = 0.5 }]";
    let case = Case::on(". m m").key(marsh).blue("infantry", [0, 0]).red("infantry", [2, 0]);
    let mut play = case.play(&[attack(BLUE[0], RED[0])]);
    assert_eq!(play.wait(1).steps(BLUE[0]), [25]);
    // By then A = 10 × (1 − 24 × 0.25%) and D = 10 × 0.5 × (1 + 24 × 0.5%).
    assert_percent(play.shots(BLUE[0])[0].damage, 0.75 * 9.4 / 5.6);
}

#[test]
fn a_rules_file_replaces_the_numbers_that_it_names() {
    let source = Source::new("ford.toml", &format!("rules = 'mine.toml'\n{FORD}"));
    let with = |text: &str| Scenario::read_with(&source, &mut |name| Ok(Source::new(name, text)));
    let scenario =
        with("supply_range = 9\n[[unit_type]]\nname = 'artillery'\nfirepower = 8").unwrap();
    assert_eq!(scenario.rules().supply_range(), 9);
    assert_eq!(scenario.rules().disengage_cost(), Ratio::new(2.0));
    assert_eq!(Play::new(&scenario, 0).unit(RED[0]).stats.firepower, Ratio::new(8.0));
    assert_eq!(read(&scenario.write()), scenario);

    assert_eq!(
        with("\nsuply_range = 9").unwrap_err().to_string(),
        r#"mine.toml:2:1: unknown key "suply_range" (did you mean "supply_range"?)"#
    );
    let missing = Scenario::read_with(&source, &mut |name| Err(format!("no {name}")));
    assert_eq!(missing.unwrap_err().to_string(), "ford.toml:1:9: no mine.toml");
}

#[test]
fn every_built_in_scenario_loads_and_plays() {
    assert_eq!(Scenario::BUILT_IN.len(), 10);
    for (_, text) in Scenario::BUILT_IN {
        assert_eq!(Play::new(&read(text), 0).wait(2).game.turn(), 3);
    }
}

#[test]
fn the_examples_of_the_docs_load() {
    let page = std::fs::read_to_string("../docs/scenarios.md").unwrap();
    let example = |nth| read(page.split("```").nth(nth).unwrap().strip_prefix("toml").unwrap());
    assert!(example(1).summary().starts_with("The marsh road: 7×3 hexes"));
    assert!(example(3).summary().starts_with("Breakout: 8×2 hexes"));
}

#[test]
fn a_written_scenario_reads_back_equal() {
    for text in Scenario::BUILT_IN.iter().map(|&(_, text)| text).chain([FORD, CUSTOM]) {
        let scenario = read(text);
        assert_eq!(read(&scenario.write()), scenario);
    }
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let slips = [
        (
            "\"engineer\"",
            "\"enginer\"",
            r#"20:12: unknown unit type "enginer" (did you mean "engineer"?)"#,
        ),
        ("turns", "trusn", r#"3:1: unknown key "trusn" (did you mean "turns"?)"#),
        ("firepower", "firepowr", r#"19:54: unknown key "firepowr" (did you mean "firepower"?)"#),
        (
            "against.armor",
            "against.armr",
            r#"30:9: unknown unit type "armr" (did you mean "armor"?)"#,
        ),
        (
            "\"engineer\"",
            "\"naval\"",
            "20:26: this naval unit cannot stand at [0, 2], which is open",
        ),
        ("[0, 2]", "[4, 0]", "20:29: this engineer unit cannot stand at [4, 0], which is water"),
        ("[0, 2]", "[1, 1]", "20:29: two units on one hex: blue's armor already stands at [1, 1]"),
        ("[0, 2]", "[8, 2]", "20:29: [8, 2] is off the map"),
        ("[0, 2]", "[-1, 2]", "20:29: a place is two whole numbers, from 0"),
        ("b = u .", "b = u", "7:2: row 1 of the map has 7 hexes, but row 0 has 8"),
        ("b = u .", "b = é .", r#"7:14: unknown map symbol "é" at [6, 1]"#),
        ("[4, 1]", "[6, 1]", "13:10: there are two objectives at [6, 1]"),
        ("b = u", "# = u", "12:10: nobody could take this objective: [4, 1] is impassable"),
        ("16", "0", r#"3:9: expected a whole number from 1 to 10000 for "turns""#),
        ("15", "nan", r#"19:66: expected a number from 0.01 to 10000 for "firepower""#),
        ("20", "100", r#"24:58: expected a number from 0 to 99.9 for "damage""#),
        ("turns = 16", "", r#"1:1: "turns" is missing"#),
        ("turns = 16", "turns = 16\nTurns = 2", r#"4:1: "Turns" is given twice"#),
        ("turns", "format = 2\nrounds", "3:10: format 2 is newer than this version reads (1)"),
    ];
    for (right, wrong, expected) in slips {
        let actual = error(&FORD.replacen(right, wrong, 1));
        assert!(actual.starts_with(&format!("ford.toml:{expected}")), "{actual}\n{expected}");
    }
}

#[test]
fn a_file_cut_off_in_its_map_says_so() {
    let message = error(&FORD[..FORD.find("b = u").unwrap()]);
    assert!(message.starts_with("ford.toml:7:") && message.contains("cut off"), "{message}");
}

#[test]
fn a_file_cut_off_at_any_byte_is_read_or_refused() {
    for text in [FORD, CUSTOM] {
        for end in 0..text.len() {
            let cut = String::from_utf8_lossy(&text.as_bytes()[..end]);
            match Scenario::read(&Source::new("ford.toml", &cut)) {
                Ok(scenario) => assert_eq!(Tactical::start(&scenario, 0).turn(), 1),
                Err(error) => assert!(cut.get(error.span.clone()).is_some(), "{error}"),
            }
        }
    }
}
