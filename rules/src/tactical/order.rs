//! Orders.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Place, UnitId};

/// Replaces one unit's standing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TacticalOrder")]
pub struct Order {
    /// Who is ordered.
    pub unit: UnitId,
    /// What it is to do.
    #[serde(flatten)]
    pub task: Task,
}

/// What a unit is to do. It stands until it is done or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "order", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Task {
    /// Stay, dig in, and only fire back.
    Defend,
    /// Go to a place, or as near as it can.
    Move {
        /// The destination.
        to: Place,
    },
    /// Close to range and fire.
    Attack {
        /// An enemy in sight.
        target: UnitId,
    },
    /// Walk next to a bridge and destroy it. Only engineers can.
    Demolish {
        /// The bridge.
        at: Place,
    },
}
