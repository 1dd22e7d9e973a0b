//! The ground: what each hex is, and what it costs to enter.

use std::fmt;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use super::terrain::TerrainId;
use super::{Domain, Frame, Grid, Hex, Mobility, Pathfinder, Rules, Terrain};
use crate::Ratio;

/// The cost of entering an open hex. Thirds and twentieths of it are whole.
pub(super) const HEX: u64 = 120_000;

/// Stands in a cost grid for a hex that cannot be entered.
const BARRED: u32 = 0;

/// The terrain of every hex, with the rules that give it meaning.
#[derive(Clone)]
pub struct Map {
    frame: Frame,
    rules: Arc<Rules>,
    terrain: Grid<TerrainId>,
    /// By mobility.
    costs: [Costs; 4],
    /// Each objective's hex, and the journeys to it by mobility, worked out when first asked for.
    journeys: Vec<(Hex, [OnceLock<Grid<Journey>>; 4])>,
}

/// What each hex costs a unit of one mobility to enter.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    grid: Grid<u32>,
    pub(super) cheapest: u64,
}

impl Costs {
    /// The cost of entering `hex`, if that is possible.
    #[inline]
    pub(crate) fn of(&self, hex: Hex) -> Option<u64> {
        let cost = self.grid[hex];
        (cost != BARRED).then_some(u64::from(cost))
    }
}

/// The fastest way from a hex to an objective, by terrain alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Journey {
    tenths: u16,
    gap: u16,
}

impl Journey {
    /// The cost of getting there, or as near as is possible, in open hexes.
    #[inline]
    pub fn length(self) -> f32 {
        f32::from(self.tenths) * 0.1
    }

    /// How many hexes that cannot be entered lie on the way; 0 if the objective can be reached.
    #[inline]
    pub fn gap(self) -> u32 {
        self.gap.into()
    }
}

impl Map {
    pub(crate) fn new(
        frame: Frame,
        rules: Arc<Rules>,
        terrain: Grid<TerrainId>,
        objectives: impl Iterator<Item = Hex>,
    ) -> Map {
        let costs = Mobility::ALL
            .map(|mobility| costs((frame, &rules, &terrain), mobility, |_, terrain| terrain.speed));
        let journeys = objectives.map(|hex| (hex, Default::default())).collect();
        Map { frame, rules, terrain, costs, journeys }
    }

    /// This map with other terrain on one hex.
    pub(super) fn with(&self, hex: Hex, terrain: TerrainId) -> Map {
        let mut grid = self.terrain.clone();
        grid[hex] = terrain;
        let objectives = self.journeys.iter().map(|&(hex, _)| hex);
        Map::new(self.frame, Arc::clone(&self.rules), grid, objectives)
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
        costs((self.frame, &self.rules, &self.terrain), mobility, speed)
    }

    pub(crate) fn terrain_id(&self, hex: Hex) -> TerrainId {
        self.terrain[hex]
    }

    /// What it costs to enter `hex`, which is on the map or touches it, in open hexes.
    #[inline]
    pub fn entry_cost(&self, hex: Hex, mobility: Mobility) -> Option<f32> {
        self.costs(mobility).of(hex).map(in_hexes)
    }

    /// The journey from every hex to the objective with this position in the scenario's list.
    pub fn journeys(&self, objective: usize, mobility: Mobility) -> &Grid<Journey> {
        let (hex, cache) = &self.journeys[objective];
        cache[mobility as usize].get_or_init(|| self.survey(*hex, mobility))
    }

    fn survey(&self, objective: Hex, mobility: Mobility) -> Grid<Journey> {
        // A barred hex costs more than any journey, so the way with the fewest of them wins.
        const GAP: u64 = 1 << 33;
        let (costs, flight) = (self.costs(mobility), self.costs(Mobility::Air));
        let on_map = |hex| flight.of(hex).is_some() || self.frame.contains(hex);
        let mut journeys = self.frame.grid(Journey::default());
        // The search runs backward, so a step costs what the hex that it leaves costs to enter.
        let step = |from, to| on_map(to).then(|| costs.of(from).unwrap_or(GAP));
        Pathfinder::new(self.frame).flood(objective, step, |hex, cost| {
            let tenths = (cost % GAP * 10 / HEX).try_into().unwrap_or(u16::MAX);
            journeys[hex] = Journey { tenths, gap: (cost / GAP) as u16 };
        });
        journeys
    }
}

/// A cost in open hexes.
#[inline]
pub(crate) fn in_hexes(cost: u64) -> f32 {
    cost as i64 as f32 / HEX as f32
}

fn costs(
    (frame, rules, terrain): (Frame, &Rules, &Grid<TerrainId>),
    mobility: Mobility,
    speed: impl Fn(TerrainId, &Terrain) -> Ratio,
) -> Costs {
    let at_speed = |speed: Ratio| (HEX * Ratio::ONE.millionths() / speed.millionths()) as u32;
    let by_terrain: Vec<u32> = (rules.terrains())
        .map(|(id, terrain)| match mobility.domain() {
            domain if !terrain.admits(domain) => BARRED,
            Domain::Land => at_speed(speed(id, terrain)),
            Domain::Naval | Domain::Air => HEX as u32,
        })
        .collect();
    let is_dry = |hex| frame.contains(hex) && rules.terrain(terrain[hex]).is_dry_land();
    let mut costs = Costs { grid: frame.grid(BARRED), cheapest: HEX };
    for hex in frame.hexes() {
        let bridgeable = mobility == Mobility::Engineer
            && rules.terrain(terrain[hex]).is_water()
            && hex.neighbors().into_iter().any(is_dry);
        costs.grid[hex] = match bridgeable {
            true => at_speed(rules.numbers.bridging_speed),
            false => by_terrain[usize::from(terrain[hex].0)],
        };
        costs.cheapest = costs.cheapest.min(costs.of(hex).unwrap_or(HEX));
    }
    costs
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
