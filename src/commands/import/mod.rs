//! `sandtable import`: a Tiled hex map as a tactical scenario.

mod draft;
mod grid;
mod legend;
mod objects;
mod terrain;
mod tiles;
mod tileset;
mod xml;

use std::path::{Path, PathBuf};

use sandtable_rules::Scenario as _;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Rules, Scenario};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::files;
use crate::output::{self, Output};
use draft::Draft;
use legend::Legend;
use xml::{Element, Xml};

#[derive(clap::Args)]
pub(crate) struct Import {
    /// A hexagonal map saved by Tiled (.tmx)
    map: PathBuf,
    /// The scenario file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The terrain of a class, an ID, IDs such as 4-7, TILESET:ID, or "empty" hexes; "none" ignores a tile
    #[arg(long, value_name = "TILE=TERRAIN", value_delimiter = ',')]
    legend: Vec<String>,
    /// A rules file with terrain and unit types of your own
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The length of the game [default: the map's "turns" property, or 20]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    turns: Option<u32>,
    /// Replace the file if there is one
    #[arg(long)]
    overwrite: bool,
}

/// A layer that is shown, with the groups that it is in.
struct Layer<'a> {
    /// The layer itself, and then its groups from the inside out.
    nest: Vec<Element<'a>>,
}

impl Import {
    pub(super) fn run(self, output: Output) -> Result<()> {
        if files::is_same(&self.out, &self.map) {
            return Err(Failure::input("--out names the map itself, which would be lost"));
        } else if self.out.exists() && !self.overwrite {
            let cause = format!("{} already exists", self.out.display());
            return Err(Failure::advising(cause, "choose another name, or give --overwrite"));
        }
        let rules = self.rules.as_deref().map(files::text).transpose()?;
        let (scenario, text, notes) =
            convert(&files::text(&self.map)?, &self.legend, rules.as_ref(), self.turns)?;
        files::write(&self.out, text.as_bytes())?;
        notes.iter().for_each(|note| output::note(format!("note: {note}")));
        let (out, summary) = (self.out.to_string_lossy(), scenario.summary());
        let fields = json!({ "out": out, "summary": summary, "notes": notes });
        output.give(fields, &format!("{summary}\nWrote {out}"))
    }
}

/// Sums up the scenario that a map gives as it is.
pub fn check(source: &Source) -> Result<String> {
    convert(source, &[], None, None).map(|(scenario, ..)| scenario.summary())
}

/// The scenario, its file, and what the user should know of how the map was read.
fn convert(
    source: &Source,
    legend: &[String],
    own_rules: Option<&Source>,
    turns: Option<u32>,
) -> Result<(Scenario, String, Vec<String>)> {
    let built_in = Rules::built_in();
    let amended = own_rules.map(|source| built_in.amended_by(source)).transpose()?;
    let rules = amended.as_ref().unwrap_or(&built_in);
    let xml = Xml::parse(source)?;
    let (map, mut notes) = (xml.root("map")?, Vec::new());
    let grid = grid::Grid::read(map)?;
    let (tilesets, layers) = (tileset::Tilesets::read(map)?, layers(map, &[], &mut notes));
    let legend = Legend::parse(legend, rules)?;
    let ground = terrain::read(map, &layers, &tilesets, &legend, &mut notes)?;

    let stem = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let mut draft = Draft::new(map, (&stem, turns, rules), (&grid, &ground));
    for layer in layers.iter().filter(|layer| layer.element().is("objectgroup")) {
        objects::read(layer, (&grid, &ground), &tilesets, &mut draft, &mut notes)?;
    }
    let (scenario, text) = draft.finish(&ground, own_rules, &mut notes)?;
    Ok((scenario, text, notes))
}

/// The layers inside `parent`, from the bottom up.
fn layers<'a>(
    parent: Element<'a>,
    nest: &[Element<'a>],
    notes: &mut Vec<String>,
) -> Vec<Layer<'a>> {
    let mut found = Vec::new();
    let is_layer = |child: &Element| ["layer", "objectgroup", "group"].iter().any(|t| child.is(t));
    for child in parent.children().filter(is_layer) {
        let nest = [&[child], nest].concat();
        if child.text_of("visible") == "0" {
            notes.push(format!("the layer \"{}\" is hidden, and left out", child.text_of("name")));
        } else if child.is("group") {
            found.extend(layers(child, &nest, notes));
        } else {
            found.push(Layer { nest });
        }
    }
    found
}

impl<'a> Layer<'a> {
    fn element(&self) -> Element<'a> {
        self.nest[0]
    }

    /// How far it is drawn from the map's corner, in pixels.
    fn offset(&self) -> Result<[f64; 2]> {
        self.nest.iter().try_fold([0.0; 2], |[x, y], element| {
            element.pair(["offsetx", "offsety"]).map(|[right, down]| [x + right, y + down])
        })
    }

    /// The value of the innermost property called `key`.
    fn property(&self, key: &str) -> Option<String> {
        self.nest.iter().find_map(|element| element.property(key))
    }
}
