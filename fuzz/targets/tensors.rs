//! Models and checkpoints.

#![no_main]

use sandtable_agents::{Agent, Neural};
use sandtable_models::Model;
use sandtable_rules::tactical::{self, Tactical};
use sandtable_rules::{Game, Scenario, Side, Size};
use sandtable_training::{Recipe, Trainer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let resumed =
        || Trainer::<Tactical>::resume(Recipe::default(), bytes).ok().map(|run| run.model());
    let model = Model::from_bytes(bytes).ok().or_else(resumed);
    if let Some(agent) = model.and_then(|model| Neural::<Tactical>::new(&model).ok()) {
        let mut game = Tactical::start(&tactical::Scenario::generate(Size::Small, 0), 0);
        // Weights that overflow are an error, and no panic.
        if let Ok(plan) = agent.decide(game.view(Side::Blue), 0) {
            game.submit(Side::Blue, &plan.orders, &mut drop).unwrap();
        }
    }
});
