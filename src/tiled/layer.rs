//! A map's layers, through the groups that hold them.

use super::xml::Element;
use crate::failure::Result;

/// A layer that is shown, with the groups that it is in.
pub(super) struct Layer<'a> {
    /// The layer itself, and then its groups from the inside out.
    nest: Vec<Element<'a>>,
}

/// The layers inside `parent`, from the bottom up.
pub(super) fn layers<'a>(
    parent: Element<'a>,
    nest: &[Element<'a>],
    notes: &mut Vec<String>,
) -> Vec<Layer<'a>> {
    let mut found = Vec::new();
    let is_layer = |child: &Element| ["layer", "objectgroup", "group"].iter().any(|t| child.is(t));
    for child in parent.children().filter(is_layer) {
        let nest = [&[child], nest].concat();
        if child.text_of("visible") == "0" {
            notes.push(format!("the layer \"{}\" is hidden, and left out", child.text_of("name")));
        } else if child.is("group") {
            found.extend(layers(child, &nest, notes));
        } else {
            found.push(Layer { nest });
        }
    }
    found
}

impl<'a> Layer<'a> {
    pub(super) fn element(&self) -> Element<'a> {
        self.nest[0]
    }

    /// Its own name, and then those of its groups.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.nest.iter().map(|element| element.text_of("name"))
    }

    /// How far it is drawn from the map's corner, in pixels.
    pub(super) fn offset(&self) -> Result<[f64; 2]> {
        self.nest.iter().try_fold([0.0; 2], |[x, y], element| {
            element.pair(["offsetx", "offsety"]).map(|[right, down]| [x + right, y + down])
        })
    }

    /// The value of the innermost property called `key`.
    pub(super) fn property(&self, key: &str) -> Option<String> {
        self.nest.iter().find_map(|element| element.property(key))
    }
}
