//! The fastest ways from every hex to an objective, which all units of one mobility share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hex::directions;
use super::map::HEX;
use super::pathfinder::{UNREACHED, pack, unpack};
use super::{Costs, Grid, Hex};

/// The fastest way from a hex to an objective, by terrain alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Journey {
    tenths: u16,
    /// The [gap](Journey::gap), which is no more than the hexes across a map, above six bits for [onward](Journey::onward).
    gap_and_onward: u16,
}

impl Journey {
    /// The cost of getting there, or as near as is possible, in open hexes.
    #[inline]
    pub fn length(self) -> f32 {
        f32::from(self.tenths) * 0.1
    }

    /// How many hexes that cannot be entered lie on the way; 0 if the objective can be reached.
    #[inline]
    pub fn gap(self) -> u32 {
        u32::from(self.gap_and_onward >> 6)
    }

    /// A number that sorts journeys by their gap, and then by their length.
    #[inline]
    pub fn rank(self) -> u32 {
        self.gap() << 16 | u32::from(self.tenths)
    }

    /// A bit for each direction in which a fastest way begins.
    #[inline]
    pub(super) fn onward(self) -> u8 {
        self.gap_and_onward as u8 & 0b11_1111
    }

    /// No more than its true cost.
    #[inline]
    pub(super) fn least_cost(self) -> u64 {
        u64::from(self.tenths) * (HEX / 10)
    }

    /// Dijkstra's search, run backward from the `objective`.
    pub(super) fn all_to(objective: Hex, costs: &Costs) -> Grid<Journey> {
        // A barred hex costs more than any journey, so the way with the fewest of them wins.
        const GAP: u64 = 1 << 33;
        let frame = costs.frame;
        let mut journeys = frame.grid(Journey::default());
        // The border keeps a cost of 0, which no way equals or betters.
        let mut totals = frame.grid(0);
        frame.hexes().for_each(|hex| totals[hex] = UNREACHED);
        totals[objective] = 0;
        // A hex waits with the cost of a journey through it, which is the same from all its neighbours.
        let through = |hex, beyond: u64| Reverse(pack(beyond + costs.of(hex).unwrap_or(GAP), hex));
        let mut frontier = BinaryHeap::with_capacity(64);
        frontier.push(through(objective, 0));
        while let Some((total, next)) = frontier.pop().map(|Reverse(key)| unpack(key)) {
            let known = totals.around(next);
            for (direction, hex) in next.neighbors_in(directions(|d| known[d] >= total)) {
                if known[direction] == UNREACHED {
                    totals[hex] = total;
                    let tenths = (total % GAP * 10 / HEX).try_into().unwrap_or(u16::MAX);
                    journeys[hex] = Journey { tenths, gap_and_onward: ((total / GAP) as u16) << 6 };
                    frontier.push(through(hex, total));
                }
                journeys[hex].gap_and_onward |= 1 << ((direction + 3) % 6);
            }
        }
        journeys
    }
}
