//! The hexes that a unit can get to in this turn. Each slot looks through them all, so they are
//! kept in a form that the processor takes eight at a time.

use fearless_simd::{Level, dispatch, i32x8, prelude::*};
use sandtable_rules::tactical::Hex;

pub(super) const LANES: usize = 8;
/// A hex's rank holds its position in these bits, and above them how late it is reached.
const POSITION_BITS: u32 = 11;
const RANK_BITS: u32 = 24;
const POSITION: i32 = (1 << POSITION_BITS) - 1;
/// The most that a key in front of a rank can be.
const MOST_KEY: i32 = 127;

/// A hex, and the share of the turn that it takes to get there.
pub(super) type Stop = (Hex, f32);

/// The unit's own hex comes first.
#[derive(Clone, Debug)]
pub(super) struct Reach {
    stops: Vec<Stop>,
    /// Two cube coordinates of the way to each stop, and its rank. Lanes to spare repeat the first.
    blocks: Vec<[[i32; LANES]; 3]>,
}

impl Reach {
    pub(super) fn new() -> Reach {
        Reach { stops: Vec::with_capacity(24 * LANES), blocks: Vec::with_capacity(24) }
    }

    #[inline]
    pub(super) fn fill(&mut self, from: Hex, others: impl Iterator<Item = Stop>) {
        self.stops.clear();
        self.stops.push((from, 0.0));
        self.stops.extend(others.take(POSITION as usize));
        self.blocks.clear();
        self.blocks.resize(self.stops.len().div_ceil(LANES), [[0; LANES]; 3]);
        for (position, &(hex, travel)) in self.stops.iter().enumerate() {
            let lateness = (travel * ((1 << (RANK_BITS - POSITION_BITS)) - 1) as f32) as i32;
            let [q, r, _] = from.offset_to(hex);
            let block = &mut self.blocks[position / LANES];
            for (row, value) in
                block.iter_mut().zip([q, r, lateness << POSITION_BITS | position as i32])
            {
                row[position % LANES] = value;
            }
        }
    }

    pub(super) fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// The stop with the least `key`; of equals, the soonest reached.
    #[inline]
    pub(super) fn least(&self, key: impl Fn(Hex) -> u32) -> Stop {
        let ranked = |(position, &(hex, _)): (usize, &Stop)| {
            u64::from(key(hex)) << RANK_BITS
                | self.blocks[position / LANES][2][position % LANES] as u64
        };
        self.at(self.stops.iter().enumerate().map(ranked).min().unwrap_or(0) as i32)
    }

    /// The stop nearest to `target`, where all within `enough` hexes count as equal.
    pub(super) fn nearest(&self, target: Hex, enough: u32) -> Stop {
        let from = self.stops[0].0;
        let [to_q, to_r, _] = from.offset_to(target);
        let floor = from.distance(target) as i32 - MOST_KEY / 2;
        self.at(dispatch!(Level::new(), simd => {
            let mut least = i32x8::splat(simd, i32::MAX);
            for block in &self.blocks {
                let [q, r, rank] = load(simd, block);
                let key = distance(q - to_q, r - to_r).max(enough as i32) - floor;
                least = least.min(key.max(0).min(MOST_KEY) << RANK_BITS | rank);
            }
            least.reduce_min()
        }))
    }

    /// For each direction, the stop that lies farthest within 30° of it, beyond the neighbours; of
    /// equals, the soonest reached.
    pub(super) fn farthest(&self) -> impl Iterator<Item = Option<Stop>> {
        let least = dispatch!(Level::new(), simd => {
            let none = i32x8::splat(simd, i32::MAX);
            let mut least = [none; 6];
            for block in &self.blocks {
                let [q, r, rank] = load(simd, block);
                let s = -(q + r);
                let distance = distance(q, r);
                // A bearing is how far a stop lies in one direction, in half hexes.
                let enough = distance.simd_gt(1).select(distance + distance + distance, none);
                for (least, bearing) in least.iter_mut().zip([q - s, r - s, r - q, s - q, s - r, q - r]) {
                    let key = (-bearing + MOST_KEY).max(0) << RANK_BITS | rank;
                    *least = least.min((bearing + bearing).simd_ge(enough).select(key, none));
                }
            }
            let [a, b, c, d, e, f] = least;
            [a.reduce_min(), b.reduce_min(), c.reduce_min(), d.reduce_min(), e.reduce_min(), f.reduce_min()]
        });
        least.into_iter().map(|rank| (rank != i32::MAX).then(|| self.at(rank)))
    }

    fn at(&self, rank: i32) -> Stop {
        self.stops[(rank & POSITION) as usize]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, [q, r, rank]: &[[i32; LANES]; 3]) -> [i32x8<S>; 3] {
    [i32x8::from_slice(simd, q), i32x8::from_slice(simd, r), i32x8::from_slice(simd, rank)]
}

#[inline(always)]
fn distance<S: Simd>(q: i32x8<S>, r: i32x8<S>) -> i32x8<S> {
    q.abs().max(r.abs()).max((q + r).abs())
}
