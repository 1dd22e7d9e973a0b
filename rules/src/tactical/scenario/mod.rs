//! How a game begins.

pub(super) mod read;
mod theater;
mod write;

use std::sync::Arc;

pub(crate) use theater::{Theater, read_hex, read_needs};

use super::{Hex, Map, Rules, Unit, generator};
use crate::file::{FileError, Include, Source};
use crate::{BySide, Ratio, Side, Size};

/// A map, its objectives and two forces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub(super) name: String,
    pub(super) turns: u32,
    pub(super) fog: bool,
    pub(super) map: Arc<Map>,
    pub(super) objectives: Vec<Objective>,
    pub(super) forces: BySide<Force>,
}

/// One side at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Force {
    /// The share of all points with which it wins at once.
    pub(super) needs: Option<Ratio>,
    pub(super) units: Vec<Unit>,
    /// The name of each of `units`, if it has one.
    pub(super) names: Vec<Option<String>>,
}

/// A hex worth points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objective {
    /// Where it is.
    pub at: Hex,
    /// What it is worth.
    pub points: u32,
    /// The side whose surface unit last stood on it.
    pub held_by: Option<Side>,
}

impl Objective {
    /// The points of all `objectives`.
    #[doc(hidden)]
    pub fn total_points(objectives: &[Objective]) -> u32 {
        objectives.iter().map(|objective| objective.points).sum()
    }

    /// The points that `side` holds among `objectives`.
    #[doc(hidden)]
    pub fn points_of(side: Side, objectives: &[Objective]) -> u32 {
        objectives.iter().filter(|o| o.held_by == Some(side)).map(|o| o.points).sum()
    }
}

impl Scenario {
    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        self.map.rules()
    }

    pub(super) fn units(&self) -> impl Iterator<Item = &Unit> {
        self.forces.blue.units.iter().chain(&self.forces.red.units)
    }
}

impl crate::Scenario for Scenario {
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        ("crossroads", include_str!("../../../data/scenarios/crossroads.toml")),
        ("river-crossing", include_str!("../../../data/scenarios/river-crossing.toml")),
        ("siege", include_str!("../../../data/scenarios/siege.toml")),
        ("coast", include_str!("../../../data/scenarios/coast.toml")),
        ("mountain-pass", include_str!("../../../data/scenarios/mountain-pass.toml")),
    ];

    fn generate(size: Size, seed: u64) -> Scenario {
        generator::generate(size, seed)
    }

    fn generate_varied(seed: u64) -> Scenario {
        generator::varied::generate(seed)
    }

    fn read_with(source: &Source, include: &mut Include) -> Result<Scenario, FileError> {
        read::scenario(source, include)
    }

    fn write(&self) -> String {
        let mut text = String::new();
        write::scenario(self, &mut text).expect("a string takes any text");
        text
    }

    fn summary(&self) -> String {
        let (columns, rows) = self.map.frame().size();
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let (objectives, turns) = (self.objectives.len(), self.turns as usize);
        format!(
            "{}: {columns}×{rows} hexes, {} blue and {} red units, {objectives} objective{}, {turns} turn{}",
            self.name,
            self.forces.blue.units.len(),
            self.forces.red.units.len(),
            plural(objectives),
            plural(turns),
        )
    }
}
