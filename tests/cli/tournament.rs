//! `tournament`.

use std::fs;
use std::process::{Child, Stdio};

use sandtable_models::pretrained;
use serde_json::{Value, json};

use crate::{Desk, FORD, wait_until};

fn games_saved(desk: &Desk) -> usize {
    fs::read_to_string(desk.path("out/games.jsonl")).map_or(0, |text| text.lines().count())
}

/// Starts a tournament in `out`, and waits until it has saved this many `games`.
fn start(desk: &Desk, line: &str, games: usize) -> Child {
    let mut command = desk.command(&format!("{line} --out out --threads 1"));
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the games are saved", || games_saved(desk) >= games);
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
}

/// A tournament's JSON, but for where its page is.
fn result(desk: &Desk, line: &str) -> Value {
    let mut result = desk.json(line);
    result["page"].take();
    result["notes"].take();
    result
}

#[test]
fn each_pairing_is_the_match_of_its_agents_and_the_ratings_put_them_in_order() {
    let desk = Desk::new();
    let line =
        "tournament random best=scripted idle --game battle --games 100 --seed 3 --anchor Random";
    let standings = desk.json(line);
    let mut direct = desk.json("match best=scripted idle --game battle --games 100 --seed 3");
    direct.as_object_mut().unwrap().retain(|key, _| !key.ends_with("version") && key != "notes");
    assert_eq!(standings["table"][2], direct);

    let ratings = standings["ratings"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(ratings.iter().map(|rating| &rating["agent"])),
        ["best", "idle", "random"]
    );
    assert!(
        ratings[2]["elo"] == 0.0 && ratings[0]["elo_interval"][0].as_f64() > Some(100.0),
        "{standings}"
    );
    assert_eq!(desk.json(&format!("{line} --threads 5")), standings);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn a_gauntlet_plays_only_the_first_agent_against_the_others() {
    let standings =
        Desk::new().json("tournament scripted idle random --gauntlet --game battle --games 4");
    let pairings =
        standings["table"].as_array().unwrap().iter().map(|pairing| pairing["agents"].clone());
    assert_eq!(Value::from_iter(pairings), json!([["scripted", "idle"], ["scripted", "random"]]));
}

#[test]
fn a_killed_tournament_resumes_to_the_same_result() {
    let (desk, line) = (Desk::new(), "tournament neural scripted random --games 300 --seed 2");
    kill(start(&desk, line, 20));
    kill(start(&desk, &format!("{line} --resume"), games_saved(&desk) + 20));
    let saved = desk.read("out/games.jsonl");
    desk.write("out/games.jsonl", &saved[..saved.len() - 9]);
    kill(start(&desk, "tournament --resume", games_saved(&desk) + 20));

    assert_eq!(
        result(&desk, "tournament --resume --out out"),
        result(&desk, &format!("{line} --out whole"))
    );
    assert_eq!(desk.read("out/standings.html"), desk.read("whole/standings.html"));
    assert_eq!(games_saved(&desk), 900);
}

#[test]
fn a_tournament_is_extended_without_the_files_that_it_began_with() {
    let (desk, line) = (Desk::new(), "tournament m.safetensors random --scenario ford.toml");
    desk.write("m.safetensors", pretrained::TACTICAL);
    desk.write("ford.toml", FORD);
    let expected = result(&desk, &format!("{line} --games 8 --anchor random"));
    desk.run(&format!("{line} --games 4 --out out"));

    desk.write("m.safetensors", "newer");
    desk.refuses(&format!("{line} --resume --out out"), &["m.safetensors is not what"]);
    desk.write("ford.toml", FORD.replace("turns = 6", "turns = 7"));
    desk.refuses(&format!("{line} --resume --out out"), &["--scenario is not what"]);
    assert_eq!(result(&desk, "tournament --resume --out out --games 8 --anchor random"), expected);
    for (file, kind) in [("tournament.json", "tournament"), ("games.jsonl", "results")] {
        assert_eq!(desk.json(&format!("check out/{file}"))["kind"], kind);
    }
}

#[test]
fn an_earlier_tournament_is_never_mixed_with_another() {
    let desk = Desk::new();
    desk.run("tournament idle random --game battle --games 4 --out out");
    let saved = desk.read("out/games.jsonl");
    desk.refuses("tournament idle scripted --out out", &["already holds a tournament"]);
    for other in ["idle scripted", "--seed 1", "--gauntlet", "--games 2", "--game tactical"] {
        desk.refuses(
            &format!("tournament {other} --resume --out out"),
            &["is not what the tournament in out"],
        );
    }
    assert_eq!(desk.read("out/games.jsonl"), saved);

    desk.write("out/games.jsonl", saved.repeat(2));
    desk.refuses("tournament --resume --out out", &["games.jsonl:5", "twice"]);
    desk.write("out/games.jsonl", [&b"{\n"[..], &saved].concat());
    desk.refuses("tournament --resume --out out", &["games.jsonl:1", "delete the line"]);
    fs::remove_file(desk.path("out/tournament.json")).unwrap();
    desk.refuses("tournament idle random --resume --out out", &["no tournament.json"]);
}

#[cfg(unix)]
#[test]
fn a_folder_in_use_is_refused_and_ctrl_c_says_how_to_resume() {
    let desk = Desk::new();
    let running = start(&desk, "tournament idle random --games 100000", 1);
    desk.refuses("tournament --resume --out out", &["another run is using out"]);
    let signal = format!("kill -INT {}", running.id());
    std::process::Command::new("sh").args(["-c", &signal]).status().unwrap();
    let output = running.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("sandtable tournament --resume --out out")
    );
}

#[test]
fn bad_usage_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.refuses("tournament idle --out out", &["at least two"]);
    desk.refuses(
        "tournament idle random IDLE --out out",
        &["two agents are called \"IDLE\"", "label"],
    );
    desk.refuses("tournament idle random --anchor randon --out out", &["did you mean \"random\"?"]);
    desk.refuses("tournament idle random --games 3 --out out", &["must be even"]);
    desk.refuses("tournament --resume --out out", &["no tournament to resume in out"]);
    assert!(!desk.path("out").exists());
}
