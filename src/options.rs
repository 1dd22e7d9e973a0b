//! The values that the commands' options take, and what a caller calls an option.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU16;
use std::ops::RangeInclusive;

use sandtable_rules::name;
use sandtable_training::Backend;

/// The largest whole number that every JSON reader holds exactly.
pub(crate) const MAX_JSON_INTEGER: u64 = (1 << 53) - 1;
const MAX_GAMES: u64 = 100_000_000;

/// How a caller spells options, and so how messages must.
#[derive(Clone, Copy, Default)]
pub enum Dialect {
    /// As `--only-game`.
    #[default]
    Flags,
    /// As `only_game`, in backticks.
    Keywords,
}

impl Dialect {
    /// The option that has this `flag` on the command line, without its dashes.
    pub(crate) fn option(self, flag: &str) -> String {
        match (self, flag) {
            (Dialect::Flags, _) => format!("--{flag}"),
            (Dialect::Keywords, "set") => "`settings`".into(),
            (Dialect::Keywords, _) => format!("`{}`", flag.replace('-', "_")),
        }
    }
}

/// A seed.
pub fn seed(text: &str) -> Result<u64, String> {
    whole(text, 0..=MAX_JSON_INTEGER)
}

/// A number of games.
pub fn games(text: &str) -> Result<u64, String> {
    whole(text, 1..=MAX_GAMES)
}

/// The number of one game of a match.
pub fn game_number(text: &str) -> Result<u64, String> {
    whole(text, 0..=MAX_GAMES - 1)
}

/// A number of decisions.
pub fn decisions(text: &str) -> Result<u64, String> {
    whole(text, 1..=MAX_JSON_INTEGER)
}

/// A number of threads.
pub fn threads(text: &str) -> Result<NonZeroU16, String> {
    text.parse().map_err(|_| format!("it must be a whole number from 1 to {}", u16::MAX))
}

/// Minutes or seconds.
pub fn duration(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number < 1e9);
    number.ok_or_else(|| "expected a number above 0".into())
}

pub(crate) fn backend(text: &str) -> Result<Backend, String> {
    name::find("backend", text, Backend::NAMES.iter().copied()).map_err(|unknown| {
        match ["burn", "gpu"].into_iter().find(|feature| name::same(text, feature)) {
            Some(feature) => format!("build sandtable with --features {feature}"),
            None => unknown.help,
        }
    })
}

/// A game engine that writes the command may spell 3 as `3.0`.
fn whole(text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let digits = text.split_once('.').filter(|(_, rest)| rest.bytes().all(|b| b == b'0'));
    let number = digits.map_or(text, |(digits, _)| digits).parse().ok();
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        format!("it must be a whole number from {} to {}", range.start(), range.end())
    })
}

/// A seed that differs from run to run, and is short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
