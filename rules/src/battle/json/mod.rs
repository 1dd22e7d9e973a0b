//! The game as JSON: its views, which have a file's keys and the picks that the side knows, and all
//! else that a front end is told.

mod interactive;
mod read;
mod write;

pub(crate) use interactive::Legal;
pub(crate) use read::read_battle;
pub(crate) use write::{Entry, Field};

use super::View;
use crate::json::{self, ViewForm};

pub(super) const FORM: ViewForm<View> =
    ViewForm { write: |view| json::write(&write::Written::of(view)), read: read::view };
