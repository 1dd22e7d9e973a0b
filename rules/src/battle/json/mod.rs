//! A view as JSON: a battle's file, with the picks that the side knows.

mod read;
mod write;

pub(crate) use read::read_battle;
pub(crate) use write::{Entry, Field};

use super::View;
use crate::json::{self, ViewForm};

pub(super) const FORM: ViewForm<View> =
    ViewForm { write: |view| json::write(&write::Written::of(view)), read: read::view };
