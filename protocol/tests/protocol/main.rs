//! The protocol, driven by its messages.

mod act;
mod budgets;
mod decide;
mod games;
mod messages;
mod own_game;
mod views;

use sandtable_protocol::Server;
use serde_json::{Value, json};

const MANUAL: &str = include_str!("../../../docs/protocol.md");

/// The parameters of the manual's examples: one `decide` for each game.
fn examples() -> [Value; 3] {
    let blocks = MANUAL.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    let params = blocks.map(|text| serde_json::from_str::<Value>(text).unwrap()["params"].take());
    Vec::from_iter(params).try_into().unwrap()
}

fn reply(server: &Server, method: &str, params: Value) -> Value {
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    serde_json::from_str(&server.answer(request.to_string().as_bytes()).unwrap()).unwrap()
}

/// The result of a request that must succeed.
#[track_caller]
fn call(server: &Server, method: &str, params: Value) -> Value {
    let mut reply = reply(server, method, params);
    assert!(reply["error"].is_null(), "{method}: {reply}");
    reply["result"].take()
}

/// Asserts that a request is refused with this `code`, by a message with `expected` in it.
#[track_caller]
fn refuses(server: &Server, method: &str, params: Value, (code, expected): (i32, &str)) {
    let reply = reply(server, method, params);
    let message = reply["error"]["message"].as_str().unwrap_or_default();
    assert!(reply["error"]["code"] == code && message.contains(expected), "{expected}: {reply}");
}
