//! What an element can carry.

use std::fmt;

use super::Mobility;
use crate::Ratio;

/// The last TL whose ships take a plain `TX` as one load of X.
const EARLY_SHIPS: u32 = 3;
const MAX_FIGURE: u32 = 100_000;

/// `TXxY`: no element heavier than X, and X × Y weight in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        let (heaviest, capacity) = (self.heaviest.into(), self.capacity() as f64);
        let load = weights.into_iter().try_fold(Ratio::ZERO, |load, weight| {
            (weight <= Ratio::new(heaviest) && load + weight <= Ratio::new(capacity))
                .then_some(load + weight)
        });
        load.is_some()
    }
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "T{}x{}", self.heaviest, self.times)
    }
}
