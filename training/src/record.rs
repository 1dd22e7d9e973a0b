//! A recorded game that a run imitates.

use sandtable_rules::Side;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Result, TrainingError};

/// As much of a replay as imitation needs, in one form for every game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Record {
    /// What messages call it.
    pub name: String,
    /// Those whose decisions are imitated.
    pub sides: Vec<Side>,
    /// Blue's, if it is known.
    pub payoff: Option<f32>,
    /// Its scenario's text, unless it is of an outside game.
    pub scenario: String,
    /// The version of the rules that it was played by.
    pub rules_version: u32,
    /// That of its dice.
    pub seed: u64,
    /// Each phase's orders by side, or an outside game's actions.
    pub moves: Value,
}

impl Record {
    pub(crate) fn moves<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.moves).map_err(|error| self.error(&error))
    }

    /// The payoff of `side`, if its decisions are imitated.
    pub(crate) fn value_for(&self, side: Side) -> Option<Option<f32>> {
        self.sides.contains(&side).then(|| self.payoff.map(|payoff| payoff * side.sign()))
    }

    pub(crate) fn error(&self, cause: &dyn std::fmt::Display) -> TrainingError {
        TrainingError(format!("{} cannot be imitated: {cause}", self.name))
    }
}
