//! The battle game's menu: a strategy for each force that is due, or the victor's pursuit.
//!
//! The menu forecasts each strategy against the enemy's usual [replies](REPLIES). Rule-based agents
//! weigh those forecasts directly, and a network reads them as features.

mod features;
mod forecast;
mod menu;

use sandtable_rules::battle::Battle;

pub use forecast::{Choice, REPLIES};
pub use menu::BattleMenu;

use crate::{Playable, Schema};

impl Playable for Battle {
    const SCHEMA: Schema = features::SCHEMA;

    const TRUTH: Option<crate::Truth<Battle>> = Some(crate::truth::BATTLE);

    type Menu = BattleMenu;
}
