//! Atlatl's scenarios, and views made of its messages.

#![no_main]
#![allow(unused, reason = "that crate is a program, of which only the rules are needed here")]

#[path = "../../clients/atlatl/src/agents.rs"]
mod agents;
#[path = "../../clients/atlatl/src/menu/mod.rs"]
mod menu;
#[path = "../../clients/atlatl/src/rules/mod.rs"]
mod rules;

use sandtable_agents::{Agent, Wargame};

libfuzzer_sys::fuzz_target!(|text: &str| {
    sandtable_fuzz::scenario::<rules::Atlatl>(text);
    if let Ok(view) = sandtable_rules::json::read_view::<rules::Atlatl>(text, &[]) {
        rules::Atlatl::SCRIPTED.decide(view, 0).unwrap();
    }
});
