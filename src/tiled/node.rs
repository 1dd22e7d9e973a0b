//! An element of Tiled's XML, or what stands for one in its JSON.

use std::ops::Range;

/// How deep elements may lie in each other. Reading takes stack for each level.
pub(super) const MAX_DEPTH: usize = 100;

pub(super) struct Node {
    pub(super) tag: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Node>,
    pub(super) text: String,
    /// Where it opens in its file.
    pub(super) span: Range<usize>,
}

impl Node {
    pub(super) fn new(tag: &str, span: Range<usize>) -> Node {
        Node {
            tag: tag.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            span,
        }
    }
}
