//! Terrain types.

use super::Domain;
use crate::Ratio;

/// The position of a terrain type in the rules' list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TerrainId(pub(crate) u8);

/// The built-in terrains, in the order of the data file.
impl TerrainId {
    pub(super) const OPEN: TerrainId = TerrainId(0);
    pub(super) const FOREST: TerrainId = TerrainId(1);
    pub(super) const ELEVATED: TerrainId = TerrainId(2);
    pub(crate) const ROAD: TerrainId = TerrainId(3);
    pub(crate) const WATER: TerrainId = TerrainId(4);
    pub(super) const BRIDGE: TerrainId = TerrainId(5);
    pub(super) const IMPASSABLE: TerrainId = TerrainId(6);
    pub(super) const URBAN: TerrainId = TerrainId(7);
    pub(super) const FORTRESS: TerrainId = TerrainId(8);
}

/// A type of terrain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name in files.
    pub name: String,
    /// How much farther a surface unit sees from it.
    pub sight: u32,
    /// Whether a land unit in it is seen only from nearer.
    pub conceals: bool,
    /// Whether an engineer can demolish it.
    pub bridge: bool,
    pub(super) symbols: String,
    pub(super) speed: Ratio,
    pub(super) cover: Ratio,
    pub(super) covers_air: bool,
    pub(super) urban: bool,
    pub(super) admits: [bool; 3],
}

impl Terrain {
    /// Whether units of `domain` may enter.
    #[inline]
    pub fn admits(&self, domain: Domain) -> bool {
        self.admits[domain as usize]
    }

    /// What multiplies the firepower of a target of `domain` that stands here.
    #[inline]
    pub fn cover_for(&self, domain: Domain) -> Ratio {
        if domain == Domain::Air && !self.covers_air { Ratio::ONE } else { self.cover }
    }

    /// Whether ships may enter and land units may not.
    pub fn is_water(&self) -> bool {
        self.admits(Domain::Naval) && !self.admits(Domain::Land)
    }

    /// Whether it is a town.
    #[inline]
    pub fn is_urban(&self) -> bool {
        self.urban
    }

    pub(crate) fn speed(&self) -> Ratio {
        self.speed
    }

    pub(crate) fn is_dry_land(&self) -> bool {
        self.admits(Domain::Land) && !self.bridge
    }

    pub(super) fn is_impassable(&self) -> bool {
        !self.admits(Domain::Land) && !self.admits(Domain::Naval)
    }

    /// What draws it in a map.
    #[doc(hidden)]
    pub fn symbol(&self) -> char {
        self.symbols.chars().next().unwrap_or('?')
    }
}
