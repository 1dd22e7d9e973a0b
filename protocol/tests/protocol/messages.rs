//! JSON-RPC itself, and the schema.

use sandtable_protocol::{MAX_REQUEST_BYTES, Server, client};
use sandtable_rules::battle::Battle;
use sandtable_rules::tactical::Tactical;
use serde_json::{Value, json};

use crate::refuses;

fn answer(message: impl AsRef<[u8]>) -> Option<Value> {
    Server::new().answer(message.as_ref()).map(|reply| serde_json::from_str(&reply).unwrap())
}

#[test]
fn a_malformed_message_gets_the_standard_code() {
    let cases: [(&[u8], i32, Value); 9] = [
        (b"{\"jsonrpc\": ", -32700, Value::Null),
        (b"\"caf\xe9\"", -32700, Value::Null),
        (&[b'['; 100_000], -32700, Value::Null),
        (b"[]", -32600, Value::Null),
        (b"7", -32600, Value::Null),
        (br#"{"id": 4, "method": "hello"}"#, -32600, json!(4)),
        (br#"{"jsonrpc": "2.0", "id": [], "method": "hello"}"#, -32600, Value::Null),
        (br#"{"jsonrpc": "2.0", "id": "a", "method": "decied"}"#, -32601, json!("a")),
        (br#"{"jsonrpc": "2.0", "id": 5, "method": "save", "params": [1]}"#, -32602, json!(5)),
    ];
    for (message, code, id) in cases {
        let reply = answer(message).unwrap();
        assert_eq!((&reply["error"]["code"], &reply["id"]), (&json!(code), &id), "{reply}");
    }
}

#[test]
fn a_bad_parameter_is_named() {
    let server = Server::new();
    let cases = [
        (json!({ "side": "red" }), "\"id\" is missing"),
        (json!({ "id": "one", "side": "red" }), "id: invalid type"),
        (json!({ "id": 1, "sied": "red" }), "did you mean \"side\"?"),
        (json!({ "id": 1, "side": "green" }), "side: unknown side \"green\""),
        (json!({ "id": 1.0, "side": "RED" }), "id: no game 1 is open"),
    ];
    cases.into_iter().for_each(|(params, cause)| refuses(&server, "view", params, (-32602, cause)));
}

#[test]
fn a_batch_is_answered_in_order_but_for_its_notifications() {
    let note = json!({ "jsonrpc": "2.0", "method": "new_game" });
    let close = json!({ "jsonrpc": "2.0", "id": 2, "method": "close", "params": { "id": 1 } });
    let replies = answer(json!([note, close, 3]).to_string()).unwrap();
    assert_eq!(replies[0], json!({ "jsonrpc": "2.0", "id": 2, "result": {} }));
    assert_eq!((&replies[1]["error"]["code"], &replies[2]), (&json!(-32600), &Value::Null));
    assert_eq!([answer(note.to_string()), answer(json!([note]).to_string())], [None, None]);
}

#[test]
fn a_message_or_a_batch_over_the_limit_is_refused() {
    let padded = |length: usize| client::hello(1) + &" ".repeat(length - client::hello(1).len());
    assert_eq!(answer(padded(MAX_REQUEST_BYTES)).unwrap()["result"]["protocol"], 1);
    assert_eq!(answer(padded(MAX_REQUEST_BYTES + 1)).unwrap()["error"]["code"], -32003);
    assert_eq!(answer("{}".repeat(200_001)).unwrap()["error"]["code"], -32003);
    assert_eq!(answer(json!(vec![0; 65]).to_string()).unwrap()["error"]["code"], -32003);
}

#[test]
fn hello_lists_the_games_that_the_servers_own_agent_plays() {
    let server = Server::new().with_built_in("solver").unwrap();
    let reply = server.answer(client::hello(9).as_bytes()).unwrap();
    assert_eq!(client::read_hello::<Battle>(9, &reply).unwrap(), "sandtable");
    assert!(client::read_hello::<Tactical>(9, &reply).unwrap_err().0.contains("does not play"));
    assert!(client::read_hello::<Battle>(8, &reply).unwrap_err().0.contains("the id 9"));
}

#[test]
fn the_schema_that_is_checked_in_is_that_of_the_types() {
    let read = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let is_current = read(include_str!("../../schema.json")) == read(&Server::new().schema());
    assert!(is_current, "run `sandtable serve --schema > protocol/schema.json`");
}
