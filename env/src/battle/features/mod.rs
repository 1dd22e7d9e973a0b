//! A battle decision as rows of numbers.
//!
//! Every feature is relative to the force that is choosing, and none names an element's type or a
//! seat. None reads more than a duel's timeless state holds, so a model's exploitability can be
//! found exactly, and quickly.

mod global;
mod slot;
mod unit;

use super::BattleMenu;
use crate::{DecisionKind, Menu, Observation, Schema};

pub(super) const SCHEMA: Schema = Schema {
    global: global::NAMES,
    unit: unit::NAMES,
    most_units: unit::MOST,
    slot: slot::NAMES,
    kinds: &[
        DecisionKind { name: "strategy", slots: STRATEGIES },
        DecisionKind { name: "pursuit", slots: &["pursue", "hold"] },
    ],
};

#[rustfmt::skip]
const STRATEGIES: &[&str] = &[
    "attack", "all-out-attack", "deliberate-attack", "indirect-attack", "raid", "raid-logistics",
    "skirmish", "defense", "all-out-defense", "deliberate-defense", "mobile-defense", "rally",
    "parley", "reorganize", "fighting-retreat", "full-retreat",
    "attack+desperate", "all-out-attack+desperate", "indirect-attack+desperate", "raid+desperate",
    "raid-logistics+desperate", "defense+desperate", "all-out-defense+desperate",
    "mobile-defense+desperate", "rally+desperate", "fighting-retreat+desperate",
    "full-retreat+desperate",
];

pub(super) fn describe(menu: &BattleMenu, observation: &mut Observation) {
    let view = menu.view();
    observation.begin(usize::from(menu.standing().is_none()), menu.mask());
    let Some(standing) = menu.standing() else {
        global::describe_pursuit(view, &mut observation.global);
        return slot::describe_pursuit(view, &mut observation.slots);
    };
    let best = std::array::from_fn(|reply| {
        menu.choices().iter().filter_map(|choice| choice.outlooks[reply]).reduce(f32::max)
    });
    global::describe(view, standing, best, &mut observation.global);
    unit::describe(view, standing, &mut observation.units);
    slot::describe(menu.choices(), standing, best, &mut observation.slots);
}

/// For each reply that the enemy has, the outlook of the best choice against it.
type Best = [Option<f32>; super::REPLIES.len()];

#[cfg(test)]
mod tests {
    use sandtable_rules::battle::Pick;

    #[test]
    fn the_slots_are_named_for_their_picks() {
        assert_eq!(super::STRATEGIES, Pick::ALL.map(String::from));
    }
}
