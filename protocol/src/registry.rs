//! Things that clients leave with a server, by number.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::{Code, Result};

/// Locks what is whole after every statement, and so even after a panic.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It is locked only while a thing is put in, found or taken out.
pub(crate) struct Registry<T: ?Sized> {
    /// What it holds, in the plural.
    what: &'static str,
    most: usize,
    most_bytes: usize,
    bytes: fn(&T) -> usize,
    /// The last number given out, which no other thing will have, and the things.
    things: Mutex<(u64, BTreeMap<u64, Arc<T>>)>,
}

impl<T: ?Sized> Registry<T> {
    pub(crate) fn new(what: &'static str, most: usize) -> Self {
        Registry {
            what,
            most,
            most_bytes: usize::MAX,
            bytes: |_| 0,
            things: Mutex::new((0, BTreeMap::new())),
        }
    }

    /// One whose things may have only so many `bytes` in all.
    pub(crate) fn within(self, most_bytes: usize, bytes: fn(&T) -> usize) -> Self {
        Registry { most_bytes, bytes, ..self }
    }

    /// Gives out only numbers above `last`.
    pub(crate) fn skip_to(&self, last: u64) {
        lock(&self.things).0 = last;
    }

    pub(crate) fn put(&self, thing: Arc<T>) -> Result<u64> {
        let Registry { what, most, most_bytes, bytes, .. } = self;
        let (last, things) = &mut *lock(&self.things);
        if things.len() >= *most {
            return Err(Code::OverLimit.because(format!("there are {most} {what}; close one")));
        } else if things.values().chain([&thing]).map(|it| bytes(it)).sum::<usize>() > *most_bytes {
            let megabytes = most_bytes >> 20;
            return Err(
                Code::OverLimit.because(format!("the {what} may take {megabytes} MB; close one"))
            );
        }
        *last += 1;
        things.insert(*last, thing);
        Ok(*last)
    }

    pub(crate) fn get(&self, number: u64) -> Option<Arc<T>> {
        lock(&self.things).1.get(&number).cloned()
    }

    pub(crate) fn take(&self, number: u64) -> Option<Arc<T>> {
        lock(&self.things).1.remove(&number)
    }
}
