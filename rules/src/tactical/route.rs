//! Routes: all the fastest ways to a goal, so that the dice and not the compass pick among them.

use super::costs::BARRED;
use super::hex::directions;
use super::{Costs, Grid, Hex, Journey, Pathfinder};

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
    /// Each hex of the route, with the ends first. If it [is shared](Route::is_shared), only the end.
    hexes: Vec<Waypoint>,
    /// Whether it follows the journeys to an objective.
    is_shared: bool,
    /// The hex that the unit was last [found on](Route::catch_up), and the directions that lead on from it.
    here: Option<(Hex, u8)>,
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

    pub(super) fn discard(&mut self) {
        self.goal = None;
    }

    /// Whether a unit on `hex` is as near to the goal as it can get.
    #[inline]
    pub(super) fn ends_at(&self, hex: Hex) -> bool {
        self.goal.is_some_and(|goal| goal.gap(hex) <= self.shortfall)
    }

    /// The hexes on which the route ends.
    pub(super) fn ends(&self) -> impl Iterator<Item = Hex> {
        self.hexes.iter().take_while(|point| point.remaining == 0).map(|point| point.hex)
    }

    /// The hexes by which the route goes on from where it last [caught up](Route::catch_up).
    #[inline]
    pub(super) fn next_hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let (from, onward) = self.here.expect("the route has caught up with its unit");
        from.neighbors_in(onward).map(|(_, hex)| hex)
    }

    /// Whether there are several of those.
    #[inline]
    pub(super) fn forks(&self) -> bool {
        self.here.is_some_and(|(_, onward)| !onward.is_power_of_two())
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
            || self.take_journey(costs, from)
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

    /// Follows the journeys to the goal, if it is an objective that they reach. It searches nothing.
    fn take_journey(&mut self, costs: &Costs, from: Hex) -> bool {
        let Some((objective, _)) = self.journeys(costs, from) else { return false };
        self.restart().push(Waypoint { hex: objective, remaining: 0, onward: 0 });
        self.is_shared = true;
        true
    }

    /// The goal and the journeys to it, if it is an objective that can be reached `from` this hex.
    #[inline]
    fn journeys<'a>(&self, costs: &'a Costs, from: Hex) -> Option<(Hex, &'a Grid<Journey>)> {
        let goal = self.goal.filter(|goal| goal.farthest == 0 && self.shortfall == 0)?;
        let journeys = costs.journeys_to(goal.center)?;
        (journeys[from].gap() == 0).then_some((goal.center, journeys))
    }

    /// Empties the list of hexes, for new ways to the same goal.
    fn restart(&mut self) -> &mut Vec<Waypoint> {
        (self.is_shared, self.here, self.avoided) = (false, None, None);
        self.hexes.clear();
        self.hexes.reserve(16);
        &mut self.hexes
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
        self.restart().extend(is_to_center.then_some(Waypoint {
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

    /// Notes that the unit is on `from`.
    #[inline]
    pub(super) fn catch_up(&mut self, finder: &mut Pathfinder, costs: &Costs, from: Hex) {
        if self.here.is_none_or(|(hex, _)| hex != from) {
            self.here = Some((from, self.onward(finder, costs, from)));
        }
    }

    /// The directions in which it leads `from` a hex. The rest of it is found again if that lies beyond the
    /// part that was kept.
    fn onward(&mut self, finder: &mut Pathfinder, costs: &Costs, from: Hex) -> u8 {
        if let Some((_, journeys)) = self.is_shared.then(|| self.journeys(costs, from)).flatten() {
            return journeys[from].onward();
        }
        if self.avoided.is_some() && self.waypoint(from).is_none() {
            let avoided = self.avoided.take().unwrap_or_default();
            let ends =
                Vec::from_iter(self.ends().map(|hex| Waypoint { hex, remaining: 0, onward: 0 }));
            self.search(finder, costs, from, u64::MAX - 1, |hex| {
                avoided.binary_search(&hex).is_ok()
            });
            self.hexes.splice(..self.ends().count(), ends);
        }
        self.waypoint(from).map_or(0, |point| point.onward)
    }

    /// Keeps the ends, and at `most` so many other hexes. The last search went round those `blocked`.
    fn keep_nearest(&mut self, most: usize, finder: &Pathfinder, blocked: impl Fn(Hex) -> bool) {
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
        let Some(direct) = self.remaining(costs, from) else { return false };
        let found = self.search(finder, costs, from, direct + allowance, blocked);
        self.catch_up(finder, costs, from);
        found
    }

    /// The cost from a hex of the route to its end.
    fn remaining(&self, costs: &Costs, from: Hex) -> Option<u64> {
        if !self.is_shared {
            return self.waypoint(from).map(|point| point.remaining);
        }
        let (_, journeys) = self.journeys(costs, from)?;
        let next = |hex: &Hex| hex.neighbors_in(journeys[*hex].onward()).next().map(|(_, to)| to);
        std::iter::successors(next(&from), next).map(|hex| costs.of(hex)).sum()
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
            self.restart().push(Waypoint { hex: goal.center, remaining: 0, onward: 0 });
            self.hexes.push(Waypoint { hex: from, remaining: cost, onward: 1 << direction });
            return true;
        }
        // The journeys to an objective, which all units share, lead a search straight to it.
        let journeys = self.journeys(costs, from).map(|(_, journeys)| journeys);
        let to_go = |hex| goal.gap(hex).saturating_sub(self.shortfall);
        // The last step to a hex costs what that hex does.
        let last =
            costs.of(goal.center).filter(|_| is_to_center).map_or(0, |cost| cost - costs.cheapest);
        let near_enough = goal.farthest.saturating_add(self.shortfall);
        let estimate = |hex: Hex| match journeys {
            Some(journeys) => journeys[hex].least_cost(),
            None => match u64::from(hex.distance(goal.center).saturating_sub(near_enough)) {
                0 => 0,
                steps => steps.wrapping_mul(costs.cheapest).wrapping_add(last),
            },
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
                if to_go(hex) == 0 && total <= limit {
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
        let mut hexes = std::mem::take(self.restart());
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
    fn the_journeys_to_an_objective_go_the_ways_that_a_search_finds() {
        let mut taken = 0;
        for seed in 0..6 {
            let game = Tactical::start(&Scenario::generate_varied(seed), 0);
            let (frame, costs) = (game.map.frame(), game.map.costs(Mobility::Land));
            // These costs are the same, and have no journeys to lead a search.
            let plain = &game.map.costs_at(Mobility::Land, |_, terrain| terrain.speed);
            let finder = &mut Pathfinder::new(frame);
            for center in game.objectives().iter().map(|objective| objective.at) {
                for from in frame.hexes().filter(|&from| from != center) {
                    let goal = Goal { center, nearest: 0, farthest: 0 };
                    let [shared, searched] = [costs, plain].map(|costs| {
                        let mut route = Route::default();
                        route.plan(finder, costs, from, goal);
                        route.catch_up(finder, costs, from);
                        taken += usize::from(route.is_shared);
                        (Vec::from_iter(route.next_hexes()), route.remaining(costs, from))
                    });
                    assert_eq!(shared, searched);
                }
            }
        }
        assert!(taken > 1_000, "{taken}");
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
            fresh.catch_up(finder, costs, at);
            assert_eq!(Vec::from_iter(route.next_hexes()), Vec::from_iter(fresh.next_hexes()));
            at = dice.pick(route.next_hexes()).unwrap();
        }
    }
}
