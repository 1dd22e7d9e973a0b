//! Tiled's XML as a tree.

use roxmltree::{Document, ParsingOptions};
use sandtable_rules::file::Source;

use super::node::{MAX_DEPTH, Node};
use crate::failure::Result;

pub(super) fn parse(source: &Source) -> Result<Node> {
    let text = source.text();
    if depth(text) > MAX_DEPTH {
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
    Ok(convert(document.root_element(), text))
}

fn convert(element: roxmltree::Node, text: &str) -> Node {
    let start = element.range().start;
    let length = text[start..].find('>').map_or(0, |end| end + 1);
    let children = element.children().filter(roxmltree::Node::is_element);
    Node {
        attributes: element.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
        children: children.map(|child| convert(child, text)).collect(),
        text: element.text().unwrap_or_default().trim().into(),
        ..Node::new(element.tag_name().name(), start..start + length)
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
