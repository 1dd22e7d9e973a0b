//! Units and objectives, from an object layer.

use sandtable_rules::{Side, name};

use super::draft::{Draft, Entry};
use super::grid::Grid;
use super::layer::Layer;
use super::terrain::Ground;
use super::tileset::{Tile, Tilesets};
use super::xml::{Element, Properties, Xml};
use crate::failure::Result;

const OBJECTIVE_KEYS: [&str; 6] = ["name", "points", "held_by", "per_turn", "only", "exit"];
const UNIT_KEYS: [&str; 11] = [
    "name",
    "arrives",
    "firepower",
    "speed",
    "range",
    "sight",
    "supply_use",
    "damage",
    "fatigue",
    "fortification",
    "supply",
];

/// An object, with what it inherits from its template and its tile.
struct Object {
    class: String,
    /// Its own come first.
    properties: Properties,
    /// In pixels, within its layer.
    middle: [f64; 2],
}

pub(super) fn read<'a>(
    layer: &Layer<'a>,
    grid: &Grid,
    ground: &Ground,
    tilesets: &Tilesets,
    draft: &mut Draft<'a>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let offset = layer.offset()?;
    let mut ignored = 0;
    for element in layer.element().all("object") {
        let object = Object::read(element, tilesets)?;
        let side = object.get("side").map(String::from).or_else(|| layer.property("side"));
        let side = side.or_else(|| side_named(layer));
        let kind = object.get("type").or(object.get("unit")).unwrap_or(&object.class);
        let is_objective = [kind, &object.class].iter().any(|word| name::same(word, "objective"));
        let is_unit =
            side.is_some() || name::same(&object.class, "unit") || draft.is_unit_type(kind);
        if kind.is_empty() || !(is_objective || is_unit) || element.text_of("visible") == "0" {
            ignored += 1;
            continue;
        }
        let point = [0, 1].map(|axis| object.middle[axis] + offset[axis] - ground.offset[axis]);
        let at = ground.place(grid.cell_at(point));
        let at = at.ok_or_else(|| element.error("this object is off the map"))?;
        let known = if is_objective { &OBJECTIVE_KEYS[..] } else { &UNIT_KEYS };
        let keys = known.iter().filter_map(|&key| Some((key, object.get(key)?.to_owned())));
        let mut entry = Entry { origin: element, at, keys: keys.collect() };
        if !is_objective && object.get("arrives").is_none() {
            entry.keys.extend(layer.property("arrives").map(|turn| ("arrives", turn)));
        }
        notes.extend(object.slips(known));
        if is_objective {
            // An exit is never held, whichever side's layer it is in.
            let holder = side.filter(|_| object.get("held_by").or(object.get("exit")).is_none());
            entry.keys.extend(holder.map(|side| ("held_by", side)));
            draft.objectives.push(entry);
        } else if let Some(side) = side {
            let side = side.parse::<Side>();
            let side =
                side.map_err(|unknown| element.error(unknown.cause).with_help(unknown.help))?;
            entry.keys.insert(0, ("type", kind.into()));
            draft.units[side].push(entry);
        } else {
            let help = "give it the property side = blue or red, or put it in a layer of that name";
            return Err(element.error("this unit has no side").with_help(help).into());
        }
    }
    if ignored > 0 {
        let name = layer.element().text_of("name");
        notes.push(format!(
            "the layer \"{name}\" has objects that are hidden, or no unit or objective: {ignored} left out"
        ));
    }
    Ok(())
}

/// The side whose name is a word in that of the layer, or of a group that it is in.
fn side_named(layer: &Layer) -> Option<String> {
    let mut words = layer.names().flat_map(|name| name.split(|c: char| !c.is_alphabetic()));
    words.find(|word| Side::BOTH.iter().any(|side| name::same(word, side.name()))).map(String::from)
}

impl Object {
    fn read(object: Element, tilesets: &Tilesets) -> Result<Object> {
        if object.text_of("template").is_empty() {
            return Object::of(&[(object, tilesets)]);
        }
        let source = object.file("template")?;
        let xml = Xml::parse(&source)?;
        let template = xml.root("template")?;
        let model = template.all("object").next();
        let model = model.ok_or_else(|| template.error("the template has no object"))?;
        Object::of(&[(object, tilesets), (model, &Tilesets::read(template)?)])
    }

    /// From an object and then its template, each with the tilesets that it counts tiles in.
    fn of(chain: &[(Element, &Tilesets)]) -> Result<Object> {
        let elements = || chain.iter().map(|&(element, _)| element);
        let number = |key| -> Result<f64> {
            let found = elements().find_map(|element| element.number(key).transpose());
            Ok(found.transpose()?.filter(|number: &f64| number.is_finite()).unwrap_or(0.0))
        };
        let mut tile = None;
        for (element, tilesets) in chain {
            tile = tile.or(element.number("gid")?.and_then(|gid| tilesets.tile(gid)));
        }
        let classes = elements().map(Element::class).chain(tile.map(|tile| tile.class));
        let names = elements().map(|element| ("name".into(), element.text_of("name").into()));
        let properties = elements().flat_map(Element::properties).chain(names);
        let inherited = tile.into_iter().flat_map(|tile| tile.properties.iter().cloned());

        let [right, down] = match elements().find_map(corners_middle) {
            Some(middle) => middle,
            None => {
                let [across, along] = tile.map_or([0.5; 2], to_middle);
                let [right, down] = tile.map_or([0.0; 2], |tile| tile.tileset.offset);
                [across * number("width")? + right, along * number("height")? + down]
            }
        };
        let (sine, cosine) = number("rotation")?.to_radians().sin_cos();
        Ok(Object {
            class: classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default().into(),
            properties: properties.chain(inherited).collect(),
            middle: [
                number("x")? + right * cosine - down * sine,
                number("y")? + right * sine + down * cosine,
            ],
        })
    }

    fn get(&self, key: &str) -> Option<&str> {
        let is_it = |(name, value): &&(String, String)| name::same(name, key) && !value.is_empty();
        self.properties.iter().find(is_it).map(|(_, value)| value.as_str())
    }

    /// A note for each property that is nearly one of those `known`. Others are the user's own.
    fn slips(&self, known: &[&str]) -> impl Iterator<Item = String> {
        self.properties.iter().filter_map(move |(key, _)| {
            let near = name::nearest(key, known).filter(|near| !name::same(near, key))?;
            Some(format!("the property \"{key}\" is ignored; did you mean \"{near}\"?"))
        })
    }
}

/// From a tile object's position to its middle, in its widths and heights.
fn to_middle(tile: Tile) -> [f64; 2] {
    let alignment = match tile.tileset.alignment.as_str() {
        "" | "unspecified" => "bottomleft",
        stated => stated,
    };
    let toward = |word| f64::from(u8::from(alignment.contains(word))) / 2.0;
    [toward("left") - toward("right"), toward("top") - toward("bottom")]
}

/// The mean of a polygon's corners, if the object is one.
fn corners_middle(object: Element) -> Option<[f64; 2]> {
    let shape = object.all("polygon").chain(object.all("polyline")).next()?;
    let numbers = shape.text_of("points").split([' ', ',']).filter_map(|text| text.parse().ok());
    let numbers: Vec<f64> = numbers.collect();
    let corners = numbers.as_chunks::<2>().0;
    let mean = |axis: usize| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64;
    (!corners.is_empty()).then(|| [mean(0), mean(1)])
}
