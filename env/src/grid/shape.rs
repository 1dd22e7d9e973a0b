//! How large a grid's arrays are.

use sandtable_rules::tactical::{Place, Scenario, Tactical, View};
use sandtable_rules::{Game, Side, Size};

use crate::{Generator, Origin, Scenarios};

/// The size to which the arrays of a [`GridEnv`](crate::GridEnv) are padded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridShape {
    /// Those of the tallest map.
    pub rows: usize,
    /// Those of the widest.
    pub columns: usize,
    /// The most units that a side has, with those that come late.
    pub units: usize,
}

impl GridShape {
    /// One that holds all the `scenarios`.
    pub(super) fn of(scenarios: &Scenarios<Tactical>) -> GridShape {
        let of_origin = |origin: &Origin<Scenario>| match origin {
            Origin::Fixed(scenario) => {
                let game = Tactical::start(scenario, 0);
                Side::BOTH
                    .into_iter()
                    .fold(GridShape::default(), |it, side| it.holding(&game.view(side)))
            }
            Origin::Generated(generator) => GridShape::from_sizes(match *generator {
                Generator::Usual => Scenario::most_of_size(Size::Medium),
                Generator::Sized(size) => Scenario::most_of_size(size),
                Generator::Varied => Scenario::MOST_OF_VARIED,
                Generator::Situations => Scenario::MOST_OF_SITUATIONS,
            }),
        };
        scenarios.origins().iter().map(of_origin).fold(GridShape::default(), GridShape::or)
    }

    /// One with so many rows, columns and units.
    #[doc(hidden)]
    pub fn from_sizes([rows, columns, units]: [usize; 3]) -> GridShape {
        GridShape { rows, columns, units }
    }

    /// This one, grown where it must be to hold `view`.
    #[doc(hidden)]
    pub fn holding(self, view: &View) -> GridShape {
        let (columns, rows) = view.map.frame().size();
        let own = view.units.iter().chain(view.to_come(view.side));
        let units = own.map(|unit| usize::from(unit.id.0 / 2) + 1).max().unwrap_or(1);
        self.or(GridShape { rows: rows as usize, columns: columns as usize, units })
    }

    fn or(self, other: GridShape) -> GridShape {
        GridShape {
            rows: self.rows.max(other.rows),
            columns: self.columns.max(other.columns),
            units: self.units.max(other.units),
        }
    }

    /// The bytes of one plane.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    #[inline]
    pub(super) fn cell(self, Place(column, row): Place) -> usize {
        row as usize * self.columns + column as usize
    }

    pub(super) fn place(self, cell: usize) -> Place {
        Place((cell % self.columns) as i32, (cell / self.columns) as i32)
    }
}
