//! A custom property as its file has it.

use super::element::Element;

#[derive(Clone, Default)]
pub(super) struct Property {
    pub(super) name: String,
    /// Its class or its enum, if it has one.
    pub(super) kind: String,
    pub(super) text: String,
    /// Those that it sets, if its type is a class.
    pub(super) members: Vec<Property>,
    /// Whether it is only what a class gives.
    pub(super) is_default: bool,
}

impl Property {
    /// Those that `element` sets itself.
    pub(super) fn all_of(element: Element) -> Vec<Property> {
        let read = |property: Element| Property {
            name: property.text_of("name").into(),
            kind: property.text_of("propertytype").into(),
            text: [property.text_of("value"), property.text()].concat().trim().into(),
            members: Property::all_of(property),
            is_default: false,
        };
        element.all("properties").flat_map(|list| list.all("property")).map(read).collect()
    }
}
