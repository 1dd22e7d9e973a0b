//! Which terrain a tile stands for.

use std::cell::Cell;
use std::ops::RangeInclusive;

use sandtable_rules::file::Source;
use sandtable_rules::name;
use sandtable_rules::tactical::{Rules, Terrain};

use super::project::Project;
use super::tileset::Tile;
use crate::failure::{Failure, Result};

/// The terrain of a tile that is only decoration.
const NONE: &str = "none";
/// What a legend calls a hex with no tile.
const EMPTY: &str = "empty";

pub(super) struct Legend<'a> {
    pub(super) rules: &'a Rules,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    /// As it was typed.
    text: &'a str,
    key: Key<'a>,
    terrain: Option<&'a Terrain>,
    is_used: Cell<bool>,
}

enum Key<'a> {
    /// A class, the value of a `terrain` property, or the name of a terrain in a terrain set.
    Word(&'a str),
    /// IDs, in the tileset with this name if one is given.
    Ids(Option<&'a str>, RangeInclusive<u32>),
}

/// What is made of a tile.
#[derive(Clone)]
pub(super) enum Meaning<'a> {
    Terrain(&'a Terrain),
    Decoration,
    /// It says nothing about itself.
    Blank,
    /// It calls itself this, which is no terrain.
    Unknown(String),
}

/// A tile that is on the map, with its `terrain` property.
pub(super) struct Used<'a> {
    pub(super) tile: Tile<'a>,
    own: Option<String>,
    /// That of its class.
    inherited: Option<String>,
}

impl<'a> Used<'a> {
    pub(super) fn new(tile: Tile<'a>, project: &Project, map: &Source) -> Self {
        let own = project.properties(tile.own.properties.clone(), "", "tile");
        own.note_others(&["terrain"], "a tile", map);
        let inherited = project.properties(Vec::new(), &tile.own.class, "tile");
        let [own, inherited] = [own, inherited].map(|it| it.get("terrain").map(String::from));
        Used { tile, own, inherited }
    }
}

impl<'a> Legend<'a> {
    pub(super) fn parse(entries: &'a [String], rules: &'a Rules) -> Result<Self> {
        let parse = |text: &'a String| {
            let (key, terrain) = text.rsplit_once('=').ok_or_else(|| {
                let cause = format!("\"{text}\" in --legend is not TILE=TERRAIN");
                Failure::advising(cause, "write it as grass=open, 3=forest or 4-7=water")
            })?;
            let terrain =
                (!name::same(terrain, NONE)).then(|| rules.terrain_named(terrain)).transpose()?;
            Ok(Entry { text, key: Key::parse(key.trim()), terrain, is_used: Cell::new(false) })
        };
        let entries = entries.iter().filter(|entry| !entry.trim().is_empty());
        Ok(Legend { rules, entries: entries.map(parse).collect::<Result<_>>()? })
    }

    /// Whether it has an ID with no tileset.
    pub(super) fn has_bare_ids(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.key, Key::Ids(None, _)))
    }

    /// The terrain of a hex with no tile, if it gives one.
    pub(super) fn empty(&self) -> Option<&'a Terrain> {
        let Meaning::Terrain(terrain) = self.entry_for(EMPTY)? else { return None };
        Some(terrain)
    }

    /// What says most about the one tile comes first: its ID, its own property, and then its class.
    /// `all` are the map's tiles.
    pub(super) fn meaning<'u>(
        &self,
        used: &Used,
        all: impl Iterator<Item = &'u Used<'u>>,
    ) -> Meaning<'a> {
        let Used { tile, own, inherited } = used;
        let class = Some(&tile.own.class).filter(|class| !class.is_empty());
        let by_id = self.entry(|key| {
            matches!(key, Key::Ids(tileset, ids) if ids.contains(&tile.id)
                && tileset.is_none_or(|name| name::same(name, &tile.tileset.name)))
        });
        // A class whose tiles all have one terrain is another name for it, which an entry may overrule.
        let is_synonym =
            || all.filter(|it| it.tile.own.class == tile.own.class).all(|it| it.own == *own);
        let has_entry = |class: &&String| self.entries.iter().any(|it| it.key.is_word(class));
        let word = own.as_ref().or(inherited.as_ref()).or(class);
        (by_id.or_else(|| self.entry_for(own.as_ref()?)))
            .or_else(|| {
                self.entry_for(class.filter(has_entry).filter(|_| own.is_some() && is_synonym())?)
            })
            .or_else(|| self.named(own.as_ref()?))
            .or_else(|| self.entry_for(class?))
            .or_else(|| self.of_word(word?))
            .unwrap_or_else(|| word.cloned().map_or(Meaning::Blank, Meaning::Unknown))
    }

    /// What an entry, or else the rules, make of `word`.
    pub(super) fn of_word(&self, word: &str) -> Option<Meaning<'a>> {
        self.entry_for(word).or_else(|| self.named(word))
    }

    /// Notes each entry that no tile has needed.
    pub(super) fn note_unused(&self, map: &Source) {
        for entry in self.entries.iter().filter(|it| !it.is_used.get() && !it.key.is_word(EMPTY)) {
            map.note(format!(
                "--legend \"{}\" gives no tile its terrain (it is held against each tile's ID, terrain property, class and terrain set)",
                entry.text
            ));
        }
    }

    fn named(&self, word: &str) -> Option<Meaning<'a>> {
        let terrain = self.rules.terrain_named(word).ok().map(Meaning::Terrain);
        name::same(word, NONE).then_some(Meaning::Decoration).or(terrain)
    }

    fn entry_for(&self, word: &str) -> Option<Meaning<'a>> {
        self.entry(|key| key.is_word(word))
    }

    fn entry(&self, is_it: impl Fn(&Key) -> bool) -> Option<Meaning<'a>> {
        let entry = self.entries.iter().rfind(|entry| is_it(&entry.key))?;
        entry.is_used.set(true);
        Some(entry.terrain.map_or(Meaning::Decoration, Meaning::Terrain))
    }
}

impl<'a> Key<'a> {
    fn is_word(&self, word: &str) -> bool {
        matches!(self, Key::Word(own) if name::same(own, word))
    }

    fn parse(key: &'a str) -> Key<'a> {
        let (tileset, ids) = key.rsplit_once(':').map_or((None, key), |(a, b)| (Some(a), b));
        let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
        match [first, last].map(|id| id.trim().parse()) {
            [Ok(first), Ok(last)] => Key::Ids(tileset, first..=last),
            _ => Key::Word(key),
        }
    }
}
