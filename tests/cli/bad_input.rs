//! Bad input gets exit status 2, and a message with the place and the cause.

use sandtable_models::pretrained;

use crate::{Desk, FORD};

#[test]
fn a_bad_scenario_is_refused_by_every_command_that_reads_one() {
    let cases = [
        (FORD.replace("cavalry", "calvary"), ["ford.toml:12:12", "did you mean \"cavalry\"?"]),
        (FORD.replace("turns", "trns"), ["ford.toml:3:1", "did you mean \"turns\"?"]),
        (
            FORD.replace("cavalry", "naval"),
            ["ford.toml:12:26", "cannot stand at [0, 0], which is open"],
        ),
        (FORD.replace("[0, 0]", "[1, 1]"), ["ford.toml:13:26", "two units on one hex"]),
        (FORD.replace(" f ", " x "), ["ford.toml:5:5", "unknown map symbol \"x\""]),
        (FORD[..FORD.len() - 12].into(), ["ford.toml:17:", "cut off"]),
        (format!("format = 2\n{FORD}"), ["ford.toml:1:10", "format 2 is newer"]),
        (format!("rules = 'gone.toml'\n{FORD}"), ["ford.toml:1:9", "cannot read gone.toml"]),
    ];
    let desk = Desk::new();
    for (text, expected) in cases {
        desk.write("ford.toml", text);
        for command in ["check", "match idle idle --scenario", "train --scenario"] {
            desk.refuses(&format!("{command} ford.toml"), &expected);
        }
    }
    assert!(!desk.path("run").exists());
}

#[test]
fn a_bad_model_is_refused_by_every_command_that_reads_one() {
    let desk = Desk::new();
    let cases = [
        (&pretrained::TACTICAL[..50_000], "byte 50000"),
        (FORD.as_bytes(), "not a safetensors file"),
    ];
    for (bytes, cause) in cases {
        desk.write("m.safetensors", bytes);
        for command in ["check", "match idle", "train --init", "train --opponent"] {
            desk.refuses(&format!("{command} m.safetensors"), &["m.safetensors", cause]);
        }
    }
    assert!(!desk.path("run").exists());
}

#[test]
fn a_mistyped_name_gets_the_nearest_right_one() {
    let desk = Desk::new();
    desk.write("config.toml", "\nentorpy = 0.1");
    desk.refuses("check config.toml", &["did you mean \"entropy\"?"]);
    desk.refuses("match scirpted idle", &["did you mean \"scripted\"?"]);
    desk.refuses("match idle idle --scenario seige", &["did you mean \"siege\"?"]);
    desk.refuses("match idle idle --game tactcal", &["did you mean \"tactical\"?"]);
    desk.refuses("odds armor infantry --target-terrain forrest", &["did you mean \"forest\"?"]);
    desk.refuses("train --config config.toml", &["config.toml:2:1", "did you mean \"entropy\"?"]);
}

#[test]
fn bad_usage_is_refused() {
    let desk = Desk::new();
    desk.refuses("match idle idle --games 3", &["must be even"]);
    desk.refuses("match idle idle --games 2.0 --seed 3.5", &["--seed", "a whole number from 0"]);
    desk.refuses("resolve even-duel --choose North=attack,South=defense", &["with spaces"]);
    desk.refuses("match idle idle --threads 0", &["--threads"]);
    desk.refuses("train --minutes 1 --decisions 5", &["cannot be used with"]);
    desk.refuses("train --minutes 0", &["above 0"]);
    desk.refuses("train --resume", &["no run to resume"]);
    desk.refuses("check missing.toml", &["cannot read missing.toml"]);
}

#[test]
fn a_replay_that_is_cut_off_or_doctored_is_refused() {
    let desk = Desk::new();
    desk.run("match scripted random --games 2 --replays games");
    let honest = String::from_utf8(desk.read("games/game-0000.json")).unwrap();
    desk.write("cut.json", &honest[..9000]);
    desk.refuses("replay cut.json", &["cut.json", "cut off", "column 9000"]);
    desk.write("doctored.json", honest.replacen("\"step\":", "\"step\":9", 1));
    desk.refuses("replay doctored.json --verify", &["doctored.json", "in turn 1"]);
}
