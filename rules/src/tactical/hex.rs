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
        DIRECTIONS.map(|(q, r)| Hex { q: self.q + q, r: self.r + r })
    }

    /// The number of steps to `other`, whatever the terrain.
    #[inline]
    pub fn distance(self, other: Hex) -> u32 {
        let [q, r, s] = self.offset_to(other);
        q.abs().max(r.abs()).max(s.abs()) as u32
    }

    /// How far `other` lies in the direction of each [neighbour](Hex::neighbors), in half hexes.
    #[inline]
    pub fn bearings(self, other: Hex) -> [i32; 6] {
        let [q, r, s] = self.offset_to(other);
        [q - s, r - s, r - q, s - q, s - r, q - r]
    }

    /// The hexes within `radius`, as the range of `q` in each row `r`.
    pub(super) fn disk(self, radius: u32) -> impl Iterator<Item = (i32, RangeInclusive<i32>)> {
        let (q, r, radius) = (i32::from(self.q), i32::from(self.r), radius as i32);
        (-radius..=radius).map(move |dr| (r + dr, q - radius - dr.min(0)..=q + radius - dr.max(0)))
    }

    #[inline]
    fn offset_to(self, other: Hex) -> [i32; 3] {
        let q = i32::from(other.q) - i32::from(self.q);
        let r = i32::from(other.r) - i32::from(self.r);
        [q, r, -q - r]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CENTER: Hex = Hex { q: 9, r: 9 };

    #[test]
    fn each_neighbor_lies_a_whole_hex_in_its_own_direction() {
        for (direction, neighbor) in CENTER.neighbors().into_iter().enumerate() {
            assert_eq!(CENTER.distance(neighbor), 1);
            assert_eq!(CENTER.bearings(neighbor)[direction], 2);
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
