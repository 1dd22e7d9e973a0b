//! Units and objectives, from an object layer.

use sandtable_rules::{Side, name};

use super::draft::{Draft, Entry};
use super::element::Element;
use super::layer::Layer;
use super::map::Map;
use super::object::{Object, Templates};
use super::terrain::Ground;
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

/// The properties that say what an object is, and whose.
const KIND_KEYS: [&str; 3] = ["type", "unit", "side"];

pub(super) fn read<'a>(
    layer: &Layer<'a>,
    map: &Map,
    ground: &Ground,
    templates: &mut Templates,
    draft: &mut Draft<'a>,
) -> Result<()> {
    let offset = layer.offset()?;
    let layers_side = layer.property("side").or_else(|| side_named(layer));
    let layer_name = layer.element().text_of("name");
    for element in layer.element().all("object") {
        let object = Object::read(element, map, templates)?;
        let get = |key| object.properties.get(key);
        let side = get("side").or(layers_side);
        let kind = get("type").or(get("unit")).unwrap_or(&object.class);
        let is_objective = [kind, &object.class].iter().any(|word| name::same(word, "objective"));
        let is_unit =
            side.is_some() || name::same(&object.class, "unit") || draft.is_unit_type(kind);
        let called = [&*object.name, kind].into_iter().find(|it| !it.is_empty());
        let called = called.map_or("this object".into(), |it| format!("the object \"{it}\""));
        if kind.is_empty() || !(is_objective || is_unit) || object.is_hidden {
            let why = if object.is_hidden { "hidden" } else { "no unit or objective" };
            element.error(format!("{called} is {why}, and is left out")).note();
            continue;
        }
        let point = [0, 1].map(|axis| object.middle[axis] + offset[axis] - ground.offset[axis]);
        let at = place(point, element, &called, map, ground)?;
        let [width, height] = map.element.pair(["tilewidth", "tileheight"])?;
        if object.area[0] >= 2.0 * width || object.area[1] >= 2.0 * height {
            let cause = format!("{called} covers several hexes, and is put on its middle, {at:?}");
            element.error(cause).note();
        }
        let is_rival = |other: &&str| !name::same(other, kind) && draft.is_unit_type(other);
        for other in get("unit").into_iter().chain([&*object.class]).filter(is_rival) {
            element.error(format!("{called} is taken for {kind}, and not for {other}")).note();
        }
        let (known, owner) = if is_objective {
            (&OBJECTIVE_KEYS[..], "an objective")
        } else {
            (&UNIT_KEYS[..], "a unit")
        };
        object.properties.note_others(&[known, &KIND_KEYS].concat(), owner, map.element.source);
        let keys = known.iter().filter_map(|&key| Some((key, get(key)?.to_owned())));
        let mut entry = Entry { origin: element, at, keys: keys.collect() };
        if is_objective {
            // An exit is never held, whichever side's layer it is in.
            let holder = side.filter(|_| get("held_by").or(get("exit")).is_none());
            entry.keys.extend(holder.map(|side| ("held_by", side.into())));
            draft.objectives.push(entry);
            if layer.property("arrives").is_some() {
                element
                    .error(format!(
                        "{called} is there from the start, though its layer has \"arrives\""
                    ))
                    .note();
            }
            continue;
        }
        let help = "give it the property side = blue or red, or put it in a layer of that name";
        let side = side.ok_or_else(|| element.error("this unit has no side").with_help(help))?;
        let side = side
            .parse::<Side>()
            .map_err(|unknown| element.error(unknown.cause).with_help(unknown.help))?;
        if layers_side.is_some_and(|other| name::same(other, side.enemy().name())) {
            element
                .error(format!(
                    "{called} has side = {side}, though it is in the layer \"{layer_name}\""
                ))
                .note();
        }
        entry.keys.insert(0, ("type", kind.into()));
        entry.keys.extend(
            layer
                .property("arrives")
                .filter(|_| get("arrives").is_none())
                .map(|turn| ("arrives", turn.into())),
        );
        draft.units[side].push(entry);
    }
    Ok(())
}

/// The place of the hex on which an object has its middle `point`.
fn place(
    point: [f64; 2],
    object: Element,
    called: &str,
    map: &Map,
    ground: &Ground,
) -> Result<[usize; 2]> {
    let places =
        Vec::from_iter(map.grid.cells_at(point).into_iter().filter_map(|cell| ground.place(cell)));
    let &at = places.first().ok_or_else(|| object.error("this object is off the map"))?;
    if places.len() > 1 {
        let hexes = Vec::from_iter(places.iter().map(|place| format!("{place:?}"))).join(" and ");
        let cause =
            format!("{called} is on the border of the hexes {hexes}, and is put on the first");
        object
            .error(cause)
            .with_help("move it into one; snapping to the grid puts a point on a corner")
            .note();
    }
    Ok(at)
}

/// The side whose name is a word in that of the layer, or of a group that it is in.
fn side_named<'l>(layer: &'l Layer) -> Option<&'l str> {
    let words = layer.names().flat_map(|name| name.split(|c: char| !c.is_alphabetic()));
    let mut sides =
        words.filter(|word| Side::BOTH.iter().any(|side| name::same(word, side.name())));
    let first = sides.next()?;
    if sides.any(|other| !name::same(other, first)) {
        let name = layer.element().text_of("name");
        let cause =
            format!("the layer \"{name}\" is named for both sides, and is taken for {first}'s");
        layer.element().error(cause).with_help("give it the property side = blue or red").note();
    }
    Some(first)
}
