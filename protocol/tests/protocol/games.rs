//! The games that a server keeps for a front end.

use std::collections::BTreeMap;

use sandtable_protocol::Server;
use serde_json::{Value, json};

use crate::{call, refuses};

/// Blue's cavalry sees 4 hexes, and red's infantry starts far beyond that.
fn road(red: &str) -> Value {
    let text = format!(
        "turns = 3\nmap = '. . . . . . . . . . . .'\nobjectives = [{{ at = [11, 0] }}]
         blue.units = [{{ type = 'cavalry', at = [0, 0], sight = 4 }}]\nred.units = [{red}]"
    );
    json!({ "text": text })
}

fn seat(side: &str) -> Value {
    json!({ "id": 1, "side": side })
}

fn with(mut params: Value, key: &str, value: Value) -> Value {
    params[key] = value;
    params
}

fn submit(server: &Server, side: &str, orders: Value) -> Value {
    call(server, "submit", with(seat(side), "orders", orders))
}

fn march(unit: u32, column: u32) -> Value {
    json!({ "unit": unit, "order": "move", "to": [column, 0] })
}

/// Lets `scripted` give the orders of the first side that game 1 awaits.
fn play_a_phase(server: &Server, status: &Value, seed: u64) -> Value {
    let side = status["awaits"][0].as_str().unwrap();
    let view = call(server, "view", seat(side))["view"].take();
    let plan = call(server, "decide", json!({ "view": view, "seed": seed, "agent": "scripted" }));
    submit(server, side, plan["orders"].clone())
}

#[test]
fn a_refused_submission_changes_nothing() {
    let server = Server::new();
    call(&server, "new_game", road("{ type = 'infantry', at = [9, 0] }"));
    let order = |order| with(seat("blue"), "orders", json!([order]));
    let attack = |target| order(json!({ "unit": 0, "order": "attack", "target": target }));
    refuses(&server, "submit", order(march(0, 12)), (-32001, "[12, 0] is off the map"));
    refuses(&server, "submit", order(json!({ "unit": 0 })), (-32602, "orders[0]: not an order"));
    // A hidden unit is refused in the same words as one that does not exist.
    refuses(&server, "submit", attack(1), (-32001, "unit 1, which is not an enemy in sight"));
    refuses(&server, "submit", attack(3), (-32001, "unit 3, which is not an enemy in sight"));

    let status = submit(&server, "Blue", json!([{ "unit": 0.0, "order": "Move", "to": [1.0, 0] }]));
    assert_eq!(status["awaits"], json!(["red"]));
    refuses(&server, "submit", order(march(0, 2)), (-32002, "not blue's turn"));
    refuses(&server, "legal", seat("blue"), (-32002, "not blue's turn"));
    submit(&server, "red", json!([]));
    assert_eq!(
        call(&server, "view", seat("blue"))["view"]["blue"]["units"][0]["at"],
        json!([1, 0])
    );
}

#[test]
fn the_side_that_submits_first_finds_what_it_saw_in_its_view() {
    let server = Server::new();
    call(
        &server,
        "new_game",
        road("{ type = 'infantry', at = [5, 0], sight = 1 }, { type = 'infantry', at = [10, 0] }"),
    );
    assert_eq!(submit(&server, "blue", json!([march(0, 1)]))["events"], json!([]));
    let reds = submit(&server, "red", json!([march(1, 6), march(3, 11)]))["events"].take();
    // Cavalry takes 5 of a turn's 20 steps for a hex, and infantry 10.
    let blues = json!([
        { "event": "sighted", "step": 5, "unit": 1, "at": [5, 0], "type": "infantry" },
        { "event": "moved", "step": 5, "unit": 0, "to": [1, 0] },
        { "event": "captured", "step": 10, "at": [11, 0] },
        { "event": "lost", "step": 10, "unit": 1 },
    ]);
    assert_eq!(call(&server, "view", seat("blue"))["events"], blues);
    let units = reds.as_array().unwrap().iter().map(|event| event["unit"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(units), [1, 3, 3]);
}

#[test]
fn following_the_events_gives_the_next_view_and_no_secret() {
    /// Where each unit that `view` shows to be there stands, by id.
    fn places(view: &Value, list: &str) -> BTreeMap<u64, Value> {
        let units =
            ["blue", "red"].into_iter().flat_map(|side| view[side][list].as_array().unwrap());
        let seen = units.filter(|unit| unit["in_sight"] != false);
        seen.map(|unit| (unit["id"].as_u64().unwrap(), unit["at"].clone())).collect()
    }
    let games = [("tactical", "units"), ("campaign", "armies")];
    for ((game, list), seed) in games.into_iter().flat_map(|game| (0..3).map(move |n| (game, n))) {
        let server = Server::new();
        let mut status = call(&server, "new_game", json!({ "game": game, "seed": seed }));
        let (mut known, mut told) = (places(&call(&server, "view", seat("blue"))["view"], list), 0);
        while status["outcome"].is_null() {
            told = if status["awaits"][0] == "blue" { 0 } else { told };
            status = play_a_phase(&server, &status, seed);
            let news = call(&server, "view", seat("blue"));
            let events = news["events"].as_array().unwrap();
            for event in &events[told..] {
                let unit = event["unit"].as_u64().unwrap_or(0);
                let (is_own, name) = (unit % 2 == 0, event["event"].as_str().unwrap());
                let is_fire = matches!(name, "fired" | "destroyed");
                assert!(
                    is_own || is_fire || name == "sighted" || known.contains_key(&unit),
                    "{event}"
                );
                assert!(event["side"] != "red" && event["seed"].is_null(), "{event}");
                match name {
                    "sighted" => known.insert(unit, event["at"].clone()),
                    "moved" => known.insert(unit, event["to"].clone()),
                    "lost" | "destroyed" | "merged" => known.remove(&unit),
                    _ => None,
                };
            }
            told = events.len();
            assert_eq!(known, places(&news["view"], list), "{game} {seed}: {}", news["events"]);
        }
    }
}

#[test]
fn reach_routes_and_odds_are_those_of_the_rules_and_ignore_hidden_units() {
    let preview = |red: &str| {
        let server = Server::new();
        call(&server, "new_game", road(red));
        let route = call(&server, "route", with(seat("blue"), "order", march(0, 8)));
        (call(&server, "legal", seat("blue"))["units"][0].take(), route)
    };
    let (options, route) = preview("{ type = 'infantry', at = [5, 0] }");
    assert_eq!(options["reach"], json!([[1, 0], [2, 0], [3, 0], [4, 0]]));
    assert_eq!(route["path"][7], json!({ "at": [8, 0], "turns": 2.0 }));
    assert_eq!((options, route), preview("{ type = 'armor', at = [11, 0] }"));

    let (options, _) = preview("{ type = 'cavalry', at = [3, 0], damage = 50 }");
    let target = &options["targets"][0];
    assert_eq!((&options["reach"], &target["in_range"]), (&json!([[1, 0], [2, 0]]), &json!(false)));
    assert_eq!(target["attack"].as_f64(), target["defense"].as_f64().map(|half| 2.0 * half));
}

#[test]
fn legal_lists_strategies_in_a_battle_and_recruits_at_dawn() {
    let (server, [_, battle, campaign]) = (Server::new(), crate::examples());
    let south = call(&server, "legal", json!({ "view": battle["view"] }))["forces"][0].take();
    assert_eq!(
        (&south["force"], &south["strategies"][0]["strategy"]),
        (&json!(1), &json!("attack"))
    );
    let terms = south["contests"][0]["modifiers"].as_array().unwrap();
    assert!(terms.contains(&json!({ "cause": "position_bonus", "value": 1 })), "{south}");

    let dawn = call(&server, "legal", json!({ "view": campaign["view"] }));
    assert_eq!(
        (&dawn["armies"][0]["targets"], &dawn["raise"][0]["at"]),
        (&json!([1]), &json!([0, 0]))
    );
    let home = call(&server, "route", json!({ "view": campaign["view"], "order": march(0, 0) }));
    assert_eq!((&home["path"][2]["at"], &home["arrives"]), (&json!([0, 0]), &json!(true)));
}

#[test]
fn a_saved_game_goes_on_as_it_would_have_even_from_mid_phase() {
    for scenario in ["river-crossing", "waterloo", "forced-march"] {
        let (first, second) = (Server::new(), Server::new());
        let mut status = call(&first, "new_game", json!({ "scenario": scenario, "seed": 3 }));
        (0..3).for_each(|seed| status = play_a_phase(&first, &status, seed));
        call(&second, "load", call(&first, "save", json!({ "id": 1 })));
        assert_eq!(play_a_phase(&second, &status, 9), play_a_phase(&first, &status, 9));
        assert_eq!(call(&second, "view", seat("blue")), call(&first, "view", seat("blue")));
    }
}

#[test]
fn a_saved_game_that_breaks_the_rules_is_refused() {
    let server = Server::new();
    call(&server, "new_game", road("{ type = 'infantry', at = [9, 0] }"));
    submit(&server, "red", json!([]));
    let saved = call(&server, "save", json!({ "id": 1 }))["saved"].take();
    let cases = [
        ("format", json!(2), "format 2 is newer"),
        ("turn", json!(2), "lead to turn 1"),
        ("scenario", json!("turns = 0"), "saved.scenario:1:9"),
        (
            "submissions",
            json!([{ "side": "red", "orders": [march(0, 1)] }]),
            "[0]: red has no unit 0",
        ),
    ];
    for (key, value, cause) in cases {
        refuses(
            &server,
            "load",
            json!({ "saved": with(saved.clone(), key, value) }),
            (-32602, cause),
        );
    }
}

#[test]
fn closing_a_game_makes_room_for_another() {
    let (server, duel) = (Server::new(), json!({ "scenario": "even-duel" }));
    (0..64).for_each(|_| drop(call(&server, "new_game", duel.clone())));
    refuses(&server, "new_game", duel.clone(), (-32003, "64 open games"));
    call(&server, "close", json!({ "id": 1 }));
    assert_eq!(call(&server, "new_game", duel)["id"], 65);
    refuses(&server, "view", seat("red"), (-32602, "no game 1 is open"));
}

#[test]
fn a_side_is_shown_its_fog_and_the_names_of_the_units_that_it_knows() {
    let server = Server::new();
    let red = "{ type = 'infantry', at = [4, 0], name = 'Near' },
               { type = 'infantry', at = [9, 0], name = 'Far' }";
    call(&server, "new_game", road(red));
    let display = call(&server, "view", seat("blue"))["display"].take();
    assert_eq!(
        display,
        json!({ "title": "unnamed", "names": { "1": "Near" }, "sight": [".....???????"] })
    );
}

#[test]
fn what_is_legal_shrinks_with_the_orders_already_chosen() {
    let server = Server::new();
    call(&server, "new_game", json!({ "scenario": "siege-train" }));
    let raisings =
        |orders| call(&server, "legal", with(seat("blue"), "orders", orders))["raise"].take();
    assert_eq!(raisings(json!([])).as_array().unwrap().len(), 2);
    assert_eq!(raisings(json!([{ "order": "raise", "at": [0, 5], "recruit": 0 }])), json!([]));
}
