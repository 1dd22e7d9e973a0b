//! The parameters of each method. The comments here are those of the schema.

use std::collections::BTreeMap;

use sandtable_rules::{BySide, Side, json, name};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::rpc::Json;
use crate::saved::Loadable;
use crate::shapes::{AnyOrder, AnyView};

/// What a method takes.
pub(crate) trait Params: JsonSchema + Sized {
    fn read(params: Option<&RawValue>) -> Result<Self>;
}

/// Declares parameters that are read one by one, so that an error can name the one at fault.
macro_rules! params {
    ($($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $key:ident: $type:ty,)* })*) => {$(
        #[derive(JsonSchema)]
        #[schemars(deny_unknown_fields)]
        $(#[$about])*
        pub(crate) struct $name {
            $($(#[$doc])* pub(crate) $key: $type,)*
        }

        impl Params for $name {
            fn read(params: Option<&RawValue>) -> Result<Self> {
                let fields = Fields::read(params, &[$(stringify!($key)),*])?;
                let is_optional = |spelled: &str| spelled.starts_with("Option");
                Ok($name {
                    $($key: fields.get(stringify!($key), is_optional(stringify!($type)))?,)*
                })
            }
        }
    )*};
}

params! {
    DecideParams {
        #[schemars(with = "AnyView")]
        view: Json,
        /// The game, unless the view says; by default the server's first.
        game: Option<String>,
        /// The agent's dice; 0 by default.
        seed: Option<u64>,
        /// A built-in agent or a loaded model; by default the server's own.
        agent: Option<String>,
        /// How long an agent that searches may think.
        time_ms: Option<f64>,
        /// Whether to list the `decisions` too.
        explain: Option<bool>,
    }
    ActParams {
        /// A loaded model, with any level after it; by default the server's own.
        agent: Option<String>,
        /// A number for each global feature.
        global: Option<Vec<Feature>>,
        /// A row for each unit.
        units: Option<Vec<Vec<Feature>>>,
        /// A row for each legal action.
        actions: Vec<Vec<Feature>>,
        /// The agent's dice; 0 by default.
        seed: Option<u64>,
    }
    LoadModelParams {
        /// The safetensors file, in base64.
        bytes: String,
    }
    NewGameParams {
        /// The game, unless the scenario says; by default the server's first.
        game: Option<String>,
        /// A built-in scenario, or `generated` (the default), alone or with `:small`, `:medium`
        /// or `:large`.
        scenario: Option<String>,
        /// In place of that, the text of a scenario's file that names no other file.
        text: Option<String>,
        /// The map, if it is generated, and the dice; 0 by default.
        seed: Option<u64>,
    }
    ViewParams {
        /// An open game.
        id: u64,
        side: Seat,
    }
    /// An open game's `id` and a `side`, or else a `view`.
    LegalParams {
        id: Option<u64>,
        side: Option<Seat>,
        #[schemars(with = "Option<AnyView>")]
        view: Option<Json>,
        /// The game, unless the view says.
        game: Option<String>,
        /// Those that the side has chosen so far, which may rule out others.
        #[schemars(with = "Option<Vec<AnyOrder>>")]
        orders: Option<Vec<Value>>,
        /// The ids of the units or the armies to list; by default all.
        units: Option<Vec<u32>>,
    }
    /// An `order`, with an open game's `id` and a `side`, or else a `view`.
    RouteParams {
        id: Option<u64>,
        side: Option<Seat>,
        #[schemars(with = "Option<AnyView>")]
        view: Option<Json>,
        /// The game, unless the view says.
        game: Option<String>,
        #[schemars(with = "AnyOrder")]
        order: Value,
    }
    SubmitParams {
        /// An open game.
        id: u64,
        side: Seat,
        /// All of the side's orders for this phase.
        #[schemars(with = "Vec<AnyOrder>")]
        orders: Vec<Value>,
    }
    SaveParams {
        /// An open game.
        id: u64,
    }
    ReplayParams {
        /// An open game that is over.
        id: u64,
        /// What to call the players; by default `blue` and `red`.
        agents: Option<BySide<String>>,
    }
    LoadParams {
        /// What `save` gave, or a replay's file, which has `phases` in place of `submissions`.
        #[schemars(with = "Loadable")]
        saved: Json,
    }
    /// One of the two.
    CloseParams {
        /// An open game.
        id: Option<u64>,
        /// A loaded model.
        agent: Option<String>,
    }
}

/// A client may say anything about itself.
#[derive(JsonSchema)]
pub(crate) struct HelloParams {}

impl Params for HelloParams {
    fn read(_: Option<&RawValue>) -> Result<Self> {
        Ok(HelloParams {})
    }
}

/// A number, or true for 1 and false for 0.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number")]
pub(crate) enum Feature {
    Number(f32),
    Flag(bool),
}

impl From<Feature> for f32 {
    fn from(feature: Feature) -> f32 {
        match feature {
            Feature::Number(number) => number,
            Feature::Flag(flag) => flag.into(),
        }
    }
}

/// A side, in any letter case.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "Side", inline)]
pub(crate) struct Seat(pub(crate) Side);

impl TryFrom<String> for Seat {
    type Error = name::Unknown;

    fn try_from(text: String) -> std::result::Result<Seat, name::Unknown> {
        text.parse().map(Seat)
    }
}

struct Fields<'a>(BTreeMap<&'static str, &'a RawValue>);

impl<'a> Fields<'a> {
    fn read(params: Option<&'a RawValue>, known: &[&'static str]) -> Result<Fields<'a>> {
        let text = params.map(RawValue::get).filter(|text| !matches!(*text, "null" | "[]"));
        let given: BTreeMap<String, &RawValue> = serde_json::from_str(text.unwrap_or("{}"))
            .map_err(|_| Error::at("params", "expected an object, with each parameter by name"))?;
        let field = |(key, value): (String, _)| {
            let key = name::find("parameter", &key, known.iter().map(|&key| (key, key)));
            key.map(|key| (key, value)).map_err(|unknown| Error::at("params", unknown))
        };
        given.into_iter().map(field).collect::<Result<_>>().map(Fields)
    }

    fn get<T: DeserializeOwned>(&self, key: &str, is_optional: bool) -> Result<T> {
        match self.0.get(key).map_or("null", |value| value.get()) {
            "null" if !is_optional => Err(Error::at("params", format!("\"{key}\" is missing"))),
            text => json::read(text).map_err(|error| Error::within(key, error)),
        }
    }
}
