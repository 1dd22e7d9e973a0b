//! What a request may cost is counted, and one that would cost more is refused.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sandtable_protocol::Server;
use serde_json::{Value, json};

use crate::{call, examples, refuses, reply};

/// So many `units` a side, all in sight.
fn crowd(units: usize) -> Value {
    let army = |top| {
        Vec::from_iter(
            (0..units).map(|nth| json!({ "type": "infantry", "at": [nth % 60, top + nth / 60] })),
        )
    };
    let map = vec![".".repeat(60); 60];
    json!({ "side": "blue", "turns": 5, "fog": false, "map": map, "blue": { "units": army(0) }, "red": { "units": army(30) } })
}

/// One whose clock gains a millisecond whenever it is read.
fn hurried() -> Server {
    let readings = AtomicU64::new(0);
    Server::new()
        .with_clock(move || Duration::from_millis(readings.fetch_add(1, Ordering::Relaxed)))
}

#[test]
fn legal_lists_only_so_much_and_can_be_asked_for_some_units() {
    let server = Server::new();
    refuses(
        &server,
        "legal",
        json!({ "view": crowd(600) }),
        (-32003, "more than 250000 places and targets"),
    );
    let some = call(&server, "legal", json!({ "view": crowd(600), "units": [4, 1198] }));
    assert_eq!(
        [&some["units"][0]["unit"], &some["units"][1]["unit"], &some["units"][2]],
        [&json!(4), &json!(1198), &Value::Null]
    );
    assert_eq!(some["units"][0]["targets"].as_array().unwrap().len(), 600);
}

#[test]
fn open_games_share_a_budget_of_bytes() {
    let server = Server::new();
    let units = |column| format!("units = [{{ type = 'armor', at = [{column}, 0] }}]");
    let text = format!(
        "turns = 1\nmap = {:?}\nblue.{}\nred.{}",
        vec![".".repeat(320); 320],
        units(0),
        units(9)
    );
    let opened = (0..64)
        .take_while(|_| reply(&server, "new_game", json!({ "text": text }))["error"].is_null())
        .count();
    // Each has 482 by 322 cells of 64 bytes.
    assert_eq!(opened, 40);
    refuses(&server, "new_game", json!({ "text": text }), (-32003, "384 MB"));
    call(&server, "close", json!({ "id": 1 }));
    call(&server, "new_game", json!({ "text": text }));
}

#[test]
fn the_solver_gives_the_models_plan_until_it_has_had_time_enough() {
    let [_, mut request, _] = examples();
    let exact = call(&Server::new(), "decide", request.clone());
    let neural = call(&Server::new(), "decide", json!({ "view": request["view"] }));
    let server = hurried();
    request["time_ms"] = json!(10);
    assert_eq!(call(&server, "decide", request.clone()), neural);
    assert!((0..200).any(|_| call(&server, "decide", request.clone()) == exact));
}

#[test]
fn a_search_that_overruns_is_left_and_scripted_answers() {
    let server = hurried().with_watchdog(Duration::MAX);
    let ask = |agent| {
        call(
            &server,
            "decide",
            json!({ "view": view_with_long_journeys(), "agent": agent, "time_ms": 0 }),
        )
    };
    let late = ask("expert");
    assert_eq!(late["orders"], ask("scripted")["orders"]);
    assert!(late["notes"][0].as_str().unwrap().contains("those of scripted"));
    assert!(ask("neural")["notes"].is_null());
}

/// The first step of any agent takes far longer than a clock that hurries allows.
fn view_with_long_journeys() -> Value {
    let mut view = crowd(1);
    view["map"] = json!(vec![".".repeat(320); 320]);
    view["objectives"] = Value::from_iter((0..100).map(|column| json!({ "at": [column, 99] })));
    view
}

#[test]
fn a_saved_game_that_takes_too_long_to_play_again_is_refused() {
    let server = Server::new();
    call(&server, "new_game", json!({ "scenario": "crossroads" }));
    for side in ["blue", "red"].repeat(3) {
        call(&server, "submit", json!({ "id": 1, "side": side, "orders": [] }));
    }
    let saved = call(&server, "save", json!({ "id": 1 }));
    refuses(
        &hurried().with_watchdog(Duration::from_millis(3)),
        "load",
        saved.clone(),
        (-32003, "0.003 seconds"),
    );
    call(&hurried().with_watchdog(Duration::from_secs(1)), "load", saved);
}

#[test]
fn a_message_whose_client_has_gone_stops_its_search() {
    let [mut request, ..] = examples();
    request["agent"] = json!("scripted");
    let scripted = call(&Server::new(), "decide", request.clone());
    request["agent"] = json!("search:100000");
    let message =
        json!({ "jsonrpc": "2.0", "id": 1, "method": "decide", "params": request }).to_string();
    let reply = Server::new().answer_until(message.as_bytes(), &|| true).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&reply).unwrap()["result"], scripted);
}

#[test]
fn a_scenarios_text_gets_its_notes() {
    let force =
        |side| format!("{{ name = '{side}', side = '{side}', elements = [{{ type = 'cog' }}] }}");
    let text = format!("game = 'battle'\nforce = [{}, {}]", force("blue"), force("red"));
    assert!(
        call(&Server::new(), "new_game", json!({ "text": text }))["notes"][0]
            .as_str()
            .unwrap()
            .contains("on land")
    );
}
