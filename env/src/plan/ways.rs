//! The quickest ways from one hex, round whatever blocks them. The rules' own routes ignore blockers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sandtable_rules::tactical::{Frame, Grid, Hex};

/// The most hexes that are looked at, which bounds the cost on a large map.
const MOST_HEXES: usize = 1500;

pub(crate) struct Ways {
    from: Hex,
    /// The turns to each hex that was reached, and the hex before it.
    stops: Grid<Option<(f32, Hex)>>,
}

impl Ways {
    /// `step` gives the turns from one hex to the next, unless that step cannot be made. Ways that
    /// take longer than `limit` are not followed.
    pub(crate) fn new(
        frame: Frame,
        from: Hex,
        limit: f32,
        step: impl Fn(Hex, Hex) -> Option<f32>,
    ) -> Ways {
        let mut stops = frame.grid(None);
        stops[from] = Some((0.0, from));
        // The bits of a float that is not negative sort as it does.
        let mut frontier = BinaryHeap::from([Reverse((0, from))]);
        let mut visits = 0;
        while let Some(Reverse((bits, hex))) = frontier.pop().filter(|_| visits < MOST_HEXES) {
            let turns = f32::from_bits(bits);
            if stops[hex].is_some_and(|(best, _)| best < turns) {
                continue;
            }
            visits += 1;
            for next in hex.neighbors() {
                let Some(total) = step(hex, next).map(|step| turns + step) else { continue };
                if total <= limit && stops[next].is_none_or(|(known, _)| total < known) {
                    stops[next] = Some((total, hex));
                    frontier.push(Reverse((total.to_bits(), next)));
                }
            }
        }
        Ways { from, stops }
    }

    pub(crate) fn turns_to(&self, hex: Hex) -> Option<f32> {
        self.stops[hex].map(|(turns, _)| turns)
    }

    /// Where to send a unit for this turn so that it follows the way to `goal`. That is the first hex
    /// beyond its reach, unless the rules might lead it there through one of the `blockers`, which
    /// they cannot if that is farther even at the `quickest` turns a hex.
    pub(crate) fn waypoint(&self, goal: Hex, blockers: &[Hex], quickest: f32) -> Option<Hex> {
        let back = |hex: &Hex| self.stops[*hex].map(|(_, before)| before);
        let way = std::iter::successors(self.stops[goal].map(|_| goal), back);
        let mut way = Vec::from_iter(way.take_while(|&hex| hex != self.from));
        let mut waypoint = way.pop()?;
        let turns = |hex| self.turns_to(hex).unwrap_or(f32::INFINITY);
        let is_safe = |hex: Hex| {
            let through = |&blocker: &Hex| turns(blocker) + quickest * blocker.distance(hex) as f32;
            blockers.iter().all(|blocker| *blocker == hex || through(blocker) > turns(hex))
        };
        while let Some(next) = way.pop().filter(|&next| turns(waypoint) <= 1.0 && is_safe(next)) {
            waypoint = next;
        }
        Some(waypoint)
    }
}
