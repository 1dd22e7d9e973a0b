//! A view as JSON: a campaign's file, with what the days so far have added.

mod read;
mod write;

use super::View;
use crate::json::{self, ViewForm};

pub(super) const FORM: ViewForm<View> =
    ViewForm { write: |view| json::write(&write::Written::of(view)), read: read::view };
