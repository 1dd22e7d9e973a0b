//! What differs from one JSON object to the next, as the page's `frames.js` reads it.
//!
//! A change is the new value, or else `{"~": …}` with either the changes of an object's keys or a
//! list's items, or `[start, end, text]` for the part of a text that is replaced.

use serde_json::{Map, Value, json};

/// A shorter text is given whole.
const LONG_TEXT: usize = 32;

/// Replaces the `last` object by the `next`, and gives the change of each key, or `null` if it is gone.
pub(super) fn changes(
    last: &mut Map<String, Value>,
    next: Map<String, Value>,
) -> Map<String, Value> {
    let gone =
        last.keys().filter(|key| !next.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changes = gone.chain(of_keys(last, &next)).collect();
    *last = next;
    changes
}

fn of_keys(last: &Map<String, Value>, next: &Map<String, Value>) -> Map<String, Value> {
    next.iter().filter_map(|(key, new)| Some((key.clone(), change(last.get(key), new)?))).collect()
}

fn change(old: Option<&Value>, new: &Value) -> Option<Value> {
    let within = match (old, new) {
        (Some(old), _) if old == new => return None,
        (Some(Value::Object(old)), Value::Object(new))
            if old.keys().all(|key| new.contains_key(key)) =>
        {
            of_keys(old, new).into()
        }
        (Some(Value::Array(old)), Value::Array(new)) if new.iter().any(|it| !it.is_number()) => {
            let items = new
                .iter()
                .enumerate()
                .filter_map(|(nth, it)| Some((nth.to_string(), change(old.get(nth), it)?)));
            items
                .chain((old.len() != new.len()).then(|| ("length".into(), new.len().into())))
                .collect()
        }
        // JavaScript counts characters otherwise, and a map's rows seldom have any but these.
        (Some(Value::String(old)), Value::String(new))
            if new.len() > LONG_TEXT && old.is_ascii() && new.is_ascii() =>
        {
            let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
            let pairs = old[start..].bytes().rev().zip(new[start..].bytes().rev());
            let kept = pairs.take_while(|(a, b)| a == b).count();
            json!([start, old.len() - kept, new[start..new.len() - kept]])
        }
        _ => return Some(new.clone()),
    };
    Some(json!({ "~": within }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_is_given() {
        let row = |middle| format!("{0}{middle}{0}", "?".repeat(20));
        let object = |value: Value| value.as_object().unwrap().clone();
        let mut last = object(
            json!({ "a": 1, "gone": 2, "sight": ["", row("..?")], "units": [{ "id": 0, "at": [1, 1] }, {}] }),
        );
        let next = object(
            json!({ "a": 1, "sight": ["", row("?..")], "units": [{ "id": 0, "at": [2, 1] }] }),
        );
        let expected = json!({
            "gone": null,
            "sight": { "~": { "1": { "~": [20, 23, "?.."] } } },
            "units": { "~": { "0": { "~": { "at": [2, 1] } }, "length": 1 } },
        });
        assert_eq!(changes(&mut last, next.clone()), object(expected));
        assert_eq!(last, next);
    }
}
