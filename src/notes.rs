//! Notes: whatever a command has ignored in its input, or assumed of it.
//!
//! Each goes to standard error at once, so that it is seen even if the command then fails, and is
//! among the `notes` of the result. A command reads its input on one thread, which keeps them.

use std::cell::RefCell;
use std::fmt::Display;

use sandtable_rules::file::Source;

use crate::terminal;

/// A program that embeds the readers may never take any.
const MOST_KEPT: usize = 1_000;

thread_local! {
    static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Gives a note, unless it has been given already.
pub(crate) fn add(note: impl Display) {
    let note = note.to_string();
    NOTES.with_borrow_mut(|notes| {
        if !notes.contains(&note) {
            terminal::tell(format!("note: {}", note.replace('\n', " ")));
            notes.extend((notes.len() < MOST_KEPT).then_some(note));
        }
    });
}

/// What has been `read` from `source`, once the notes of that reading are given.
pub(crate) fn after<T>(source: &Source, read: T) -> T {
    source.notes().into_iter().for_each(add);
    read
}

/// Those given since the last call.
pub(crate) fn take() -> Vec<String> {
    NOTES.take()
}
