//! Records keep the version of the rules that they were played by. Those in `tests/rules-1/` were
//! written by the first release, and in most of them a force reorganizes far past 90%. Those in
//! `tests/rules-2/` use what version 2 added. None may ever be changed or made anew.

use serde_json::{Value, json};

use crate::Desk;
use crate::serve::converse;

fn first_release() -> Desk {
    Desk::with_copy_of("rules-1")
}

/// Has the record `name` claim another version of the rules.
fn relabel(desk: &Desk, name: &str, version: u32) {
    let mut record = desk.values(name).remove(0);
    record["rules_version"] = version.into();
    desk.write(name, record.to_string());
}

/// The results of these methods, called with these parameters.
fn call(desk: &Desk, calls: &[(&str, Value)]) -> Vec<Value> {
    let line = |(method, params): &(&str, Value)| {
        format!("{}\n", json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
    };
    let replies = converse(desk, "serve", String::from_iter(calls.iter().map(line)).into());
    let result = |reply: &Value| reply.get("result").unwrap_or_else(|| panic!("{reply}")).clone();
    replies.iter().map(result).collect()
}

#[test]
fn a_replay_of_version_1_follows_its_own_rules_and_not_the_present_ones() {
    let desk = first_release();
    for name in ["battle-replay.json", "campaign-replay.json", "ferry-replay.json"] {
        assert_eq!(desk.json(&format!("replay --verify {name}"))["verified"], true);
        let drawn = desk.command(&format!("replay {name} --html {name}.html")).output().unwrap();
        assert!(drawn.status.success() && drawn.stderr.is_empty(), "{drawn:?}");
        relabel(&desk, name, 2);
        desk.refuses(&format!("replay --verify {name}"), &["does not follow the rules"]);
    }
}

#[test]
fn a_replay_of_version_1_is_still_held_to_all_that_it_records() {
    let desk = first_release();
    let text = String::from_utf8(desk.read("battle-replay.json")).unwrap();
    desk.write("forged.json", text.replace(r#""victor":null"#, r#""victor":"blue""#));
    desk.refuses("replay --verify forged.json", &["does not follow the rules"]);
}

#[test]
fn a_saved_game_of_version_1_plays_on_by_its_rules_and_is_saved_so_again() {
    let desk = first_release();
    for (name, field) in [("battle-saved.json", ""), ("campaign-saved.json", "/battle")] {
        let saved = desk.values(name).remove(0);
        let pick = |side, force, strategy| {
            let orders = json!([{ "force": force, "strategy": strategy }]);
            ("submit", json!({ "id": 1, "side": side, "orders": orders }))
        };
        let calls = [
            ("load", json!({ "saved": saved })),
            pick("blue", 0, "attack"),
            pick("red", 1, "reorganize"),
            ("view", json!({ "id": 1, "side": "red" })),
            ("save", json!({ "id": 1 })),
        ];
        let results = call(&desk, &calls);
        let (view, again) = (&results[3]["view"], &results[4]["saved"]);
        let battle = view.pointer(field).unwrap();
        assert_eq!((&battle["round"], &battle["over"]), (&json!(12), &json!(false)), "{name}");
        assert!(battle["force"][1]["elements"][0]["lost"].as_f64().unwrap() > 99.0);
        assert_eq!(view["rules"].pointer(field).unwrap()["broken_percent"], 100);
        assert_eq!((&again["rules_version"], &again["scenario"]), (&json!(1), &saved["scenario"]));

        let calls = [("load", json!({ "saved": again })), ("decide", json!({ "view": view }))];
        assert_eq!(call(&desk, &calls)[1]["orders"][0]["force"], 1);
        relabel(&desk, name, 2);
        desk.refuses(&format!("check {name}"), &["submissions"]);
    }
}

/// The games that the tournament gives when all of them are played again.
fn replayed_league(desk: &Desk) -> Vec<String> {
    desk.write("league/games.jsonl", "");
    desk.run("tournament --resume --out league");
    sorted_games(desk)
}

fn sorted_games(desk: &Desk) -> Vec<String> {
    let mut games = Vec::from_iter(desk.values("league/games.jsonl").iter().map(Value::to_string));
    games.sort();
    games
}

#[test]
fn a_tournament_of_version_1_resumes_with_the_very_same_games() {
    let desk = first_release();
    let games = sorted_games(&desk);
    assert_eq!(replayed_league(&desk), games);
    assert_eq!(desk.values("league/tournament.json")[0]["rules_version"], 1);
    relabel(&desk, "league/tournament.json", 2);
    assert_ne!(replayed_league(&desk), games);
    relabel(&desk, "league/tournament.json", 3);
    desk.refuses("tournament --resume --out league", &["rules version 3"]);
}

#[test]
fn a_run_that_states_no_version_resumes_under_version_1() {
    // One element holds its town for 20 rounds, or breaks at once, so the games differ in length.
    let resumed = |version: Option<u32>| {
        let desk = first_release();
        version.into_iter().for_each(|version| relabel(&desk, "run/run.json", version));
        desk.run("train --resume --decisions 3000");
        (
            desk.values("run/run.json")[0]["rules_version"].clone(),
            desk.read("run/model.safetensors"),
        )
    };
    let (unstated, first, second) = (resumed(None), resumed(Some(1)), resumed(Some(2)));
    assert!(unstated == first && first.0 == 1);
    assert!(second.1 != first.1 && second.0 == 2);
}

#[test]
fn a_new_run_states_its_version() {
    let desk = Desk::new();
    desk.run("train --game battle --decisions 1 --set batch=64 --set imitation=0 --set lessons=0");
    assert_eq!(desk.values("run/run.json")[0]["rules_version"], 2);
}

#[test]
fn the_battles_and_campaigns_of_version_2_open() {
    let desk = Desk::with_copy_of("rules-2");
    for name in ["battle-replay.json", "campaign-replay.json"] {
        assert_eq!(desk.json(&format!("replay --verify {name}"))["verified"], true);
    }
    assert_eq!(desk.json("check battle-saved.json")["game"], "battle");
    // Orcs brought TS 45, and have 9 left once their casualties are permanent, which is 80% lost.
    let round = desk.json("resolve battle.toml --choose Bait=defense Orcs=reorganize");
    assert_eq!(
        (&round["forces"]["Orcs"]["broken"], &round["winner"]),
        (&json!(true), &json!("blue"))
    );
}
