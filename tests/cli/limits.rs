//! Play at the limits of `docs/limits.md`, and refusals beyond them.

use std::fs::File;

use serde_json::json;

use crate::Desk;

/// A square map with two armies of the greatest firepower, face to face along its middle.
fn field(side: usize, units: usize, turns: usize) -> String {
    let army = |row: &dyn Fn(usize) -> usize| {
        let unit = |nth| {
            format!(
                "{{ type = 'armor', firepower = 10000, at = [{}, {}] }},\n",
                nth % side,
                row(nth / side)
            )
        };
        String::from_iter((0..units).map(unit))
    };
    format!(
        "turns = {turns}\nmap = '''\n{}'''\nobjectives = [{{ at = [0, 0], points = 1000000 }}]\n\
         blue.units = [{}]\nred.units = [{}]",
        format!("{}\n", ".".repeat(side)).repeat(side),
        army(&|rank| (side / 2 - 1).saturating_sub(rank)),
        army(&|rank| side / 2 + rank),
    )
}

/// Two forces, each with the roster `host.csv`.
fn battle(desk: &Desk, entries: usize, count: usize) {
    desk.write(
        "host.csv",
        format!("type,count\n{}", format!("giant monster,{count}\n").repeat(entries)),
    );
    let force =
        |side| format!("[[force]]\nname = '{side}'\nside = '{side}'\nroster = 'host.csv'\n");
    desk.write("battle.toml", format!("rounds = 1000\n{}{}", force("blue"), force("red")));
}

/// Plays a game, and reads its replay again.
fn play(desk: &Desk, agents: &str, file: &str) {
    let report =
        desk.json(&format!("match {agents} --only-game 0 --scenario {file} --replays {file}s"));
    assert_eq!(report["faults"], json!([]));
    desk.run(&format!("replay --verify {file}s/game-0000.json"));
}

#[test]
fn the_largest_map_the_largest_armies_and_the_longest_game_are_played() {
    let desk = Desk::new();
    desk.write("large.toml", field(320, 4000, 1));
    play(&desk, "scripted neural", "large.toml");
    desk.write("long.toml", field(4, 1, 10_000));
    play(&desk, "idle idle", "long.toml");
    assert_eq!(desk.json("replay long.tomls/game-0000.json")["phases"], 10_000);
}

#[test]
fn the_largest_battle_is_played() {
    let desk = Desk::new();
    battle(&desk, 5000, 10_000_000);
    play(&desk, "scripted neural", "battle.toml");
}

#[test]
fn one_more_than_a_limit_is_refused_by_that_limit() {
    let desk = Desk::new();
    for (text, limit) in
        [(field(321, 1, 1), "320"), (field(320, 4001, 1), "4000"), (field(4, 1, 10_001), "10000")]
    {
        desk.write("over.toml", text);
        desk.refuses("check over.toml", &[limit]);
    }
    for (entries, count, limit) in [
        (5001, 1, "10000 entries in all"),
        (10_001, 1, "10000 entries"),
        (1, 10_000_001, "10000000"),
    ] {
        battle(&desk, entries, count);
        desk.refuses("check battle.toml", &[limit]);
    }
}

#[test]
fn a_file_far_beyond_them_is_refused_before_it_is_parsed() {
    let desk = Desk::new();
    File::create(desk.path("zeros")).unwrap().set_len(900 << 20).unwrap();
    desk.refuses("check zeros", &["at most 8 MB"]);
    desk.write("tables.toml", format!("a = [{}]", "{a=1},".repeat(100_000)));
    desk.refuses("check tables.toml", &["more values than the limits allow"]);
    desk.write("rows.csv", format!("type\n{}", "ogres\n".repeat(1_000_000)));
    desk.refuses("check rows.csv", &["more cells than the limits allow"]);
    desk.write("wide.csv", format!("type{}", ",".repeat(500_000)));
    desk.refuses("check wide.csv", &["a line of more than 500 kB"]);
    desk.write("m.safetensors", [&(2_u64 << 20).to_le_bytes()[..], &vec![b'{'; 3 << 20]].concat());
    desk.refuses("check m.safetensors", &["its header has 2097152 bytes"]);
}

#[test]
fn a_refusal_stays_short_however_long_the_value_at_fault() {
    let desk = Desk::new();
    desk.write("name.csv", format!("type\n{}", "x".repeat(400_000)));
    let said = String::from_utf8(desk.command("check name.csv").output().unwrap().stderr).unwrap();
    assert!(said.contains("name.csv:2:1: unknown element type") && said.len() < 20_000);
}
