//! Any of Tiled's files as a tree in the shape of its XML, with errors that point at the place.

use std::path::Path;
use std::str::FromStr;

use sandtable_rules::file::{FileError, Source};

use super::node::Node;
use super::{json, xml};
use crate::failure::Result;
use crate::files;

const MAX_BYTES: usize = 8 << 20;

/// One file.
pub(super) struct Tree {
    source: Source,
    root: Node,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub(super) source: &'a Source,
    node: &'a Node,
}

impl Tree {
    /// Parses a file that must hold a `map`, a `tileset` or a `template`, as `tag` says.
    pub(super) fn parse(source: Source, tag: &str) -> Result<Tree> {
        let root = match source.text().trim_start().chars().next() {
            _ if source.text().len() > MAX_BYTES => {
                let cause = format!("a file of Tiled's may have at most {} MB", MAX_BYTES >> 20);
                return Err(Source::new(source.name(), "").error(0..0, cause).into());
            }
            Some('<') => xml::parse(&source)?,
            Some('{') => json::parse(&source, tag)?,
            _ => {
                let error = source.error(0..0, "this is neither XML nor JSON");
                return Err(error.with_help("in Tiled, save maps as .tmx or .tmj").into());
            }
        };
        if root.tag != tag {
            return Err(source
                .error(root.span, format!("expected Tiled's {tag}, and found its {}", root.tag))
                .into());
        }
        Ok(Tree { source, root })
    }

    pub(super) fn root(&self) -> Element<'_> {
        Element { source: &self.source, node: &self.root }
    }
}

impl<'a> Element<'a> {
    pub(super) fn is(self, tag: &str) -> bool {
        self.node.tag == tag
    }

    pub(super) fn children(self) -> impl Iterator<Item = Element<'a>> {
        self.node.children.iter().map(move |node| Element { node, ..self })
    }

    pub(super) fn all(self, tag: &'static str) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(move |child| child.is(tag))
    }

    /// The text inside it.
    pub(super) fn text(self) -> &'a str {
        &self.node.text
    }

    /// An attribute, which is empty if it is missing.
    pub(super) fn text_of(self, name: &str) -> &'a str {
        self.node
            .attributes
            .iter()
            .find(|(key, _)| key == name)
            .map_or("", |(_, value)| value.trim())
    }

    pub(super) fn number<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let text = Some(self.text_of(name)).filter(|text| !text.is_empty());
        let invalid = |text| self.error(format!("\"{text}\" is not a valid {name}")).into();
        text.map(|text| text.parse().map_err(|_| invalid(text))).transpose()
    }

    /// Two numbers, each 0 if it is missing.
    pub(super) fn pair(self, names: [&str; 2]) -> Result<[f64; 2]> {
        let [first, second] = names.map(|name| self.number(name));
        Ok([first?, second?].map(Option::unwrap_or_default))
    }

    pub(super) fn require<T: FromStr>(self, name: &str) -> Result<T> {
        self.number(name)?.ok_or_else(|| self.error(format!("\"{name}\" is missing")).into())
    }

    /// What Tiled calls its class. Versions differ in the attribute that they write it to.
    pub(super) fn class(self) -> &'a str {
        Some(self.text_of("class"))
            .filter(|class| !class.is_empty())
            .unwrap_or(self.text_of("type"))
    }

    /// The file that one of its attributes names, which lies relative to its own and holds a `tag`.
    pub(super) fn file(self, attribute: &str, tag: &str) -> Result<Tree> {
        let folder = files::folder_of(Path::new(self.source.name()));
        let path = folder.join(self.text_of(attribute));
        let bytes = files::read_bytes(&path).map_err(|cause| self.error(cause))?;
        Tree::parse(self.source.adopt(files::decode(&path, &bytes)), tag)
    }

    /// An error at its opening.
    pub(super) fn error(self, cause: impl Into<String>) -> FileError {
        self.source.error(self.node.span.clone(), cause)
    }
}
