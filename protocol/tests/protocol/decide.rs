//! `decide`, and the models that it can name.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sandtable_agents::{Wargame, built_in};
use sandtable_protocol::{Server, client};
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Game, Side, json};
use serde_json::{Value, json};

use crate::views::each_view;
use crate::{call, examples, refuses};

#[test]
fn each_view_of_the_manual_gets_legal_orders() {
    fn check<G: Game>(params: Value, side: Side, count: usize) {
        let view = json::read_view::<G>(&params["view"].to_string(), &[]).unwrap();
        let result = call(&Server::new(), "decide", params);
        let orders: Vec<G::Order> = serde_json::from_value(result["orders"].clone()).unwrap();
        assert!(orders.len() >= count && result["value"].as_f64().unwrap().abs() <= 1.0);
        G::imagine(&view, 0).submit(side, &orders, &mut drop).unwrap();
    }
    let [tactical, battle, campaign] = examples();
    // Red's artillery is said to be out of sight where blue would see it, as no real view has it.
    let mut odd = tactical.clone();
    odd["agent"] = json!("search:64");
    odd["view"]["red"]["units"][1]["at"] = json!([3, 1]);
    check::<Tactical>(odd, Side::Blue, 2);
    check::<Tactical>(tactical, Side::Blue, 2);
    check::<Battle>(battle, Side::Red, 1);
    check::<Campaign>(campaign, Side::Blue, 1);
}

#[test]
fn a_server_plays_exactly_as_the_agent_that_it_wraps() {
    fn check<G: Wargame>(name: &str) {
        let (server, agent) =
            (Server::new().with_built_in(name).unwrap(), built_in::<G>(name).unwrap());
        let mut seed = 0;
        each_view::<G>(0, |view| {
            seed += 1;
            if seed % 5 == 0 {
                let request = client::decide::<G>(seed, &view, seed).unwrap();
                let reply = server.answer(request.as_bytes()).unwrap();
                let served = client::read_plan::<G>(seed, &reply).unwrap();
                let direct = agent.decide(view, seed).unwrap();
                assert_eq!((served.orders, served.value), (direct.orders, direct.value));
            }
        });
    }
    for name in ["scripted", "neural"] {
        check::<Tactical>(name);
        check::<Battle>(name);
        check::<Campaign>(name);
    }
}

#[test]
fn an_explanation_gives_each_units_probabilities() {
    let [mut params, ..] = examples();
    params["explain"] = true.into();
    let result = call(&Server::new(), "decide", params);
    assert_eq!(result["decisions"][0]["subject"], "armor 0 at [2, 1]");
    let chances = result["decisions"][0]["probabilities"].as_object().unwrap();
    assert!((chances.values().filter_map(Value::as_f64).sum::<f64>() - 1.0).abs() < 1e-4);
}

#[test]
fn the_clock_is_read_only_for_a_time_budget() {
    let (readings, [mut params, ..]) = (Arc::new(AtomicU64::new(0)), examples());
    let counter = Arc::clone(&readings);
    let clock = move || Duration::from_millis(counter.fetch_add(1, Ordering::Relaxed));
    let server = Server::new().with_clock(clock);
    let unhurried = call(&server, "decide", params.clone());
    assert_eq!(readings.load(Ordering::Relaxed), 0);
    params["time_ms"] = 50.into();
    assert_eq!(call(&server, "decide", params), unhurried);
    assert!(readings.load(Ordering::Relaxed) > 0);
}

#[test]
fn a_request_can_name_no_file_and_no_program() {
    let (server, [params, ..]) = (Server::new(), examples());
    for agent in ["../models/pretrained/tactical.safetensors", "cmd:true"] {
        let params = json!({ "view": params["view"], "agent": agent });
        refuses(&server, "decide", params, (-32602, "agent: unknown agent"));
    }
    let mut view = params["view"].clone();
    view["rules"] = "../rules/data/tactical.toml".into();
    refuses(&server, "decide", json!({ "view": view }), (-32602, "no other file can be read"));
    let scenario = json!({ "scenario": "../rules/data/scenarios/coast.toml" });
    refuses(&server, "new_game", scenario, (-32602, "unknown scenario"));
    let text = json!({ "text": "rules = '../rules/data/tactical.toml'" });
    refuses(&server, "new_game", text, (-32602, "text:1:9: no other file can be read"));
}

#[test]
fn a_loaded_model_plays_its_own_game_until_it_is_closed() {
    let (server, [tactical, battle, _]) = (Server::new(), examples());
    let file = Tactical::SHIPPED_MODEL.unwrap();
    let (bytes, cut) = (STANDARD.encode(file), STANDARD.encode(&file[..file.len() / 2]));
    let agent = call(&server, "load_model", json!({ "bytes": bytes }))["agent"].take();
    let by = |params: &Value| json!({ "view": params["view"], "seed": 7, "agent": agent });
    assert_eq!(call(&server, "decide", by(&tactical)), call(&server, "decide", tactical.clone()));
    for manner in ["cautious:easy", "expert:300"] {
        let by = |agent: &str| json!({ "view": tactical["view"], "agent": format!("{agent}:{manner}"), "explain": true });
        let loaded = call(&server, "decide", by(agent.as_str().unwrap()));
        assert_eq!(loaded, call(&server, "decide", by("neural")));
    }
    let slip =
        json!({ "view": tactical["view"], "agent": format!("{}:esy", agent.as_str().unwrap()) });
    refuses(&server, "decide", slip, (-32602, "did you mean \"easy\""));
    refuses(&server, "decide", by(&battle), (-32602, "plays the tactical game, not the battle"));
    refuses(&server, "load_model", json!({ "bytes": cut }), (-32602, "bytes: "));
    refuses(&server, "load_model", json!({ "bytes": "a model!" }), (-32602, "not base64"));

    (1..16).for_each(|_| drop(call(&server, "load_model", json!({ "bytes": bytes }))));
    refuses(&server, "load_model", json!({ "bytes": bytes }), (-32003, "16 loaded models"));
    call(&server, "close", json!({ "agent": agent }));
    refuses(&server, "decide", by(&tactical), (-32602, "no model called"));
    call(&server, "load_model", json!({ "bytes": bytes }));
}
