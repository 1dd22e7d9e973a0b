//! Work on a thread of its own, which a reply need not wait for.
//!
//! One step of a search, or one turn on the largest map, can take seconds and cannot be cut short.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::registry::lock;

/// How often the clock is read.
const TICK: Duration = Duration::from_millis(1);
/// No work starts while so many threads are still finishing what nobody waits for.
const MAX_STRAYS: usize = 2;

pub(crate) struct Watchdog {
    /// For one message.
    pub(crate) most_time: Duration,
    strays: Mutex<Vec<JoinHandle<()>>>,
}

impl Watchdog {
    pub(crate) fn new(most_time: Duration) -> Watchdog {
        Watchdog { most_time, strays: Mutex::default() }
    }

    /// What `work` gives, unless it is still going once it `is_late`. It can ask whether the time is up.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
        is_time_up: &dyn Fn() -> bool,
        is_late: &dyn Fn() -> bool,
    ) -> Option<T> {
        while self.strays() >= MAX_STRAYS {
            if is_late() {
                return None;
            }
            thread::sleep(TICK);
        }
        let stop = Arc::new(AtomicBool::new(is_time_up()));
        let is_stopped = Arc::clone(&stop);
        let (sender, result) = mpsc::channel();
        let work = move || drop(sender.send(work(&|| is_stopped.load(Ordering::Relaxed))));
        let worker = thread::Builder::new().spawn(work).ok()?;
        loop {
            match result.recv_timeout(TICK) {
                Ok(result) => return Some(result),
                Err(RecvTimeoutError::Disconnected) => panic!("the work has panicked"),
                Err(RecvTimeoutError::Timeout) if is_late() => break,
                Err(RecvTimeoutError::Timeout) => stop.store(is_time_up(), Ordering::Relaxed),
            }
        }
        stop.store(true, Ordering::Relaxed);
        lock(&self.strays).push(worker);
        None
    }

    fn strays(&self) -> usize {
        let mut strays = lock(&self.strays);
        strays.retain(|stray| !stray.is_finished());
        strays.len()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn work_that_is_late_is_left_and_only_so_much_of_it() {
        let watchdog = Watchdog::new(Duration::MAX);
        let heeds = |is_time_up: &dyn Fn() -> bool| while !is_time_up() {};
        let ticks = Cell::new(0);
        assert_eq!(
            watchdog.run(heeds, &|| ticks.replace(ticks.get() + 1) > 3, &|| false),
            Some(())
        );

        let gate = Arc::new(Mutex::new(0));
        let closed = lock(&gate);
        for _ in 0..=MAX_STRAYS {
            let gate = Arc::clone(&gate);
            assert_eq!(watchdog.run(move |_| *lock(&gate) += 1, &|| true, &|| true), None);
        }
        drop(closed);
        while watchdog.strays() > 0 {}
        assert_eq!(*lock(&gate), MAX_STRAYS);
    }
}
