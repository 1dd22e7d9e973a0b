//! The game as JSON: its views, which have a file's keys and what the days so far have added, and
//! all else that a front end is told.

mod interactive;
mod read;
mod write;

use super::View;
use crate::json::{self, ViewForm};

pub(super) const FORM: ViewForm<View> =
    ViewForm { write: |view| json::write(&write::Written::of(view)), read: read::view };
