//! The result of each method. The comments here are those of the schema.

use std::collections::BTreeMap;

use sandtable_rules::{Outcome, Side};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::rpc::Json;
use crate::saved::{Replay, Saved};
use crate::shapes::{AnyDisplay, AnyEvent, AnyOrder, AnyView};

#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = ["name", "protocol", "games"]))]
pub(crate) struct HelloResult {
    pub(crate) name: &'static str,
    /// The version of the protocol.
    pub(crate) protocol: u32,
    /// The games that its own agent plays.
    pub(crate) games: Vec<&'static str>,
    /// The version of the product.
    pub(crate) version: &'static str,
    pub(crate) rules_version: u32,
    /// What a request may name, for each game that it knows.
    pub(crate) catalog: BTreeMap<&'static str, Catalog>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Catalog {
    pub(crate) agents: Vec<&'static str>,
    pub(crate) scenarios: Vec<&'static str>,
    /// The agents that are names for `level:N`, each with its N.
    pub(crate) levels: BTreeMap<&'static str, u32>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DecideResult {
    /// All of the side's orders for this phase.
    #[schemars(with = "Vec<AnyOrder>")]
    pub(crate) orders: Json,
    /// The payoff that the agent expects for its side, from −1 to 1, if it has an opinion.
    pub(crate) value: Option<f32>,
    /// With `explain`, its way through the menu.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) decisions: Option<Vec<Explanation>>,
    /// Says so if the time ran out before the agent had any plan.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ActResult {
    /// The row that was drawn, from 0.
    pub(crate) action: usize,
    /// That of each row.
    pub(crate) probabilities: Vec<f32>,
    /// The payoff that the model expects for the seat, from −1 to 1.
    pub(crate) value: f32,
}

/// One decision, for a person to read.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Explanation {
    /// Whose it is.
    pub(crate) subject: String,
    pub(crate) choice: String,
    /// What that was drawn from, if the agent can say.
    pub(crate) probabilities: Option<BTreeMap<String, f32>>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct LoadModelResult {
    /// The name by which `decide` and `act` take it.
    pub(crate) agent: String,
    /// The game that it plays.
    pub(crate) game: String,
    /// What is in the file and is not used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct NewGameResult {
    #[serde(flatten)]
    pub(crate) status: Status,
    /// What was ignored in the scenario's text, or assumed of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
}

/// How an open game stands.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Status {
    pub(crate) id: u64,
    pub(crate) game: &'static str,
    pub(crate) turn: u32,
    /// The sides that have yet to submit orders in this phase.
    pub(crate) awaits: Vec<Side>,
    /// How it ended, once it has.
    pub(crate) outcome: Option<Outcome>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SubmitResult {
    #[serde(flatten)]
    pub(crate) status: Status,
    /// What the side has seen happen since it last gave orders.
    #[schemars(with = "Vec<AnyEvent>")]
    pub(crate) events: Vec<Value>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ViewResult {
    #[serde(flatten)]
    pub(crate) news: SubmitResult,
    #[schemars(with = "AnyView")]
    pub(crate) view: Json,
    /// What a person is shown beside it.
    #[schemars(with = "AnyDisplay")]
    pub(crate) display: Value,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SaveResult {
    pub(crate) saved: Saved,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ReplayResult {
    /// The file that `match --replays` would write of the game.
    #[schemars(with = "Replay")]
    pub(crate) replay: Value,
}

#[derive(Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct CloseResult {}
