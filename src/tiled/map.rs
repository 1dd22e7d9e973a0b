//! A map, with all that its layers are read by.

use super::element::Element;
use super::grid::Grid;
use super::project::Project;
use super::tileset::Tilesets;

pub(super) struct Map<'a> {
    pub(super) element: Element<'a>,
    pub(super) grid: Grid,
    pub(super) tilesets: Tilesets,
    pub(super) project: Project,
}
