//! The tactical game: units on a hex map, ordered in secret and moved all at once.
//!
//! [`Tactical`] is the true state and [`View`] is what one side knows of it. The numbers of the
//! [`Rules`] come from `data/tactical.toml`.

mod board;
mod briefing;
mod chronicle;
mod costs;
mod event;
mod frame;
mod generator;
mod hex;
mod imagine;
mod journey;
mod json;
mod map;
mod narrate;
mod objective;
mod order;
mod pathfinder;
mod roster;
mod route;
mod rulebook;
mod scenario;
mod setback;
mod state;
mod tally;
mod terrain;
mod turn;
mod unit;
mod unit_type;
mod view;

pub use event::{Ending, Event};
pub use frame::{Frame, Grid, Place};
pub use hex::Hex;
pub use journey::Journey;
pub use map::Map;
pub use objective::Objective;
pub use order::{Order, Task};
pub use pathfinder::Pathfinder;
pub use rulebook::{Odds, Rules};
pub use scenario::Scenario;
pub use state::Tactical;
pub use terrain::Terrain;
pub use unit::{Unit, UnitId};
pub use unit_type::{Domain, Matchup, Mobility, Stats, UnitType, UnitTypeId};
pub use view::{Arrival, Contact, View};

pub(crate) use board::Outfit;
pub(crate) use briefing::Briefing;
pub(crate) use chronicle::Chronicle;
pub(crate) use costs::Costs;
pub(crate) use generator::{Idea, Land, Sketch, deadline, take_far, take_near};
pub(crate) use json::{
    Clock, Itinerary, Progress, Scene, Seen, Sighting, read_id, share_map, watch,
};
pub(crate) use map::in_hexes;
pub(crate) use scenario::{Theater, read_hex, read_needs};
pub(crate) use terrain::TerrainId;
