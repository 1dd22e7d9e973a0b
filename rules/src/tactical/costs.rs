//! What each hex costs one kind of unit to enter, and so how far it is from each objective.

use std::sync::OnceLock;

use super::map::HEX;
use super::terrain::TerrainId;
use super::{Domain, Frame, Grid, Hex, Journey, Mobility, Rules, Terrain};
use crate::Ratio;

/// Stands in a cost grid for a hex that cannot be entered.
pub(super) const BARRED: u32 = 0;

/// What each hex costs a unit of one mobility to enter.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    pub(super) frame: Frame,
    pub(super) grid: Grid<u32>,
    pub(super) cheapest: u64,
    /// Whether so many units have them that a journey is asked for again and again.
    is_common: bool,
    /// Each objective's hex, and the journeys to it, worked out when first asked for.
    journeys: Vec<(Hex, OnceLock<Grid<Journey>>)>,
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
        let is_common = mobility == Mobility::Land;
        let mut costs =
            Costs { frame, grid: frame.grid(BARRED), cheapest: HEX, is_common, journeys };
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
        cache.get_or_init(|| Journey::all_to(*hex, self))
    }

    /// The journeys to `hex`, if it is an objective and they are known or are worth their time and room.
    pub(super) fn journeys_to(&self, hex: Hex) -> Option<&Grid<Journey>> {
        const LITTLE: usize = 1 << 20;
        let objective = self.journeys.iter().position(|&(objective, _)| objective == hex)?;
        let is_small = self.journeys.len() * self.grid.len() * size_of::<Journey>() <= LITTLE;
        if is_small && self.is_common {
            Some(self.journeys(objective))
        } else {
            self.journeys[objective].1.get()
        }
    }

    /// The bytes of the journeys that have been worked out.
    pub(super) fn footprint(&self) -> usize {
        let known = self.journeys.iter().filter_map(|(_, cache)| cache.get());
        known.map(|journeys| journeys.len() * size_of::<Journey>()).sum()
    }
}
