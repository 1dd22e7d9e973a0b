//! What `play` and `replay --html` take and refuse. The page itself is tested in `tests/clients`.

use serde_json::Value;

use crate::{Desk, FORD};

fn recording(desk: &Desk, page: &str) -> Value {
    let page = String::from_utf8(desk.read(page)).unwrap();
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(data).unwrap()["recording"].take()
}

#[test]
fn a_replay_that_departs_from_the_rules_is_drawn_that_far() {
    let desk = Desk::new();
    desk.write("ford.toml", FORD);
    desk.run("match scripted idle --scenario ford.toml --games 2 --replays .");
    let phases = desk.json("replay game-0000.json --html whole.html")["phases"].as_u64().unwrap();
    let whole = recording(&desk, "whole.html");
    assert_eq!(whole["frames"].as_array().unwrap().len() as u64, phases + 1);
    let has_rules = |nth: usize| whole["frames"][nth]["red"]["view"].get("rules").is_some();
    assert!(whole["departure"].is_null() && has_rules(0) && !has_rules(1));

    let mut record: Value = serde_json::from_slice(&desk.read("game-0000.json")).unwrap();
    record["phases"][1]["events"] = Value::Array(vec![]);
    desk.write("forged.json", record.to_string());
    desk.run("replay forged.json --html part.html");
    let part = recording(&desk, "part.html");
    assert_eq!(part["frames"].as_array().unwrap().len(), 2);
    assert!(part["departure"].as_str().unwrap().contains("in turn 2"));
    desk.refuses("replay forged.json --verify --html none.html", &["in turn 2"]);
    desk.refuses("replay forged.json --html forged.json", &["the replay itself"]);
    assert!(!desk.path("none.html").exists());
}

#[test]
fn play_refuses_bad_arguments_before_it_serves() {
    let desk = Desk::new();
    desk.refuses("play --no-open --against nromal", &["did you mean \"normal\""]);
    desk.refuses("play --no-open --against solver", &["in the tactical game"]);
    desk.refuses("play --no-open --side green", &["unknown side"]);
    desk.refuses("play --no-open --scenario gone.toml", &["cannot read gone.toml"]);
}
