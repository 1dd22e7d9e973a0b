//! Tiled's JSON as the tree that its XML would give.

use std::collections::BTreeMap;

use sandtable_rules::file::{FileError, Source};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::node::{MAX_DEPTH, Node};

type Result<T> = std::result::Result<T, FileError>;
type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// The lists of objects: each one's key, the element that XML puts round it, and the tag of its items.
const LISTS: [(&str, Option<&str>, &str); 9] = [
    ("layers", None, "layer"),
    ("tilesets", None, "tileset"),
    ("objects", None, "object"),
    ("tiles", None, "tile"),
    ("colors", None, "wangcolor"),
    ("wangtiles", None, "wangtile"),
    ("wangsets", Some("wangsets"), "wangset"),
    ("terrains", Some("terraintypes"), "terrain"),
    ("properties", Some("properties"), "property"),
];

/// `tag` is what the file is taken for if it does not say.
pub(super) fn parse(source: &Source, tag: &str) -> Result<Node> {
    source.json::<serde::de::IgnoredAny>()?;
    let root = serde_json::from_str(source.text())
        .map_err(|error| source.error(0..0, error.to_string()))?;
    Json { source }.element(root, tag, 0)
}

#[derive(Clone, Copy)]
struct Json<'a> {
    source: &'a Source,
}

impl<'a> Json<'a> {
    fn node(self, tag: &str, raw: &RawValue) -> Node {
        let start = raw.get().as_ptr().addr() - self.source.text().as_ptr().addr();
        Node::new(tag, start..start + 1)
    }

    fn read<T: Deserialize<'a>>(self, raw: &'a RawValue, what: &str) -> Result<T> {
        serde_json::from_str(raw.get()).map_err(|_| {
            let error = self.source.error(self.node("", raw).span, format!("expected {what}"));
            error.with_help("if Tiled saved this before its version 1.2, save it again")
        })
    }

    fn fields(self, raw: &'a RawValue, depth: usize) -> Result<Fields<'a>> {
        match depth {
            ..MAX_DEPTH => self.read(raw, "an object"),
            _ => Err(self.source.error(0..0, format!("it is nested over {MAX_DEPTH} deep"))),
        }
    }

    fn element(self, raw: &'a RawValue, tag: &str, depth: usize) -> Result<Node> {
        let mut fields = self.fields(raw, depth)?;
        // Where it is no class, `type` says what the thing is.
        let has_kind = depth == 0 || matches!(tag, "layer" | "tileset");
        let kind = has_kind.then(|| fields.remove("type")).flatten().map(scalar);
        let mut node =
            self.node(kind.as_deref().filter(|&it| it != "tilelayer").unwrap_or(tag), raw);
        node.children.extend(self.data(&mut fields, depth)?);
        for (key, value) in fields {
            let list = LISTS.iter().find(|list| list.0 == key);
            match (&*key, list, value.get().as_bytes()[0]) {
                (_, _, b'n') => {}
                (_, Some(&(_, wrapper, tag)), _) => {
                    let items = self.read::<Vec<_>>(value, &format!("a list for \"{key}\""))?;
                    let items = items.into_iter().map(|item| self.element(item, tag, depth + 1));
                    let children = items.collect::<Result<_>>()?;
                    match wrapper {
                        Some(wrapper) => {
                            node.children.push(Node { children, ..self.node(wrapper, value) })
                        }
                        None => node.children.extend(children),
                    }
                }
                ("tileproperties", ..) => drop(self.read::<Vec<&RawValue>>(value, "\"tiles\"")?),
                ("tileset" | "object" | "tileoffset", ..) => {
                    node.children.push(self.element(value, &key, depth + 1)?)
                }
                ("value", _, b'{') => node.children.push(self.members(value, depth + 1)?),
                ("value", ..) => node.text = scalar(value),
                ("polygon" | "polyline", ..) => node.children.push(self.outline(&key, value)?),
                ("point" | "ellipse" | "capsule" | "text", _, b't' | b'{') => {
                    node.children.push(self.node(&key, value))
                }
                (_, _, b'{') => {}
                (_, _, b'[') => {
                    node.attributes.push((key, value.get().trim_matches(['[', ']']).into()))
                }
                (_, _, flag @ (b't' | b'f')) => {
                    node.attributes.push((key, u8::from(flag == b't').to_string()))
                }
                _ => node.attributes.push((key, scalar(value))),
            }
        }
        Ok(node)
    }

    /// Takes a layer's tiles, or its chunks of them, out of its `fields`.
    fn data(self, fields: &mut Fields<'a>, depth: usize) -> Result<Option<Node>> {
        let text = |raw: &RawValue| match raw.get().strip_prefix('[') {
            Some(numbers) => numbers.trim_end_matches(']').to_owned(),
            None => scalar(raw),
        };
        let (tiles, chunks) = (fields.remove("data"), fields.remove("chunks"));
        let Some(raw) = tiles.or(chunks) else { return Ok(None) };
        let mut data = Node { text: tiles.map(text).unwrap_or_default(), ..self.node("data", raw) };
        for (key, usual) in [("encoding", "csv"), ("compression", "")] {
            data.attributes.push((key.into(), fields.remove(key).map_or(usual.into(), scalar)));
        }
        for raw in chunks.map_or(Ok(Vec::new()), |chunks| self.read(chunks, "a list of chunks"))? {
            let mut fields = self.fields(raw, depth + 1)?;
            let text = fields.remove("data").map(text).unwrap_or_default();
            let attributes = fields.into_iter().map(|(key, value)| (key, scalar(value))).collect();
            data.children.push(Node { attributes, text, ..self.node("chunk", raw) });
        }
        Ok(Some(data))
    }

    /// The value of a property whose type is a class.
    fn members(self, raw: &'a RawValue, depth: usize) -> Result<Node> {
        let mut members = self.node("properties", raw);
        for (name, value) in self.fields(raw, depth)? {
            let mut member =
                Node { attributes: vec![("name".into(), name)], ..self.node("property", value) };
            match value.get().starts_with('{') {
                true => member.children.push(self.members(value, depth + 1)?),
                false => member.text = scalar(value),
            }
            members.children.push(member);
        }
        Ok(members)
    }

    fn outline(self, tag: &str, raw: &'a RawValue) -> Result<Node> {
        #[derive(Deserialize)]
        struct Point {
            x: f64,
            y: f64,
        }
        let points = self.read::<Vec<Point>>(raw, "a list of points")?;
        let points = Vec::from_iter(points.iter().map(|Point { x, y }| format!("{x},{y}")));
        Ok(Node { attributes: vec![("points".into(), points.join(" "))], ..self.node(tag, raw) })
    }
}

fn scalar(raw: &RawValue) -> String {
    serde_json::from_str(raw.get()).map(|value| as_text(&value)).unwrap_or_default()
}

/// A text, a number or a flag, as XML would hold it.
pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Bool(flag) => flag.to_string(),
        Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
    }
}
