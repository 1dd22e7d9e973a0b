//! What happens in a turn.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Place, UnitId};
use crate::{Ratio, Side};

/// One thing that happened. Steps count from 1 in each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
#[schemars(rename = "TacticalEvent")]
pub enum Event {
    /// `unit` entered the hex `to`.
    Moved { step: u32, unit: UnitId, to: Place },
    /// `unit` did `damage` to `target`, which did `returned` damage by firing back.
    Fired { step: u32, unit: UnitId, target: UnitId, damage: Ratio, returned: Ratio },
    /// `unit` reached full damage.
    Destroyed { step: u32, unit: UnitId },
    /// `unit` turned the water `at` into a bridge.
    Bridged { step: u32, unit: UnitId, at: Place },
    /// `unit` turned the bridge `at` into water.
    Demolished { step: u32, unit: UnitId, at: Place },
    /// `unit` took the objective `at` for its side.
    Captured { step: u32, unit: UnitId, at: Place },
    /// The game ended, with a `winner` or without, `by` this rule.
    Ended { winner: Option<Side>, by: Ending },
    /// `unit` came onto the map `at` this place, after the last step and for the next turn.
    Arrived { unit: UnitId, at: Place },
    /// `unit` left the map by the exit `at`, which paid its side `points`.
    Exited { step: u32, unit: UnitId, at: Place, points: Ratio },
    /// The objectives that pay by the turn paid `side` these `points`.
    Scored { side: Side, points: Ratio },
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The loser had nothing left but supply units.
    Rout,
    /// The winner held the share of the points that it needed.
    Share,
    /// The winner had more points.
    Points,
    /// The points were equal, and losses decided.
    Losses,
}
