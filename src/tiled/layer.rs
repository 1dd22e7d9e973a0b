//! A map's layers, through the groups that hold them.

use std::rc::Rc;

use sandtable_rules::name;

use super::element::Element;
use super::project::Project;
use super::properties::Properties;
use crate::failure::Result;

const KEYS: [&str; 3] = ["terrain", "side", "arrives"];

/// A layer of tiles or objects, with the groups that it is in.
pub(super) struct Layer<'a> {
    /// The layer itself, and then its groups from the inside out.
    nest: Vec<(Element<'a>, Rc<Properties>)>,
}

/// The layers that are read, from the bottom up: those that are shown, unless some are `wanted` by
/// name. Then those give the terrain, shown or not.
pub(super) fn layers<'a>(
    map: Element<'a>,
    wanted: &[String],
    project: &Project,
) -> Result<Vec<Layer<'a>>> {
    let mut all = Vec::new();
    gather(map, &[], project, &mut all);
    for wanted in wanted {
        name::find(
            "layer",
            wanted,
            Vec::from_iter(all.iter().flat_map(Layer::names).map(|name| (name, ()))),
        )?;
    }
    let is_wanted =
        |element: Element| wanted.iter().any(|it| name::same(it, element.text_of("name")));
    let has_terrain = |layer: &Layer| layer.element().is("layer");
    let names_terrain =
        all.iter().any(|layer| has_terrain(layer) && layer.elements().any(is_wanted));
    all.retain(|layer| {
        let name = layer.element().text_of("name");
        let mut inside_wanted = layer.elements().take_while(|&element| !is_wanted(element));
        let is_hidden = inside_wanted.any(|element| element.text_of("visible") == "0");
        let why = match is_hidden {
            _ if layer.element().is("imagelayer") => "is a picture, and is left out".into(),
            _ if names_terrain && has_terrain(layer) && !layer.elements().any(is_wanted) => {
                "is not among those named, and is left out".into()
            }
            true => format!("is hidden, and is left out (--layer \"{name}\" takes it)"),
            false => return true,
        };
        map.source.note(format!("the layer \"{name}\" {why}"));
        false
    });
    for (element, properties) in all.iter().flat_map(|layer| &layer.nest) {
        let (read, owner) = match (element.is("layer"), element.is("objectgroup")) {
            (true, _) => (&KEYS[..1], "a tile layer"),
            (_, true) => (&KEYS[1..], "an object layer"),
            _ => (&KEYS[..], "a group"),
        };
        properties.note_others(read, owner, map.source);
        if element.text_of("opacity").parse() == Ok(0.0) {
            let name = element.text_of("name");
            map.source.note(format!("the layer \"{name}\" is wholly transparent, and is read all the same (hide it to leave it out)"));
        }
    }
    Ok(all)
}

fn gather<'a>(
    parent: Element<'a>,
    nest: &[(Element<'a>, Rc<Properties>)],
    project: &Project,
    all: &mut Vec<Layer<'a>>,
) {
    let tags = ["layer", "objectgroup", "imagelayer", "group"];
    for child in parent.children().filter(|child| tags.iter().any(|tag| child.is(tag))) {
        let nest = [&[(child, Rc::new(project.properties_of(child, "layer")))], nest].concat();
        match child.is("group") {
            true => gather(child, &nest, project, all),
            false => all.push(Layer { nest }),
        }
    }
}

impl<'a> Layer<'a> {
    pub(super) fn element(&self) -> Element<'a> {
        self.nest[0].0
    }

    fn elements(&self) -> impl Iterator<Item = Element<'a>> {
        self.nest.iter().map(|&(element, _)| element)
    }

    /// Its own name, and then those of its groups.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.elements().map(|element| element.text_of("name"))
    }

    /// How far it is drawn from the map's corner, in pixels.
    pub(super) fn offset(&self) -> Result<[f64; 2]> {
        self.elements().try_fold([0.0; 2], |[x, y], element| {
            element.pair(["offsetx", "offsety"]).map(|[right, down]| [x + right, y + down])
        })
    }

    /// The value of the innermost property called `key`.
    pub(super) fn property(&self, key: &str) -> Option<&str> {
        self.nest.iter().find_map(|(_, properties)| properties.get(key))
    }
}
