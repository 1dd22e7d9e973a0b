//! The ground: what each hex is, and what it costs to enter.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use super::terrain::TerrainId;
use super::{Costs, Frame, Grid, Hex, Journey, Mobility, Rules, Terrain};
use crate::Ratio;

/// The cost of entering an open hex. Thirds and twentieths of it are whole.
pub(super) const HEX: u64 = 120_000;

/// The terrain of every hex, with the rules that give it meaning.
#[derive(Clone)]
pub struct Map {
    frame: Frame,
    rules: Arc<Rules>,
    terrain: Grid<TerrainId>,
    objectives: Vec<Hex>,
    /// By mobility.
    costs: Vec<Arc<Costs>>,
}

impl Map {
    pub(crate) fn new(
        frame: Frame,
        rules: Arc<Rules>,
        terrain: Grid<TerrainId>,
        objectives: impl Iterator<Item = Hex>,
    ) -> Map {
        Map { frame, rules, terrain, objectives: objectives.collect(), costs: Vec::new() }.priced()
    }

    /// This map with other terrain on one hex.
    pub(super) fn with(&self, hex: Hex, terrain: TerrainId) -> Map {
        let mut map = self.clone();
        map.terrain[hex] = terrain;
        map.priced()
    }

    /// This ground under other `rules`, and with other `objectives`.
    pub(super) fn recast(&self, rules: Arc<Rules>, objectives: impl Iterator<Item = Hex>) -> Map {
        Map::new(self.frame, rules, self.terrain.clone(), objectives)
    }

    /// Works out the costs. Those that are the same as before, or as another mobility's, are
    /// shared, and with them their journeys.
    fn priced(mut self) -> Map {
        let stale = self.costs.len();
        for mobility in Mobility::ALL {
            let Map { frame, rules, terrain, objectives, .. } = &self;
            let new = Costs::new(*frame, rules, terrain, mobility, |_, it| it.speed, objectives);
            let same = self.costs.iter().find(|known| known.grid == new.grid).cloned();
            self.costs.push(same.unwrap_or_else(|| Arc::new(new)));
        }
        self.costs.drain(..stale);
        self
    }

    /// About the bytes of the map, of its journeys so far, and of the grids that a game on it has.
    pub(super) fn footprint(&self) -> usize {
        const A_HEX: usize = 64;
        let is_first = |&(nth, costs): &(usize, &Arc<Costs>)| {
            !self.costs[..nth].iter().any(|earlier| Arc::ptr_eq(earlier, costs))
        };
        let distinct = self.costs.iter().enumerate().filter(is_first);
        A_HEX * self.terrain.len() + distinct.map(|(_, costs)| costs.footprint()).sum::<usize>()
    }

    /// The map's size and layout.
    #[inline]
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub(super) fn costs(&self, mobility: Mobility) -> &Costs {
        &self.costs[mobility as usize]
    }

    /// The costs for a unit that has its own `speed` on each terrain of the land.
    pub(crate) fn costs_at(
        &self,
        mobility: Mobility,
        speed: impl Fn(TerrainId, &Terrain) -> Ratio,
    ) -> Costs {
        Costs::new(self.frame, &self.rules, &self.terrain, mobility, speed, &[])
    }

    pub(crate) fn terrain_id(&self, hex: Hex) -> TerrainId {
        self.terrain[hex]
    }

    /// What it costs to enter `hex`, which is on the map or touches it, in open hexes.
    #[inline]
    #[doc(hidden)]
    pub fn entry_cost(&self, hex: Hex, mobility: Mobility) -> Option<f32> {
        self.costs(mobility).of(hex).map(in_hexes)
    }

    /// The journey from every hex to the objective with this position in the scenario's list.
    #[inline]
    #[doc(hidden)]
    pub fn journeys(&self, objective: usize, mobility: Mobility) -> &Grid<Journey> {
        self.costs(mobility).journeys(objective)
    }
}

/// A cost in open hexes.
#[inline]
pub(crate) fn in_hexes(cost: u64) -> f32 {
    cost as i64 as f32 / HEX as f32
}

impl Index<Hex> for Map {
    type Output = Terrain;

    #[inline]
    fn index(&self, hex: Hex) -> &Terrain {
        self.rules.terrain(self.terrain[hex])
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Map) -> bool {
        self.frame == other.frame && self.terrain == other.terrain && self.rules == other.rules
    }
}

impl Eq for Map {}

/// The map as a scenario draws it.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.frame.draw(|hex| self[hex].symbol()))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
