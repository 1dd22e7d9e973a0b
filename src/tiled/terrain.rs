//! The terrain of each hex, from the topmost tile on it that has one.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_rules::tactical::{Frame, Terrain};

use super::element::Element;
use super::grid::Cell;
use super::layer::Layer;
use super::legend::{Legend, Meaning, Used};
use super::map::Map;
use super::tiles;
use super::tileset::Tile;
use crate::failure::Result;

/// The most tiles that a message names.
const LISTED: usize = 24;
/// On all layers together, which is forty full layers of the largest map.
const MAX_TILES: usize = 1 << 22;
/// The most that differ.
const MAX_KINDS: usize = 20_000;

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
    /// The number of each tile above that, which says nothing about itself.
    blanks: BTreeSet<u32>,
}

pub(super) fn read<'a>(map: &Map, layers: &[Layer], legend: &Legend<'a>) -> Result<Ground<'a>> {
    let layers = Vec::from_iter(layers.iter().filter(|layer| layer.element().is("layer")));
    let offset = layers.first().map_or(Ok([0.0; 2]), |lowest| lowest.offset())?;
    let used = used_tiles(map, &layers)?;
    let meanings = used.iter().map(|(&number, one)| (number, legend.meaning(one, used.values())));
    let meanings = BTreeMap::from_iter(meanings);
    let (mut piles, mut unknown) = (BTreeMap::<Cell, Pile>::new(), BTreeSet::new());
    let cell_size = map.element.pair(["tilewidth", "tileheight"])?;
    for layer in layers {
        let element = layer.element();
        let own =
            layer.property("terrain").map(|name| legend.rules.terrain_named(name)).transpose();
        let own = own.map_err(|unknown| element.error(unknown.cause).with_help(unknown.help))?;
        let shift = layer.offset().map(|own| [own[0] - offset[0], own[1] - offset[1]])?;
        let mut on_layer = BTreeMap::new();
        for (cell, number) in tiles::read(element)? {
            let [right, down] = used[&number].tile.shift(cell_size);
            let shift = [shift[0] + right, shift[1] + down];
            let pile = piles.entry(drawn_on(map, layer, cell, shift)).or_default();
            let meaning =
                on_layer.entry(number).or_insert_with(|| match (meanings[&number].clone(), own) {
                    (Meaning::Blank, Some(terrain)) => Meaning::Terrain(terrain),
                    (meaning @ (Meaning::Blank | Meaning::Unknown(_)), _) => {
                        painted(map, &used[&number], legend).unwrap_or(meaning)
                    }
                    (meaning, _) => meaning,
                });
            match meaning {
                Meaning::Terrain(terrain) => {
                    *pile = Pile { terrain: Some(terrain), ..Pile::default() }
                }
                Meaning::Blank => drop(pile.blanks.insert(number)),
                Meaning::Unknown(word) => drop(unknown.insert(word.clone())),
                Meaning::Decoration => {}
            }
        }
        let is_blank = |number| matches!(meanings[number], Meaning::Blank);
        if own.is_some() && !on_layer.keys().any(is_blank) {
            let name = element.text_of("name");
            map.element.source.note(format!("the terrain of the layer \"{name}\" is ignored, since each of its tiles has its own"));
        }
    }
    legend.note_unused(map.element.source);
    check_known(map.element, &piles, unknown, &used, legend)?;
    Ok(Ground { offset, ..lay_out(map.element, &piles, legend)? })
}

/// The tiles of the `layers`, by their numbers.
fn used_tiles<'m>(map: &'m Map, layers: &[&Layer]) -> Result<BTreeMap<u32, Used<'m>>> {
    let (mut used, mut count) = (BTreeMap::new(), 0);
    for element in layers.iter().map(|layer| layer.element()) {
        let tiles = tiles::read(element)?;
        count += tiles.len();
        for number in BTreeSet::from_iter(tiles.into_iter().map(|(_, number)| number)) {
            let tile = map.tilesets.tile(number);
            let tile =
                tile.ok_or_else(|| element.error(format!("no tileset has tile {number}")))?;
            used.entry(number).or_insert_with(|| Used::new(tile, &map.project, map.element.source));
            if count > MAX_TILES || used.len() > MAX_KINDS {
                let cause = format!(
                    "a map may have {MAX_TILES} tiles on all its layers, and {MAX_KINDS} that differ"
                );
                return Err(element.error(cause).into());
            }
        }
    }
    Ok(used)
}

/// The cell of the lowest layer on which `layer`, which is drawn with this `shift` from it, has its `cell`.
fn drawn_on(map: &Map, layer: &Layer, cell: Cell, shift: [f64; 2]) -> Cell {
    if shift == [0.0; 2] {
        return cell;
    }
    let middle = map.grid.middle(cell);
    match map.grid.cells_at([middle[0] + shift[0], middle[1] + shift[1]])[..] {
        [only] => only,
        ref several => {
            let name = layer.element().text_of("name");
            map.element.source.note(format!("an offset puts the tiles of the layer \"{name}\" between hexes, and each is taken for one of those"));
            several
                .iter()
                .copied()
                .find(|&it| it == cell)
                .or(several.first().copied())
                .unwrap_or(cell)
        }
    }
}

/// What its terrain set makes of a tile, if that is anything known.
fn painted<'a>(map: &Map, used: &Used, legend: &Legend<'a>) -> Option<Meaning<'a>> {
    let paint = used.tile.paint()?;
    let meaning = legend.of_word(&paint.name)?;
    if paint.is_tied {
        let (tileset, id) = (&used.tile.tileset.name, used.tile.id);
        map.element.source.note(format!(
            "the tile {tileset}:{id} has as much of two terrains, and is taken for {}",
            paint.name
        ));
    }
    Some(meaning)
}

/// Refuses the `unknown` words, and tiles that say nothing and lie on no terrain.
fn check_known(
    map: Element,
    piles: &BTreeMap<Cell, Pile>,
    unknown: BTreeSet<String>,
    tiles: &BTreeMap<u32, Used>,
    legend: &Legend,
) -> Result<()> {
    let used = BTreeSet::from_iter(tiles.values().map(|used| &used.tile.tileset.name));
    let is_mixed = used.len() > 1;
    if is_mixed && legend.has_bare_ids() {
        let error = map.error("an ID in --legend could be in any of the map's tilesets");
        let help = format!("write it as TILESET:ID, with one of: {}", list(used.iter()));
        return Err(error.with_help(help).into());
    }
    let blanks = |is_covering: bool| {
        let piles = piles.values().filter(|pile| pile.terrain.is_some() == is_covering);
        let key = |tile: Tile| match tile.paint() {
            Some(paint) => paint.name.clone(),
            None if is_mixed => format!("{}:{}", tile.tileset.name, tile.id),
            None => tile.id.to_string(),
        };
        let numbers = BTreeSet::from_iter(piles.flat_map(|pile| &pile.blanks));
        let mut seen = BTreeSet::new();
        let keys = numbers.into_iter().map(|number| key(tiles[number].tile));
        Vec::from_iter(keys.filter(|key| seen.insert(key.clone())))
    };
    let unknown = Vec::from_iter(unknown.into_iter().chain(blanks(false)));
    if let Some(first) = unknown.first() {
        let error = map.error(format!("these tiles have no known terrain: {}", list(&unknown)));
        let terrains = list(legend.rules.terrain_names());
        let help = format!("give each a class, or an entry such as --legend \"{first}=open\"");
        return Err(error
            .with_help(format!("{help}; the terrains are {terrains}, or none"))
            .into());
    }
    if let ignored @ [_, ..] = &blanks(true)[..] {
        map.source.note(format!("these tiles have no terrain, and are ignored: {}", list(ignored)));
    }
    Ok(())
}

fn lay_out<'a>(
    map: Element,
    piles: &BTreeMap<Cell, Pile<'a>>,
    legend: &Legend<'a>,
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
        map.source.note(format!(
            "{empty} hexes have no tile, and are impassable; --legend empty=TERRAIN changes that"
        ));
    }
    let is_off = |&&[x, y]: &&Cell| !(left..right).contains(&x) || !(top..bottom).contains(&y);
    if let off @ 1.. = piles.keys().filter(is_off).count() {
        map.source
            .note(format!("tiles are drawn on {off} hexes that are off the map, and are ignored"));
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
