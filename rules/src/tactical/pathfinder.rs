//! Cheapest-first search over a map, with memory that is reused from one search to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hex::directions;
use super::map::{HEX, in_hexes};
use super::{Costs, Frame, Grid, Hex, Map, Mobility};

pub(super) const UNREACHED: u64 = u64::MAX;

/// Searches one map. A search costs what it explores, however large the map is.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Pathfinder {
    costs: Grid<u64>,
    /// One more than each hex's [number](Pathfinder::mark), or 0.
    marks: Grid<u32>,
    reached: Vec<Hex>,
    frontier: BinaryHeap<Reverse<u64>>,
}

impl Pathfinder {
    /// A pathfinder for maps of this outline.
    pub fn new(frame: Frame) -> Pathfinder {
        Pathfinder {
            costs: frame.grid(UNREACHED),
            marks: frame.grid(0),
            reached: Vec::with_capacity(128),
            frontier: BinaryHeap::with_capacity(64),
        }
    }

    /// Each hex that a unit can get to from `from` for at most `budget` open hexes, with its cost.
    /// It goes round the hexes that are `blocked`, and `from` comes first.
    #[inline]
    pub fn reach(
        &mut self,
        map: &Map,
        from: Hex,
        mobility: Mobility,
        budget: f32,
        blocked: impl Fn(Hex) -> bool,
    ) -> impl Iterator<Item = (Hex, f32)> {
        let entry = map.costs(mobility);
        let budget = (budget * HEX as f32) as u64;
        // Over so few hexes, improving costs in passes is faster than keeping a heap.
        self.begin(from);
        let mut next = 0;
        while let Some(&hex) = self.reached.get(next) {
            next += 1;
            self.spread(hex, next, &(entry, budget, &blocked));
        }
        self.reached.iter().map(|&hex| (hex, in_hexes(self.costs[hex])))
    }

    /// Lowers the costs of the neighbours of `hex`, and spreads again from any of the first `done`
    /// hexes that got cheaper.
    fn spread(&mut self, hex: Hex, done: usize, limits: &(&Costs, u64, &impl Fn(Hex) -> bool)) {
        let &(entry, budget, blocked) = limits;
        let here = self.costs[hex];
        if here + entry.cheapest > budget {
            return;
        }
        let steps = entry.grid.around(hex);
        let known = self.costs.around(hex);
        let via = |direction: usize| here.wrapping_add(steps[direction].into());
        let better = directions(|d| (via(d) > here) & (via(d) <= budget) & (via(d) < known[d]));
        for (direction, to) in hex.neighbors_in(better) {
            let known = self.costs[to];
            let cost = via(direction);
            if cost < known && !blocked(to) {
                self.costs[to] = cost;
                if known == UNREACHED {
                    self.reached.push(to);
                } else if !self.reached[done..].contains(&to) {
                    self.spread(to, done, limits);
                }
            }
        }
    }

    /// Visits every hex that `step` leads to from `from`, cheapest first, with its cost.
    pub(crate) fn flood(
        &mut self,
        from: Hex,
        step: impl Fn(Hex, Hex) -> Option<u64>,
        mut visit: impl FnMut(Hex, u64),
    ) {
        self.explore(
            from,
            step,
            |_| 0,
            |hex, cost| {
                visit(hex, cost);
                true
            },
        );
    }

    /// A*: visits hexes in the order of their cost plus `estimate`, with that sum, for as long as
    /// `visit` says to go on. The estimate must never fall by more than a step costs.
    pub(super) fn explore(
        &mut self,
        from: Hex,
        step: impl Fn(Hex, Hex) -> Option<u64>,
        estimate: impl Fn(Hex) -> u64,
        mut visit: impl FnMut(Hex, u64) -> bool,
    ) {
        let steps = |hex: Hex| hex.neighbors().map(|to| step(hex, to).unwrap_or(0));
        self.search(
            from,
            steps,
            |_| true,
            estimate,
            |hex, total| {
                if visit(hex, total) { u64::MAX } else { 0 }
            },
        );
    }

    /// The same, where `steps` gives the cost of going on in each direction, or 0, and a hex must
    /// also be `open`. `visit` returns a sum that no hex still worth visiting reaches. The
    /// estimate need only never be too high.
    #[inline]
    pub(super) fn search(
        &mut self,
        from: Hex,
        steps: impl Fn(Hex) -> [u64; 6],
        open: impl Fn(Hex) -> bool,
        estimate: impl Fn(Hex) -> u64,
        mut visit: impl FnMut(Hex, u64) -> u64,
    ) {
        self.begin(from);
        self.frontier.clear();
        self.frontier.push(Reverse(pack(estimate(from), from)));
        let mut bound = u64::MAX;
        while let Some((total, hex)) = self.frontier.pop().map(|Reverse(key)| unpack(key)) {
            let here = self.costs[hex];
            if total >= bound {
                return;
            } else if total > here.wrapping_add(estimate(hex)) {
                continue;
            }
            bound = visit(hex, total);
            if total >= bound {
                return;
            }
            let steps = steps(hex);
            let known = self.costs.around(hex);
            let via = |direction: usize| here.wrapping_add(steps[direction]);
            let better = directions(|d| (via(d) > here) & (via(d) < known[d]));
            for (direction, to) in hex.neighbors_in(better) {
                let total = via(direction).wrapping_add(estimate(to));
                if total < bound && open(to) {
                    if known[direction] == UNREACHED {
                        self.reached.push(to);
                    }
                    self.costs[to] = via(direction);
                    self.frontier.push(Reverse(pack(total, to)));
                }
            }
        }
    }

    /// The directions in which the last search reached a neighbour of `hex` for `cost`.
    #[inline]
    pub(super) fn reached_for(&self, hex: Hex, cost: u64) -> u8 {
        let costs = self.costs.around(hex);
        directions(|direction| costs[direction] == cost)
    }

    /// The cost at which the last search reached `hex`.
    #[inline]
    pub(super) fn cost_to(&self, hex: Hex) -> Option<u64> {
        Some(self.costs[hex]).filter(|&cost| cost != UNREACHED)
    }

    /// The hexes that the last search reached.
    pub(super) fn reached(&self) -> &[Hex] {
        &self.reached
    }

    /// Gives a hex that the last search reached a number, unless it has one: then returns that.
    #[inline]
    pub(super) fn mark(&mut self, hex: Hex, number: usize) -> Option<usize> {
        let known = self.marks[hex].checked_sub(1).map(|known| known as usize);
        self.marks[hex] = known.unwrap_or(number) as u32 + 1;
        known
    }

    #[inline]
    fn begin(&mut self, from: Hex) {
        for hex in self.reached.drain(..) {
            (self.costs[hex], self.marks[hex]) = (UNREACHED, 0);
        }
        self.costs[from] = 0;
        self.reached.push(from);
    }
}

/// One word for the heap. Nine bits hold a coordinate of the largest map.
#[inline]
pub(super) fn pack(total: u64, hex: Hex) -> u64 {
    total << 18 | (hex.r as u64) << 9 | hex.q as u64
}

#[inline]
pub(super) fn unpack(key: u64) -> (u64, Hex) {
    (key >> 18, Hex { r: (key >> 9 & 511) as i16, q: (key & 511) as i16 })
}

const _: () = assert!(Frame::MAX_SIDE * 3 / 2 + 2 < 512);
