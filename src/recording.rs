//! A replay as a page shows it.

use sandtable_arena::Replay;
use sandtable_rules::{BySide, Interactive, Outcome};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::notes;

/// The bytes that a page's frames may take: so many, and more for each byte of the replay.
const LEAST_ROOM: usize = 4 << 20;
const ROOM_A_BYTE: usize = 16;

#[derive(Serialize)]
pub(crate) struct Recording {
    agents: BySide<String>,
    frames: Vec<Box<RawValue>>,
    outcome: Outcome,
    departure: Option<String>,
    story: String,
}

impl Recording {
    /// That of a `replay` of so many `bytes`. One that departs from the rules is drawn that far, and told
    /// to its end.
    pub(crate) fn of<G: Interactive>(replay: &Replay<G>, bytes: usize) -> Recording {
        let frames = replay.frames(LEAST_ROOM + ROOM_A_BYTE * bytes);
        let (drawn, all) = (frames.len() - 1, replay.phases().len());
        let too_long =
            || format!("the page has room for only the first {drawn} of the {all} phases");
        let departure =
            replay.verify().err().map(|error| error.to_string()).or((drawn < all).then(too_long));
        departure.iter().for_each(notes::add);
        Recording {
            agents: replay.agents().clone(),
            frames,
            outcome: replay.outcome(),
            departure,
            story: replay.narrate(),
        }
    }
}
