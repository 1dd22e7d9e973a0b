//! The battle game: a mass battle without a map, in which each commander picks a strategy in
//! secret and a contest of dice settles the round.
//!
//! A [`Situation`] is a battle between two rounds, which is what a file holds. A game master
//! [fights](Situation::fight) it with the table's own dice; [`Battle`] wraps it as a
//! [`Game`](crate::Game). The numbers of the [`Rules`] come from `data/battle.toml`.
//!
//! ```
//! use sandtable_rules::battle::{Command, Situation};
//! use sandtable_rules::{Scenario, file::Source};
//!
//! let text = r#"force = [
//!     { name = "Ada", side = "blue", elements = [{ type = "heavy infantry", count = 5 }] },
//!     { name = "Bors", side = "red", elements = [{ type = "heavy infantry", count = 5 }] },
//! ]"#;
//! let mut battle = Situation::read(&Source::new("ford.toml", text))?;
//! let charge = "all-out-attack".parse()?;
//! battle.fight(&[Command::new(0, charge, 12), Command::new(1, charge, 10)])?;
//! assert_eq!([battle[0].casualties, battle[1].casualties], [35, 20]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aftermath;
mod amount;
mod broken;
mod clash;
mod class;
mod duel;
mod edge;
mod element;
mod ending;
mod force;
mod generator;
mod json;
mod ledger;
mod legal;
mod named;
mod narrate;
mod reorganize;
mod round;
mod rulebook;
mod scenario;
mod situation;
mod skill;
mod state;
mod strategy;
mod transport;

pub use aftermath::{Aftermath, Pursuit};
pub use amount::Amount;
pub use clash::Clash;
pub use class::Class;
pub use duel::{Block, Duel, DuelState, Extent};
pub use element::{Element, ElementType, Mobility};
pub use ending::Ending;
pub use force::Force;
pub use round::{Command, Contest, Fate, Round, Tally};
pub use rulebook::Rules;
pub use situation::{Kind, Setting, Situation, Terrain};
pub use skill::{Cause, Modifier};
pub use state::{Battle, Event, Order, View};
pub use strategy::{Pick, Posture, Strategy};
pub use transport::Transport;

pub(crate) use generator::{draw_commander, draw_counts, draw_roster};
pub(crate) use json::{Entry, Field, Legal, read_battle};
pub(crate) use scenario::{Rosters, read_entries, read_skills, read_tl, write_entry, write_tl};
