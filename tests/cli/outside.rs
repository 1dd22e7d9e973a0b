//! Outside games. Those here need `python3` and a Unix shell.

use std::fs::File;
use std::process::Stdio;

use serde_json::json;

use crate::{Desk, wait_until};

const RACE: &str = "--env \"cmd:python3 race.py sound\"";
const QUICK: &str = "--set batch=1024 --set shards=4 --set envs=8 --set imitation=2000";

fn desk() -> Desk {
    let desk = Desk::with_copy_of("outside-1");
    desk.write("race.py", include_str!("faulty_game.py"));
    desk.write("pebbles.py", include_str!("../../examples/pebbles.py"));
    desk.write("hex_war.py", include_str!("../../examples/hex_war.py"));
    desk
}

/// What a command says that must fail with this exit `status`, and leave no process behind.
#[track_caller]
fn failure(desk: &Desk, line: &str, status: i32) -> String {
    let output = desk.command(line).output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {told}");
    let alive = File::open(desk.path("alive")).unwrap();
    wait_until("every game is gone", || alive.try_lock().is_ok());
    told
}

#[test]
fn the_examples_conform() {
    let desk = desk();
    for (file, name, has_scripted) in [("hex_war", "hex-war", true), ("pebbles", "pebbles", false)]
    {
        let checked = desk.notes(&format!("check \"cmd:python3 {file}.py\""), &[]);
        assert_eq!(
            json!([checked["game"], checked["survey"]["has_scripted"]]),
            json!([name, has_scripted])
        );
    }
    assert!(desk.text("hex_war.py").lines().count() < 250);
    desk.notes(
        "check \"cmd:python3 race.py misspelt\"",
        &["did you mean \"potential\"", "beyond 20, and"],
    );
    desk.notes("check \"cmd:python3 race.py one-sided\"", &["its potential", "red never decides"]);
}

#[test]
fn it_learns_to_beat_the_bot_that_it_imitates_and_plays_at_any_level() {
    let desk = desk();
    let run = desk.json(&format!(
        "train {RACE} {QUICK} --set pull=0 --set entropy=0.2 --decisions 60000 --out new"
    ));
    assert_eq!(json!([run["game"], run["match"]["agents"][1]]), json!(["race", "scripted"]));
    let metrics = desk.values("new/metrics.jsonl");
    assert!(metrics[0]["stage"] == "imitation" && metrics[1]["agreement"].as_f64().unwrap() > 0.9);
    assert!(metrics.iter().any(|it| it["scores"]["past selves"].is_object()));
    assert!(run["match"]["score"].as_f64().unwrap() > 0.9, "{run}");

    let agents = "top=new/model.safetensors low=new/model.safetensors:level:0 random";
    let standings = desk.json(&format!("tournament {agents} {RACE} --out league"));
    let ratings = standings["ratings"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(ratings.iter().map(|it| it["agent"].as_str().unwrap())),
        ["top", "low", "random"]
    );
    assert_eq!(desk.json("tournament --resume --out league --games 202")["games"], 606);
}

#[test]
fn a_seed_gives_one_model_on_any_threads_and_after_a_kill() {
    let (desk, train) = (desk(), format!("train {RACE} {QUICK} --decisions 20000"));
    desk.run(&format!("{train} --threads 1 --out one"));
    desk.run(&format!("{train} --threads 3 --out three"));
    desk.run(&format!("train {RACE} {QUICK} --decisions 6000 --out killed"));
    let logged = || desk.text("killed/metrics.jsonl").lines().count();
    let before = logged();
    let mut child = desk
        .command("train --resume --out killed --minutes 9")
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("it has gone on", || logged() > before);
    child.kill().and_then(|()| child.wait()).unwrap();
    let alive = File::open(desk.path("alive")).unwrap();
    wait_until("every game is gone", || alive.try_lock().is_ok());
    drop(alive);
    desk.run("train --resume --out killed --decisions 20000");
    for other in ["three", "killed"] {
        assert!(
            desk.read("one/model.safetensors") == desk.read(&format!("{other}/model.safetensors"))
        );
    }
}

#[test]
fn check_names_the_game_the_seed_and_the_cause_of_each_fault() {
    let desk = desk();
    for (how, cause) in [
        ("crash", "ValueError: out of [31mideas"),
        ("hang", "no answer in 3 s"),
        ("endless", "it never ends"),
        ("short-row", "has the length 1, and hello names 2"),
        ("nan", "the global row has NaN, or no finite number, for \"total\""),
        ("infinite", "no finite number, for \"size\""),
        ("null", "no finite number, for \"step\""),
        ("no-action", "no legal action"),
        ("many-actions", "4097 legal actions"),
        ("green", "not blue or red"),
        ("wrong-id", "has the id 99"),
        ("rich", "its payoff is 3"),
        ("bad-bot", "\"scripted\" is 3"),
        ("by-clock", "gave another \"global\""),
        ("by-process", "does not repeat"),
        ("renamed", "other features than its first process"),
    ] {
        let timeout = if how == "hang" { "--timeout 3" } else { "" };
        let told = failure(&desk, &format!("check \"cmd:python3 race.py {how}\" {timeout}"), 2);
        assert!(
            told.contains("\"race\" fails with seed ") && told.contains(cause),
            "{how}: {told}"
        );
    }
}

#[test]
fn a_rare_fault_in_training_is_traced_to_its_seed_and_the_model_is_kept() {
    let desk = desk();
    for (how, rarity) in [("crash", 701), ("nan", 701), ("by-clock", 2)] {
        let line =
            format!("train --env \"cmd:python3 race.py {how} {rarity}\" {QUICK} --out {how}");
        let told = failure(&desk, &line, 1);
        let seed = told.split("with seed ").nth(1).and_then(|rest| rest.split(',').next());
        assert_eq!(seed.unwrap().parse::<u64>().unwrap() % rarity, 0, "{told}");
        assert!(told.contains(&format!("kept as {how}/model.safetensors")), "{told}");
        desk.run(&format!("match {how}/model.safetensors random --games 2 {RACE}"));
    }
    assert!(
        desk.json(&format!("train --resume --out crash --decisions 9000 {RACE}"))["updates"] != 0
    );
}

#[test]
fn a_served_model_plays_exactly_as_its_file() {
    let desk = desk();
    let play =
        |agent: &str| desk.json(&format!("match {agent} random --env \"cmd:python3 pebbles.py\""));
    let serve = format!(
        "\"cmd:'{}' serve --agent run/model.safetensors:easy\"",
        env!("CARGO_BIN_EXE_sandtable")
    );
    let served = play(&serve);
    assert_eq!(served["faults"], json!([]));
    assert_eq!(served["digest"], play("run/model.safetensors:easy")["digest"]);
    assert_ne!(served["digest"], play("run/model.safetensors")["digest"]);
    assert_eq!(play("cmd:false")["faults"].as_array().unwrap().len(), 200);
}

#[test]
fn what_does_not_fit_an_outside_game_is_refused() {
    let desk = desk();
    let pebbles = "--env \"cmd:python3 pebbles.py\"";
    desk.write("taken.py", desk.text("pebbles.py").replace("\"pebbles\"", "\"Battle\""));
    desk.write("twice.py", desk.text("pebbles.py").replace("\"leaves_fours\"", "\"takes\""));
    for (line, cause) in [
        (format!("match scripted random {pebbles}"), "no bot of its own"),
        (format!("match neural random {pebbles}"), "name random, scripted"),
        (format!("match run/model.safetensors:expert random {pebbles}"), "need the game's rules"),
        (
            format!("match run/model.safetensors random {RACE}"),
            "plays the pebbles game, not the race",
        ),
        (format!("train --resume {RACE}"), "this is of the game \"pebbles\""),
        (
            format!("train {pebbles} --scenario siege --out new"),
            "--scenario cannot be used with --env",
        ),
        ("match run/model.safetensors random".into(), "plays the pebbles game"),
        ("train --env pebbles.py --out new".into(), "cmd:pebbles.py"),
        ("train --env cmd:no-such-game --out new".into(), "cannot start the game"),
        ("check \"cmd:python3 taken.py\"".into(), "as a built-in game"),
        ("check \"cmd:python3 twice.py\"".into(), "two action features are called \"takes\""),
    ] {
        desk.refuses(&line, &[cause]);
    }
    assert!(!desk.path("new").exists());
}

#[test]
fn its_replays_are_imitated() {
    let desk = desk();
    desk.run(&format!("match scripted random {RACE} --games 20 --replays mine"));
    assert!(
        desk.run("replay mine/game-0000.json").contains("scripted (blue) against random (red)")
    );
    let line = format!("train {RACE} {QUICK} --imitate mine --decisions 2000 --out new");
    desk.notes(&line, &["\"scripted\" is imitated, and not: random"]);
    let digest =
        |agent| desk.json(&format!("match {agent} scripted {RACE} --games 20"))["digest"].take();
    assert_eq!(digest("new/model.safetensors"), digest("scripted"));
    std::fs::create_dir(desk.path("bad")).unwrap();
    desk.write("bad/a.json", r#"{"game": "race", "seed": 1, "actions": [0, 7]}"#);
    desk.refuses(
        &format!("train {RACE} --imitate bad --out other"),
        &["a.json", "takes action 7 of 3"],
    );
}

/// The files in `tests/outside-1/` must open for good, so none of them may ever be changed or made anew.
#[test]
fn the_stored_files_open() {
    let desk = desk();
    for file in ["model.safetensors", "checkpoint.safetensors", "run.json", "imitated.jsonl"] {
        desk.run(&format!("check run/{file}"));
    }
    assert_eq!(desk.json("check games/game-0000.json")["game"], "pebbles");
    let before = desk.values("run/metrics.jsonl").len() as u64;
    assert!(desk.json("train --resume --decisions 6000")["updates"].as_u64().unwrap() > before);
    assert_eq!(desk.json("tournament --resume --out pebble-league --games 4")["games"], 4);
}
