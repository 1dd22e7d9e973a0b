//! What happens in a day.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Lapse;
use crate::Side;
use crate::battle::{self, Kind};
use crate::tactical::{self, Place, UnitId};

/// One thing that happened. Dawn is step 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
#[schemars(rename = "CampaignEvent")]
pub enum Event {
    /// The army of `unit` is now part of that of `into`, and its commander is free.
    Merged { unit: UnitId, into: UnitId },
    /// `unit` took command of a part of the army `from`.
    Detached { unit: UnitId, from: UnitId },
    /// An order of `unit` came to nothing, and this is `why`.
    Lapsed { step: u32, unit: UnitId, why: Lapse },
    /// Less than half of one element was left of the army of `unit`, whose commander is now free.
    Disbanded { step: u32, unit: UnitId },
    /// Entry `recruit` of its side's list joined `unit`, or became its army.
    Mustered { unit: UnitId, recruit: usize },
    /// The town `at` fell, and with it entry `recruit` that `side` was raising there.
    Dispersed { side: Side, at: Place, recruit: usize },
    /// A battle of this `kind` began `at` the target's place, with dice from `seed`. Its forces are
    /// the `armies`: the attacker, the target, and then the allies as they arrive.
    Met { step: u32, at: Place, kind: Kind, seed: u64, armies: Vec<UnitId> },
    /// Something happened in that `battle`.
    Fought { battle: battle::Event },
    /// `side` had this `income` and `upkeep`, in $1,000, which left this `treasury`, or fell `short`.
    Paid { side: Side, income: f64, upkeep: f64, treasury: f64, short: bool },
    /// An army moved, took an objective, changed a bridge or was destroyed, or the game ended.
    #[serde(untagged)]
    Board(tactical::Event),
}
