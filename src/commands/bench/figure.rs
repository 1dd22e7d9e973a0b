//! A measured number, and how a rate is measured.

use std::time::Instant;

use serde_json::Value;

/// How many things a second `work` does, which says how many it did: the median of nine timings.
pub(super) fn rate(mut work: impl FnMut() -> usize) -> f64 {
    let mut rates = [(); 9].map(|()| {
        let start = Instant::now();
        work() as f64 / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

/// One measured number.
pub(super) struct Figure {
    /// Its name in JSON.
    pub(super) key: &'static str,
    /// What it is, with its unit.
    pub(super) about: String,
    pub(super) value: f64,
}

impl Figure {
    pub(super) fn new(key: &'static str, about: impl Into<String>, value: f64) -> Figure {
        Figure { key, about: about.into(), value: (value * 100.0).round() / 100.0 }
    }

    /// A whole number is written as one.
    pub(super) fn to_json(&self) -> (String, Value) {
        let is_whole = self.value.fract() == 0.0;
        (self.key.into(), if is_whole { (self.value as i64).into() } else { self.value.into() })
    }
}
