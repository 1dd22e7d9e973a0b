//! `act`, and the `replay` of a finished game.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sandtable_protocol::Server;
use serde_json::{Value, json};

use crate::{call, refuses};

const PEBBLES: &[u8] = include_bytes!("../../../tests/outside-1/run/model.safetensors");

fn server() -> Server {
    let server = Server::new();
    let loaded = call(&server, "load_model", json!({ "bytes": STANDARD.encode(PEBBLES) }));
    assert_eq!(loaded, json!({ "agent": "model:1", "game": "pebbles" }));
    server
}

fn request(agent: &str, seed: u64) -> Value {
    let actions = json!([[0.25, 0], [0.5, true], [0.75, false], [1.0, 0]]);
    json!({ "agent": agent, "global": [0.5], "actions": actions, "seed": seed })
}

#[test]
fn actions_are_drawn_from_the_probabilities_of_the_level() {
    let server = server();
    let lowest = call(&server, "act", request("model:1:level:0", 0));
    let mut shares = Vec::from_iter(
        lowest["probabilities"].as_array().unwrap().iter().map(|it| it.as_f64().unwrap()),
    );
    let drawn = |row| {
        (0..400)
            .filter(|&seed| call(&server, "act", request("model:1:level:0", seed))["action"] == row)
            .count()
    };
    assert!((0..4).all(|row| (drawn(row) as f64 / 400.0 - shares[row]).abs() < 0.1));
    shares.sort_by(f64::total_cmp);
    assert_eq!(shares, [0.0, 0.0, 0.5, 0.5]);
    assert_ne!(
        call(&server, "act", request("model:1", 0))["probabilities"],
        lowest["probabilities"]
    );
}

#[test]
fn columns_go_by_position_and_a_request_cannot_name_them() {
    let server = server();
    let mut swapped = request("model:1", 0);
    swapped["actions"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|row| row.as_array_mut().unwrap().reverse());
    assert_ne!(
        call(&server, "act", swapped.clone())["probabilities"],
        call(&server, "act", request("model:1", 0))["probabilities"]
    );
    swapped["features"] = json!({ "action": ["leaves_fours", "takes"] });
    refuses(&server, "act", swapped, (-32602, "unknown parameter \"features\""));
}

#[test]
fn rows_that_do_not_fit_the_model_are_refused() {
    let server = server();
    for (key, value, expected) in [
        ("global", json!([]), "global: a row has 0 numbers, and the model reads 1: heap"),
        ("actions", json!([[1, 2, 3]]), "takes, leaves_fours"),
        ("actions", json!([]), "from 1 to 4096"),
        ("actions", json!([[null, 1]]), "expected a number"),
        ("global", json!([1e300]), "overflow"),
        ("agent", json!("scripted"), "expected a model"),
        ("agent", json!("model:1:cautious"), "need the game's rules"),
    ] {
        let mut params = request("model:1", 0);
        params[key] = value;
        refuses(&server, "act", params, (-32602, expected));
    }
    let id = call(&server, "new_game", json!({}))["id"].take();
    let view = call(&server, "view", json!({ "id": id, "side": "blue" }))["view"].take();
    refuses(
        &server,
        "decide",
        json!({ "view": view, "agent": "model:1" }),
        (-32602, "plays the pebbles game"),
    );
    refuses(&server, "replay", json!({ "id": id }), (-32002, "not over"));
}
