//! Routes: all the fastest ways to a goal, so that the dice and not the compass pick among them.

use super::map::Costs;
use super::{Hex, Pathfinder};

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
    /// Each hex with the cost that remains from it, sorted by hex.
    hexes: Vec<(Hex, u64)>,
}

impl Route {
    pub(super) fn leads_to(&self, goal: Goal) -> bool {
        self.goal == Some(goal)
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
        self.hexes.iter().filter(|&&(_, remaining)| remaining == 0).map(|&(hex, _)| hex)
    }

    /// The hexes by which the route goes on from `from`.
    pub(super) fn next_hexes(&self, costs: &Costs, from: Hex) -> impl Iterator<Item = Hex> {
        let remaining = self.remaining(from);
        from.neighbors().into_iter().filter(move |&hex| {
            let via = self.remaining(hex).zip(costs.of(hex));
            via.is_some_and(|(onward, entry)| Some(onward + entry) == remaining)
        })
    }

    fn remaining(&self, hex: Hex) -> Option<u64> {
        let found = self.hexes.binary_search_by_key(&hex, |&(hex, _)| hex);
        found.ok().map(|index| self.hexes[index].1)
    }

    /// Plans by terrain alone, to `goal` or as near to it as is possible.
    pub(super) fn plan(&mut self, finder: &mut Pathfinder, costs: &Costs, from: Hex, goal: Goal) {
        self.goal = Some(goal);
        // A search for a hex that cannot be entered would fail only after covering the whole map.
        self.shortfall = u32::from(goal.farthest == 0 && costs.of(goal.center).is_none());
        if self.search(finder, costs, from, u64::MAX, |_| false) {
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
        let direct = self.remaining(from);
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
        let to_go = |hex| u64::from(goal.gap(hex).saturating_sub(self.shortfall));
        let mut best = None;
        finder.explore(
            from,
            |_, to| costs.of(to).filter(|_| !blocked(to)),
            |hex| to_go(hex) * costs.cheapest,
            |hex, total| {
                let within = total <= best.unwrap_or(limit);
                if within && to_go(hex) == 0 {
                    best = Some(total);
                }
                within
            },
        );
        best.inspect(|&cost| self.trace(finder, costs, cost)).is_some()
    }

    /// Walks back from each end that the last search reached for `total`.
    fn trace(&mut self, finder: &mut Pathfinder, costs: &Costs, total: u64) {
        let mut hexes = std::mem::take(&mut self.hexes);
        hexes.clear();
        let is_end = |&&hex: &&Hex| finder.cost_to(hex) == Some(total) && self.ends_at(hex);
        hexes.extend(finder.reached().iter().filter(is_end).map(|&hex| (hex, 0)));
        let mut next = 0;
        while let Some(&(hex, onward)) = hexes.get(next) {
            next += 1;
            let Some(entry) = costs.of(hex) else { continue };
            for earlier in hex.neighbors() {
                if finder.cost_to(earlier).is_some_and(|cost| cost + entry + onward == total) {
                    finder.forget(earlier);
                    hexes.push((earlier, entry + onward));
                }
            }
        }
        hexes.sort_unstable_by_key(|&(hex, _)| hex);
        self.hexes = hexes;
    }
}
