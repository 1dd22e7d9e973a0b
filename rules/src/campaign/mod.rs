//! The campaign game: armies march on the tactical game's map, and fight the battle game where they
//! meet.
//!
//! [`Campaign`] is the true state and [`View`] is what one side knows of it. It holds a
//! [`Tactical`](crate::tactical::Tactical) game as its board, on which each army is a unit, and a
//! [`Battle`](crate::battle::Battle) while one is being fought. Its own [`Rules`] come from
//! `data/campaign.toml`.

mod army;
mod command;
mod dawn;
mod dusk;
mod event;
mod generator;
mod imagine;
mod json;
mod lapse;
mod meeting;
mod narrate;
mod order;
mod pace;
mod rulebook;
mod scenario;
mod state;
mod view;

pub use army::{Army, Camp, Levy, Part};
pub use event::Event;
pub use lapse::Lapse;
pub use order::Order;
pub use pace::Pace;
pub use rulebook::{Ground, Rules};
pub use scenario::Scenario;
pub use state::Campaign;
pub use view::{Engagement, View};
