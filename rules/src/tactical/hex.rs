//! Hex geometry, in axial coordinates.

use std::ops::RangeInclusive;

/// A hex of one map. A [`Frame`](super::Frame) turns it into the place that users write, and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    pub(super) r: i16,
    pub(super) q: i16,
}

/// The step to each neighbour as `(q, r)`, clockwise.
const DIRECTIONS: [(i16, i16); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

impl Hex {
    /// The six hexes that touch this one, each next to the last. Some may be off the map.
    #[inline]
    pub fn neighbors(self) -> [Hex; 6] {
        let toward = |direction| self.toward(direction, 1);
        [toward(0), toward(1), toward(2), toward(3), toward(4), toward(5)]
    }

    /// The hex that lies `steps` away in the direction of a [neighbour](Hex::neighbors).
    #[inline]
    #[doc(hidden)]
    pub fn toward(self, direction: usize, steps: i16) -> Hex {
        let (q, r) = DIRECTIONS[direction % 6];
        Hex {
            q: self.q.wrapping_add(q.wrapping_mul(steps)),
            r: self.r.wrapping_add(r.wrapping_mul(steps)),
        }
    }

    /// The neighbours whose bits are set in `directions`.
    #[inline]
    pub(super) fn neighbors_in(self, mut directions: u8) -> impl Iterator<Item = (usize, Hex)> {
        std::iter::from_fn(move || {
            let direction = (directions != 0).then(|| directions.trailing_zeros() as usize)?;
            directions &= directions - 1;
            Some((direction, self.toward(direction, 1)))
        })
    }

    /// The number of steps to `other`, whatever the terrain.
    #[inline]
    pub fn distance(self, other: Hex) -> u32 {
        let [q, r, s] = self.offset_to(other);
        q.unsigned_abs().max(r.unsigned_abs()).max(s.unsigned_abs())
    }

    /// The hexes within `radius`, as the range of `q` in each row `r`.
    pub(super) fn disk(self, radius: u32) -> impl Iterator<Item = (i32, RangeInclusive<i32>)> {
        let q = i32::from(self.q);
        let r = i32::from(self.r);
        let radius = radius as i32;
        (-radius..=radius).map(move |dr| (r + dr, q - radius - dr.min(0)..=q + radius - dr.max(0)))
    }

    /// The way to `other` in cube coordinates, which add up to 0.
    #[inline]
    #[doc(hidden)]
    pub fn offset_to(self, other: Hex) -> [i32; 3] {
        let q = i32::from(other.q).wrapping_sub(self.q.into());
        let r = i32::from(other.r).wrapping_sub(self.r.into());
        [q, r, q.wrapping_add(r).wrapping_neg()]
    }
}

/// A bit for each direction of which something is true. It takes no branch.
#[inline]
pub(super) fn directions(holds: impl Fn(usize) -> bool) -> u8 {
    (0..6).fold(0, |bits, direction| bits | u8::from(holds(direction)) << direction)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CENTER: Hex = Hex { q: 9, r: 9 };

    #[test]
    fn each_neighbor_lies_a_whole_hex_in_its_own_direction() {
        for (direction, neighbor) in CENTER.neighbors().into_iter().enumerate() {
            assert_eq!(CENTER.distance(neighbor), 1);
            assert_eq!(CENTER.toward(direction, 1), neighbor);
        }
    }

    #[test]
    fn a_disk_holds_exactly_the_hexes_within_its_radius() {
        let hexes: Vec<_> = CENTER
            .disk(3)
            .flat_map(|(r, qs)| qs.map(move |q| Hex { q: q as i16, r: r as i16 }))
            .collect();
        assert_eq!(hexes.len(), 37);
        assert!(hexes.iter().all(|&hex| CENTER.distance(hex) <= 3));
    }
}
