//! A saved game.

use sandtable_rules::file::check_format;
use sandtable_rules::{Side, json};
use schemars::JsonSchema;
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
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Submission {
    pub(crate) side: Side,
    #[schemars(with = "Vec<AnyOrder>")]
    pub(crate) orders: Vec<Value>,
}

impl Saved {
    pub(crate) fn read(text: &str) -> Result<Saved> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
        }
        let invalid = |error| Error::within("saved", error);
        let Header { format } = json::read(text).map_err(invalid)?;
        check_format(format.unwrap_or(FORMAT), FORMAT)
            .map_err(|cause| Error::at("saved", cause))?;
        json::read(text).map_err(invalid)
    }
}
