//! The campaign game's menu: at dawn a march for each army and recruits for each town, and in a
//! battle the battle game's own menu.
//!
//! The menu works out what each slot would lead to. Rule-based agents weigh those facts directly,
//! and a network reads them as features.

mod analysis;
mod extras;
mod features;
mod march;
mod menu;
mod plans;
mod raid;
mod recruit;
mod span;
mod voyage;

use sandtable_rules::BySide;
use sandtable_rules::campaign::{Army, Campaign};

pub use analysis::{Analysis, Foe, Friend, Site};
pub use march::{Aim, March};
pub use menu::{CampaignMenu, Stage};
pub use recruit::Recruit;

use crate::{Playable, Schema};

impl Playable for Campaign {
    const SCHEMA: Schema = features::SCHEMA;

    const EXTRA_SLOTS: &'static [&'static str] = extras::SLOT_NAMES;

    const TRUTH: Option<crate::Truth<Campaign>> = Some(crate::truth::CAMPAIGN);

    type Menu = CampaignMenu;

    /// Blue's lead in points and in TS.
    fn potential(&self) -> f32 {
        let strength = |side| {
            self.camp(side)
                .armies
                .iter()
                .map(Army::troop_strength)
                .map(|ts| ts.to_f64() as f32)
                .sum()
        };
        crate::tactical::standing(self.objectives(), BySide::new(strength))
    }
}
