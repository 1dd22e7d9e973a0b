//! The terrain of each hex, from the topmost tile on it that has one.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_rules::tactical::{Frame, Terrain};

use super::grid::Cell;
use super::layer::Layer;
use super::legend::{Legend, Meaning};
use super::tiles;
use super::tileset::Tilesets;
use super::xml::Element;
use crate::failure::Result;

/// The most tiles that a message names.
const LISTED: usize = 24;

pub(super) struct Ground<'a> {
    /// The cell that is `[0, 0]` in the scenario.
    pub(super) origin: Cell,
    /// That of the lowest tile layer, in pixels.
    pub(super) offset: [f64; 2],
    pub(super) rows: Vec<Vec<&'a Terrain>>,
}

/// What lies on one hex.
#[derive(Default)]
struct Pile<'a> {
    terrain: Option<&'a Terrain>,
    /// The tileset and the ID of each tile above that, which says nothing about itself.
    blanks: BTreeSet<(&'a str, u32)>,
}

pub(super) fn read<'a>(
    map: Element,
    layers: &[Layer],
    tilesets: &'a Tilesets,
    legend: &Legend<'a>,
    notes: &mut Vec<String>,
) -> Result<Ground<'a>> {
    let (mut piles, mut meanings) = (BTreeMap::<Cell, Pile>::new(), BTreeMap::new());
    let (mut unknown, mut used) = (BTreeSet::new(), BTreeSet::new());
    for layer in layers.iter().filter(|layer| layer.element().is("layer")) {
        let element = layer.element();
        let own = layer.property("terrain");
        let own = own.map(|name| legend.rules.terrain_named(&name)).transpose();
        let own = own.map_err(|unknown| element.error(unknown.cause).with_help(unknown.help))?;
        for (cell, number) in tiles::read(element)? {
            let tile = tilesets.tile(number);
            let tile =
                tile.ok_or_else(|| element.error(format!("no tileset has tile {number}")))?;
            let pile = piles.entry(cell).or_default();
            used.insert(&tile.tileset.name);
            match (*meanings.entry(number).or_insert_with(|| legend.meaning(tile)), own) {
                (Meaning::Terrain(terrain), _) | (Meaning::Blank, Some(terrain)) => {
                    *pile = Pile { terrain: Some(terrain), ..Pile::default() };
                }
                (Meaning::Blank, None) => drop(pile.blanks.insert((&tile.tileset.name, tile.id))),
                (Meaning::Unknown(word), _) => drop(unknown.insert(word.to_owned())),
                (Meaning::Decoration, _) => {}
            }
        }
    }
    let is_mixed = used.len() > 1;
    if is_mixed && legend.has_bare_ids() {
        let error =
            map.error(format!("an ID in {} could be in any of the map's tilesets", legend.name));
        let help = format!("write it as TILESET:ID, with one of: {}", list(used.iter()));
        return Err(error.with_help(help).into());
    }
    let blanks = |is_covering: bool| {
        let piles = piles.values().filter(|pile| pile.terrain.is_some() == is_covering);
        let key = |&(tileset, id): &(&str, u32)| match is_mixed {
            true => format!("{tileset}:{id}"),
            false => id.to_string(),
        };
        Vec::from_iter(
            BTreeSet::from_iter(piles.flat_map(|pile| &pile.blanks)).into_iter().map(key),
        )
    };
    let unknown = Vec::from_iter(unknown.into_iter().chain(blanks(false)));
    if let Some(first) = unknown.first() {
        let error = map.error(format!("these tiles have no known terrain: {}", list(&unknown)));
        let terrains = list(legend.rules.terrain_names());
        let help =
            format!("give each a class, or an entry such as {} \"{first}=open\"", legend.name);
        return Err(error
            .with_help(format!("{help}; the terrains are {terrains}, or none"))
            .into());
    }
    if let ignored @ [_, ..] = &blanks(true)[..] {
        notes.push(format!("these tiles have no terrain, and are ignored: {}", list(ignored)));
    }
    let lowest = layers.iter().find(|layer| layer.element().is("layer"));
    let offset = lowest.map_or(Ok([0.0; 2]), Layer::offset)?;
    Ok(Ground { offset, ..lay_out(map, &piles, legend, notes)? })
}

fn lay_out<'a>(
    map: Element,
    piles: &BTreeMap<Cell, Pile<'a>>,
    legend: &Legend<'a>,
    notes: &mut Vec<String>,
) -> Result<Ground<'a>> {
    let span = |axis: usize| {
        let lines = || piles.keys().map(|cell| cell[axis]);
        Some((lines().min()?, lines().max()? + 1))
    };
    let ((left, right), (top, bottom)) = match span(0).zip(span(1)) {
        None => return Err(map.error("the map has no tiles").into()),
        Some(bounds) if map.text_of("infinite") == "1" => bounds,
        Some(_) => {
            ((0, map.require::<u16>("width")?.into()), (0, map.require::<u16>("height")?.into()))
        }
    };
    let columns = right - left;
    let rows = bottom - top;
    let most = Frame::MAX_SIDE;
    if columns.min(rows) == 0 {
        return Err(map.error(format!("the map is {columns}×{rows}, and so has no hex")).into());
    } else if columns.max(rows) > most as i64 {
        let cause = format!("the map is {columns}×{rows}; the limit is {most}×{most}");
        return Err(map.error(cause).into());
    }
    let terrain = |cell| piles.get(&cell).and_then(|pile| pile.terrain);
    let row = |y| (left..right).map(move |x| terrain([x, y]));
    let empty = (top..bottom).flat_map(row).filter(Option::is_none).count();
    if empty > 0 && legend.empty().is_none() {
        notes.push(format!(
            "{empty} hexes have no tile, and are impassable; {} empty=TERRAIN changes that",
            legend.name
        ));
    }
    let filler = legend.empty().map_or_else(|| legend.rules.terrain_named("impassable"), Ok)?;
    let rows = (top..bottom).map(|y| row(y).map(|found| found.unwrap_or(filler)).collect());
    Ok(Ground { origin: [left, top], offset: [0.0; 2], rows: rows.collect() })
}

fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items = Vec::from_iter(items);
    let shown = Vec::from_iter(items.iter().take(LISTED).map(AsRef::as_ref)).join(", ");
    if items.len() > LISTED { format!("{shown} and {} more", items.len() - LISTED) } else { shown }
}

impl Ground<'_> {
    /// The place of `cell` in the scenario, if it is on the map.
    pub(super) fn place(&self, cell: Cell) -> Option<[usize; 2]> {
        let [column, row] =
            [0, 1].map(|axis| usize::try_from(cell[axis].saturating_sub(self.origin[axis])).ok());
        self.rows.get(row?)?.get(column?).and(Some([column?, row?]))
    }
}
