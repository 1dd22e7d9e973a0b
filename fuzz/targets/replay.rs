//! Replays: told, checked and cut into frames.

#![no_main]

use sandtable_arena::Replay;
use sandtable_rules::{Interactive, battle, campaign, tactical};

fn show<G: Interactive>(json: &str) {
    if let Ok(replay) = Replay::<G>::from_json(json) {
        let _ = (replay.narrate(), replay.verify(), replay.frames(64 << 20));
    }
}

libfuzzer_sys::fuzz_target!(|json: &str| {
    show::<tactical::Tactical>(json);
    show::<battle::Battle>(json);
    show::<campaign::Campaign>(json);
});
