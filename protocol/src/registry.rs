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
    /// The last number given out, which no other thing will have, and the things.
    things: Mutex<(u64, BTreeMap<u64, Arc<T>>)>,
}

impl<T: ?Sized> Registry<T> {
    pub(crate) fn new(what: &'static str, most: usize) -> Self {
        Registry { what, most, things: Mutex::new((0, BTreeMap::new())) }
    }

    pub(crate) fn put(&self, thing: Arc<T>) -> Result<u64> {
        let Registry { what, most, .. } = self;
        let (last, things) = &mut *lock(&self.things);
        if things.len() >= *most {
            return Err(Code::OverLimit.because(format!("there are {most} {what}; close one")));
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
