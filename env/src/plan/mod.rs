//! Plain plans, as a player makes them at a glance: the way round, what can be taken in time, and
//! which bridge matters. They suppose that the enemy stays where it is. Both games on the map use them.

pub(crate) mod bridges;
mod tours;
mod ways;

pub(crate) use tours::{Prize, Target, Tours};
pub(crate) use ways::Ways;
