//! A map's outline: users' columns and rows, and storage for a value on every hex.

use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Hex;

/// A place as users write it: `[column, row]`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Place(pub i32, pub i32);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.0, self.1)
    }
}

/// Which rows sit half a hex to the right (`R`), or which columns half a hex down (`Q`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    OddR,
    EvenR,
    OddQ,
    EvenQ,
}

impl Layout {
    pub(super) const NAMES: [(&str, Layout); 4] = [
        ("odd-r", Layout::OddR),
        ("even-r", Layout::EvenR),
        ("odd-q", Layout::OddQ),
        ("even-q", Layout::EvenQ),
    ];

    /// Whether `row` is drawn half a hex to the right.
    pub(super) fn indents(self, row: i32) -> bool {
        matches!((self, row % 2), (Layout::OddR, 1) | (Layout::EvenR, 0))
    }

    /// Swaps a pair if the layout shifts columns, so that the lines it shifts always come second.
    #[inline]
    fn orient(self, (a, b): (i32, i32)) -> (i32, i32) {
        if matches!(self, Layout::OddQ | Layout::EvenQ) { (b, a) } else { (a, b) }
    }

    /// How far the axial axis has leaned by the time it reaches `line`.
    #[inline]
    fn lean(self, line: i32) -> i32 {
        (line + i32::from(matches!(self, Layout::EvenR | Layout::EvenQ))) >> 1
    }
}

/// The size and layout of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub(super) layout: Layout,
    pub(super) columns: i32,
    pub(super) rows: i32,
}

impl Frame {
    /// The most columns, and the most rows.
    #[doc(hidden)]
    pub const MAX_SIDE: usize = 320;

    /// A frame in the default layout.
    pub(crate) fn odd_r(columns: i32, rows: i32) -> Frame {
        Frame { layout: Layout::OddR, columns, rows }
    }

    /// The number of columns and of rows.
    pub fn size(self) -> (i32, i32) {
        (self.columns, self.rows)
    }

    /// The hex at `place`, if it is on the map.
    #[inline]
    pub fn hex(self, place: Place) -> Option<Hex> {
        self.has(place).then(|| self.hex_on_map(place))
    }

    /// The hex at `place`, or at the edge of the map nearest to it.
    #[inline]
    #[doc(hidden)]
    pub fn nearest_hex(self, Place(column, row): Place) -> Hex {
        self.hex_on_map(Place(column.clamp(0, self.columns - 1), row.clamp(0, self.rows - 1)))
    }

    #[inline(always)]
    fn hex_on_map(self, Place(column, row): Place) -> Hex {
        let (along, line) = self.layout.orient((column, row));
        Hex { q: (along - self.layout.lean(line) + self.margin()) as i16, r: (line + 1) as i16 }
    }

    /// The place of `hex`.
    #[inline]
    pub fn place(self, hex: Hex) -> Place {
        let line = i32::from(hex.r) - 1;
        let along = i32::from(hex.q) - self.margin() + self.layout.lean(line);
        let (column, row) = self.layout.orient((along, line));
        Place(column, row)
    }

    /// Whether `hex` is on the map.
    #[inline]
    pub fn contains(self, hex: Hex) -> bool {
        self.has(self.place(hex))
    }

    #[inline]
    fn has(self, Place(column, row): Place) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows).contains(&row)
    }

    /// Every hex of the map, row by row.
    #[inline]
    pub fn hexes(self) -> impl Iterator<Item = Hex> + Clone {
        (0..self.rows).flat_map(move |row| {
            (0..self.columns).map(move |column| self.hex_on_map(Place(column, row)))
        })
    }

    /// A grid with `fill` on every hex.
    #[doc(hidden)]
    pub fn grid<T: Clone>(self, fill: T) -> Grid<T> {
        let (length, lines) = self.layout.orient((self.columns, self.rows));
        let stride = (length + self.margin() + 1) as usize;
        Grid { stride, cells: vec![fill; stride * (lines + 2) as usize] }
    }

    /// One text for each row, with one `symbol` for each hex.
    pub(super) fn rows_of(self, symbol: impl Fn(Hex) -> char) -> Vec<String> {
        let row = |row| (0..self.columns).map(move |column| self.nearest_hex(Place(column, row)));
        (0..self.rows).map(|nth| row(nth).map(&symbol).collect()).collect()
    }

    /// Draws one `mark` for each hex, in the map's layout.
    pub(super) fn draw<T: fmt::Display>(self, mark: impl Fn(Hex) -> T) -> String {
        let line = |row| {
            let marks =
                (0..self.columns).map(|c| mark(self.nearest_hex(Place(c, row))).to_string());
            let marks: Vec<String> = marks.collect();
            let indent =
                if self.layout.indents(row) { marks[0].chars().count().div_ceil(2) } else { 0 };
            format!("{:indent$}{}\n", "", marks.join(" ").trim_end())
        };
        (0..self.rows).map(line).collect()
    }

    /// Keeps every `q` above zero, so that a hex indexes a grid directly.
    #[inline]
    fn margin(self) -> i32 {
        self.layout.orient((self.columns, self.rows)).1 / 2 + 1
    }
}

/// A value for each hex of a map, and for each hex that touches its edge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Grid<T> {
    stride: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// How many values it holds.
    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Changes the value of every hex within `radius` of `center`.
    pub(super) fn update_disk(&mut self, center: Hex, radius: u32, change: impl Fn(&mut T)) {
        let lines = 0..(self.cells.len() / self.stride) as i32;
        for (r, qs) in center.disk(radius).filter(|(r, _)| lines.contains(r)) {
            let line = &mut self.cells[r as usize * self.stride..][..self.stride];
            let last = (*qs.end() as usize).min(self.stride - 1);
            line[(*qs.start()).max(0) as usize..=last].iter_mut().for_each(&change);
        }
    }

    /// Changes the value of each hex within `radius` of `center` that is not within `radius` of
    /// the neighbour that lies against `direction`.
    #[inline]
    pub(super) fn update_arc(
        &mut self,
        center: Hex,
        radius: u32,
        direction: usize,
        change: impl Fn(&mut T),
    ) {
        let corner = center.toward(direction, radius as i16);
        let stride = self.stride;
        let mut update = |q: usize, cell: usize| {
            if let Some(value) = self.cells.get_mut(cell).filter(|_| q < stride) {
                change(value);
            }
        };
        let index = |hex: Hex| (hex.q as usize, Self::cell_in(stride, hex));
        let start = index(corner);
        update(start.0, start.1);
        for edge in [direction + 2, direction + 4] {
            let step = index(Hex { q: 0, r: 0 }.toward(edge, 1));
            let (mut q, mut cell) = start;
            for _ in 0..radius {
                (q, cell) = (q.wrapping_add(step.0), cell.wrapping_add(step.1));
                update(q, cell);
            }
        }
    }

    /// The values of the [neighbours](Hex::neighbors) of a hex of the map.
    #[inline(always)]
    pub(super) fn around(&self, hex: Hex) -> [T; 6]
    where
        T: Copy,
    {
        let row =
            |r: i16, q: i16| self.cell(Hex { q: hex.q.wrapping_add(q), r: hex.r.wrapping_add(r) });
        let above = &self.cells[row(-1, 0)..][..2];
        let level = &self.cells[row(0, -1)..][..3];
        let below = &self.cells[row(1, -1)..][..2];
        [level[2], below[1], below[0], level[0], above[0], above[1]]
    }

    #[inline]
    fn cell(&self, hex: Hex) -> usize {
        Self::cell_in(self.stride, hex)
    }

    #[inline]
    fn cell_in(stride: usize, hex: Hex) -> usize {
        (hex.r as usize).wrapping_mul(stride).wrapping_add(hex.q as usize)
    }
}

impl<T> Index<Hex> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.cells[self.cell(hex)]
    }
}

impl<T> IndexMut<Hex> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        let cell = self.cell(hex);
        &mut self.cells[cell]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layout_has_its_own_neighbors() {
        let cases = [
            (Layout::OddR, [(0, 1), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]),
            (Layout::EvenR, [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 1)]),
            (Layout::OddQ, [(0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]),
            (Layout::EvenQ, [(0, 0), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1)]),
        ];
        for (layout, expected) in cases {
            let frame = Frame { layout, columns: 4, rows: 3 };
            let around = frame.hex(Place(1, 1)).unwrap().neighbors();
            let mut places = around.map(|hex| frame.place(hex)).map(|Place(c, r)| (c, r));
            places.sort_unstable();
            assert_eq!(places, expected, "{layout:?}");
        }
    }

    #[test]
    fn two_arcs_move_a_disk_by_one_hex_even_over_the_edge() {
        let frame = Frame::odd_r(5, 4);
        for (from, radius) in frame.hexes().flat_map(|hex| [(hex, 1), (hex, 3), (hex, 9)]) {
            for (direction, to) in
                from.neighbors().into_iter().enumerate().filter(|(_, to)| frame.contains(*to))
            {
                let (mut moved, mut drawn) = (frame.grid(0), frame.grid(0));
                moved.update_disk(from, radius, |count| *count += 1);
                moved.update_arc(from, radius, direction + 3, |count| *count -= 1);
                moved.update_arc(to, radius, direction, |count| *count += 1);
                drawn.update_disk(to, radius, |count| *count += 1);
                assert_eq!(moved, drawn);
            }
        }
    }

    #[test]
    fn a_grid_keeps_the_map_apart_from_its_border() {
        for (_, layout) in Layout::NAMES {
            for (columns, rows) in [(1, 1), (2, 5), (5, 2), (4, 4), (3, 3)] {
                let frame = Frame { layout, columns, rows };
                let mut grid = frame.grid(None);
                frame.hexes().for_each(|hex| grid[hex] = Some(hex));
                for hex in frame.hexes().flat_map(Hex::neighbors) {
                    assert_eq!(grid[hex], frame.hex(frame.place(hex)));
                }
            }
        }
    }
}
