//! A view as JSON: a scenario's keys, with what the turns so far have added.

mod board;
mod read;
mod write;

pub(crate) use board::{Clock, Progress, Scene, Sighting, read_id, share_map};

use super::View;
use crate::json::{self, ViewForm};

pub(super) const FORM: ViewForm<View> =
    ViewForm { write: |view| json::write(&write::Written::of(view)), read: read::view };
