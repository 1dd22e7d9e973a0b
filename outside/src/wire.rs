//! `reset` and `step` as they are written and read. Nothing here is checked against the game's features.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use sandtable_protocol::client;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// How Python and C spell what JSON cannot, from the longest.
const NOT_FINITE: [&str; 7] = ["-Infinity", "Infinity", "-nan", "-inf", "NaN", "nan", "inf"];

/// A state as it comes.
#[derive(Deserialize)]
pub(crate) struct Sent {
    pub(crate) id: Option<f64>,
    pub(crate) seat: Option<String>,
    pub(crate) global: Option<Vec<Number>>,
    pub(crate) units: Option<Vec<Vec<Number>>>,
    pub(crate) actions: Option<Vec<Vec<Number>>>,
    pub(crate) scripted: Option<f64>,
    pub(crate) potential: Option<Number>,
    pub(crate) payoff: Option<Number>,
    #[serde(flatten)]
    pub(crate) others: BTreeMap<String, IgnoredAny>,
}

/// A number, or true or false. Null and any text are NaN, since that is how languages write one.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub(crate) f32);

/// `{"states": […]}`, or the list alone.
struct States(Vec<Sent>);

/// A call of `method` that gives each of the `games` a value for `key`.
pub(crate) fn request(id: u64, method: &str, key: &str, games: &[(usize, impl Display)]) -> String {
    let games = games.iter().map(|(game, value)| format!(r#"{{"id":{game},"{key}":{value}}}"#));
    let games = Vec::from_iter(games).join(",");
    format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":{{"games":[{games}]}}}}"#)
}

/// The states in the `reply` to the request with this `id`.
pub(crate) fn states(id: u64, reply: &str) -> Result<Vec<Sent>, String> {
    #[derive(Deserialize)]
    struct Reply {
        id: f64,
        result: States,
    }
    match serde_json::from_str::<Reply>(reply) {
        Ok(reply) if reply.id == id as f64 => Ok(reply.result.0),
        // A slower reading says what is wrong, or lets a NaN through to be reported by its feature.
        _ => {
            let quoted = |text: String, word: &&str| {
                let places = [":", ": ", ",", ", ", "["];
                places.iter().fold(text, |text, before| {
                    text.replace(&format!("{before}{word}"), &format!("{before}\"\""))
                })
            };
            let mended = client::result(id, &NOT_FINITE.iter().fold(reply.into(), quoted));
            let States(states) = mended
                .or_else(|_| client::result(id, reply))
                .map_err(|error| client::quoting(&error.0, reply))?;
            Ok(states)
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Number, D::Error> {
        struct Reader;
        impl Visitor<'_> for Reader {
            type Value = f32;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number")
            }
            fn visit_f64<E>(self, number: f64) -> Result<f32, E> {
                Ok(number as f32)
            }
            fn visit_i64<E>(self, number: i64) -> Result<f32, E> {
                Ok(number as f32)
            }
            fn visit_u64<E>(self, number: u64) -> Result<f32, E> {
                Ok(number as f32)
            }
            fn visit_bool<E>(self, flag: bool) -> Result<f32, E> {
                Ok(flag.into())
            }
            fn visit_unit<E>(self) -> Result<f32, E> {
                Ok(f32::NAN)
            }
            fn visit_str<E>(self, _: &str) -> Result<f32, E> {
                Ok(f32::NAN)
            }
        }
        deserializer.deserialize_any(Reader).map(Number)
    }
}

/// By hand, since an untagged enum would copy every number twice.
impl<'de> Deserialize<'de> for States {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<States, D::Error> {
        #[derive(Deserialize)]
        struct Named {
            states: Vec<Sent>,
        }
        struct Reader;
        impl<'de> Visitor<'de> for Reader {
            type Value = Vec<Sent>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object with the list \"states\"")
            }
            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<Sent>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Vec<Sent>, A::Error> {
                Named::deserialize(MapAccessDeserializer::new(keys)).map(|named| named.states)
            }
        }
        deserializer.deserialize_any(Reader).map(States)
    }
}
