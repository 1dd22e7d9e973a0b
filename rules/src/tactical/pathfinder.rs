//! Cheapest-first search over a map, with memory that is reused from one search to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::{HEX, in_hexes};
use super::{Frame, Grid, Hex, Map, Mobility};

const UNREACHED: u64 = u64::MAX;

/// Searches one map. A search costs what it explores, however large the map is.
#[derive(Clone, Debug)]
pub struct Pathfinder {
    costs: Grid<u64>,
    reached: Vec<Hex>,
    frontier: BinaryHeap<Reverse<u64>>,
}

impl Pathfinder {
    /// A pathfinder for maps of this outline.
    pub fn new(frame: Frame) -> Pathfinder {
        Pathfinder {
            costs: frame.grid(UNREACHED),
            reached: Vec::with_capacity(128),
            frontier: BinaryHeap::with_capacity(64),
        }
    }

    /// Each hex that a unit can get to from `from` for at most `budget` open hexes, with its cost.
    /// It goes round the hexes that are `blocked`, and `from` comes first.
    pub fn reach(
        &mut self,
        map: &Map,
        (from, mobility): (Hex, Mobility),
        budget: f32,
        blocked: impl Fn(Hex) -> bool,
    ) -> impl Iterator<Item = (Hex, f32)> {
        let (entry, budget) = (map.costs(mobility), (budget * HEX as f32) as u64);
        // Over so few hexes, improving costs in passes is faster than keeping a heap.
        self.begin(from);
        let mut next = 0;
        while let Some(&hex) = self.reached.get(next) {
            next += 1;
            self.spread(hex, next, &|to, cost| {
                entry.of(to).map(|step| cost + step).filter(|&cost| cost <= budget && !blocked(to))
            });
        }
        self.reached.iter().map(|&hex| (hex, in_hexes(self.costs[hex])))
    }

    /// Lowers the costs of the neighbours of `hex`, and spreads again from any of the first `done`
    /// hexes that got cheaper.
    fn spread(&mut self, hex: Hex, done: usize, onward: &impl Fn(Hex, u64) -> Option<u64>) {
        let here = self.costs[hex];
        for to in hex.neighbors() {
            let known = self.costs[to];
            let Some(cost) = onward(to, here).filter(|&cost| cost < known) else { continue };
            self.costs[to] = cost;
            if known == UNREACHED {
                self.reached.push(to);
            } else if !self.reached[done..].contains(&to) {
                self.spread(to, done, onward);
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
        self.begin(from);
        self.frontier.clear();
        self.frontier.push(Reverse(pack(estimate(from), from)));
        while let Some((total, hex)) = self.frontier.pop().map(|Reverse(key)| unpack(key)) {
            let here = self.costs[hex];
            if total > here + estimate(hex) {
                continue;
            }
            if !visit(hex, total) {
                return;
            }
            for to in hex.neighbors() {
                let known = self.costs[to];
                if known <= here {
                    continue;
                }
                let Some(cost) = step(hex, to).map(|step| here + step).filter(|&c| c < known)
                else {
                    continue;
                };
                if known == UNREACHED {
                    self.reached.push(to);
                }
                self.costs[to] = cost;
                self.frontier.push(Reverse(pack(cost + estimate(to), to)));
            }
        }
    }

    /// The cost at which the last search reached `hex`.
    pub(super) fn cost_to(&self, hex: Hex) -> Option<u64> {
        Some(self.costs[hex]).filter(|&cost| cost != UNREACHED)
    }

    /// The hexes that the last search reached.
    pub(super) fn reached(&self) -> &[Hex] {
        &self.reached
    }

    /// Makes `hex` count as not reached.
    pub(super) fn forget(&mut self, hex: Hex) {
        self.costs[hex] = UNREACHED;
    }

    fn begin(&mut self, from: Hex) {
        for hex in self.reached.drain(..) {
            self.costs[hex] = UNREACHED;
        }
        self.costs[from] = 0;
        self.reached.push(from);
    }
}

/// One word for the heap. Nine bits hold a coordinate of the largest map.
#[inline]
fn pack(total: u64, hex: Hex) -> u64 {
    total << 18 | (hex.r as u64) << 9 | hex.q as u64
}

#[inline]
fn unpack(key: u64) -> (u64, Hex) {
    (key >> 18, Hex { r: (key >> 9 & 511) as i16, q: (key & 511) as i16 })
}

const _: () = assert!(Frame::MAX_SIDE * 3 / 2 + 2 < 512);
