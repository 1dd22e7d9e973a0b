//! A Tiled hex map as a tactical scenario.

mod draft;
mod grid;
mod layer;
mod legend;
mod objects;
mod terrain;
mod tiles;
mod tileset;
mod xml;

use std::path::Path;

use sandtable_rules::Scenario as _;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Rules, Scenario};

use self::draft::Draft;
use self::legend::Legend;
use self::xml::Xml;
use crate::failure::Result;

/// What a map does not say for itself.
pub(crate) struct Options<'a> {
    /// Each entry is `TILE=TERRAIN`.
    pub(crate) legend: &'a [String],
    /// What errors and notes call the legend.
    pub(crate) legend_name: &'a str,
    /// A rules file with further terrain and unit types.
    pub(crate) rules: Option<&'a Source>,
    /// In place of the map's property.
    pub(crate) turns: Option<u32>,
}

pub(crate) struct Imported {
    pub(crate) scenario: Scenario,
    /// The scenario's file.
    pub(crate) text: String,
    /// What the user should know of how the map was read.
    pub(crate) notes: Vec<String>,
}

pub(crate) fn import(source: &Source, options: &Options) -> Result<Imported> {
    let built_in = Rules::built_in();
    let amended = options.rules.map(|source| built_in.amended_by(source)).transpose()?;
    let rules = amended.as_ref().unwrap_or(&built_in);
    let xml = Xml::parse(source)?;
    let map = xml.root("map")?;
    let mut notes = Vec::new();
    let grid = grid::Grid::read(map)?;
    let tilesets = tileset::Tilesets::read(map)?;
    let layers = layer::layers(map, &[], &mut notes);
    let legend = Legend::parse(options.legend_name, options.legend, rules)?;
    let ground = terrain::read(map, &layers, &tilesets, &legend, &mut notes)?;

    let stem = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let mut draft = Draft::new(map, &stem, options.turns, rules, &grid, &ground);
    for layer in layers.iter().filter(|layer| layer.element().is("objectgroup")) {
        objects::read(layer, &grid, &ground, &tilesets, &mut draft, &mut notes)?;
    }
    let (scenario, text) = draft.finish(&ground, options.rules, &mut notes)?;
    Ok(Imported { scenario, text, notes })
}

/// Sums up the scenario that a map gives as it is.
pub fn summary(source: &Source, legend_name: &str) -> Result<String> {
    let options = Options { legend: &[], legend_name, rules: None, turns: None };
    Ok(import(source, &options)?.scenario.summary())
}
