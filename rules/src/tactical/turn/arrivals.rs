//! Units that come onto the map as a turn begins.

use std::collections::BTreeSet;

use crate::Dice;
use crate::tactical::{Arrival, Domain, Event, Hex, Tactical, Unit};

impl Tactical {
    /// Brings on the units that are due. One that finds no room anywhere waits for the next turn.
    pub(super) fn bring_on(&mut self, witness: &mut dyn FnMut(Event)) {
        let due = self.arrivals.iter().filter(|arrival| arrival.turn <= self.turn);
        let mut due = Vec::from_iter(due.map(|arrival| arrival.unit));
        if due.is_empty() {
            return;
        }
        // Each hex goes to a unit that is due there before any that was turned away elsewhere.
        let wanted = |unit: &Unit| (unit.at, unit.domain().is_surface());
        due.sort_by_key(wanted);
        let mut displaced = Vec::new();
        for rivals in due.chunk_by_mut(|a, b| wanted(a) == wanted(b)) {
            self.dice.shuffle(rivals);
            for &mut unit in rivals {
                match self.has_room(unit.at, unit.domain()) {
                    true => self.enter_map(unit, witness),
                    false => displaced.push(unit),
                }
            }
        }
        self.dice.shuffle(&mut displaced);
        self.enter_nearby(&displaced, witness);
        self.arrivals.retain(|Arrival { unit, .. }| self.roster.get(unit.id).is_none());
    }

    /// Puts each of `units` in turn on the nearest hex that has room for it.
    fn enter_nearby(&mut self, units: &[Unit], witness: &mut dyn FnMut(Event)) {
        let mut vacancies: [Option<Vacancies>; Domain::NAMES.len()] = Default::default();
        for &unit in units {
            let domain = unit.domain();
            let own = vacancies[domain as usize].get_or_insert_with(|| {
                let hexes = self.map.frame().hexes();
                Vacancies(hexes.filter(|&hex| self.has_room(hex, domain)).collect())
            });
            let Some(at) = own.nearest(unit.at, &mut self.dice) else { continue };
            self.enter_map(Unit { at, ..unit }, witness);
            // A land unit and a ship may both want a bridge.
            for (_, other) in Domain::NAMES {
                if let Some(Vacancies(hexes)) = &mut vacancies[other as usize]
                    && !self.has_room(at, other)
                {
                    hexes.remove(&at);
                }
            }
        }
    }

    fn has_room(&self, hex: Hex, domain: Domain) -> bool {
        self.map[hex].admits(domain) && self.roster.occupant(hex, domain).is_none()
    }

    fn enter_map(&mut self, unit: Unit, witness: &mut dyn FnMut(Event)) {
        let at = self.map.frame().place(unit.at);
        self.place(unit);
        witness(Event::Arrived { unit: unit.id, at });
        if self.capture(&unit) {
            let step = self.map.rules().steps_per_turn();
            witness(Event::Captured { step, unit: unit.id, at });
        }
    }
}

/// The hexes that have room for a unit of one domain. They are sorted row by row, so a search costs
/// as much as the rows that it crosses, however crowded those are.
struct Vacancies(BTreeSet<Hex>);

impl Vacancies {
    /// One of those nearest to `from`, as the dice choose.
    fn nearest(&self, from: Hex, dice: &mut Dice) -> Option<Hex> {
        let first = self.0.first()?;
        let last = self.0.last()?;
        let mut radius = from.distance(*first).min(from.distance(*last));
        for rows_away in 0.. {
            if rows_away as u32 >= radius {
                break;
            }
            // In a row, the distance falls as far as the hex with the same `q`, and then rises.
            for r in [from.r - rows_away, from.r + rows_away] {
                let abreast = Hex { r, ..from };
                let neighbors =
                    [self.0.range(..abreast).next_back(), self.0.range(abreast..).next()];
                let distances = neighbors.into_iter().flatten().map(|&hex| from.distance(hex));
                radius = distances.fold(radius, u32::min);
            }
        }
        let rows = from.disk(radius).map(|(r, qs)| {
            let [start, end] = [qs.start(), qs.end()].map(|&q| Hex { q: q as i16, r: r as i16 });
            self.0.range(start..=end)
        });
        dice.pick(rows.flatten().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactical::Frame;

    #[test]
    fn the_search_finds_every_nearest_vacancy_and_no_other() {
        let frame = Frame::odd_r(13, 11);
        let dice = &mut Dice::new(1);
        for percent in [1, 3, 10, 50] {
            let vacancies = Vacancies(frame.hexes().filter(|_| dice.chance(percent)).collect());
            for from in frame.hexes() {
                let least = vacancies.0.iter().map(|&hex| from.distance(hex)).min();
                let nearest = vacancies.0.iter().filter(|&&hex| Some(from.distance(hex)) == least);
                let found = (0..100).filter_map(|_| vacancies.nearest(from, dice));
                assert_eq!(BTreeSet::from_iter(found), nearest.copied().collect());
            }
        }
    }
}
