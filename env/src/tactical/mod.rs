//! The tactical game's menu: one decision for each unit, front line first.
//!
//! The menu works out what each slot would lead to, as a [`Choice`]. Rule-based agents weigh those
//! directly, and a network reads the same facts as features.

mod choice;
mod exposure;
mod features;
mod fighter;
mod front;
mod menu;
mod offer;
mod oversight;
mod reach;
mod slot;
mod survey;

use sandtable_rules::tactical::{Objective, Tactical};
use sandtable_rules::{BySide, Side};

pub use choice::{Choice, Strike};
pub use exposure::Exposure;
pub use fighter::Fighter;
pub use front::Front;
pub use menu::TacticalMenu;
pub use slot::Slot;
pub use survey::Survey;

pub(crate) use front::lead;

use crate::{Oversight, Playable, Schema};

impl Playable for Tactical {
    const SCHEMA: Schema = features::SCHEMA;

    const OVERSIGHT: Option<Oversight<Tactical>> = Some(oversight::OVERSIGHT);

    type Menu = TacticalMenu;

    /// Blue's lead in points and in the firepower that is left.
    fn potential(&self) -> f32 {
        let mut worth = BySide::<f32>::default();
        self.units().for_each(|unit| worth[unit.id.side()] += unit.worth().to_f32());
        standing(self.objectives(), worth)
    }

    fn appraisal(&self) -> f32 {
        oversight::appraise(self)
    }
}

/// Blue's lead in the points of `objectives` and in what each side's forces are `worth`.
pub(crate) fn standing(objectives: &[Objective], worth: BySide<f32>) -> f32 {
    let in_worth = (worth.blue - worth.red) / (worth.blue + worth.red).max(f32::EPSILON);
    0.3 * lead(Side::Blue, objectives) + 0.7 * in_worth
}
