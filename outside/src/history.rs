//! How one game has gone, by which it can be played again.

use sandtable_env::Purpose;

use crate::state::{Fingerprint, PARTS};

/// The seeds of each purpose. Together they fit in the `int` of any language.
const SEEDS: u64 = 1 << 30;

/// A game's seed that only this `purpose` uses, made from any `seed`.
pub fn seed_for(purpose: Purpose, seed: u64) -> u64 {
    seed % SEEDS + if purpose == Purpose::Training { SEEDS } else { 0 }
}

#[derive(Clone, Default)]
pub(crate) struct History {
    pub(crate) seed: u64,
    pub(crate) actions: Vec<usize>,
    /// Of the first state, and of each that an action led to.
    pub(crate) fingerprints: Vec<Fingerprint>,
}

impl History {
    /// What is wrong if the last state of `again`, which follows this game, is not as it was.
    pub(crate) fn departure(&self, again: &History) -> Option<String> {
        let then = self.fingerprints.get(again.fingerprints.len() - 1)?;
        let now = again.fingerprints.last()?;
        let part = PARTS[(0..PARTS.len()).find(|&part| then[part] != now[part])?];
        Some(format!(
            "it does not repeat: the same seed and actions gave another \"{part}\" before. All chance must \
             come from the seed, and nothing from the clock, the order of a set or another game"
        ))
    }
}
