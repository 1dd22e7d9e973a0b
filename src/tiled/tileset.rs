//! What a map's tilesets say about their tiles.

use std::collections::BTreeMap;

use super::xml::{Element, Properties, Xml};
use crate::failure::Result;

/// The bits of a tile's number that are not flags for flipping and turning it.
const NUMBER: u32 = 0x0fff_ffff;

/// By the number of their first tile.
pub(super) struct Tilesets(BTreeMap<u32, Tileset>);

pub(super) struct Tileset {
    pub(super) name: String,
    /// Which corner or side of a tile object its position is.
    pub(super) alignment: String,
    /// How far its tiles are drawn from their positions, in pixels.
    pub(super) offset: [f64; 2],
    /// The class and the properties of the tiles that have any, by ID.
    described: BTreeMap<u32, (String, Properties)>,
}

#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub(super) tileset: &'a Tileset,
    /// As Tiled shows it, from 0 in each tileset.
    pub(super) id: u32,
    pub(super) class: &'a str,
    pub(super) properties: &'a [(String, String)],
}

impl Tilesets {
    /// Those of a map or a template, inside it or in files of their own.
    pub(super) fn read(parent: Element) -> Result<Tilesets> {
        let read = |element: Element| {
            let tileset = match element.text_of("source") {
                "" => Tileset::read(element)?,
                _ => Tileset::read(Xml::parse(&element.file("source")?)?.root("tileset")?)?,
            };
            Ok((element.require("firstgid")?, tileset))
        };
        parent.all("tileset").map(read).collect::<Result<_>>().map(Tilesets)
    }

    /// The tile that has this `number` in the map, however it is turned.
    pub(super) fn tile(&self, number: u32) -> Option<Tile<'_>> {
        let (first, tileset) = self.0.range(..=number & NUMBER).next_back()?;
        let id = (number & NUMBER) - first;
        let described = tileset.described.get(&id);
        let (class, properties) = described.map_or(("", &[][..]), |(class, all)| (class, all));
        Some(Tile { tileset, id, class, properties })
    }
}

impl Tileset {
    fn read(tileset: Element) -> Result<Tileset> {
        let describe =
            |tile: Element| Ok((tile.require("id")?, (tile.class().into(), tile.properties())));
        let shift = tileset.all("tileoffset").next();
        Ok(Tileset {
            offset: shift.map_or(Ok([0.0; 2]), |shift| shift.pair(["x", "y"]))?,
            name: tileset.text_of("name").into(),
            alignment: tileset.text_of("objectalignment").into(),
            described: tileset.all("tile").map(describe).collect::<Result<_>>()?,
        })
    }
}
