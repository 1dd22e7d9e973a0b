//! Tiled's XML, with errors that point at the place.

use std::path::Path;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use sandtable_rules::file::{FileError, Source};
use sandtable_rules::name;

use crate::failure::Result;
use crate::files;

/// How deep elements may lie in each other. The parser takes stack for each level.
const MAX_DEPTH: usize = 100;

pub(super) struct Xml<'a> {
    source: &'a Source,
    document: Document<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    source: &'a Source,
    node: Node<'a, 'a>,
}

/// Names and values, as text.
pub(super) type Properties = Vec<(String, String)>;

impl<'a> Xml<'a> {
    pub(super) fn parse(source: &'a Source) -> Result<Self> {
        let text = source.text();
        if !text.trim_start().starts_with('<') {
            let error = source.error(0..0, "this is not XML");
            return Err(error.with_help("in Tiled, save maps as .tmx and tilesets as .tsx").into());
        } else if depth(text) > MAX_DEPTH {
            return Err(source.error(0..0, format!("it is nested over {MAX_DEPTH} deep")).into());
        }
        // Old versions of Tiled name a DTD.
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text, options).map_err(|error| {
            let lines = text.split_inclusive('\n').take(error.pos().row as usize - 1);
            let at = match error {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                    text.trim_end().len()
                }
                _ => lines.map(str::len).sum(),
            };
            source.error(at..at, format!("the XML is damaged: {error}"))
        })?;
        Ok(Xml { source, document })
    }

    /// The outermost element, which must have this `tag`.
    pub(super) fn root(&self, tag: &str) -> Result<Element<'_>> {
        let root = Element { source: self.source, node: self.document.root_element() };
        let found = root.node.tag_name().name();
        match root.is(tag) {
            true => Ok(root),
            false => {
                Err(root.error(format!("expected Tiled's <{tag}>, and found <{found}>")).into())
            }
        }
    }
}

fn depth(text: &str) -> usize {
    let mut now = 0_usize;
    let mut deepest = 0;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let closes = tag.starts_with('/');
        now = if closes { now.saturating_sub(1) } else { now + usize::from(!tag.contains("/>")) };
        deepest = deepest.max(now);
    }
    deepest
}

impl<'a> Element<'a> {
    pub(super) fn is(self, tag: &str) -> bool {
        self.node.has_tag_name(tag)
    }

    pub(super) fn children(self) -> impl Iterator<Item = Element<'a>> {
        self.node.children().filter(Node::is_element).map(move |node| Element { node, ..self })
    }

    pub(super) fn all(self, tag: &'static str) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(move |child| child.is(tag))
    }

    /// The text inside it.
    pub(super) fn text(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    /// An attribute, which is empty if it is missing.
    pub(super) fn text_of(self, name: &str) -> &'a str {
        self.node.attribute(name).unwrap_or_default().trim()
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

    pub(super) fn properties(self) -> Properties {
        let read = |property: Element| {
            let value = property.node.attribute("value").unwrap_or(property.text());
            (property.text_of("name").to_owned(), value.trim().to_owned())
        };
        self.all("properties").flat_map(|list| list.all("property")).map(read).collect()
    }

    /// The value of its first property called `key`.
    pub(super) fn property(self, key: &str) -> Option<String> {
        let mut properties = self.properties().into_iter();
        properties.find(|(name, _)| name::same(name, key)).map(|(_, value)| value)
    }

    /// The file that one of its attributes names, which lies relative to its own.
    pub(super) fn file(self, attribute: &str) -> Result<Source> {
        let folder = files::folder_of(Path::new(self.source.name()));
        let path = folder.join(self.text_of(attribute));
        Ok(files::decode(&path, &files::read_bytes(&path).map_err(|cause| self.error(cause))?))
    }

    /// An error at its opening tag.
    pub(super) fn error(self, cause: impl Into<String>) -> FileError {
        let start = self.node.range().start;
        let length = self.source.text()[start..].find('>').map_or(0, |end| end + 1);
        self.source.error(start..start + length, cause)
    }
}
