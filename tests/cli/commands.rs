//! `match`, `replay`, `odds`, `check` and `list`.

use std::process::Stdio;

use serde_json::json;

use crate::{Desk, FORD};

#[test]
fn a_match_has_one_digest_at_any_thread_count_and_under_any_label() {
    let desk = Desk::new();
    let digest = |line: &str| desk.json(&format!("match {line} --games 40"))["digest"].clone();
    let expected = digest("neural random --threads 1");
    for line in ["neural random --threads 2", "neural random --threads 4", "new=Neural old=RANDOM"]
    {
        assert_eq!(digest(line), expected, "{line}");
    }
    assert_ne!(digest("neural random --seed 1"), expected);
}

#[test]
fn a_match_reports_figures_that_add_up() {
    let report = Desk::new().json(
        "match scripted:flank scripted --games 60 --scenario generated:small --scenario coast",
    );
    let number = |key: &str| report[key].as_f64().unwrap();
    assert_eq!(number("wins") + number("draws") + number("losses"), 60.0);
    assert!((number("score") - (number("wins") + number("draws") / 2.0) / 60.0).abs() < 1e-9);
    assert!((number("payoff") - (2.0 * number("score") - 1.0)).abs() < 1e-9);
    for key in ["score", "payoff", "elo"] {
        let [low, high] =
            [0, 1].map(|end| report[format!("{key}_interval")][end].as_f64().unwrap());
        assert!(low < number(key) && number(key) < high, "{report}");
    }
    assert!(
        number("decisions") > 1000.0 && number("blue_score") > 0.0 && report["faults"] == json!([])
    );
}

#[test]
fn saved_games_are_shown_verified_and_never_overwritten() {
    let desk = Desk::new();
    desk.write("mine.toml", "damage_percent = 2");
    desk.write("ford.toml", format!("rules = 'mine.toml'\n{FORD}"));
    desk.run("match scripted idle --games 2 --scenario ford.toml --replays games");
    std::fs::remove_file(desk.path("mine.toml")).unwrap();
    let story = desk.run("replay games/game-0001.json");
    assert!(
        story.starts_with("idle (blue) against scripted (red)\nGué") && story.contains("Turn 6"),
        "{story}"
    );
    assert_eq!(desk.json("replay games/game-0000.json --verify")["verified"], true);
    desk.refuses("match idle idle --replays games", &["an earlier replay"]);
}

#[test]
fn odds_are_the_products_of_the_fixed_multipliers() {
    let desk = Desk::new();
    let cases = [
        ("armor infantry", json!([true, 1.5, 0.8])),
        (
            "Armour infantry --attacker-terrain urban --target-terrain urban",
            json!([true, 0.75, 0.8]),
        ),
        ("cavalry engineer --target-terrain fortress", json!([true, 1.2, 3.6])),
        ("artillery air --target-terrain forest", json!([true, 1.5, 0.25])),
        ("infantry naval", json!([false, 0.0, 1.0])),
        ("anti_tank_gun armor --scenario mountain-pass", json!([true, 2.5, 0.75])),
    ];
    for (line, expected) in cases {
        let odds = desk.json(&format!("odds {line}"));
        assert_eq!(
            json!([odds["can_attack"], odds["attack"], odds["defense"]]),
            expected,
            "{line}"
        );
    }
}

#[test]
fn check_tells_the_kinds_of_file_apart() {
    let desk = Desk::new();
    desk.write("ford.toml", FORD);
    desk.write("mine.toml", "supply_range = 4");
    desk.write("quick.toml", "batch = 500");
    desk.run("train --decisions 1 --config quick.toml");
    desk.run("match idle idle --games 2 --replays .");
    let kinds = [
        ("ford.toml", "scenario"),
        ("mine.toml", "rules"),
        ("quick.toml", "config"),
        ("run/model.safetensors", "model"),
        ("run/checkpoint.safetensors", "checkpoint"),
        ("run/run.json", "run"),
        ("run/metrics.jsonl", "metrics"),
        ("game-0000.json", "replay"),
    ];
    for (file, kind) in kinds {
        assert_eq!(desk.json(&format!("check {file}"))["kind"], kind);
    }
}

#[test]
fn every_listed_agent_and_scenario_plays() {
    let desk = Desk::new();
    let listing = desk.json("list");
    for game in ["tactical", "battle", "campaign"] {
        let names = |key: &str| {
            let entries = listing[key].as_array().unwrap().iter().filter(|e| e["game"] == game);
            Vec::from_iter(entries.map(|entry| entry["name"].as_str().unwrap()))
        };
        assert!(names("agents").len() >= 7 && names("scenarios").len() >= 7);
        for scenario in names("scenarios") {
            for agent in names("agents") {
                // Their full budgets would take minutes on the large campaigns.
                let agent = match agent {
                    "search" => "search:4",
                    "expert" => "expert:12",
                    other => other,
                };
                let line =
                    format!("match {agent} neural --games 2 --game {game} --scenario {scenario}");
                assert_eq!(desk.json(&line)["faults"], json!([]));
            }
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = Desk::new().run(&format!("completions {shell}"));
        assert!(script.contains("tournament") && script.contains("gauntlet"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = desk.command("list").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
