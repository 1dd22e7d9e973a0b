//! Tactical scenarios with late units, exits and briefings. The files in `tests/rules-2/` are as
//! version 2 of the rules wrote them, and must open for good.

use std::path::Path;

use serde_json::{Value, json};

use crate::Desk;

fn desk() -> Desk {
    let (desk, folder) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules-2"));
    for name in ["tactical.toml", "tactical-replay.json", "tactical-saved.json"] {
        desk.write(name, std::fs::read(folder.join(name)).unwrap());
    }
    desk
}

#[test]
fn check_shows_the_briefings_the_timetable_and_what_each_objective_pays() {
    let desk = desk();
    let text = desk.run("check tactical.toml");
    for expected in [
        "3 blue and 2 red units (2 arriving later)",
        "The pocket is closing.",
        "R3 infantry is due in turn 3 at [7, 0].",
        "Objective [4, 1] (Mill) is worth 1 a turn, and is held by blue.",
    ] {
        assert!(text.contains(expected), "{expected}\n{text}");
    }
    let due = json!({ "id": 3, "type": "infantry", "at": [7, 0], "arrives": 3 });
    let forces = &desk.json("check tactical.toml")["forces"];
    assert_eq!(forces["red"], json!({ "units": 1, "arrivals": [due] }));
}

#[test]
fn a_stored_replay_follows_the_rules_and_a_saved_game_loads() {
    let desk = desk();
    let replay: Value = serde_json::from_slice(&desk.read("tactical-replay.json")).unwrap();
    for event in ["arrived", "exited", "scored"] {
        assert!(replay["phases"].to_string().contains(event), "{event}");
    }
    desk.run("replay tactical-replay.json --verify");
    assert!(desk.run("replay tactical-replay.json").contains("leaves by the exit at [0, 1]"));
    assert_eq!(desk.json("check tactical-saved.json")["summary"], "in play in turn 3");
}

#[test]
fn neither_historical_battle_is_a_foregone_conclusion() {
    for scenario in ["omaha", "quatre-bras"] {
        let line = format!("match scripted scripted --scenario {scenario} --games 200 --seed 1");
        let score = Desk::new().json(&line)["blue_score"].as_f64().unwrap();
        assert!((0.25..=0.75).contains(&score), "{scenario}: {score}");
    }
}

#[test]
fn a_campaign_refuses_the_keys_that_it_would_ignore() {
    let desk = Desk::new();
    let side = |name, at| {
        let army =
            format!("{{ commander = '{name}', at = {at}, elements = [{{ type = 'bowmen' }}] }}");
        format!("[{name}]\ntl = 3\ncommanders = [{{ name = '{name}' }}]\narmies = [{army}]\n")
    };
    let write = |keys: &str| {
        let sides = side("blue", "[0, 0]") + &side("red", "[2, 0]");
        desk.write(
            "war.toml",
            format!("game = 'campaign'\nturns = 3\nmap = '. u .'\n{keys}\n{sides}"),
        );
    };
    write("objectives = [{ at = [1, 0] }]");
    desk.run("check war.toml");
    for (keys, cause) in [
        ("objectives = [{ at = [1, 0], per_turn = true }]", "unknown key \"per_turn\""),
        ("objectives = [{ at = [1, 0], only = 'red' }]", "unknown key \"only\""),
        ("objectives = [{ at = [1, 0], exit = 'red' }]", "unknown key \"exit\""),
        ("briefing = 'March.'", "unknown key \"briefing\""),
        ("rules.tactical.opportunity_fire = true", "a rule of the tactical game only"),
    ] {
        write(keys);
        desk.refuses("check war.toml", &[cause]);
    }
}
