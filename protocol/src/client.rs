//! The asking side of `hello` and `decide`, for a host that plays an outside bot.
//!
//! Each request is one line, without its line end, and carries an `id` that the reply must repeat.

use sandtable_agents::{AgentError, Plan};
use sandtable_rules::{Game, json, name};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::version::PROTOCOL;

const REFUSAL: &str = "it answers with an error";

/// Asks who the bot is.
pub fn hello(id: u64) -> String {
    format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"hello","params":{{}}}}"#)
}

/// The name in a reply to [`hello`], if the bot speaks this protocol and plays `G`.
pub fn read_hello<G: Game>(id: u64, reply: &str) -> Result<String, AgentError> {
    #[derive(Deserialize)]
    struct Greeting {
        name: String,
        protocol: u32,
        games: Vec<String>,
    }
    let Greeting { name, protocol, games } = result(id, reply)?;
    if protocol != PROTOCOL {
        Err(AgentError(format!("it speaks protocol {protocol}, and this is {PROTOCOL}")))
    } else if !games.iter().any(|game| name::same(game, G::NAME)) {
        Err(AgentError(format!("it does not play the {} game", G::NAME)))
    } else {
        Ok(name)
    }
}

/// Asks for the orders of the side whose `view` it is.
pub fn decide<G: Game>(id: u64, view: &G::View, seed: u64) -> Result<String, AgentError> {
    let view = json::write_view::<G>(view).map_err(|error| AgentError(error.to_string()))?;
    let params = format!(r#"{{"game":{},"seed":{seed},"view":{view}}}"#, Value::from(G::NAME));
    Ok(format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"decide","params":{params}}}"#))
}

/// The plan in a reply to [`decide`]. Whether its orders are legal is for the game to say.
pub fn read_plan<G: Game>(id: u64, reply: &str) -> Result<Plan<G>, AgentError> {
    #[derive(Deserialize)]
    struct Decided {
        orders: Vec<Value>,
        value: Option<f32>,
    }
    let Decided { orders, value } = result(id, reply)?;
    let mut plan = Plan::new(crate::orders::read::<G>(&orders).map_err(AgentError)?);
    plan.value = value.map(|value| value.clamp(-1.0, 1.0));
    Ok(plan)
}

/// The `cause` of a fault, with the start of the `reply` that has it, unless that is told already.
#[doc(hidden)]
pub fn quoting(cause: &str, reply: &str) -> String {
    match cause.starts_with(REFUSAL) {
        true => cause.into(),
        false => format!("{cause}; its reply begins: {:.80}", reply.trim()),
    }
}

/// The result in the `reply` to the request with this `id`.
#[doc(hidden)]
pub fn result<T: DeserializeOwned>(id: u64, reply: &str) -> Result<T, AgentError> {
    let reply: Value = serde_json::from_str(reply)
        .map_err(|error| AgentError(format!("its reply is not JSON: {error}")))?;
    let (error, result) = (&reply["error"], &reply["result"]);
    let cause = if !error.is_null() {
        let message = error["message"].as_str().map_or_else(|| error.to_string(), String::from);
        format!("{REFUSAL}: {message}")
    } else if result.is_null() {
        "its reply has no \"result\"".into()
    } else if reply["id"].as_f64() != Some(id as f64) {
        format!("its reply has the id {}, and the request had {id}", reply["id"])
    } else {
        match json::read(&result.to_string()) {
            Ok(result) => return Ok(result),
            Err(error) => format!("its \"result\" is not valid: {error}"),
        }
    };
    Err(AgentError(cause))
}
