//! Holding each of the server's observations against our own rules.

use sandtable_rules::Side;

use crate::rules::{Deed, Place, Position};

/// Whether the rules lead from one observation to the `next`: by our `own` deed, or else by one of
/// the opponent's, which the server does not name.
pub(super) fn leads_to(last: &Position, own: Option<Deed>, next: &Position, role: Side) -> bool {
    let mut known = last.clone();
    // A unit in the fog may have taken a city.
    if last.units.iter().any(|unit| unit.place == Place::Hidden) {
        for (owner, &now) in known.owners.iter_mut().zip(&next.owners) {
            *owner = now.filter(|&side| side != role).or(*owner);
        }
    }
    let after = |change: &dyn Fn(&mut Position)| {
        let mut position = known.clone();
        change(&mut position);
        agrees(&position, next, role)
    };
    let moved_unseen = |nth: usize| {
        after(&|position| {
            position.units[nth].is_ready = position.is_setup;
            position.settle();
        })
    };
    let mut hidden = (0..last.units.len())
        .filter(|&nth| last.units[nth].is_ready && last.units[nth].place == Place::Hidden);
    let deeds = own.map_or_else(|| last.deeds(), |deed| vec![deed]);
    deeds.into_iter().any(|deed| after(&|position| position.apply(deed)))
        || hidden.any(moved_unseen)
}

/// Whether `role` would observe the `expected` position as it did. A unit that was hidden may have
/// turned up anywhere.
pub(super) fn agrees(expected: &Position, observed: &Position, role: Side) -> bool {
    // The server adds up the cities in its own order.
    const ROUNDING: f64 = 1e-9;
    let mut expected = expected.clone();
    for (unit, seen) in expected.units.iter_mut().zip(&observed.units) {
        if unit.place == Place::Hidden && seen.hex().is_some() {
            unit.place = seen.place;
        }
    }
    (expected.score - observed.score).abs() <= ROUNDING * observed.score.abs().max(1.0)
        && Position { score: observed.score, ..expected.seen_by(role) } == *observed
}
