//! The game as JSON: its views, which have a scenario's keys and what the turns so far have added,
//! and all else that a front end is told.

mod board;
mod interactive;
mod preview;
mod read;
mod report;
mod watch;
mod write;

pub(crate) use board::{Clock, Progress, Scene, Sighting, read_id, share_map};
pub(crate) use preview::Itinerary;
pub(crate) use watch::{Seen, watch};

use super::View;
use crate::json::{self, ViewForm};

pub(super) const FORM: ViewForm<View> =
    ViewForm { write: |view| json::write(&write::Written::of(view)), read: read::view };
