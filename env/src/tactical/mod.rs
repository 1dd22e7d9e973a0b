//! The tactical game's menu: one decision for each unit, front line first.
//!
//! The menu works out what each slot would lead to, as a [`Choice`]. Rule-based agents weigh those
//! directly, and a network reads the same facts as features.

mod analysis;
mod blockers;
mod choice;
mod courses;
mod exposure;
mod extras;
mod features;
mod fighter;
mod front;
mod menu;
mod offer;
mod oversight;
mod plans;
mod reach;
mod slot;
mod stakes;
mod timetable;

use sandtable_rules::tactical::{Objective, Tactical};
use sandtable_rules::{BySide, Side};

pub use analysis::Analysis;
pub use choice::{Choice, Strike};
pub use exposure::Exposure;
pub use fighter::Fighter;
pub use front::Front;
pub use menu::TacticalMenu;
pub use slot::Slot;

use stakes::Stakes;

use crate::{Oversight, Playable, Schema, Truth};

impl Playable for Tactical {
    const SCHEMA: Schema = features::SCHEMA;

    const EXTRA_SLOTS: &'static [&'static str] = Slot::EXTRA_NAMES;

    const OVERSIGHT: Option<Oversight<Tactical>> = Some(oversight::OVERSIGHT);

    const TRUTH: Option<Truth<Tactical>> =
        Some(Truth { rows: oversight::OVERSIGHT, most: [96, 40] });

    type Menu = TacticalMenu;

    /// Blue's lead in points and in the firepower that is left, whether that is on the map, still
    /// to come, or gone by an exit.
    fn potential(&self) -> f32 {
        let mut worth = BySide::new(|side| self.withdrawn()[side].to_f32());
        let units = self.units().chain(self.arrivals().iter().map(|arrival| &arrival.unit));
        units.for_each(|unit| worth[unit.id.side()] += unit.worth().to_f32());
        blend(Stakes::of_game(self).lead(Side::Blue), worth)
    }

    fn appraisal(&self) -> f32 {
        oversight::appraise(self)
    }
}

/// The points of `side` less its enemy's, as a share of all points of ordinary `objectives`.
pub(crate) fn lead(side: Side, objectives: &[Objective]) -> f32 {
    Stakes::ordinary(objectives).lead(side)
}

/// Blue's lead in the points of ordinary `objectives` and in what each side's forces are `worth`.
pub(crate) fn standing(objectives: &[Objective], worth: BySide<f32>) -> f32 {
    blend(lead(Side::Blue, objectives), worth)
}

fn blend(blues_lead: f32, worth: BySide<f32>) -> f32 {
    let in_worth = (worth.blue - worth.red) / (worth.blue + worth.red).max(f32::EPSILON);
    0.3 * blues_lead + 0.7 * in_worth
}
