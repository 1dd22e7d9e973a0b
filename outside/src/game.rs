//! A game's program, once it has said who it is.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use sandtable_arena::{BotOptions, FalseStart, Greeting, Program};
use serde_json::{Value, json};

use crate::fault::{Fault, Result};
use crate::hello::Hello;

/// In one reply, which carries many games.
const MEGABYTES: usize = 256;
/// A game may have a new key in every state.
const MOST_NOTES: usize = 20;

/// An outside game. Each thread that plays it has a process of its own.
pub struct Game {
    pub(crate) program: Program,
    /// What it says of itself.
    pub hello: Hello,
    /// Whether its states give the choice of a bot of its own.
    pub has_scripted: bool,
    notes: Mutex<BTreeSet<String>>,
}

impl Game {
    /// Runs the program of these `words`, which the user calls `spelling`, and greets it with `params`.
    pub(crate) fn greet(
        spelling: &str,
        words: Vec<String>,
        options: BotOptions,
        params: &Value,
    ) -> Result<Game> {
        let hello = json!({ "jsonrpc": "2.0", "id": 0, "method": "hello", "params": params });
        let first = OnceLock::new();
        let check = Box::new(move |reply: &str| {
            let Hello { features, .. } = Hello::read(reply).map_err(FalseStart::Other)?;
            let cause = "it names other features than its first process did, or in another order";
            let is_same = *first.get_or_init(|| features.clone()) == features;
            is_same.then_some(()).ok_or_else(|| FalseStart::Other(cause.into()))
        });
        let greeting = Greeting { hello: hello.to_string(), check, megabytes: MEGABYTES };
        let (program, reply) = Program::start(words, options, greeting);
        let hello = reply.map_err(|cause| cause.to_string()).and_then(|reply| Hello::read(&reply));
        let hello = hello
            .map_err(|cause| Fault(format!("cannot start the game \"{spelling}\": {cause}")))?;
        let game = Game { program, hello, has_scripted: false, notes: Mutex::default() };
        for key in game.hello.others.keys() {
            game.note(format!("the key \"{key:.40}\" of hello is ignored"));
        }
        Ok(game)
    }

    /// What has been ignored or assumed so far.
    pub fn notes(&self) -> Vec<String> {
        let notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        notes.iter().map(|note| format!("{}: {note}", self.hello.name)).collect()
    }

    pub(crate) fn note(&self, note: String) {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        if notes.len() < MOST_NOTES {
            notes.insert(note);
        }
    }
}
