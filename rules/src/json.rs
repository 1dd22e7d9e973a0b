//! Views as JSON, for bots and front ends in other languages.
//!
//! ```
//! use sandtable_rules::{json, tactical::Tactical};
//!
//! let text = r#"{"side": "red", "turns": 4, "map": ". .",
//!     "red": {"units": [{"type": "calvary", "at": [0, 0]}]}}"#;
//! assert_eq!(
//!     json::read_view::<Tactical>(text, &[]).unwrap_err().to_string(),
//!     r#"red.units[0].type: unknown unit type "calvary" (did you mean "cavalry"?)"#
//! );
//! ```

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Game;

/// How a game's views are written as JSON, and read back.
pub struct ViewForm<V> {
    pub(crate) write: fn(&V) -> String,
    pub(crate) read: fn(&str, &[&V]) -> Result<V, JsonError>,
}

impl<V: Serialize + DeserializeOwned> ViewForm<V> {
    /// The form that serde gives them. To refuse an impossible view, use its `try_from`.
    pub const SERDE: Self = ViewForm { write, read: |text, _| read(text) };
}

/// What is wrong with a piece of JSON, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}{}{cause}", if path.is_empty() { "" } else { ": " })]
#[non_exhaustive]
pub struct JsonError {
    /// The way to the value at fault, such as `blue.units[2].at`. It is empty for the whole.
    pub path: String,
    /// What is wrong, and what to do.
    pub cause: String,
}

impl JsonError {
    fn new(cause: String) -> JsonError {
        JsonError { path: String::new(), cause }
    }
}

/// A line and a column mean little in a message that is one line, and part of another.
impl From<serde_json::Error> for JsonError {
    fn from(error: serde_json::Error) -> JsonError {
        let place = format!(" at line {} column {}", error.line(), error.column());
        JsonError::new(error.to_string().trim_end_matches(&place).into())
    }
}

/// `view` as one line of JSON.
pub fn write_view<G: Game>(view: &G::View) -> Result<String, JsonError> {
    form::<G>().map(|form| (form.write)(view))
}

/// Reads the view of a side that has orders to give, and refuses one that no game could reach.
///
/// If one of the `earlier` views has the same map or rules, the new one shares what has been worked
/// out about them. That changes nothing but the time that an agent takes.
pub fn read_view<G: Game>(text: &str, earlier: &[&G::View]) -> Result<G::View, JsonError> {
    (form::<G>()?.read)(text, earlier)
}

fn form<G: Game>() -> Result<ViewForm<G::View>, JsonError> {
    G::VIEW_FORM.ok_or_else(|| {
        JsonError::new(format!("the {} game has no JSON form for its views", G::NAME))
    })
}

/// Reads JSON in which 3 may be spelled `3.0`, as game engines write it.
#[doc(hidden)]
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, JsonError> {
    Ok(serde_json::from_str(text).or_else(|_| {
        let mut value = serde_json::from_str(text)?;
        make_whole(&mut value);
        serde_json::from_value(value)
    })?)
}

fn make_whole(value: &mut Value) {
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64;
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|n| value.is_f64() && is_whole(n)) {
                *value = (number as i64).into();
            }
        }
    }
}

pub(crate) fn write<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("a view is JSON")
}

/// The `[rules]` table that `write` gives a scenario's file.
pub(crate) fn rules(write: impl FnOnce(&mut String) -> std::fmt::Result) -> Value {
    let mut text = String::new();
    write(&mut text).expect("a string takes any text");
    toml::from_str::<Value>(&text).expect("the rules are written as TOML")["rules"].take()
}
