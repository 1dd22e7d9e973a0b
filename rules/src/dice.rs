//! The one source of chance.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, TryRng};

/// Seeded dice: PCG32 (XSH RR 64/32), with draws defined here so that no upgrade of a library can
/// change a game.
///
/// Dice are also a generator for the `rand` crate. What `rand` makes of their bits may change with
/// its version, so a game whose replays must last keeps to the draws here.
///
/// ```
/// use rand::RngExt;
/// use rand::seq::SliceRandom;
///
/// let mut dice = sandtable_rules::Dice::new(7);
/// assert!((0.5..2.0).contains(&dice.random_range(0.5..2.0)));
/// ["north", "south", "east"].shuffle(&mut dice);
/// ```
#[derive(Clone, Debug)]
#[doc(alias("rng", "random"))]
pub struct Dice(Pcg32);

impl Dice {
    /// Dice that always roll the same for the same `seed`.
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg32::new(scramble(seed), seed))
    }

    /// A number from 0 up to but not including `bound`, which must be from 1 to 2³².
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// A number of `range`, which must not be empty.
    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i32
    }

    /// The sum of `count` six-sided dice.
    pub fn roll(&mut self, count: u32) -> i32 {
        (0..count).map(|_| self.within(1..=6)).sum()
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// A fraction from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        const STEPS: usize = 1 << 24;
        self.below(STEPS) as f32 / STEPS as f32
    }

    /// One of `items`, unless there are none. A single item costs no roll.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut picked = None;
        for (seen, item) in items.into_iter().enumerate() {
            if seen == 0 || self.below(seen + 1) == 0 {
                picked = Some(item);
            }
        }
        picked
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl TryRng for Dice {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// A seed of its own for each `path` below `seed`, such as `[update, shard]`.
pub fn derive_seed(seed: u64, path: &[u64]) -> u64 {
    path.iter().fold(scramble(seed), |seed, &step| scramble(seed ^ scramble(!step)))
}

/// One round of SplitMix64.
fn scramble(seed: u64) -> u64 {
    let z = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pick_favours_no_item() {
        let mut dice = Dice::new(1);
        let mut counts = [0; 3];
        for _ in 0..30_000 {
            counts[dice.pick(0..3).unwrap()] += 1;
        }
        assert!(counts.iter().all(|count| (9_700..10_300).contains(count)), "{counts:?}");
    }

    #[test]
    fn rand_draws_from_the_same_stream_as_the_dice() {
        use rand::RngExt;

        let mut own = Dice::new(1);
        let mut mixed = own.clone();
        assert_eq!(mixed.random::<u32>() >> 16, own.below(1 << 16) as u32);
        assert_eq!(mixed.roll(100), own.roll(100));
    }

    #[test]
    fn paths_that_differ_give_seeds_that_differ() {
        let paths: [&[u64]; 6] = [&[], &[0], &[1], &[0, 0], &[0, 1], &[1, 0]];
        let mut seeds: Vec<_> =
            (0..3).flat_map(|seed| paths.map(|path| derive_seed(seed, path))).collect();
        seeds.sort_unstable();
        seeds.dedup();
        assert_eq!(seeds.len(), 18);
    }
}
