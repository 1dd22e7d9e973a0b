//! A Tiled hex map as a tactical scenario.
//!
//! The `tiled` crate reads neither JSON nor a project's classes, and its errors have no place. So the
//! files are read here, by the rules of Tiled's own `libtiled`. Notes go to the map's [`Source`].

mod draft;
mod element;
mod grid;
mod json;
mod layer;
mod legend;
mod map;
mod node;
mod object;
mod pieces;
mod project;
mod properties;
mod property;
mod terrain;
mod terrain_sets;
mod tiles;
mod tileset;
mod xml;

use std::path::Path;

use sandtable_rules::Scenario as _;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Rules, Scenario};

use self::draft::Draft;
use self::element::Tree;
use self::grid::Grid;
use self::legend::Legend;
use self::map::Map;
use self::object::Templates;
use self::project::Project;
use self::tileset::Tilesets;
use crate::failure::Result;

/// What a map does not say for itself.
#[derive(Default)]
pub(crate) struct Options<'a> {
    /// Each entry is `TILE=TERRAIN`.
    pub(crate) legend: &'a [String],
    /// The names of the layers to take, hidden or not.
    pub(crate) layers: &'a [String],
    /// The project's file, in place of the one that the map lies in.
    pub(crate) project: Option<&'a Path>,
    /// A rules file with further terrain and unit types.
    pub(crate) rules: Option<&'a Source>,
    /// In place of the map's property.
    pub(crate) turns: Option<u32>,
}

/// The scenario, and its file.
pub(crate) fn import(source: &Source, options: &Options) -> Result<(Scenario, String)> {
    let built_in = Rules::built_in();
    let amended = options.rules.map(|source| built_in.amended_by(source)).transpose()?;
    let rules = amended.as_ref().unwrap_or(&built_in);
    let tree = Tree::parse(source.clone(), "map")?;
    let element = tree.root();
    let grid = Grid::read(element)?;
    let project = Project::of(source, options.project)?;
    let map = Map { element, grid, tilesets: Tilesets::read(element, &project)?, project };
    let layers = layer::layers(element, options.layers, &map.project)?;
    let ground = terrain::read(&map, &layers, &Legend::parse(options.legend, rules)?)?;

    let stem = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let mut draft = Draft::new(&map, &stem, options.turns, rules, &ground);
    let mut templates = Templates::default();
    for layer in layers.iter().filter(|layer| layer.element().is("objectgroup")) {
        pieces::read(layer, &map, &ground, &mut templates, &mut draft)?;
    }
    draft.finish(&ground, options.rules)
}

/// Sums up the scenario that a map gives as it is.
pub fn summary(source: &Source) -> Result<String> {
    import(source, &Options::default()).map(|(scenario, _)| scenario.summary())
}
