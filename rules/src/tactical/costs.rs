//! What each hex costs one kind of unit to enter, and so how far it is from each objective.

use std::sync::OnceLock;

use super::map::HEX;
use super::terrain::TerrainId;
use super::{Domain, Frame, Grid, Hex, Mobility, Pathfinder, Rules, Terrain};
use crate::Ratio;

/// Stands in a cost grid for a hex that cannot be entered.
pub(super) const BARRED: u32 = 0;

/// What each hex costs a unit of one mobility to enter.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    frame: Frame,
    pub(super) grid: Grid<u32>,
    pub(super) cheapest: u64,
    /// Each objective's hex, and the journeys to it, worked out when first asked for.
    journeys: Vec<(Hex, OnceLock<Grid<Journey>>)>,
}

/// The fastest way from a hex to an objective, by terrain alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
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

    /// A number that sorts journeys by their gap, and then by their length.
    #[inline]
    pub fn rank(self) -> u32 {
        u32::from(self.gap) << 16 | u32::from(self.tenths)
    }

    /// No more than its true cost.
    #[inline]
    pub(super) fn least_cost(self) -> u64 {
        u64::from(self.tenths) * (HEX / 10)
    }
}

impl Costs {
    /// The costs for a unit that has this `speed` on each terrain of the land.
    pub(super) fn new(
        frame: Frame,
        rules: &Rules,
        terrain: &Grid<TerrainId>,
        mobility: Mobility,
        speed: impl Fn(TerrainId, &Terrain) -> Ratio,
        objectives: &[Hex],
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
        let journeys = objectives.iter().map(|&hex| (hex, OnceLock::new())).collect();
        let mut costs = Costs { frame, grid: frame.grid(BARRED), cheapest: HEX, journeys };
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

    /// The cost of entering `hex`, if that is possible.
    #[inline]
    pub(crate) fn of(&self, hex: Hex) -> Option<u64> {
        let cost = self.grid[hex];
        (cost != BARRED).then_some(u64::from(cost))
    }

    /// The journey from every hex to the objective with this position in the scenario's list.
    #[inline]
    pub(super) fn journeys(&self, objective: usize) -> &Grid<Journey> {
        let (hex, cache) = &self.journeys[objective];
        cache.get_or_init(|| self.find_journeys(*hex))
    }

    /// The journeys to `hex`, if it is an objective and they are known or take little room.
    pub(super) fn journeys_to(&self, hex: Hex) -> Option<&Grid<Journey>> {
        const LITTLE: usize = 1 << 20;
        let objective = self.journeys.iter().position(|&(objective, _)| objective == hex)?;
        let is_small = self.journeys.len() * self.grid.len() * size_of::<Journey>() <= LITTLE;
        if is_small { Some(self.journeys(objective)) } else { self.journeys[objective].1.get() }
    }

    /// The bytes of the journeys that have been worked out.
    pub(super) fn footprint(&self) -> usize {
        let known = self.journeys.iter().filter_map(|(_, cache)| cache.get());
        known.map(|journeys| journeys.len() * size_of::<Journey>()).sum()
    }

    fn find_journeys(&self, objective: Hex) -> Grid<Journey> {
        // A barred hex costs more than any journey, so the way with the fewest of them wins.
        const GAP: u64 = 1 << 33;
        let mut journeys = self.frame.grid(Journey::default());
        // The search runs backward, so a step costs what the hex that it leaves costs to enter.
        let steps = |from| [self.of(from).unwrap_or(GAP); 6];
        let on_map = |hex| self.grid[hex] != BARRED || self.frame.contains(hex);
        let visit = |hex, cost: u64| {
            let tenths = (cost % GAP * 10 / HEX).try_into().unwrap_or(u16::MAX);
            journeys[hex] = Journey { tenths, gap: (cost / GAP) as u16 };
            u64::MAX
        };
        Pathfinder::new(self.frame).search(objective, steps, on_map, |_| 0, visit);
        journeys
    }
}
