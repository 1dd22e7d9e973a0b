//! What a map's tilesets say about their tiles.

use std::collections::BTreeMap;

use super::element::Element;
use super::project::Project;
use super::property::Property;
use super::terrain_sets::{self, Paint};
use crate::failure::Result;

/// The bits of a tile's number that are not flags for flipping and turning it.
const NUMBER: u32 = 0x0fff_ffff;

/// By the number of their first tile.
pub(super) struct Tilesets(BTreeMap<u32, Tileset>);

pub(super) struct Tileset {
    pub(super) name: String,
    /// Which corner or side of a tile object its position is.
    alignment: String,
    /// How far its tiles are drawn from their positions, in their own pixels.
    offset: [f64; 2],
    /// Whether a tile object that is stretched keeps its shape.
    keeps_aspect: bool,
    /// Any tile that says nothing about itself.
    plain: Description,
    /// The others, by ID.
    described: BTreeMap<u32, Description>,
    paints: BTreeMap<u32, Paint>,
}

#[derive(Default)]
pub(super) struct Description {
    pub(super) class: String,
    pub(super) properties: Vec<Property>,
    /// In pixels.
    size: [f64; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub(super) tileset: &'a Tileset,
    /// As Tiled shows it, from 0 in each tileset.
    pub(super) id: u32,
    pub(super) own: &'a Description,
}

impl Tilesets {
    /// Those of a map or a template, inside it or in files of their own.
    pub(super) fn read(parent: Element, project: &Project) -> Result<Tilesets> {
        let read = |element: Element| {
            let tileset = match element.text_of("source") {
                "" => Tileset::read(element, project)?,
                _ => Tileset::read(element.file("source", "tileset")?.root(), project)?,
            };
            Ok((element.require("firstgid")?, tileset))
        };
        parent.all("tileset").map(read).collect::<Result<_>>().map(Tilesets)
    }

    /// The tile that has this `number` in the map, however it is turned.
    pub(super) fn tile(&self, number: u32) -> Option<Tile<'_>> {
        let (first, tileset) = self.0.range(..=number & NUMBER).next_back()?;
        let id = (number & NUMBER) - first;
        Some(Tile { tileset, id, own: tileset.described.get(&id).unwrap_or(&tileset.plain) })
    }
}

impl Tileset {
    fn read(tileset: Element, project: &Project) -> Result<Tileset> {
        let usual = tileset.pair(["tilewidth", "tileheight"])?;
        let describe = |tile: Element| {
            let image =
                tile.all("image").next().map_or(Ok([0.0; 2]), |it| it.pair(["width", "height"]))?;
            let sizes =
                [tile.pair(["width", "height"])?, image, tile.pair(["imagewidth", "imageheight"])?];
            let size =
                sizes.into_iter().find(|size| size[0] > 0.0 && size[1] > 0.0).unwrap_or(usual);
            Ok((
                tile.require("id")?,
                Description {
                    class: tile.class().into(),
                    properties: Property::all_of(tile),
                    size,
                },
            ))
        };
        project.properties_of(tileset, "tileset").note_others(&[], "a tileset", tileset.source);
        let shift = tileset.all("tileoffset").next();
        Ok(Tileset {
            offset: shift.map_or(Ok([0.0; 2]), |shift| shift.pair(["x", "y"]))?,
            name: tileset.text_of("name").into(),
            alignment: tileset.text_of("objectalignment").into(),
            keeps_aspect: tileset.text_of("fillmode") == "preserve-aspect-fit",
            plain: Description { size: usual, ..Description::default() },
            described: tileset.all("tile").map(describe).collect::<Result<_>>()?,
            paints: terrain_sets::read(tileset, project),
        })
    }
}

impl<'a> Tile<'a> {
    /// What a terrain set makes of it, if one has it.
    pub(super) fn paint(self) -> Option<&'a Paint> {
        self.tileset.paints.get(&self.id)
    }

    /// How far it is drawn from a cell of this `size`. The offset of a tile of another size is only
    /// there to line its picture up.
    pub(super) fn shift(self, size: [f64; 2]) -> [f64; 2] {
        if self.own.size == size { self.tileset.offset } else { [0.0; 2] }
    }

    /// From the position of an object that shows this tile to its middle. A side of its `size` that
    /// is 0 is the tile's own, and the tileset's offset is stretched with the tile.
    pub(super) fn to_middle(self, size: [f64; 2]) -> [f64; 2] {
        let Tileset { alignment, offset, keeps_aspect, .. } = self.tileset;
        let own = self.own.size;
        let size = [0, 1].map(|axis| if size[axis] == 0.0 { own[axis] } else { size[axis] });
        let scale = [0, 1].map(|axis| if own[axis] > 0.0 { size[axis] / own[axis] } else { 1.0 });
        let scale = if *keeps_aspect { [scale[0].min(scale[1]); 2] } else { scale };
        let alignment =
            if matches!(&**alignment, "" | "unspecified") { "bottomleft" } else { alignment };
        let toward = |word| f64::from(u8::from(alignment.contains(word))) / 2.0;
        let way = [toward("left") - toward("right"), toward("top") - toward("bottom")];
        [0, 1].map(|axis| way[axis] * size[axis] + offset[axis] * scale[axis])
    }
}
