//! JSON as a [`Document`], so that a view is read and checked by the code that reads files.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::{Document, FileError, Source, Value};
use crate::json::JsonError;

/// Deeper than any view, and shallow enough for any stack.
const MAX_DEPTH: usize = 12;

/// What `read` makes of the JSON `text`. A key whose value is `null` counts as left out.
pub(crate) fn read_json<T>(
    text: &str,
    read: impl FnOnce(Value) -> Result<T, FileError>,
) -> Result<T, JsonError> {
    let source = Source::new("the view", text);
    let root = convert(source.text(), serde_json::from_str(source.text())?, 0)?;
    let document = Document { source: &source, is_sheet: false, root };
    let root = Value { key: "view", ..document.root() };
    document.check_format().and_then(|()| read(root)).map_err(|error| JsonError {
        path: path_to(&error.span, document.root.get_ref()).trim_start_matches('.').into(),
        cause: error.help.iter().fold(error.cause, |cause, help| format!("{cause} ({help})")),
    })
}

fn convert<'a>(
    whole: &'a str,
    raw: &'a RawValue,
    depth: usize,
) -> serde_json::Result<Spanned<DeValue<'a>>> {
    let text = raw.get();
    let refusal = <serde_json::Error as serde::de::Error>::custom;
    let value = match text.as_bytes()[0] {
        _ if depth > MAX_DEPTH => return Err(refusal("it is nested too deeply".to_owned())),
        b'{' => {
            let mut table = DeTable::new();
            for (key, value) in serde_json::from_str::<Fields>(text)?.0 {
                let name = serde_json::from_str::<String>(key.get())?.into();
                let name = Spanned::new(span(whole, key), name);
                if value.get() != "null"
                    && table.insert(name, convert(whole, value, depth + 1)?).is_some()
                {
                    return Err(refusal(format!("{key} is given twice")));
                }
            }
            DeValue::Table(table)
        }
        b'[' => {
            let mut list = DeArray::new();
            for item in serde_json::from_str::<Vec<&RawValue>>(text)? {
                list.push(convert(whole, item, depth + 1)?);
            }
            DeValue::Array(list)
        }
        b'"' => DeValue::String(serde_json::from_str::<String>(text)?.into()),
        // Numbers, `true` and `false` are spelled alike in both languages.
        _ => DeValue::parse(text).map_err(|_| refusal(format!("unexpected {text}")))?.into_inner(),
    };
    Ok(Spanned::new(span(whole, raw), value))
}

fn span(whole: &str, part: &RawValue) -> Range<usize> {
    let start = part.get().as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.get().len()
}

/// The way from `value` to the innermost part of it that holds `place`.
fn path_to(place: &Range<usize>, value: &DeValue) -> String {
    let holds = |part: &Spanned<DeValue>| part.span().contains(&place.start);
    let step = match value {
        DeValue::Table(table) => {
            table.iter().find(|(_, part)| holds(part)).map(|(key, part)| (format!(".{key}"), part))
        }
        DeValue::Array(list) => {
            (list.iter().zip(0..)).find(|(part, _)| holds(part)).map(|(p, n)| (format!("[{n}]"), p))
        }
        _ => None,
    };
    step.map_or(String::new(), |(step, part)| step + &path_to(place, part.get_ref()))
}

/// An object's keys and values as they were written, with any that are repeated.
struct Fields<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
