//! Where Tiled draws each hex.

use super::xml::Element;
use crate::failure::Result;

/// A column and a row as Tiled counts them. An infinite map has negative ones.
pub(super) type Cell = [i64; 2];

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

    /// The cell whose middle is nearest to a point, in pixels.
    pub(super) fn cell_at(&self, point: [f64; 2]) -> Cell {
        let across = self.axis;
        let along = 1 - self.axis;
        let lines = (point[across] - self.tile[across] / 2.0) / self.pitch;
        let nearest_in = |line: f64| {
            let shift = if (line as i64).rem_euclid(2) == self.shifted { 1.0 } else { 0.5 };
            let place = point[along] / self.tile[along] - shift;
            let gap =
                ((lines - line) * self.pitch).hypot((place - place.round()) * self.tile[along]);
            let mut cell = [line as i64; 2];
            cell[along] = place.round() as i64;
            (gap, cell)
        };
        let [before, after] = [lines.floor(), lines.floor() + 1.0].map(nearest_in);
        if before.0 <= after.0 { before.1 } else { after.1 }
    }
}
