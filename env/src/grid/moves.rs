//! The cells nearby to which a unit may be sent.

use sandtable_rules::tactical::{Frame, Hex, Map, Mobility, Place};

use super::actions::MASKED;
use super::shape::GridShape;

/// The hexes of the longest move.
const FARTHEST: i32 = 4;

pub(super) struct Moves {
    frame: Frame,
    shape: GridShape,
    /// For each place, a bit for each mobility that can enter it. A border that none can keeps every move inside.
    admits: Vec<u8>,
    /// A hex of the map.
    origin: Hex,
    /// For the lines that are shifted as the origin's is, and for the others: how far each move goes in `admits`
    /// and in cells.
    offsets: [[(i32, i32); Moves::COUNT]; 2],
}

impl Moves {
    pub(super) const COUNT: usize = 24;

    pub(super) fn on(map: &Map, shape: GridShape) -> Moves {
        let frame = map.frame();
        let mut admits = vec![0; bordered(frame, Place(0, frame.size().1 + FARTHEST)) as usize];
        for hex in frame.hexes() {
            let bit =
                |mobility| u8::from(map.entry_cost(hex, mobility).is_some()) << mobility as u8;
            let mobilities = [Mobility::Land, Mobility::Engineer, Mobility::Naval, Mobility::Air];
            admits[bordered(frame, frame.place(hex)) as usize] =
                mobilities.into_iter().map(bit).sum();
        }
        let origin = frame.nearest_hex(Place(0, 0));
        let offsets = [origin, origin.toward(1, 1)].map(|from| {
            std::array::from_fn(|nth| {
                let [start, end] = [from, aim(from, nth)].map(|hex| frame.place(hex));
                let cells = (end.1 - start.1) * shape.columns as i32 + end.0 - start.0;
                (bordered(frame, end) - bordered(frame, start), cells)
            })
        });
        Moves { frame, shape, admits, origin, offsets }
    }

    /// The cell of each move of a unit `at` a hex, unless it cannot enter that.
    #[inline]
    pub(super) fn from(&self, at: Hex, mobility: Mobility) -> [i32; Moves::COUNT] {
        let place = self.frame.place(at);
        let (here, cell) = (bordered(self.frame, place), self.shape.cell(place) as i32);
        let [_, lines, _] = self.origin.offset_to(at);
        let offsets = &self.offsets[lines as usize % 2];
        std::array::from_fn(|nth| {
            let (places, cells) = offsets[nth];
            let is_open = self.admits[(here + places) as usize] >> mobility as u8 & 1 == 1;
            std::hint::select_unpredictable(is_open, cell + cells, MASKED)
        })
    }
}

/// The hex of the `nth` move: six each of `step`, `two`, `between` and `four`.
fn aim(from: Hex, nth: usize) -> Hex {
    let direction = nth % 6;
    match nth / 6 {
        0 => from.toward(direction, 1),
        1 => from.toward(direction, 2),
        2 => from.toward(direction, 1).toward(direction + 1, 1),
        _ => from.toward(direction, FARTHEST as i16),
    }
}

/// The position of a place among those of the map and its border.
#[inline]
fn bordered(frame: Frame, Place(column, row): Place) -> i32 {
    (row + FARTHEST) * (frame.size().0 + 2 * FARTHEST) + column + FARTHEST
}

#[cfg(test)]
mod tests {
    use sandtable_rules::file::Source;
    use sandtable_rules::tactical::{Scenario, Tactical};
    use sandtable_rules::{Game, Scenario as _, Side};

    use super::*;

    #[test]
    fn in_every_layout_a_move_is_open_if_its_hex_is_on_the_map_and_can_be_entered() {
        for layout in ["odd-r", "even-r", "odd-q", "even-q"] {
            let text = format!(
                "turns = 1\nlayout = '{layout}'\nmap = '''\n......\n..~...\n....#.\n.~....\n......\n'''\n\
                 blue.units = [{{ type = 'armor', at = [0, 0] }}]\nred.units = [{{ type = 'armor', at = [1, 0] }}]"
            );
            let scenario = Scenario::read(&Source::new(layout, &text)).unwrap();
            let map = Tactical::start(&scenario, 0).view(Side::Blue).map;
            let (frame, shape) = (map.frame(), GridShape::from_sizes([7, 9, 1]));
            let moves = Moves::on(&map, shape);
            for at in frame.hexes() {
                let expected = std::array::from_fn(|nth| match aim(at, nth) {
                    to if frame.contains(to) && map.entry_cost(to, Mobility::Land).is_some() => {
                        shape.cell(frame.place(to)) as i32
                    }
                    _ => MASKED,
                });
                assert_eq!(moves.from(at, Mobility::Land), expected, "{layout}");
            }
        }
    }
}
