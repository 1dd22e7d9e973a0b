//! Supply lines.

use crate::tactical::hex::directions;
use crate::tactical::{Grid, Hex, Map, Tactical, Unit};
use crate::{Ratio, Side};

impl Tactical {
    /// Tops up each unit that a friendly supply unit can reach.
    pub(super) fn resupply(&mut self) {
        if !self.uses_supply {
            return;
        }
        for side in Side::BOTH {
            let is_enemy = |hex| self.roster.has_surface_unit(hex, side.enemy());
            let supplied = self.map.supplied_hexes(self.roster.units_of(side), is_enemy);
            let refill = self.map.rules().numbers.resupply;
            for unit in self.roster.iter_mut().map(|piece| &mut piece.unit) {
                if unit.id.side() == side && supplied[unit.at] {
                    unit.supply = (unit.supply + refill).min(Ratio::ONE);
                }
            }
        }
    }
}

impl Map {
    /// The hexes to which the supply units among `units` have a line: one that is short enough,
    /// and crosses neither impassable ground nor a hex that `has_enemy`.
    #[doc(hidden)]
    pub fn supplied_hexes<'a>(
        &self,
        units: impl IntoIterator<Item = &'a Unit>,
        has_enemy: impl Fn(Hex) -> bool,
    ) -> Grid<bool> {
        let mut supplied = self.frame().grid(false);
        let suppliers = units.into_iter().filter(|unit| self.rules()[unit.kind].supplier);
        let mut lines = Vec::with_capacity(128);
        lines.extend(suppliers.map(|unit| (unit.at, 0)));
        lines.iter().for_each(|&(hex, _)| supplied[hex] = true);
        let mut next = 0;
        while let Some(&(hex, length)) = lines.get(next) {
            next += 1;
            if length == self.rules().numbers.supply_range {
                break;
            }
            if length > 0
                && (!self.frame().contains(hex) || self[hex].is_impassable() || has_enemy(hex))
            {
                continue;
            }
            let around = supplied.around(hex);
            for (_, onward) in hex.neighbors_in(directions(|direction| !around[direction])) {
                supplied[onward] = true;
                lines.push((onward, length + 1));
            }
        }
        supplied
    }
}
