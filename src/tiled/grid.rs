//! Where Tiled draws each hex.

use super::element::Element;
use crate::failure::Result;

/// A column and a row as Tiled counts them. An infinite map has negative ones.
pub(super) type Cell = [i64; 2];

/// In pixels: a point that is no farther inside one outline than another is on the edge between them.
const EDGE: f64 = 0.5;

pub(super) struct Grid {
    /// The axis along which every other line is shifted: 0 for columns, 1 for rows.
    axis: usize,
    /// 1 if the odd lines are the ones, and 0 if the even.
    shifted: i64,
    /// A tile's width and height.
    tile: [f64; 2],
    /// From one line to the next.
    pitch: f64,
}

impl Grid {
    pub(super) fn read(map: Element) -> Result<Grid> {
        let orientation = map.text_of("orientation");
        if orientation != "hexagonal" {
            let error = map.error(format!("the map's orientation is \"{orientation}\""));
            return Err(error.with_help("only hexagonal maps can be played").into());
        }
        let axis = usize::from(map.text_of("staggeraxis") != "x");
        let [width, height] = ["tilewidth", "tileheight"].map(|key| map.require::<u32>(key));
        let mut lengths = [width?, height?];
        let side = map.number("hexsidelength")?.unwrap_or(0_u32);
        // Tiled rounds a hex's slopes down to whole pixels. Until 1.10.1 it first made its size even.
        let version = map.text_of("tiledversion").split('.').map_while(|part| part.parse().ok());
        if (vec![0]..vec![1, 10, 1]).contains(&Vec::<u32>::from_iter(version)) {
            lengths[axis] &= !1;
        }
        let slope = ((f64::from(lengths[axis]) - f64::from(side)) / 2.0).trunc();
        let (pitch, mut tile) = ((slope + f64::from(side)).max(1.0), [0.0; 2]);
        (tile[axis], tile[1 - axis]) = (pitch + slope, f64::from((lengths[1 - axis] & !1).max(2)));
        Ok(Grid { axis, shifted: i64::from(map.text_of("staggerindex") != "even"), tile, pitch })
    }

    /// The `layout` of a scenario whose `[0, 0]` is the cell at `origin`.
    pub(super) fn layout(&self, origin: Cell) -> &'static str {
        let is_odd = (self.shifted - origin[self.axis]).rem_euclid(2) == 1;
        [["even-q", "odd-q"], ["even-r", "odd-r"]][self.axis][usize::from(is_odd)]
    }

    /// The middle of a cell, in pixels.
    pub(super) fn middle(&self, cell: Cell) -> [f64; 2] {
        let (across, along) = (self.axis, 1 - self.axis);
        let shift = if cell[across].rem_euclid(2) == self.shifted { 1.0 } else { 0.5 };
        let mut middle = [cell[across] as f64 * self.pitch + self.tile[across] / 2.0; 2];
        middle[along] = (cell[along] as f64 + shift) * self.tile[along];
        middle
    }

    /// The cell within whose outline a point lies, in pixels. On an edge or a corner there are several,
    /// and the one whose middle is nearest comes first.
    pub(super) fn cells_at(&self, point: [f64; 2]) -> Vec<Cell> {
        let (across, along) = (self.axis, 1 - self.axis);
        let line = ((point[across] - self.tile[across] / 2.0) / self.pitch).floor().clamp(-1e9, 1e9)
            as i64;
        let place = (point[along] / self.tile[along]).floor().clamp(-1e9, 1e9) as i64;
        let near = [line, line + 1].into_iter().flat_map(|line| {
            [place + 1, place, place - 1]
                .map(|place| if across == 0 { [line, place] } else { [place, line] })
        });
        let gaps = |cell| [0, 1].map(|axis| (point[axis] - self.middle(cell)[axis]).abs());
        let beyond_outline = |cell| {
            let slope = (self.tile[across] - self.pitch) / (self.tile[along] / 2.0);
            let gaps = gaps(cell);
            (gaps[along] - self.tile[along] / 2.0)
                .max(gaps[across] + slope * gaps[along] - self.tile[across] / 2.0)
        };
        let least = near.clone().map(beyond_outline).fold(f64::INFINITY, f64::min);
        let mut cells = Vec::from_iter(near.filter(|&cell| beyond_outline(cell) <= least + EDGE));
        let distance = |cell| gaps(cell)[0].hypot(gaps(cell)[1]);
        cells.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        cells
    }
}
