//! Custom properties, and how they are inherited.
//!
//! Tiled takes an object's property from the object, its template, its tile and then its class. Here the
//! members of a property whose type is a class then count as the object's own.

use sandtable_rules::file::Source;
use sandtable_rules::name;

use super::element::Element;
use super::project::Project;
use super::property::Property;

/// A new member of a class is 0, which none of these can be.
const NEVER_ZERO: [&str; 6] =
    ["arrives", "points", "firepower", "turns", "blue_needs_percent", "red_needs_percent"];
/// Of one thing, with the members of all its classes. Classes may hold each other.
const MAX_PROPERTIES: usize = 500;

/// All the names and values of one thing. Of two with one name, the first counts.
#[derive(Default)]
pub(super) struct Properties(Vec<(String, String)>);

impl Project {
    /// The properties of an `element` that inherits only from its class. `usage` is what Tiled calls it.
    pub(super) fn properties_of(&self, element: Element, usage: &str) -> Properties {
        self.properties(Property::all_of(element), element.class(), usage)
    }

    /// Those that are `stated` of a thing, from the nearest, and then those of its `class`.
    pub(super) fn properties(&self, stated: Vec<Property>, class: &str, usage: &str) -> Properties {
        let mut all = Vec::new();
        let mut groups = vec![with_defaults(stated, self.members(class, Some(usage)))];
        for next in 0..MAX_PROPERTIES {
            let Some(group) = groups.get_mut(next).map(std::mem::take) else { break };
            for property in group {
                let defaults = self.members(&property.kind, None);
                if !defaults.is_empty() || !property.members.is_empty() {
                    groups.push(with_defaults(property.members, defaults));
                } else if property.is_default
                    && property.text == "0"
                    && is_among(&NEVER_ZERO, &property.name)
                {
                    self.note(format!(
                        "a class gives \"{}\" the default 0, which is taken for no value",
                        property.name
                    ));
                } else {
                    all.push((property.name, self.spelled(&property.kind, property.text)));
                }
            }
            if all.len().max(groups.len()) > MAX_PROPERTIES {
                self.note(format!("properties after a thing's first {MAX_PROPERTIES} are ignored"));
                break;
            }
        }
        Properties(all)
    }
}

/// The first of each name among `stated` and then `defaults`, which also say of what type each is.
fn with_defaults(stated: Vec<Property>, defaults: &[Property]) -> Vec<Property> {
    let mut all = Vec::<Property>::new();
    for mut property in stated.into_iter().chain(defaults.iter().cloned()).take(MAX_PROPERTIES + 1)
    {
        if let Some(default) =
            defaults.iter().find(|it| it.name == property.name && property.kind.is_empty())
        {
            property.kind = default.kind.clone();
        }
        if all.iter().all(|other| other.name != property.name) {
            all.push(property);
        }
    }
    all
}

fn is_among(keys: &[&str], key: &str) -> bool {
    keys.iter().any(|known| name::same(known, key))
}

impl Properties {
    /// The value of `key`, unless it has none or an empty one.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(name, _)| name::same(name, key))?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    /// Notes each that is none of those `read` of such an `owner`.
    pub(super) fn note_others(&self, read: &[&str], owner: &str, map: &Source) {
        for (key, _) in
            self.0.iter().filter(|(key, value)| !value.is_empty() && !is_among(read, key))
        {
            let help = match name::nearest(key, read) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None if read.is_empty() => "its tiles do not inherit it".into(),
                None => format!("these are read: {}", read.join(", ")),
            };
            map.note(format!("{owner}'s property \"{key}\" is ignored ({help})"));
        }
    }
}
