//! What stays the same throughout a game: the map, the units' names, and how it is scored.

use sandtable_rules::Side;
use serde::{Deserialize, Serialize};

use super::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Terrain {
    Clear,
    Rough,
    Marsh,
    /// A city.
    Urban,
    Water,
    /// Also whatever lies off the map.
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ground {
    pub(crate) terrain: Terrain,
    /// The side that may set up here.
    pub(crate) setup: Option<Side>,
}

impl Ground {
    pub(super) const NONE: Ground = Ground { terrain: Terrain::Unused, setup: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scoring {
    /// A phase is one side's turn.
    pub(crate) max_phases: u32,
    /// What a point of blue's strength costs blue. One of red's always earns it 1.
    pub(crate) loss_penalty: f64,
    /// What all the cities together earn their owner in a phase.
    pub(crate) city_score: f64,
}

impl Default for Scoring {
    fn default() -> Scoring {
        Scoring { max_phases: 20, loss_penalty: -2.0, city_score: 24.0 }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Field {
    pub(super) columns: usize,
    /// Row after row.
    pub(super) grounds: Vec<Ground>,
    pub(crate) cities: Vec<Hex>,
    /// Each unit's id, which is its side and its name: `blue 3`.
    pub(crate) ids: Vec<String>,
    pub(crate) has_fog: bool,
    pub(crate) scoring: Scoring,
}

impl Field {
    /// A field with no units, no fog and the usual scoring.
    pub(super) fn new(columns: usize, grounds: Vec<Ground>) -> Field {
        let (cities, ids, scoring) = Default::default();
        let field = Field { columns, grounds, cities, ids, has_fog: false, scoring };
        let cities = field.hexes().filter(|&hex| field.terrain(hex) == Terrain::Urban).collect();
        Field { cities, ..field }
    }

    pub(super) fn rows(&self) -> usize {
        self.grounds.len() / self.columns
    }

    pub(crate) fn hexes(&self) -> impl Iterator<Item = Hex> + Clone + use<> {
        let columns = self.columns;
        (0..self.grounds.len())
            .map(move |nth| Hex { column: (nth % columns) as i16, row: (nth / columns) as i16 })
    }

    pub(super) fn ground(&self, hex: Hex) -> Option<Ground> {
        let column = usize::try_from(hex.column).ok()?;
        let row = usize::try_from(hex.row).ok()?;
        self.grounds.get(row * self.columns + column).filter(|_| column < self.columns).copied()
    }

    pub(crate) fn terrain(&self, hex: Hex) -> Terrain {
        self.ground(hex).unwrap_or(Ground::NONE).terrain
    }

    pub(crate) fn is_setup_of(&self, side: Side, hex: Hex) -> bool {
        self.ground(hex).is_some_and(|ground| ground.setup == Some(side))
    }

    pub(super) fn hex(&self, id: &str) -> Result<Hex, String> {
        let hex = id.parse()?;
        self.ground(hex).map(|_| hex).ok_or_else(|| format!("\"{id}\" is not on the map"))
    }

    pub(super) fn unit(&self, id: &str) -> Result<usize, String> {
        let nth = self.ids.iter().position(|known| known == id);
        nth.ok_or_else(|| format!("there is no unit \"{id}\""))
    }
}
