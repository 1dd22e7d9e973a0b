//! Names and briefings, and how a historical scenario is written and told.

use sandtable_rules::tactical::{Scenario, Tactical};
use sandtable_rules::{Game, Phase, Scenario as _, Side, json};
use serde_json::{Value, json};

use crate::case::*;

const RAID: &str = r#"name = "Raid\u001b[2J"
turns = 3
map = ". . . . . . ~"
briefing = """
Dawn.\r
"Nobody" stirs.\u0007
"""
objectives = [
  { at = [1, 0], points = 5, exit = "blue", name = "The <gate>" },
  { at = [4, 0], per_turn = true, only = "red", held_by = "red" },
]
rules.opportunity_fire = true

[blue]
name = "Raiders"
briefing = "Run."
units = [{ type = "infantry", at = [0, 0], damage = 10, arrives = 2, name = "Scouts" }]

[red]
name = "  "
briefing = "Wait."
units = [{ type = "infantry", at = [4, 0] }, { type = "infantry", at = [6, 0], arrives = 3 }]
"#;

#[test]
fn every_key_is_written_and_none_that_has_its_default() {
    let scenario = read(RAID);
    assert_eq!(read(&scenario.write()), scenario);
    let plain = read(Scenario::BUILT_IN[0].1).write();
    for key in ["briefing", "arrives", "per_turn", "only", "exit", "opportunity_fire"] {
        let pair = format!("{key} = ");
        let has = |text: &str| text.split([',', '\n']).any(|part| part.trim().starts_with(&pair));
        assert!(has(&scenario.write()) && !has(&plain), "{key}");
    }
}

#[test]
fn a_view_has_the_names_and_the_briefings_but_not_the_enemys() {
    let view = Play::new(&read(RAID), 0).wait(1).game.view(Side::Red);
    let text = json::write_view::<Tactical>(&view).unwrap();
    assert_eq!(json::read_view::<Tactical>(&text, &[]), Ok(view));
    let written: Value = serde_json::from_str(&text).unwrap();
    for (path, expected) in [
        ("/briefing", json!("Dawn.\n\"Nobody\" stirs.\u{7}")),
        ("/objectives/0/name", json!("The <gate>")),
        ("/blue/name", json!("Raiders")),
        ("/red/briefing", json!("Wait.")),
        ("/red/scored", json!(1.0)),
        ("/red/arrivals/0/arrives", json!(3)),
    ] {
        assert_eq!(written.pointer(path), Some(&expected), "{path}");
    }
    assert!(!text.contains("Run.") && written["red"].get("name").is_none());
}

#[test]
fn a_text_may_reach_its_limit_in_characters_and_no_more() {
    let case = |key: String| Case::on(". .").blue("infantry", [0, 0]).key(&key);
    let briefing = |length| case(format!("briefing = '{}'", "é".repeat(length)));
    let name =
        |length| case(format!("objectives = [{{ at = [1, 0], name = '{}' }}]", "é".repeat(length)));
    briefing(10_000).scenario();
    briefing(10_001).assert_refused("this briefing has 10001 characters; the limit is 10000");
    name(200).scenario();
    name(201).assert_refused("this name has 201 characters; the limit is 200");
}

#[test]
fn the_story_tells_who_comes_and_goes_and_why_the_game_ends_as_it_does() {
    let scenario = read(RAID);
    let mut game = Tactical::start(&scenario, 0);
    let phases = [vec![], vec![march(BLUE[0], [1, 0])]].map(|orders| {
        let mut phase = Phase::default();
        game.submit(Side::Blue, &orders, &mut drop).unwrap();
        game.submit(Side::Red, &[], &mut |event| phase.events.push(event)).unwrap();
        phase
    });
    let story = Tactical::narrate(&scenario, &phases);
    let mut rest = story.as_str();
    for expected in [
        "Raid\\u{1b}[2J: 7×1 hexes, 1 blue and 2 red units (2 arriving later)",
        "stirs.\\u{7}",
        "The blue side is Raiders.",
        "B0 Scouts is due in turn 2 at [0, 0].",
        "R3 infantry is due in turn 3 at [6, 0], which is water, so it takes the nearest hex",
        "Opportunity fire",
        "Objective [1, 0] (The <gate>) is an exit for blue, worth 5 times",
        "Objective [4, 0] is worth 1 a turn to red only, and is held by red.",
        "    .   .*  .   .   R1  .   ~\n",
        "red scores 1 for what it holds\n  B0 Scouts arrives at [0, 0] for the next turn",
        "    B0  .*  .",
        "step 10: B0 Scouts leaves by the exit at [1, 0] (The <gate>), and scores 4.5",
        "the points stand at blue 4.5, red 2",
        "The last fighting unit of blue has left the map, and the game is scored.",
        "Points for red: 2 (0 held at the end, 2 by the turn, 0 for exits).",
        "The winner is blue: it has more points.",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("{expected}\n{story}")).1;
    }
    assert!(!(story + &scenario.outline()).contains(['\u{1b}', '\u{7}']));
}
