//! Routes: all the fastest ways to a goal, so that the dice and not the compass pick among them.

use super::costs::BARRED;
use super::hex::directions;
use super::{Costs, Hex, Pathfinder};

/// The most hexes of a route that are kept. The fastest ways across the largest map can cover half of
/// it, and thousands of units may be on them.
const WINDOW: usize = 1_024;
/// Stands for the cost of a hex that cannot be entered. Two of it can be added.
const NEVER: u64 = 1 << 40;

/// Any hex from `nearest` to `farthest` hexes away from `center`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Goal {
    pub(super) center: Hex,
    pub(super) nearest: u32,
    pub(super) farthest: u32,
}

impl Goal {
    /// How many hexes `hex` is from meeting the goal.
    #[inline]
    pub(super) fn gap(self, hex: Hex) -> u32 {
        let distance = self.center.distance(hex);
        distance.saturating_sub(self.farthest).max(self.nearest.saturating_sub(distance))
    }
}

/// Every hex on a fastest way to a goal.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    goal: Option<Goal>,
    /// The gap at which the route ends: more than 0 if the goal cannot be reached.
    shortfall: u32,
    /// Each hex of the route. The ends come first, and each hex after one that it leads to.
    hexes: Vec<Waypoint>,
    /// If only the hexes nearest to the unit are kept, those that the route goes round, in order.
    avoided: Option<Vec<Hex>>,
}

#[derive(Clone, Copy, Debug)]
struct Waypoint {
    hex: Hex,
    /// The cost from here to the end.
    remaining: u64,
    /// A bit for each direction in which the route goes on.
    onward: u8,
}

impl Route {
    /// Where it was planned to, unless it has been discarded.
    #[inline]
    pub(super) fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// Whether it is planned, and all of it is kept.
    #[inline]
    pub(super) fn is_whole(&self) -> bool {
        self.goal.is_some() && self.avoided.is_none()
    }

    pub(super) fn discard(&mut self) {
        self.goal = None;
    }

    /// Whether a unit on `hex` is as near to the goal as it can get.
    pub(super) fn ends_at(&self, hex: Hex) -> bool {
        self.goal.is_some_and(|goal| goal.gap(hex) <= self.shortfall)
    }

    /// The hexes on which the route ends.
    pub(super) fn ends(&self) -> impl Iterator<Item = Hex> {
        self.hexes.iter().take_while(|point| point.remaining == 0).map(|point| point.hex)
    }

    /// The hexes by which the route goes on from `from`.
    pub(super) fn next_hexes(&self, from: Hex) -> impl Iterator<Item = Hex> {
        from.neighbors_in(self.waypoint(from).map_or(0, |point| point.onward)).map(|(_, hex)| hex)
    }

    fn waypoint(&self, hex: Hex) -> Option<&Waypoint> {
        self.hexes.iter().rev().find(|point| point.hex == hex)
    }

    /// Plans by terrain alone, to `goal` or as near to it as is possible.
    pub(super) fn plan(&mut self, finder: &mut Pathfinder, costs: &Costs, from: Hex, goal: Goal) {
        self.goal = Some(goal);
        // A search for a hex that cannot be entered would fail only after covering the whole map.
        self.shortfall = u32::from(goal.farthest == 0 && costs.of(goal.center).is_none());
        if self.take_short_way(costs, from, goal)
            || self.search(finder, costs, from, u64::MAX - 1, |_| false)
        {
            return;
        }
        let nearness = |&hex: &Hex| Some((goal.gap(hex), finder.cost_to(hex)?));
        if let Some((gap, cost)) = finder.reached().iter().filter_map(nearness).min() {
            self.shortfall = gap;
            self.trace(finder, costs, cost);
            self.keep_nearest(WINDOW, finder, |_| false);
        }
    }

    /// Takes the ways of one or two steps to `goal`, if no longer way can be as fast. It searches nothing.
    fn take_short_way(&mut self, costs: &Costs, from: Hex, goal: Goal) -> bool {
        let is_to_center = goal.farthest == 0;
        if self.shortfall > 0 || goal.gap(from) != 1 + u32::from(is_to_center) {
            return false;
        }
        let entries = |hex| {
            costs.grid.around(hex).map(|cost| if cost == BARRED { NEVER } else { u64::from(cost) })
        };
        let least = |entries: [u64; 6]| entries.into_iter().fold(NEVER, u64::min);
        let first = entries(from);
        let around = from.neighbors();
        let nearer = directions(|d| goal.gap(around[d]) == u32::from(is_to_center));
        let best =
            least(std::array::from_fn(|d| if nearer >> d & 1 == 1 { first[d] } else { NEVER }));
        let extra_step = if is_to_center { least(entries(goal.center)) } else { costs.cheapest };
        if best == NEVER || best >= least(first) + extra_step {
            return false;
        }
        let onward = nearer & directions(|d| first[d] == best);
        let last = if is_to_center { u64::from(costs.grid[goal.center]) } else { 0 };
        self.avoided = None;
        self.hexes.clear();
        self.hexes.extend(is_to_center.then_some(Waypoint {
            hex: goal.center,
            remaining: 0,
            onward: 0,
        }));
        self.hexes.extend(from.neighbors_in(onward).map(|(_, hex)| {
            let onward = directions(|d| is_to_center && hex.toward(d, 1) == goal.center);
            Waypoint { hex, remaining: last, onward }
        }));
        self.hexes.push(Waypoint { hex: from, remaining: best + last, onward });
        true
    }

    /// Finds the rest of the route again, if a unit on `from` has gone beyond the part that was kept.
    #[inline]
    pub(super) fn catch_up(&mut self, finder: &mut Pathfinder, costs: &Costs, from: Hex) {
        if self.avoided.is_some() && self.waypoint(from).is_none() {
            let avoided = self.avoided.take().unwrap_or_default();
            let ends =
                Vec::from_iter(self.ends().map(|hex| Waypoint { hex, remaining: 0, onward: 0 }));
            self.search(finder, costs, from, u64::MAX - 1, |hex| {
                avoided.binary_search(&hex).is_ok()
            });
            self.hexes.splice(..self.ends().count(), ends);
        }
    }

    /// Keeps the ends, and at `most` so many other hexes. The last search went round those `blocked`.
    fn keep_nearest(&mut self, most: usize, finder: &Pathfinder, blocked: impl Fn(Hex) -> bool) {
        self.avoided = None;
        if self.hexes.len() > most {
            let ends = self.ends().count();
            let dropped = (self.hexes.len() - most).max(ends);
            self.hexes[ends..].sort_unstable_by_key(|point| point.remaining);
            self.hexes = [&self.hexes[..ends], &self.hexes[dropped..]].concat();
            let met = finder.reached().iter().flat_map(|hex| hex.neighbors());
            let mut avoided = Vec::from_iter(met.filter(|&hex| blocked(hex)));
            avoided.sort_unstable();
            avoided.dedup();
            avoided.shrink_to_fit();
            self.avoided = Some(avoided);
        }
    }

    /// Changes to a way round the `blocked` hexes, if one costs at most `allowance` more.
    pub(super) fn detour(
        &mut self,
        finder: &mut Pathfinder,
        costs: &Costs,
        from: Hex,
        allowance: u64,
        blocked: impl Fn(Hex) -> bool,
    ) -> bool {
        let direct = self.waypoint(from).map(|point| point.remaining);
        direct.is_some_and(|direct| self.search(finder, costs, from, direct + allowance, blocked))
    }

    /// Takes the fastest ways to the route's end, if they cost at most `limit`.
    fn search(
        &mut self,
        finder: &mut Pathfinder,
        costs: &Costs,
        from: Hex,
        limit: u64,
        blocked: impl Fn(Hex) -> bool,
    ) -> bool {
        let Some(goal) = self.goal else { return false };
        let is_to_center = goal.farthest == 0 && self.shortfall == 0;
        if is_to_center && blocked(goal.center) {
            return false;
        }
        let next_door = from.neighbors().iter().position(|&hex| is_to_center && hex == goal.center);
        if let Some((direction, cost)) = next_door.zip(costs.of(goal.center)) {
            self.avoided = None;
            self.hexes.clear();
            self.hexes.push(Waypoint { hex: goal.center, remaining: 0, onward: 0 });
            self.hexes.push(Waypoint { hex: from, remaining: cost, onward: 1 << direction });
            return true;
        }
        // The journeys to an objective, which all units share, lead a search straight to it.
        let journeys = is_to_center.then(|| costs.journeys_to(goal.center)).flatten();
        let journeys = journeys.filter(|journeys| journeys[from].gap() == 0);
        let to_go = |hex| u64::from(goal.gap(hex).saturating_sub(self.shortfall));
        // The last step to a hex costs what that hex does.
        let last =
            costs.of(goal.center).filter(|_| is_to_center).map_or(0, |cost| cost - costs.cheapest);
        let estimate = |hex| {
            journeys.map_or_else(
                || {
                    to_go(hex).wrapping_mul(costs.cheapest).wrapping_add(if to_go(hex) > 0 {
                        last
                    } else {
                        0
                    })
                },
                |journeys| journeys[hex].least_cost(),
            )
        };
        let steps = |hex| {
            let [a, b, c, d, e, f] = costs.grid.around(hex);
            [a.into(), b.into(), c.into(), d.into(), e.into(), f.into()]
        };
        let mut best = None;
        finder.search(
            from,
            steps,
            |hex| !blocked(hex),
            estimate,
            |hex, total| {
                if total <= limit && to_go(hex) == 0 {
                    best = Some(total);
                }
                best.unwrap_or(limit) + 1
            },
        );
        let Some(cost) = best else { return false };
        self.trace(finder, costs, cost);
        self.keep_nearest(WINDOW, finder, blocked);
        true
    }

    /// Walks back from each end that the last search reached for `total`.
    fn trace(&mut self, finder: &mut Pathfinder, costs: &Costs, total: u64) {
        let mut hexes = std::mem::take(&mut self.hexes);
        hexes.clear();
        let is_end = |&&hex: &&Hex| finder.cost_to(hex) == Some(total) && self.ends_at(hex);
        let ends = finder.reached().iter().filter(is_end);
        hexes.extend(ends.map(|&hex| Waypoint { hex, remaining: 0, onward: 0 }));
        let mut next = 0;
        while let Some(&Waypoint { hex, remaining, .. }) = hexes.get(next) {
            next += 1;
            let Some(remaining) = costs.of(hex).map(|entry| entry + remaining) else { continue };
            let Some(before) = total.checked_sub(remaining) else { continue };
            for (direction, earlier) in hex.neighbors_in(finder.reached_for(hex, before)) {
                let onward = 1 << ((direction + 3) % 6);
                match finder.mark(earlier, hexes.len()) {
                    Some(known) => hexes[known].onward |= onward,
                    None => hexes.push(Waypoint { hex: earlier, remaining, onward }),
                }
            }
        }
        self.hexes = hexes;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::file::Source;
    use crate::tactical::{Mobility, Place, Scenario, Tactical};
    use crate::{Dice, Game, Scenario as _};

    #[test]
    fn a_short_way_is_the_one_that_a_search_finds() {
        let mut taken = 0;
        for seed in 0..6 {
            let map = Tactical::start(&Scenario::generate_varied(seed), 0).map;
            let (frame, costs) = (map.frame(), map.costs(Mobility::ALL[seed as usize % 2]));
            let finder = &mut Pathfinder::new(frame);
            let pairs =
                frame.hexes().flat_map(|from| frame.hexes().map(move |center| (from, center)));
            for (from, center) in pairs
                .filter(|(from, center)| from.distance(*center) <= 3 && costs.of(*center).is_some())
            {
                for (nearest, farthest) in [(0, 0), (0, 1), (0, 2), (1, 1)] {
                    let goal = Goal { center, nearest, farthest };
                    let [mut short, mut searched] =
                        [(); 2].map(|()| Route { goal: Some(goal), ..Route::default() });
                    if short.take_short_way(costs, from, goal) {
                        taken += 1;
                        assert!(searched.search(finder, costs, from, u64::MAX - 1, |_| false));
                        let [short, searched] = [short, searched].map(|route| {
                            BTreeSet::from_iter(
                                route.hexes.iter().map(|it| (it.hex, it.remaining, it.onward)),
                            )
                        });
                        assert_eq!(short, searched);
                    }
                }
            }
        }
        assert!(taken > 10_000, "{taken}");
    }

    #[test]
    fn a_long_route_keeps_a_window_and_goes_the_same_ways() {
        let map = format!("{}\n", ".".repeat(120)).repeat(120);
        let text = format!(
            "turns = 1\nmap = '''{map}'''\nblue.units = [{{ type = 'armor', at = [0, 0] }}]\nred.units = [{{ type = 'armor', at = [1, 0] }}]"
        );
        let map = Tactical::start(&Scenario::read(&Source::new("plain", &text)).unwrap(), 0).map;
        let (frame, costs) = (map.frame(), map.costs(Mobility::ALL[0]));
        let [mut at, center] = [Place(0, 0), Place(119, 119)].map(|place| frame.nearest_hex(place));
        let goal = Goal { center, nearest: 0, farthest: 0 };
        let blocked = |hex| frame.place(hex).0 % 7 == 3 && frame.place(hex).1 % 5 == 2;
        let (finder, mut dice) = (&mut Pathfinder::new(frame), Dice::new(1));
        let mut route = Route::default();
        route.plan(finder, costs, at, goal);
        assert!(route.detour(finder, costs, at, 0, blocked));
        assert!(route.avoided.is_some() && route.hexes.capacity() <= WINDOW + 1);
        while at != center {
            route.catch_up(finder, costs, at);
            let mut fresh = Route { goal: Some(goal), ..Route::default() };
            assert!(fresh.search(finder, costs, at, u64::MAX - 1, blocked));
            assert_eq!(Vec::from_iter(route.next_hexes(at)), Vec::from_iter(fresh.next_hexes(at)));
            at = dice.pick(route.next_hexes(at)).unwrap();
        }
    }
}
