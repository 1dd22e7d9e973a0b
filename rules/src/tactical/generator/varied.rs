//! Maps of the kinds that people draw by hand: any shape, with lakes, mazes, many towns or none,
//! and forces that need not be even or far apart.

use std::sync::Arc;

use super::forces::{MIX, take_near};
use super::land::Land;
use crate::tactical::scenario::Force;
use crate::tactical::terrain::TerrainId;
use crate::tactical::{
    Domain, Frame, Hex, Map, Objective, Pathfinder, Place, Rules, Scenario, Theater, Unit, UnitId,
    UnitTypeId,
};
use crate::{BySide, Dice, Ratio, Side};

pub(in crate::tactical) fn generate(seed: u64) -> Scenario {
    let dice = &mut Dice::new(seed);
    // Most are small, since a large game costs as much to play as ten of those.
    let span = match dice.below(100) {
        0..35 => dice.within(6..=10),
        35..85 => dice.within(11..=18),
        _ => dice.within(19..=34),
    };
    let [columns, rows] = [(); 2].map(|()| span * dice.within(60..=130) / 100 + 1);
    let frame = Frame::odd_r(columns, rows);
    let (mut land, mut ground) = loop {
        let land = Land::any(frame, dice);
        let ground = land.largest_region(Domain::Land);
        if ground.len() >= (frame.hexes().count() * 2 / 5).max(12) {
            break (land, ground);
        }
    };

    let home = ground[dice.below(ground.len())];
    let draws = (0..dice.within(2..=12)).map(|_| ground[dice.below(ground.len())]);
    let away = draws.max_by_key(|hex| hex.distance(home)).unwrap_or(home);
    let first = Side::BOTH[dice.below(2)];
    land.camps = [home, away];
    let camps = BySide::new(|side| if side == first { home } else { away });
    let defender = dice.chance(40).then_some(first);
    let objectives = land.found_any_towns(&mut ground, camps, defender, dice);
    if dice.chance(40) {
        land.lay_roads(objectives.iter().map(|objective| objective.at), dice);
    }

    let sites = objectives.iter().map(|objective| objective.at);
    let map = Map::new(frame, Rules::built_in(), land.terrain.clone(), sites);
    let sea = land.largest_region(Domain::Naval);
    let sea = Vec::from_iter(sea.into_iter().filter(|&hex| map[hex].is_water()));
    let usual = (span * dice.within(45..=100) / 100).min(ground.len() as i32 / 4).max(2) as usize;
    let mut muster = Muster { map: &map, objectives: &objectives, ground, sea };
    let mut forces = muster.raise(usual, camps, defender, dice);
    if !objectives.is_empty() && dice.chance(15) {
        forces[first.enemy()].needs = Some(Ratio::ONE);
    }
    let theater = Theater {
        name: "Generated field".into(),
        turns: (6 + span * dice.within(50..=110) / 100) as u32,
        fog: dice.chance(85),
        map: Arc::new(map),
        objectives,
    };
    Scenario::new(theater, forces)
}

impl Land {
    fn any(frame: Frame, dice: &mut Dice) -> Land {
        let mut land = Land::open(frame, [frame.nearest_hex(Place(0, 0)); 2]);
        for (terrain, odds, most, patch) in [
            (TerrainId::FOREST, 75, 45, 12),
            (TerrainId::ELEVATED, 75, 45, 8),
            (TerrainId::URBAN, 30, 12, 6),
            (TerrainId::IMPASSABLE, 35, 25, 10),
            (TerrainId::WATER, 40, 60, 4 * frame.columns),
        ] {
            if dice.chance(odds) {
                land.scatter(terrain, dice.within(2..=most), dice.within(1..=patch), dice);
            }
        }
        if dice.chance(25) {
            land.build_maze(dice);
        }
        if frame.columns >= 8 && dice.chance(25) {
            land.run_river(dice);
        }
        if frame.rows >= 6 && dice.chance(20) {
            land.flood_coast(dice);
        }
        land
    }

    /// Lays a grid of walls, and leaves out half of their stretches.
    fn build_maze(&mut self, dice: &mut Dice) {
        let wall = if dice.chance(75) { TerrainId::IMPASSABLE } else { TerrainId::WATER };
        let cell = dice.within(3..=6);
        let corners = self.frame.hexes().map(|hex| self.frame.place(hex));
        let corners = corners.filter(|Place(column, row)| column % cell == 0 && row % cell == 0);
        for Place(column, row) in Vec::from_iter(corners) {
            for (across, down) in [(1, 0), (0, 1)].into_iter().filter(|_| dice.chance(50)) {
                let stretch = (0..=cell).map(|nth| Place(column + nth * across, row + nth * down));
                for hex in stretch.filter_map(|place| self.frame.hex(place)) {
                    self.terrain[hex] = wall;
                }
            }
        }
    }

    /// The most hexes that a unit of `domain` can go between.
    fn largest_region(&self, domain: Domain) -> Vec<Hex> {
        let rules = Rules::built_in();
        let admits =
            |hex| self.frame.contains(hex) && rules.terrain(self.terrain[hex]).admits(domain);
        let mut finder = Pathfinder::new(self.frame);
        let mut seen = self.frame.grid(false);
        let mut largest = Vec::new();
        for start in self.frame.hexes().filter(|&hex| admits(hex)) {
            if !seen[start] {
                let mut region = Vec::new();
                finder.flood(start, |_, to| admits(to).then_some(1), |hex, _| region.push(hex));
                region.iter().for_each(|&hex| seen[hex] = true);
                largest = std::cmp::max_by_key(largest, region, Vec::len);
            }
        }
        largest
    }

    /// Founds towns on hexes that it takes out of `ground`. A `defender` holds those that are not
    /// much nearer to the other camp.
    fn found_any_towns(
        &mut self,
        ground: &mut Vec<Hex>,
        camps: BySide<Hex>,
        defender: Option<Side>,
        dice: &mut Dice,
    ) -> Vec<Objective> {
        let count = match dice.below(100) {
            0..10 => 0,
            10..35 => dice.within(1..=2),
            35..75 => dice.within(3..=6),
            _ => dice.within(3..=(ground.len() as i32 / 12).clamp(3, 30)),
        };
        let count = count.min(ground.len() as i32 / 3);
        let are_held = dice.chance(50);
        let most_points = dice.within(1..=3);
        let found = |_| {
            let at = ground.swap_remove(dice.below(ground.len()));
            self.terrain[at] = if dice.chance(5) { TerrainId::FORTRESS } else { TerrainId::URBAN };
            let within = |side: Side, times: u32| {
                2 * at.distance(camps[side]) <= times * at.distance(camps[side.enemy()])
            };
            let near = || Side::BOTH.into_iter().find(|&side| within(side, 1));
            let held_by =
                defender.filter(|&side| within(side, 6)).or_else(near).filter(|_| are_held);
            Objective::ordinary(at, dice.within(1..=most_points) as u32, held_by)
        };
        (0..count).map(found).collect()
    }
}

/// The hexes on which units may still be placed.
struct Muster<'a> {
    map: &'a Map,
    objectives: &'a [Objective],
    ground: Vec<Hex>,
    sea: Vec<Hex>,
}

impl Muster<'_> {
    /// Raises about `usual` units a side, and fewer for a `defender`, which stands by its towns.
    fn raise(
        &mut self,
        usual: usize,
        camps: BySide<Hex>,
        defender: Option<Side>,
        dice: &mut Dice,
    ) -> BySide<Force> {
        let mut lots = Vec::from_iter(MIX.iter().flat_map(|&(kind, lots)| {
            std::iter::repeat_n(kind, if dice.chance(70) { lots } else { 0 })
        }));
        lots.push(UnitTypeId::INFANTRY);
        let share = usual.div_ceil(12);
        let mut core = vec![UnitTypeId::INFANTRY];
        core.extend(vec![UnitTypeId::SUPPLY; if usual > 4 && dice.chance(40) { share } else { 0 }]);
        let fleet = (self.sea.len() / 8).min(usual * dice.below(100) / 100);
        core.extend(vec![UnitTypeId::NAVAL; if dice.chance(70) { fleet } else { 0 }]);

        let (kinds_seed, are_alike) = (dice.below(1 << 30) as u64, dice.chance(50));
        BySide::new(|side| {
            let percent = match defender {
                Some(defender) if defender == side => dice.within(65..=100),
                Some(_) => dice.within(100..=125),
                None if are_alike => 100,
                None => dice.within(90..=115),
            };
            let mut kinds = Dice::new(kinds_seed + u64::from(!are_alike && side == Side::Red));
            let drawn = std::iter::repeat_with(|| lots[kinds.below(lots.len())]);
            let count = (usual * percent as usize).div_ceil(100);
            let mut force = Force::default();
            for (nth, kind) in core.iter().copied().chain(drawn).take(count).enumerate() {
                let towns = self.objectives.iter().filter(|town| town.held_by == Some(side));
                let post = dice.pick(towns).filter(|_| defender == Some(side));
                let anchor = post.map_or(camps[side], |town| town.at);
                let free = if kind == UnitTypeId::NAVAL { &mut self.sea } else { &mut self.ground };
                let at = take_near(free, anchor, dice);
                force.units.push(Unit::new(self.map.rules(), UnitId::new(side, nth), kind, at));
                force.names.push(None);
            }
            force
        })
    }
}
