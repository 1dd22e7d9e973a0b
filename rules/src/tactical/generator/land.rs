//! The ground of a generated map: woods, hills, a coast, a river and roads.

use crate::Dice;
use crate::tactical::terrain::TerrainId;
use crate::tactical::{Frame, Grid, Hex, Pathfinder, Place};

pub(crate) struct Land {
    pub(crate) frame: Frame,
    pub(crate) terrain: Grid<TerrainId>,
    /// The hexes of the sea, from west to east; none on an inland map.
    pub(super) sea: Vec<Hex>,
    /// Where the roads leave the map, in the west and in the east.
    pub(crate) camps: [Hex; 2],
}

impl Land {
    pub(super) fn open(frame: Frame, camps: [Hex; 2]) -> Land {
        let mut terrain = frame.grid(TerrainId::IMPASSABLE);
        frame.hexes().for_each(|hex| terrain[hex] = TerrainId::OPEN);
        Land { frame, terrain, sea: Vec::new(), camps }
    }

    pub(crate) fn shape(frame: Frame, dice: &mut Dice) -> Land {
        let mut camp =
            |column| frame.nearest_hex(Place(column, frame.rows / 2 + dice.within(-1..=1)));
        let camps = [camp(0), camp(frame.columns - 1)];
        let mut land = Land::open(frame, camps);
        land.scatter(TerrainId::FOREST, dice.within(5..=30), 7, dice);
        land.scatter(TerrainId::ELEVATED, dice.within(3..=25), 5, dice);
        land.scatter(TerrainId::IMPASSABLE, dice.within(0..=6), 3, dice);
        land.scatter(TerrainId::URBAN, dice.within(0..=3), 2, dice);
        if dice.chance(20) {
            land.scatter(TerrainId::WATER, 4, 6, dice);
        }
        if dice.chance(50) {
            land.run_river(dice);
        }
        if dice.chance(35) {
            land.flood_coast(dice);
        }
        camps.into_iter().for_each(|camp| land.terrain[camp] = TerrainId::ROAD);
        land
    }

    /// Paints about `percent` of the map, in patches that wander for up to `patch` hexes.
    pub(super) fn scatter(
        &mut self,
        terrain: TerrainId,
        percent: i32,
        patch: i32,
        dice: &mut Dice,
    ) {
        let Frame { columns, rows, .. } = self.frame;
        let mut left = columns * rows * percent / 100;
        while left > 0 {
            let start = Place(dice.within(0..=columns - 1), dice.within(0..=rows - 1));
            let mut hex = self.frame.nearest_hex(start);
            for _ in 0..dice.within(1..=patch) {
                self.terrain[hex] = terrain;
                hex = self.frame.nearest_hex(self.frame.place(hex.neighbors()[dice.below(6)]));
                left -= 1;
            }
        }
    }

    /// Runs a river from north to south through the middle of the map.
    pub(super) fn run_river(&mut self, dice: &mut Dice) {
        let west = self.frame.columns * 3 / 10;
        let east = self.frame.columns * 7 / 10 - 1;
        let mut column = dice.within(west..=east);
        for row in 0..self.frame.rows {
            // Water lies all along a bend, so that the river has no gap to walk through.
            let next = (column + dice.within(-1..=1)).clamp(west, east);
            let bend = if dice.chance(50) { next } else { column };
            for column in [column, bend] {
                self.terrain[self.frame.nearest_hex(Place(column, row))] = TerrainId::WATER;
            }
            column = bend;
        }
    }

    /// Floods the whole northern or southern edge, so that both sides' ships can meet.
    pub(super) fn flood_coast(&mut self, dice: &mut Dice) {
        let north = dice.chance(50);
        let deepest = (self.frame.rows / 4).max(2);
        let mut depth = dice.within(1..=deepest);
        for column in 0..self.frame.columns {
            for inland in 0..depth {
                let row = if north { inland } else { self.frame.rows - 1 - inland };
                let hex = self.frame.nearest_hex(Place(column, row));
                self.terrain[hex] = TerrainId::WATER;
                self.sea.push(hex);
            }
            depth = (depth + dice.within(-1..=1)).clamp(1, deepest);
        }
    }

    /// Joins both camps and all `towns` by road, with bridges and passes where they are needed.
    pub(crate) fn lay_roads(&mut self, towns: impl Iterator<Item = Hex>, dice: &mut Dice) {
        let mut finder = Pathfinder::new(self.frame);
        let mut waiting: Vec<Hex> = towns.chain([self.camps[1]]).collect();
        let mut joined = vec![self.camps[0]];
        while let Some((_, next, from)) = (waiting.iter().enumerate())
            .flat_map(|(i, &town)| joined.iter().map(move |&from| (town.distance(from), i, from)))
            .min()
        {
            joined.push(waiting.swap_remove(next));
            self.lay_road(&mut finder, from, joined[joined.len() - 1], dice);
        }
        // One more road gives a second way round, and often a second bridge.
        let ends = [(); 2].map(|()| joined[dice.below(joined.len())]);
        self.lay_road(&mut finder, ends[0], ends[1], dice);
    }

    fn lay_road(&mut self, finder: &mut Pathfinder, from: Hex, to: Hex, dice: &mut Dice) {
        const CHEAPEST: u64 = 2;
        let effort = |terrain| match terrain {
            TerrainId::ROAD | TerrainId::BRIDGE | TerrainId::URBAN | TerrainId::FORTRESS => {
                CHEAPEST
            }
            TerrainId::OPEN => 3,
            TerrainId::FOREST | TerrainId::ELEVATED => 5,
            TerrainId::WATER => 9,
            _ => 20,
        };
        let step = |_, hex| self.frame.contains(hex).then(|| effort(self.terrain[hex]));
        finder.explore(
            from,
            step,
            |hex| CHEAPEST * u64::from(hex.distance(to)),
            |hex, _| hex != to,
        );

        let mut here = Some(to);
        while let Some(hex) = here.filter(|&hex| hex != from) {
            let before = finder.cost_to(hex).map(|cost| cost - effort(self.terrain[hex]));
            here =
                dice.pick(hex.neighbors().into_iter().filter(|&hex| finder.cost_to(hex) == before));
            self.terrain[hex] = match self.terrain[hex] {
                TerrainId::WATER => TerrainId::BRIDGE,
                built @ (TerrainId::BRIDGE | TerrainId::URBAN | TerrainId::FORTRESS) => built,
                _ => TerrainId::ROAD,
            };
        }
    }
}
