//! What an element can carry.

use std::fmt;

use super::Mobility;
use crate::Ratio;

/// The last TL whose ships take a plain `TX` as one load of X.
const EARLY_SHIPS: u32 = 3;
const MAX_FIGURE: u32 = 100_000;

/// `TXxY`: no element heavier than X, and X × Y weight in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Transport {
    heaviest: u32,
    times: u32,
}

impl Transport {
    /// Reads `TXxY`, or a plain `TX` as it is meant for a carrier of this mobility and first TL.
    pub(super) fn parse(text: &str, mobility: Mobility, tl: u32) -> Option<Transport> {
        let figure = |text: &str| text.trim().parse().ok().filter(|n| (1..=MAX_FIGURE).contains(n));
        let figures = text.trim().strip_prefix(['T', 't'])?;
        let (heaviest, times) = match (figures.split_once(['x', 'X', '×']), mobility) {
            (Some((heaviest, times)), _) => (figure(heaviest)?, figure(times)?),
            (None, Mobility::Water) if tl <= EARLY_SHIPS => (figure(figures)?, 1),
            (None, Mobility::Water) => (2, figure(figures)?),
            (None, _) => (1, figure(figures)?),
        };
        Some(Transport { heaviest, times })
    }

    /// The weight that it carries in all.
    pub fn capacity(self) -> u64 {
        u64::from(self.heaviest) * u64::from(self.times)
    }

    /// Whether one carrier takes all of these `weights` at once.
    pub fn takes(self, weights: impl IntoIterator<Item = Ratio>) -> bool {
        Transport::load([(self, 1)], weights.into_iter().map(|weight| (weight, 1)).collect())
    }

    /// Whether so many of each of the `carriers` take so many of each weight of `cargo`. The heaviest
    /// go aboard first, each on the smallest carrier with room.
    pub(crate) fn load(
        carriers: impl IntoIterator<Item = (Transport, u32)>,
        mut cargo: Vec<(Ratio, u32)>,
    ) -> bool {
        let whole = Ratio::ONE.millionths();
        let hold = |(carrier, count): (Transport, u32)| Hold {
            heaviest: u64::from(carrier.heaviest) * whole,
            room: carrier.capacity() * whole,
            count: count.into(),
        };
        let mut holds = Vec::from_iter(carriers.into_iter().map(hold));
        cargo.sort_unstable_by(|a, b| b.cmp(a));
        cargo.into_iter().all(|(weight, count)| {
            let weight = weight.millionths();
            let mut left = u64::from(count);
            holds.sort_unstable();
            for nth in 0..holds.len() {
                let Hold { heaviest, room, count } = holds[nth];
                let each = room.checked_div(weight).unwrap_or(u64::MAX).min(left);
                if weight <= heaviest && each > 0 {
                    let filled = count.min(left / each);
                    let rest = if filled < count { left - filled * each } else { 0 };
                    let loaded = [(each, filled), (rest, u64::from(rest > 0))];
                    holds[nth].count -= filled + u64::from(rest > 0);
                    holds.extend(loaded.map(|(each, count)| Hold {
                        heaviest,
                        room: room - each * weight,
                        count,
                    }));
                    left -= filled * each + rest;
                }
            }
            holds.retain(|hold| hold.count > 0);
            left == 0
        })
    }
}

/// Carriers that are alike, and have the same room left. Weights are in millionths.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hold {
    heaviest: u64,
    room: u64,
    count: u64,
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "T{}x{}", self.heaviest, self.times)
    }
}
