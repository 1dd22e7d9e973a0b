//! What a reader ignored in a file, or assumed of it.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{FileError, Source};

/// Further notes are only counted.
const MAX_NOTES: usize = 100;
/// In bytes. A note may quote a file.
const LONGEST_NOTE: usize = 1_000;

/// The notes on a file, and on those that it names.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes(Arc<Mutex<Kept>>);

#[derive(Debug, Default)]
struct Kept {
    texts: Vec<String>,
    more: usize,
}

impl Notes {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, note: impl Display) {
        let kept = &mut *self.kept();
        if kept.texts.len() == MAX_NOTES {
            kept.more += 1;
            return;
        }
        let mut text = note.to_string();
        text.truncate(text.floor_char_boundary(LONGEST_NOTE));
        if !kept.texts.contains(&text) {
            kept.texts.push(text);
        }
    }
}

impl Source {
    /// Whatever has been ignored or assumed in reading it so far, or any file that it names. Show
    /// them to its author, even after an error.
    pub fn notes(&self) -> Vec<String> {
        let Kept { texts, more } = &*self.notes.kept();
        let rest = (*more > 0).then(|| format!("{}: there are {more} more notes", self.name));
        texts.iter().cloned().chain(rest).collect()
    }

    /// Adds a note on the whole file.
    #[doc(hidden)]
    pub fn note(&self, text: impl Display) {
        self.notes.add(format_args!("{}: {text}", self.name));
    }

    /// A `part` that this file names, whose notes are from now on among its own.
    #[doc(hidden)]
    pub fn adopt(&self, part: Source) -> Source {
        part.notes().iter().for_each(|note| self.notes.add(note));
        Source { notes: self.notes.clone(), ..part }
    }
}

impl FileError {
    /// Keeps it among the [notes](Source::notes) of its file, for what is no reason to refuse that.
    pub fn note(self) {
        self.file.notes.add(&self);
    }
}
