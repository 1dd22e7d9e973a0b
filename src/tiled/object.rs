//! An object as Tiled shows it, with what it inherits from its template, its tile and its class.

use std::collections::BTreeMap;

use super::element::{Element, Tree};
use super::map::Map;
use super::properties::Properties;
use super::property::Property;
use super::tileset::Tilesets;
use crate::failure::Result;

const SHAPES: [&str; 6] = ["polygon", "polyline", "point", "ellipse", "capsule", "text"];

pub(super) struct Object {
    pub(super) class: String,
    pub(super) name: String,
    pub(super) properties: Properties,
    pub(super) is_hidden: bool,
    /// In pixels, within its layer.
    pub(super) middle: [f64; 2],
    /// That of a rectangle or an ellipse, in pixels.
    pub(super) area: [f64; 2],
}

/// The templates read so far, each with its tilesets, by the path that objects give.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<String, (Tree, Tilesets)>);

impl Object {
    pub(super) fn read(object: Element, map: &Map, templates: &mut Templates) -> Result<Object> {
        let path = object.text_of("template");
        if path.is_empty() {
            return Object::of(&[(object, &map.tilesets)], map);
        } else if !templates.0.contains_key(path) {
            let tree = object.file("template", "template")?;
            let tilesets = Tilesets::read(tree.root(), &map.project)?;
            templates.0.insert(path.into(), (tree, tilesets));
        }
        let (template, tilesets) = &templates.0[path];
        let model = template.root().all("object").next();
        let model = model.ok_or_else(|| template.root().error("the template has no object"))?;
        Object::of(&[(object, &map.tilesets), (model, tilesets)], map)
    }

    /// From an object and then its template, each with the tilesets that it counts tiles in.
    fn of(chain: &[(Element, &Tilesets)], map: &Map) -> Result<Object> {
        let elements = || chain.iter().map(|&(element, _)| element);
        let text = |key| {
            elements().map(|it| it.text_of(key)).find(|it| !it.is_empty()).unwrap_or_default()
        };
        let number = |key| -> Result<f64> {
            let found = elements().find_map(|element| element.number(key).transpose());
            Ok(found.transpose()?.filter(|number: &f64| number.is_finite()).unwrap_or(0.0))
        };
        let (mut tile, mut size) = (None, [0.0; 2]);
        for (element, tilesets) in chain {
            tile = tile.or(element.number("gid")?.and_then(|gid| tilesets.tile(gid)));
            // A size is inherited whole, unless both its sides are given.
            if size[0] <= 0.0 || size[1] <= 0.0 {
                size = element.pair(["width", "height"])?;
            }
        }
        let shape =
            elements().flat_map(Element::children).find(|it| SHAPES.iter().any(|tag| it.is(tag)));
        let [right, down] = match (tile, shape) {
            (Some(tile), _) => tile.to_middle(size),
            (None, Some(shape)) if shape.is("point") => [0.0; 2],
            (None, shape) => shape.and_then(corners_middle).unwrap_or(size.map(|side| side / 2.0)),
        };
        let (sine, cosine) = number("rotation")?.to_radians().sin_cos();

        let classes = elements().map(Element::class).chain(tile.map(|tile| &*tile.own.class));
        let class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default();
        let of_tile = tile.into_iter().flat_map(|tile| tile.own.properties.iter().cloned());
        let mut stated = Vec::from_iter(elements().flat_map(Property::all_of));
        // Its name comes before a property "name" that it shares with every object of its tile or class.
        let name =
            Property { name: "name".into(), text: text("name").into(), ..Property::default() };
        stated.extend(Some(name).filter(|name| !name.text.is_empty()).into_iter().chain(of_tile));
        Ok(Object {
            class: class.into(),
            name: text("name").into(),
            properties: map.project.properties(stated, class, "object"),
            is_hidden: text("visible") == "0",
            area: if tile.is_some() { [0.0; 2] } else { size },
            middle: [
                number("x")? + right * cosine - down * sine,
                number("y")? + right * sine + down * cosine,
            ],
        })
    }
}

/// The mean of the corners of a `shape`, if it has any.
fn corners_middle(shape: Element) -> Option<[f64; 2]> {
    let numbers = shape.text_of("points").split([' ', ',']).filter_map(|text| text.parse().ok());
    let numbers: Vec<f64> = numbers.collect();
    let corners = numbers.as_chunks::<2>().0;
    let mean = |axis: usize| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64;
    (!corners.is_empty()).then(|| [mean(0), mean(1)])
}
