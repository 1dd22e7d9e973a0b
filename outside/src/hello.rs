//! What a game says of itself.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_models::{Inputs, Names};
use sandtable_protocol::{PROTOCOL, client};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

/// Of each kind of row. With the longest names they fit in a model's header.
const MAX_FEATURES: usize = 4_096;
const MAX_NAME_BYTES: usize = 64;

/// The result of `hello`.
#[derive(Deserialize)]
pub struct Hello {
    /// What its models are known by.
    pub name: String,
    protocol: u32,
    pub(crate) features: Features,
    /// The training settings that suit it better than the usual ones.
    #[serde(default)]
    pub settings: Map<String, Value>,
    #[serde(flatten)]
    pub(crate) others: BTreeMap<String, IgnoredAny>,
}

/// The names of the columns of each kind of row.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Features {
    #[serde(default)]
    pub(crate) global: Vec<String>,
    #[serde(default)]
    pub(crate) unit: Vec<String>,
    pub(crate) action: Vec<String>,
}

impl Features {
    /// Each kind of row, with its names.
    pub(crate) fn kinds(&self) -> [(&'static str, &[String]); 3] {
        [("global", &self.global), ("unit", &self.unit), ("action", &self.action)]
    }
}

impl Hello {
    pub(crate) fn read(reply: &str) -> Result<Hello, String> {
        let hello: Hello =
            client::result(0, reply).map_err(|error| client::quoting(&error.0, reply))?;
        let is_name = |name: &str| (1..=MAX_NAME_BYTES).contains(&name.len());
        if hello.protocol != PROTOCOL {
            return Err(format!("it speaks protocol {}, and this is {PROTOCOL}", hello.protocol));
        } else if !is_name(&hello.name) {
            return Err(format!("its name must have from 1 to {MAX_NAME_BYTES} bytes"));
        } else if hello.features.action.is_empty() {
            return Err("it names no action feature, so its actions cannot be told apart".into());
        }
        for (kind, names) in hello.features.kinds() {
            let mut seen = BTreeSet::new();
            if names.len() > MAX_FEATURES {
                let count = names.len();
                return Err(format!("it has {count} {kind} features, and may have {MAX_FEATURES}"));
            } else if let Some(name) = names.iter().find(|name| !is_name(name)) {
                return Err(format!(
                    "the {kind} feature \"{name:.20}\" must have a name of 1 to {MAX_NAME_BYTES} bytes"
                ));
            } else if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
                return Err(format!("two {kind} features are called \"{name}\""));
            }
        }
        Ok(hello)
    }

    /// The lengths of the rows that it sends.
    pub fn inputs(&self) -> Inputs {
        let [global, unit, slot] = self.features.kinds().map(|(_, names)| names.len());
        Inputs { global, unit, slot }
    }

    /// The columns that a network for it reads.
    pub fn names(&self) -> Names {
        let columns = |(_, names): (_, &[String])| match names {
            [] => vec![Names::NONE.into()],
            names => names.to_vec(),
        };
        Names::new(self.features.kinds().map(columns), BTreeMap::new())
    }
}
