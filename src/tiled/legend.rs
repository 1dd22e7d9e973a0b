//! Which terrain a tile stands for.

use std::ops::RangeInclusive;

use sandtable_rules::name;
use sandtable_rules::tactical::{Rules, Terrain};

use super::tileset::Tile;
use crate::failure::{Failure, Result};

/// The terrain of a tile that is only decoration.
const NONE: &str = "none";
/// What a legend calls a hex with no tile.
const EMPTY: &str = "empty";

pub(super) struct Legend<'a> {
    /// What the user knows it as.
    pub(super) name: &'a str,
    pub(super) rules: &'a Rules,
    entries: Vec<(Key<'a>, Option<&'a Terrain>)>,
}

enum Key<'a> {
    /// A class, or the value of a `terrain` property.
    Word(&'a str),
    /// IDs, in the tileset with this name if one is given.
    Ids(Option<&'a str>, RangeInclusive<u32>),
}

/// What is made of a tile.
#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Terrain(&'a Terrain),
    Decoration,
    /// It says nothing about itself.
    Blank,
    /// It calls itself this, which is no terrain.
    Unknown(&'a str),
}

impl<'a> Legend<'a> {
    pub(super) fn parse(name: &'a str, entries: &'a [String], rules: &'a Rules) -> Result<Self> {
        let parse = |entry: &'a String| {
            let (key, terrain) = entry.rsplit_once('=').ok_or_else(|| {
                let cause = format!("\"{entry}\" in {name} is not TILE=TERRAIN");
                Failure::advising(cause, "write it as grass=open, 3=forest or 4-7=water")
            })?;
            let terrain = (!name::same(terrain, NONE)).then(|| rules.terrain_named(terrain));
            Ok((Key::parse(key.trim()), terrain.transpose()?))
        };
        let entries = entries.iter().filter(|entry| !entry.trim().is_empty());
        Ok(Legend { name, rules, entries: entries.map(parse).collect::<Result<_>>()? })
    }

    /// Whether it has an ID with no tileset.
    pub(super) fn has_bare_ids(&self) -> bool {
        self.entries.iter().any(|(key, _)| matches!(key, Key::Ids(None, _)))
    }

    /// The terrain of a hex with no tile, if it gives one.
    pub(super) fn empty(&self) -> Option<&'a Terrain> {
        self.entry_for(EMPTY).flatten()
    }

    /// The legend comes first, then the tile's `terrain` property, and then its class.
    pub(super) fn meaning(&self, tile: Tile<'a>) -> Meaning<'a> {
        let by_id = self.entries.iter().rfind(|(key, _)| {
            matches!(key, Key::Ids(tileset, ids) if ids.contains(&tile.id)
                && tileset.is_none_or(|name| name::same(name, &tile.tileset.name)))
        });
        let property = tile.properties.iter().find(|(key, _)| name::same(key, "terrain"));
        let words = [property.map_or("", |(_, value)| value), tile.class];
        let mut words = words.into_iter().filter(|word| !word.is_empty());
        let by_word = || words.clone().find_map(|word| self.entry_for(word));
        if let Some(terrain) = by_id.map(|&(_, terrain)| terrain).or_else(by_word) {
            return terrain.map_or(Meaning::Decoration, Meaning::Terrain);
        }
        match words.next() {
            None => Meaning::Blank,
            Some(word) if name::same(word, NONE) => Meaning::Decoration,
            Some(word) => {
                self.rules.terrain_named(word).map_or(Meaning::Unknown(word), Meaning::Terrain)
            }
        }
    }

    fn entry_for(&self, word: &str) -> Option<Option<&'a Terrain>> {
        let is_for = |key: &Key| matches!(key, Key::Word(own) if name::same(own, word));
        self.entries.iter().rfind(|(key, _)| is_for(key)).map(|&(_, terrain)| terrain)
    }
}

impl<'a> Key<'a> {
    fn parse(key: &'a str) -> Key<'a> {
        let (tileset, ids) = key.rsplit_once(':').map_or((None, key), |(a, b)| (Some(a), b));
        let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
        match [first, last].map(|id| id.trim().parse()) {
            [Ok(first), Ok(last)] => Key::Ids(tileset, first..=last),
            _ => Key::Word(key),
        }
    }
}
