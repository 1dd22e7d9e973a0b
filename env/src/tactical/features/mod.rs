//! A tactical decision as rows of numbers.
//!
//! Every feature is relative to the unit that is choosing, and none names a type, a seat or a
//! direction. So a model plays either seat, on any map, with a user's own units.

mod global;
mod slot;
mod unit;

pub(super) use global::Outlook;

use super::{Slot, TacticalMenu};
use crate::scale::{balance, squash};
use crate::{DecisionKind, Observation, Schema};

pub(super) const SCHEMA: Schema = Schema {
    global: global::NAMES,
    unit: unit::NAMES,
    most_units: unit::MOST,
    slot: slot::NAMES,
    kinds: &[DecisionKind { name: "march", slots: Slot::NAMES }],
};

pub(super) fn describe(menu: &TacticalMenu, observation: &mut Observation) {
    let aims = Aims::of(menu);
    global::describe(menu, &aims, &mut observation.global);
    unit::describe(menu.surroundings(), &mut observation.units);
    slot::describe(menu, &aims, &mut observation.slots);
}

/// The objectives by which a unit's progress is measured.
struct Aims {
    errand: Option<usize>,
    main_effort: Option<usize>,
    nearest_unheld: Option<usize>,
    nearest_own: Option<usize>,
}

impl Aims {
    fn of(menu: &TacticalMenu) -> Aims {
        let analysis = menu.analysis();
        // An exit is no place to take, unless the side is making for it.
        let is_aim = |&i: &usize| !analysis.fronts[i].is_exit() || analysis.main_effort == Some(i);
        let aims = || menu.objectives().iter().copied().filter(is_aim);
        let nearest = |ours| aims().find(|&i| analysis.fronts[i].ours == ours);
        Aims {
            errand: menu.unit().errand,
            main_effort: analysis.main_effort,
            nearest_unheld: nearest(false),
            nearest_own: nearest(true),
        }
    }
}
