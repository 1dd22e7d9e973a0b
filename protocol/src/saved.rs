//! A saved game.

use sandtable_rules::file::check_format;
use sandtable_rules::{BySide, Outcome, Side, json};
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::shapes::AnyOrder;

pub(crate) const FORMAT: u32 = 1;

/// A game, complete in itself. It holds both sides' secrets.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Saved {
    /// 1 by default.
    pub(crate) format: Option<u32>,
    pub(crate) game: String,
    /// The version of the rules that it is played by, now and after it is loaded.
    pub(crate) rules_version: u32,
    /// The scenario's file, with every number of its rules.
    pub(crate) scenario: String,
    /// The dice.
    pub(crate) seed: u64,
    /// The turn that the submissions lead to. Left out, it is not checked.
    pub(crate) turn: Option<u32>,
    pub(crate) submissions: Vec<Submission>,
    /// That of a replay, which its orders must lead to if they end the game.
    #[serde(skip)]
    pub(crate) outcome: Option<Outcome>,
}

/// What is read of a replay's file.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "ReplayFile")]
pub(crate) struct Replay {
    game: String,
    rules_version: u32,
    scenario: String,
    seed: u64,
    outcome: Option<Outcome>,
    phases: Vec<Phase>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "ReplayPhase")]
struct Phase {
    /// Those of each side that was awaited.
    #[schemars(with = "BySide<Option<Vec<AnyOrder>>>")]
    orders: BySide<Option<Vec<Value>>>,
}

/// A saved game or a replay.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Loadable {
    Saved(Saved),
    Replay(Replay),
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Submission {
    pub(crate) side: Side,
    #[schemars(with = "Vec<AnyOrder>")]
    pub(crate) orders: Vec<Value>,
}

impl Saved {
    /// Reads a saved game, or a replay as one.
    pub(crate) fn read(text: &str) -> Result<Saved> {
        match Loadable::read(text)? {
            Loadable::Saved(saved) => Ok(saved),
            Loadable::Replay(Replay { game, rules_version, scenario, seed, outcome, phases }) => {
                let submissions = |mut phase: Phase| {
                    Side::BOTH
                        .map(|side| Some(Submission { side, orders: phase.orders[side].take()? }))
                };
                let submissions = phases.into_iter().flat_map(submissions).flatten().collect();
                Ok(Saved {
                    format: None,
                    game,
                    rules_version,
                    scenario,
                    seed,
                    turn: None,
                    submissions,
                    outcome,
                })
            }
        }
    }
}

impl Loadable {
    fn read(text: &str) -> Result<Loadable> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
            submissions: Option<IgnoredAny>,
            phases: Option<IgnoredAny>,
        }
        let invalid = |error| Error::within("saved", error);
        let Header { format, submissions, phases } = json::read(text).map_err(invalid)?;
        check_format(format.unwrap_or(FORMAT), FORMAT)
            .map_err(|cause| Error::at("saved", cause))?;
        match (submissions, phases) {
            (None, Some(_)) => json::read(text).map(Loadable::Replay).map_err(invalid),
            _ => json::read(text).map(Loadable::Saved).map_err(invalid),
        }
    }
}
