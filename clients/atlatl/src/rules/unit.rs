//! Units, and the tables of movement and fire.

use sandtable_rules::Side;
use serde::{Deserialize, Serialize};

use super::{Hex, Terrain};

/// The strength of a fresh unit.
pub(crate) const FULL: f64 = 100.0;
/// A unit that fire leaves with less is out of the game.
pub(crate) const BREAKS_BELOW: f64 = 50.0;
/// How far every unit sees.
pub(super) const SIGHT: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Infantry,
    Mechinf,
    Armor,
    Artillery,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    At(Hex),
    /// Somewhere in the fog.
    Hidden,
    /// Out of the game.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    pub(crate) kind: Kind,
    pub(crate) side: Side,
    pub(crate) strength: f64,
    pub(crate) place: Place,
    /// Whether it has yet to act in this phase.
    pub(crate) is_ready: bool,
}

impl Unit {
    pub(crate) fn hex(&self) -> Option<Hex> {
        if let Place::At(hex) = self.place { Some(hex) } else { None }
    }

    pub(crate) fn distance(&self, to: Hex) -> Option<u32> {
        self.hex().map(|hex| hex.distance(to))
    }

    pub(crate) fn range(&self) -> u32 {
        if self.kind == Kind::Artillery { 2 } else { 1 }
    }

    pub(crate) fn has_in_range(&self, other: &Unit) -> bool {
        let distance = other.hex().and_then(|hex| self.distance(hex));
        self.side != other.side && distance.is_some_and(|distance| distance <= self.range())
    }

    /// How many hexes of `terrain` it crosses in a move: 0, 1 or 2.
    pub(crate) fn pace(&self, terrain: Terrain) -> u32 {
        match (self.kind, terrain) {
            (_, Terrain::Water | Terrain::Unused) | (Kind::Artillery, Terrain::Marsh) => 0,
            (Kind::Infantry, _) | (_, Terrain::Rough | Terrain::Marsh | Terrain::Urban) => 1,
            (_, Terrain::Clear) => 2,
        }
    }

    /// What the fire that it takes in `terrain` is multiplied by.
    pub(crate) fn exposure(&self, terrain: Terrain) -> f64 {
        match (self.kind, terrain) {
            (Kind::Infantry, Terrain::Rough | Terrain::Urban) => 0.5,
            (Kind::Mechinf | Kind::Armor | Kind::Artillery, Terrain::Marsh) => 2.0,
            _ => 1.0,
        }
    }

    /// The strength that its fire takes from `target`, which stands in `terrain`.
    pub(crate) fn damage(&self, target: &Unit, terrain: Terrain) -> f64 {
        /// By the shooter's kind, and then the target's.
        const FIREPOWER: [[f64; 4]; 4] = [
            [1.0, 1.0, 0.5, 1.5],
            [0.75, 1.0, 0.75, 1.5],
            [0.5, 0.75, 1.0, 1.0],
            [1.0, 0.75, 0.5, 1.5],
        ];
        let firepower = FIREPOWER[self.kind as usize][target.kind as usize];
        self.strength * firepower * target.exposure(terrain) / 2.0
    }
}
