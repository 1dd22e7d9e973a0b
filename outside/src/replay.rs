//! A game that has been played, as its own program can play it again.

use sandtable_rules::file::check_format;
use sandtable_rules::{BySide, Outcome, json};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// The file of one game. A front end may write one with only `game`, `seed` and `actions`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    format: Option<u32>,
    /// The game's name.
    pub game: String,
    /// Who played.
    #[serde(default)]
    pub agents: BySide<String>,
    /// How it ended.
    pub outcome: Option<Outcome>,
    /// What it was reset with.
    pub seed: u64,
    /// Those of both seats, in order.
    pub actions: Vec<usize>,
}

impl Replay {
    pub(crate) fn new(game: &str, outcome: Outcome, seed: u64, actions: &[usize]) -> Replay {
        Replay {
            format: Some(FORMAT),
            game: game.into(),
            agents: BySide::default(),
            outcome: Some(outcome),
            seed,
            actions: actions.into(),
        }
    }

    /// Whether `json` is the replay of an outside game, and not of a built-in one.
    pub fn is_one(json: &str) -> bool {
        #[derive(Deserialize)]
        struct Keys {
            actions: Option<serde::de::IgnoredAny>,
        }
        serde_json::from_str::<Keys>(json).is_ok_and(|keys| keys.actions.is_some())
    }

    /// Reads its file.
    pub fn from_json(json: &str) -> Result<Replay, String> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
        }
        let invalid = |error| format!("not a valid replay of an outside game: {error}");
        let Header { format } = json::read(json).map_err(invalid)?;
        check_format(format.unwrap_or(FORMAT), FORMAT)?;
        json::read(json).map_err(invalid)
    }

    /// Writes its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a replay is JSON") + "\n"
    }
}
