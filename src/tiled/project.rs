//! The classes and enums of a Tiled project.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use sandtable_rules::file::Source;
use serde::Deserialize;
use serde_json::Value;

use super::json::as_text;
use super::property::Property;
use crate::failure::Result;
use crate::files;

pub(super) struct Project {
    /// The map, which gets the notes.
    map: Source,
    /// What notes call the file.
    name: String,
    /// Each with its members, if it is a class.
    types: Vec<(PropertyType, Vec<Property>)>,
}

/// A project, or the list of types that Tiled exports from one.
#[derive(Deserialize)]
#[serde(untagged)]
enum File {
    Types(Vec<PropertyType>),
    #[serde(rename_all = "camelCase")]
    Project {
        #[serde(default)]
        folders: Vec<PathBuf>,
        #[serde(default)]
        property_types: Vec<PropertyType>,
        #[serde(default)]
        object_types_file: String,
    },
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    use_as: Vec<String>,
    members: Vec<Member>,
    /// An enum's.
    values: Vec<String>,
    storage_type: String,
    values_as_flags: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Member {
    name: String,
    property_type: String,
    value: Value,
}

fn default_of(name: &str, kind: &str, value: &Value) -> Property {
    let members =
        value.as_object().into_iter().flatten().map(|(name, value)| default_of(name, "", value));
    Property {
        name: name.into(),
        kind: kind.into(),
        text: as_text(value),
        members: members.collect(),
        is_default: true,
    }
}

impl Project {
    /// The one that is `named`, or else the one that the `map` lies in, or else one with no types.
    pub(super) fn of(map: &Source, named: Option<&Path>) -> Result<Project> {
        let mut project = Project { map: map.clone(), name: String::new(), types: Vec::new() };
        let found = match named {
            Some(path) => Some((path.into(), files::text(path)?.json()?)),
            None => project.find(),
        };
        let Some((path, file)) = found else { return Ok(project) };
        project.name = path.file_name().unwrap_or_default().display().to_string();
        let types = match file {
            File::Types(types) => types,
            File::Project { property_types, object_types_file, .. } => {
                if !object_types_file.is_empty() {
                    map.note(format!(
                        "{object_types_file} is ignored; Tiled 1.9 moves its types into the project"
                    ));
                }
                property_types
            }
        };
        let members = |it: &PropertyType| {
            Vec::from_iter(
                it.members.iter().map(|it| default_of(&it.name, &it.property_type, &it.value)),
            )
        };
        project.types = types
            .into_iter()
            .map(|it| (members(&it), it))
            .map(|(members, it)| (it, members))
            .collect();
        Ok(project)
    }

    /// The project in the map's folder, or else the nearest above it that lists a folder round the map.
    fn find(&self) -> Option<(PathBuf, File)> {
        let map = Path::new(self.map.name()).canonicalize().ok()?;
        for (height, folder) in map.ancestors().skip(1).enumerate() {
            let holds_map = |listed: &PathBuf| {
                folder.join(listed).canonicalize().is_ok_and(|it| map.starts_with(it))
            };
            let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let mut found = Vec::new();
            for path in
                paths.filter(|path| path.extension().is_some_and(|it| it == "tiled-project"))
            {
                match files::text(&path).and_then(|source| Ok(source.json()?)) {
                    Ok(File::Project { ref folders, .. })
                        if height > 0 && !folders.iter().any(holds_map) => {}
                    Ok(file) => found.push((path, file)),
                    Err(error) => {
                        self.note(format!("a project is ignored, with its classes: {error}"))
                    }
                }
            }
            match found.len() {
                0 => {}
                1 => return found.pop(),
                count => {
                    self.note(format!(
                        "{count} projects hold this map, so none is read (name one with --project)"
                    ));
                    break;
                }
            }
        }
        None
    }

    pub(super) fn note(&self, text: impl Display) {
        self.map.note(text);
    }

    /// The members of the `class` of this name, if it is one for such a `usage`, with their defaults.
    pub(super) fn members(&self, class: &str, usage: Option<&str>) -> &[Property] {
        let suits =
            |it: &PropertyType| usage.is_none_or(|usage| it.use_as.iter().any(|it| it == usage));
        let found = self
            .types
            .iter()
            .find(|(it, members)| it.name == class && !members.is_empty() && suits(it));
        match found {
            Some(_) => self.note(format!(
                "the class \"{class}\" has the defaults that {} gives it",
                self.name
            )),
            None if usage.is_none()
                && !class.is_empty()
                && self.types.iter().all(|(it, _)| it.name != class) =>
            {
                self.note(format!(
                    "no project was found that has the type \"{class}\" (name one with --project)"
                ));
            }
            None => {}
        }
        found.map_or(&[], |(_, members)| members)
    }

    /// The `text` of a property of this `kind`, with the names of an enum in place of their number.
    pub(super) fn spelled(&self, kind: &str, text: String) -> String {
        let numbered =
            self.types.iter().find(|(it, _)| it.name == kind && it.storage_type == "int");
        let Some(((kind, _), number)) = numbered.zip(text.parse::<usize>().ok()) else {
            return text;
        };
        if !kind.values_as_flags {
            return kind.values.get(number).cloned().unwrap_or(text);
        }
        let flags =
            kind.values.iter().zip(0..usize::BITS).filter(|(_, bit)| number >> bit & 1 == 1);
        Vec::from_iter(flags.map(|(name, _)| name.as_str())).join(",")
    }
}
