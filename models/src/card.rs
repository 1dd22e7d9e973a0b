//! What a model says about itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::shape::Inputs;

/// What a model file says about its weights. It never holds a path, a thread count or a time, so
/// the same run always writes the same bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    /// The game that it plays.
    pub game: String,
    /// The features and slots that it knows.
    pub names: Names,
    /// The seed of its training run.
    pub seed: u64,
    /// How many decisions that run learnt from.
    pub decisions: u64,
    /// The settings of that run.
    pub settings: Value,
}

/// The name of each column that a network reads, and of each slot that it may choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Names {
    /// The columns of the global row.
    pub global: Vec<String>,
    /// The columns of a unit's row.
    pub unit: Vec<String>,
    /// The columns of a slot's row.
    pub slot: Vec<String>,
    /// The slots of each kind of decision.
    pub menus: BTreeMap<String, Vec<String>>,
}

impl Card {
    #[doc(hidden)]
    pub fn new(game: &str, names: Names, seed: u64, decisions: u64, settings: Value) -> Card {
        Card { game: game.into(), names, seed, decisions, settings }
    }
}

impl Names {
    #[doc(hidden)]
    pub fn new(
        [global, unit, slot]: [Vec<String>; 3],
        menus: BTreeMap<String, Vec<String>>,
    ) -> Names {
        Names { global, unit, slot, menus }
    }

    /// The name of the one column of a row that its game leaves empty, since a layer needs an input.
    #[doc(hidden)]
    pub const NONE: &str = "none";

    /// Whether they are those of an outside game, which has no menus.
    #[doc(hidden)]
    pub fn are_outside(&self) -> bool {
        self.menus.is_empty()
    }

    /// The lengths of the rows that these names describe.
    #[doc(hidden)]
    pub fn inputs(&self) -> Inputs {
        Inputs { global: self.global.len(), unit: self.unit.len(), slot: self.slot.len() }
    }
}
