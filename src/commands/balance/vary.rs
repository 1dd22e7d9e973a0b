//! `--vary`: every combination of some values.

use serde::Serialize;
use serde_json::{Map, json};
use toml_edit::Value;

use super::draft::Change;
use super::share::Share;
use crate::failure::{Failure, Result};
use crate::options::Dialect;

const MOST_VARIANTS: usize = 256;

#[derive(Serialize)]
pub(super) struct Variant {
    pub(super) values: Map<String, serde_json::Value>,
    pub(super) agents: Vec<AgentShare>,
    #[serde(skip)]
    pub(super) spelled: String,
}

#[derive(Serialize)]
pub(super) struct AgentShare {
    pub(super) agent: String,
    #[serde(flatten)]
    pub(super) share: Share,
}

/// The changes of each variant, from `lists` that are spelled `KEY=V1,V2…`.
pub(super) fn combinations(lists: &[String], dialect: Dialect) -> Result<Vec<Vec<Change<'_>>>> {
    let option = dialect.option("vary");
    let mut all = vec![Vec::<Change>::new()];
    for list in lists {
        let malformed = || {
            Failure::advising(
                format!("{option} cannot take \"{list}\""),
                "write it as KEY=V1,V2, such as turns=8,10,12",
            )
        };
        let (key, values) = list.split_once('=').ok_or_else(malformed)?;
        let (key, values) = (key.trim(), values_of(values));
        if values.is_empty() {
            return Err(malformed());
        } else if all.len() * values.len() > MOST_VARIANTS {
            let cause = format!("{option} asks for more than {MOST_VARIANTS} combinations");
            return Err(Failure::advising(cause, "vary fewer keys at once"));
        }
        let extend = |changes: &Vec<_>| {
            Vec::from_iter(values.iter().map(|it| [changes, &[(key, it.clone())][..]].concat()))
        };
        all = all.iter().flat_map(extend).collect();
    }
    Ok(if lists.is_empty() { Vec::new() } else { all })
}

/// Values as TOML writes them, where a word needs no quotes.
fn values_of(list: &str) -> Vec<Value> {
    match format!("[{list}]").parse() {
        Ok(Value::Array(values)) => values.into_iter().collect(),
        _ => list
            .split(',')
            .map(str::trim)
            .map(|it| it.parse().unwrap_or_else(|_| it.into()))
            .collect(),
    }
}

pub(super) fn to_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Integer(number) => json!(number.value()),
        Value::Float(number) => json!(number.value()),
        Value::Boolean(flag) => json!(flag.value()),
        Value::String(text) => json!(text.value()),
        Value::Array(values) => values.iter().map(to_json).collect(),
        other => json!(other.to_string().trim()),
    }
}
