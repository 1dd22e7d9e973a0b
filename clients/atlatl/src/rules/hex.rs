//! Flat-topped hexes, with the odd columns half a hex lower.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hex {
    pub(crate) column: i16,
    pub(crate) row: i16,
}

impl Hex {
    pub(crate) fn neighbors(self) -> [Hex; 6] {
        let low = self.column & 1;
        [(0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)]
            .map(|(right, down)| Hex { column: self.column + right, row: self.row + down })
    }

    /// In steps. Atlatl measures in straight lines, which comes to the same within 2 hexes.
    pub(crate) fn distance(self, other: Hex) -> u32 {
        let slant = |hex: Hex| i32::from(hex.row - (hex.column >> 1));
        let across = i32::from(self.column - other.column);
        let along = slant(self) - slant(other);
        (across.unsigned_abs() + along.unsigned_abs() + (across + along).unsigned_abs()) / 2
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hex-{}-{}", self.column, self.row)
    }
}

impl FromStr for Hex {
    type Err = String;

    fn from_str(id: &str) -> Result<Hex, String> {
        let read = || {
            let (column, row) = id.strip_prefix("hex-")?.split_once('-')?;
            Some(Hex { column: column.parse().ok()?, row: row.parse().ok()? })
        };
        read().ok_or_else(|| format!("\"{id}\" is no hex, as \"hex-3-4\" is"))
    }
}
