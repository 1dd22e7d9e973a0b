//! Routes: all the fastest ways to a goal, so that the dice and not the compass pick among them.

use super::{Costs, Hex, Pathfinder};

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
        if self.search(finder, costs, from, u64::MAX - 1, |_| false) {
            return;
        }
        let nearness = |&hex: &Hex| Some((goal.gap(hex), finder.cost_to(hex)?));
        if let Some((gap, cost)) = finder.reached().iter().filter_map(nearness).min() {
            self.shortfall = gap;
            self.trace(finder, costs, cost);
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
            self.hexes.clear();
            self.hexes.push(Waypoint { hex: goal.center, remaining: 0, onward: 0 });
            self.hexes.push(Waypoint { hex: from, remaining: cost, onward: 1 << direction });
            return true;
        }
        // The journeys to an objective, which all units share, lead a search straight to it.
        let journeys = is_to_center.then(|| costs.journeys_to(goal.center)).flatten();
        let journeys = journeys.filter(|journeys| journeys[from].gap() == 0);
        let to_go = |hex| u64::from(goal.gap(hex).saturating_sub(self.shortfall));
        let estimate = |hex| {
            journeys.map_or_else(
                || to_go(hex).wrapping_mul(costs.cheapest),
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
        best.inspect(|&cost| self.trace(finder, costs, cost)).is_some()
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
