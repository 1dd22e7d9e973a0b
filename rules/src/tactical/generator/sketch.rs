//! The ground and the objectives of a situation: a small game that turns on one idea, such as people
//! draw by hand. The tactical game and the campaign each put their own forces on it.

use std::sync::Arc;

use super::Land;
use crate::tactical::{
    Costs, Frame, Hex, Map, Objective, Pathfinder, Place, Rules, TerrainId, in_hexes,
};
use crate::{Dice, Side};

/// What the side that has the problem must think of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Idea {
    /// The nearest way through a barrier is plugged.
    Detour,
    /// There is time for only some of several uneven objectives.
    Deadline,
    /// A stronger enemy is coming over the bridges.
    Demolition,
    /// A river that has no bridge, or only one.
    River,
    /// A sea.
    Sea,
}

pub(crate) struct Sketch {
    pub(crate) land: Land,
    /// The side that has the problem.
    pub(crate) hero: Side,
    /// Where its forces begin.
    pub(crate) start: Hex,
    /// The first is the one that the idea is about.
    pub(crate) objectives: Vec<Objective>,
    /// The ways through the barrier, from the one that is most directly on the way.
    pub(crate) gates: Vec<Hex>,
    /// The free hexes on the hero's side of the barrier, beyond it, and on its water.
    pub(crate) near: Vec<Hex>,
    pub(crate) far: Vec<Hex>,
    pub(crate) water: Vec<Hex>,
}

impl Sketch {
    pub(crate) fn draw(idea: Idea, dice: &mut Dice) -> Sketch {
        let width = match idea {
            Idea::Deadline => 0,
            Idea::Sea => dice.within(2..=7),
            _ => 1,
        };
        let [behind, beyond] = match idea {
            Idea::Deadline => [dice.within(4..=10), dice.within(4..=10)],
            Idea::Demolition => [dice.within(2..=6), dice.within(5..=12)],
            _ => [dice.within(3..=8), dice.within(3..=8)],
        };
        let rows = dice.within(if idea == Idea::Detour { 5..=15 } else { 4..=10 });
        let frame = Frame::odd_r(behind + width + beyond, rows);
        let mut land = Land::open(frame, [frame.nearest_hex(Place(0, 0)); 2]);
        for (terrain, most) in [(TerrainId::FOREST, 25), (TerrainId::ELEVATED, 15)] {
            if dice.chance(45) {
                land.scatter(terrain, dice.within(2..=most), 5, dice);
            }
        }
        let is_ridge = idea == Idea::Detour && dice.chance(55);
        let mut near = Vec::new();
        let mut far = Vec::new();
        let mut barrier = Vec::new();
        for hex in frame.hexes() {
            match frame.place(hex).0 - behind {
                ..0 => near.push(hex),
                column if column < width => barrier.push(hex),
                _ => far.push(hex),
            }
        }
        let wall = if is_ridge { TerrainId::IMPASSABLE } else { TerrainId::WATER };
        barrier.iter().for_each(|&hex| land.terrain[hex] = wall);

        let count = match idea {
            Idea::Detour => 2 + usize::from(dice.chance(30)),
            Idea::Demolition => [1, 1, 1, 2, 2, 3][dice.below(6)],
            Idea::River => usize::from(dice.chance(45)),
            Idea::Deadline | Idea::Sea => 0,
        };
        let mut gates = Vec::<Hex>::new();
        for _ in 0..count {
            let is_apart = |hex: &Hex| gates.iter().all(|gate| gate.distance(*hex) > 1);
            gates.extend(dice.pick(barrier.iter().copied().filter(is_apart)));
        }
        let gate = if is_ridge { TerrainId::OPEN } else { TerrainId::BRIDGE };
        gates.iter().for_each(|&hex| land.terrain[hex] = gate);
        barrier.retain(|&hex| land.terrain[hex] == TerrainId::WATER);

        let hero = Side::BOTH[dice.below(2)];
        let start = near[dice.below(near.len())];
        let objectives = Vec::new();
        let mut sketch = Sketch { land, hero, start, objectives, gates, near, far, water: barrier };
        sketch.found_towns(idea, dice);
        let goal = sketch.objectives[0].at;
        sketch.gates.sort_by_key(|gate| start.distance(*gate) + gate.distance(goal));
        if dice.chance(35) {
            sketch.pave(sketch.gates.first().copied().unwrap_or(start));
        }
        sketch
    }

    fn found_towns(&mut self, idea: Idea, dice: &mut Dice) {
        let [hero, enemy] = [self.hero, self.hero.enemy()].map(Some);
        if idea == Idea::Deadline {
            // With no barrier, a town may lie on any side.
            let everywhere = [std::mem::take(&mut self.near), std::mem::take(&mut self.far)];
            self.far = everywhere.concat();
        }
        let holders = match idea {
            Idea::Demolition => vec![hero],
            Idea::Deadline => {
                let count = dice.within(2..=4);
                (0..count).map(|_| enemy.filter(|_| dice.chance(40))).chain([enemy]).collect()
            }
            _ if dice.chance(25) => vec![enemy; 2],
            _ => vec![enemy],
        };
        for held_by in holders {
            let free = if held_by == hero { &mut self.near } else { &mut self.far };
            let sites = (0..free.len()).filter(|&nth| free[nth] != self.start);
            let Some(site) = dice.pick(sites) else { continue };
            let at = free.swap_remove(site);
            self.land.terrain[at] = TerrainId::URBAN;
            let most = if idea == Idea::Deadline { 6 } else { 2 };
            self.objectives.push(Objective::ordinary(at, dice.within(1..=most) as u32, held_by));
        }
    }

    /// Runs a road along the row of `hex`.
    fn pave(&mut self, hex: Hex) {
        let frame = self.land.frame;
        let row = frame.hexes().filter(|&other| frame.place(other).1 == frame.place(hex).1);
        for hex in row {
            let plain = [TerrainId::OPEN, TerrainId::FOREST, TerrainId::ELEVATED];
            if plain.contains(&self.land.terrain[hex]) {
                self.land.terrain[hex] = TerrainId::ROAD;
            }
        }
    }

    /// Makes the first so many objectives worth just enough that taking them wins, or a little more.
    pub(crate) fn make_decisive(&mut self, count: usize, dice: &mut Dice) {
        let enemy = Some(self.hero.enemy());
        let (wanted, rest) = self.objectives.split_at_mut(count);
        let kept = rest.iter().filter(|town| town.held_by == enemy).map(|town| town.points);
        let each = kept.sum::<u32>() / count as u32 + 1;
        wanted.iter_mut().for_each(|town| town.points = each + dice.below(2) as u32);
    }

    /// Gives the hero its start and the lead at the first objective, which is most often a fortress. The
    /// enemy holds the last one, as a lure, and any others go.
    pub(crate) fn make_stronghold(&mut self, dice: &mut Dice) {
        self.objectives.drain(1..self.objectives.len() - 1);
        let lure = self.objectives[1].points.div_ceil(2);
        self.objectives[1].points = lure;
        self.start = self.objectives[0].at;
        self.objectives[0] =
            Objective::ordinary(self.start, lure + dice.within(1..=3) as u32, Some(self.hero));
        if dice.chance(60) {
            self.fortify(self.start);
        }
    }

    /// Builds a fortress on a hex that is no bridge.
    pub(crate) fn fortify(&mut self, hex: Hex) {
        if self.land.terrain[hex] != TerrainId::BRIDGE {
            self.land.terrain[hex] = TerrainId::FORTRESS;
        }
    }

    pub(crate) fn map(&self, rules: Arc<Rules>) -> Map {
        let sites = self.objectives.iter().map(|objective| objective.at);
        Map::new(self.land.frame, rules, self.land.terrain.clone(), sites)
    }

    /// The turns that it takes at this `speed` to visit `stops` and pass none that is `barred`. A unit
    /// waits at each for the next turn.
    pub(crate) fn travel(&self, costs: &Costs, speed: f32, stops: &[Hex], barred: &[Hex]) -> f32 {
        let mut finder = Pathfinder::new(self.land.frame);
        let leg = |ends: &[Hex]| {
            let step = |_, to| costs.of(to).filter(|_| to == ends[1] || !barred.contains(&to));
            finder.flood(ends[0], step, |_, _| {});
            finder.cost_to(ends[1]).map_or(ends[0].distance(ends[1]) as f32, in_hexes)
        };
        stops.windows(2).map(leg).fold(0.0, |turns: f32, hexes| turns.ceil() + hexes / speed)
    }
}

/// Takes the hex out of `free` that is farthest from `anchor`, or one near it.
pub(crate) fn take_far(free: &mut Vec<Hex>, anchor: Hex, dice: &mut Dice) -> Hex {
    let corner = free.iter().copied().max_by_key(|hex| hex.distance(anchor)).unwrap_or(anchor);
    super::forces::take_near(free, corner, dice)
}

/// The turns for what `needs` so many, with up to `spare` more.
pub(crate) fn deadline(needs: f32, spare: i32, dice: &mut Dice) -> u32 {
    (needs.ceil() as i32 + dice.within(0..=spare)).clamp(2, 24) as u32
}
