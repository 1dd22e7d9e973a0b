//! `cmd:` agents. The bots here need `python3` and a Unix shell.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Desk, FORD, wait_until};

const SANDTABLE: &str = env!("CARGO_BIN_EXE_sandtable");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("bot.py", include_str!("../../examples/bot.py"));
    desk.write("faulty.py", include_str!("faulty_bot.py"));
    desk.write("ford.toml", FORD);
    desk
}

/// Waits until no faulty bot is left, nor a child of one.
fn wait_until_all_are_gone(desk: &Desk) {
    let alive = File::open(desk.path("alive")).unwrap();
    wait_until("every bot is gone", || alive.try_lock().is_ok());
}

fn causes(report: &Value) -> Vec<&str> {
    report["faults"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| fault["cause"].as_str().unwrap())
        .collect()
}

#[test]
fn serve_plays_exactly_as_the_agent_that_it_wraps() {
    let desk = Desk::new();
    for game in ["tactical", "battle", "campaign"] {
        for agent in ["scripted", "neural"] {
            let play = |a: &str| desk.json(&format!("match {a} random --game {game} --games 20"));
            let served = play(&format!("\"cmd:'{SANDTABLE}' serve --agent={agent}\""));
            assert_eq!(served["faults"], json!([]), "{agent} in the {game} game");
            assert_eq!(served["digest"], play(agent)["digest"], "{agent} in the {game} game");
        }
    }
}

#[test]
fn the_example_bot_beats_random() {
    let report = desk().json("match \"cmd:python3 bot.py\" random --games 60");
    assert_eq!(report["faults"], json!([]));
    assert!(report["score_interval"][0].as_f64().unwrap() > 0.6, "{report}");
}

#[test]
fn a_bot_can_advise_and_be_trained_against() {
    let (desk, bot) = (desk(), "\"py=cmd:python3 bot.py\"");
    let advice = desk.json(&format!("advise ford.toml --side blue --agent {bot}"));
    assert_eq!(advice["orders"][0], json!({ "unit": 0, "order": "move", "to": [4, 1] }));
    desk.write("quick.toml", "batch = 200\nimitation = 0");
    desk.run(&format!(
        "train --decisions 1 --config quick.toml --scenario ford.toml --opponent {bot}"
    ));
    let metrics: Value = serde_json::from_slice(&desk.read("run/metrics.jsonl")).unwrap();
    assert!(metrics["scores"]["py"].is_object(), "{metrics}");
}

#[test]
fn a_bot_that_misbehaves_loses_that_game_and_is_started_again() {
    let cases = [
        ("hang", "timed out: no answer in 3 s"),
        ("crash", "crashed or exited (exit status: 1); its standard error ends:"),
        ("crash", "ValueError: out of [31mideas"),
        ("flood", "flooded its output"),
        ("flood-stderr", "flooded its standard error"),
        ("rubbish", "its reply begins: thinking..."),
        ("wrong-id", "has the id 8, and the request had 1"),
        ("illegal", "illegal order: blue has no unit 3000"),
    ];
    for (how, cause) in cases {
        let (desk, timeout) = (desk(), if how == "hang" { 3 } else { 60 });
        let report = desk.json(&format!(
            "match \"bad=cmd:python3 faulty.py {how}\" idle --scenario ford.toml --games 4 --threads 1 --timeout {timeout} --log logs"
        ));
        let faults = report["faults"].as_array().unwrap();
        assert!(faults.len() == 1 && causes(&report)[0].contains(cause), "{how}: {report}");
        assert_eq!(
            json!([faults[0]["agent"], faults[0]["game"], report["games"]]),
            json!(["bad", 0, 4])
        );
        let logs = Vec::from_iter(
            fs::read_dir(desk.path("logs"))
                .unwrap()
                .map(|log| fs::read(log.unwrap().path()).unwrap()),
        );
        assert!(logs.len() <= 2 && logs.iter().all(|log| log.len() <= 8 << 20), "{how}");
        let log = String::from_utf8(desk.read("logs/0-bad-0.log")).unwrap();
        let after = log.split_once("\n# stopped: ").unwrap().1;
        assert!(after.matches("\n# started").count() == 1 && after.contains("\n< {"), "{how}");
        wait_until_all_are_gone(&desk);
    }
}

#[test]
fn a_bot_that_never_reads_a_request_larger_than_its_pipe_times_out() {
    let (desk, row) = (desk(), format!("{}\n", ".".repeat(300)));
    let forces = "blue.units = [{ type = 'armor', at = [0, 0] }]\nred.units = [{ type = 'armor', at = [9, 9] }]";
    desk.write("wide.toml", format!("turns = 1\nmap = '''\n{}'''\n{forces}", row.repeat(300)));
    let report = desk.json(
        "match \"cmd:python3 faulty.py deaf\" idle --scenario wide.toml --games 2 --timeout 0.2",
    );
    assert_eq!(causes(&report), ["timed out: no answer in 0.2 s"; 2]);
    wait_until_all_are_gone(&desk);
}

#[test]
fn no_signal_leaves_a_bot_behind() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = desk();
        let mut command =
            desk.command("match \"cmd:python3 faulty.py hang\" idle --timeout 600 --threads 1");
        let mut running = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until("the bot hangs", || desk.path("misbehaved").exists());
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", running.id())])
            .status()
            .unwrap();
        assert!(!running.wait().unwrap().success());
        wait_until_all_are_gone(&desk);
    }
}

#[test]
fn faults_stand_out_in_a_few_lines_however_many_they_are() {
    let desk = Desk::new();
    let text = desk.run("match cmd:false idle --game battle --games 40");
    assert!(
        text.contains("FAULTS: cmd:false forfeited 40 games") && text.lines().count() < 12,
        "{text}"
    );
    let standings = desk.json("tournament idle cmd:false random --game battle --games 2 --out out");
    assert_eq!(
        json!([standings["ratings"][2]["agent"], standings["ratings"][2]["faults"]]),
        json!(["cmd:false", 4])
    );
    assert_eq!(
        json!([standings["faults"][3]["opponent"], standings["faults"][3]["game"]]),
        json!(["random", 1])
    );
    assert_eq!(desk.json("tournament --resume --out out")["faults"], standings["faults"]);
    assert!(
        String::from_utf8(desk.read("out/standings.html"))
            .unwrap()
            .contains("Games lost by a fault: 4")
    );
}

#[test]
fn a_command_that_cannot_start_is_bad_usage() {
    let desk = desk();
    desk.refuses("match cmd:./missing idle", &["cannot start \"./missing\"", "No such file"]);
    desk.refuses("match cmd: idle", &["names no program"]);
    desk.refuses("match \"cmd:python3 'bot.py\" idle", &["a quote is not closed"]);
    desk.refuses("match \"cmd:python3 missing.py\" idle", &["can't open file"]);
    desk.refuses(
        "match \"cmd:python3 bot.py\" idle --game battle",
        &["does not play the battle game"],
    );
    desk.refuses("match idle idle --timeout 0", &["above 0"]);
    desk.refuses("tournament idle cmd:./missing --out out", &["cannot start"]);
    assert!(!desk.path("out").exists());
}

#[test]
fn the_stub_that_windows_has_for_python_is_bad_usage() {
    desk().refuses(r#"match "cmd:sh -c 'exit 9009'" idle"#, &["not installed"]);
}
