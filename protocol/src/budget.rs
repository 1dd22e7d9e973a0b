//! The time that a message has.

use std::time::Duration;

use crate::error::{Code, Error, Result};
use crate::watchdog::Watchdog;

/// How long past its time, beyond half as long again, a search is waited for.
const GRACE: Duration = Duration::from_millis(50);

/// How a server keeps time, if it does.
#[derive(Default)]
pub(crate) struct Timekeeper {
    pub(crate) clock: Option<Box<dyn Fn() -> Duration + Send + Sync>>,
    pub(crate) watchdog: Option<Watchdog>,
}

/// It is endless in a server with no clock.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    time: &'a Timekeeper,
    start: Duration,
    allowed: Duration,
    /// Whether the client has gone, which ends it at once.
    is_abandoned: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    /// That of a message which has just come.
    pub(crate) fn new(time: &'a Timekeeper, is_abandoned: &'a dyn Fn() -> bool) -> Self {
        let allowed = time.watchdog.as_ref().map_or(Duration::MAX, |it| it.most_time);
        Budget { time, start: Duration::ZERO, allowed: Duration::MAX, is_abandoned }
            .at_most(allowed)
    }

    /// As much of what is left as is `allowed` from now.
    pub(crate) fn at_most(self, allowed: Duration) -> Self {
        match self.time.clock.as_ref().filter(|_| allowed < Duration::MAX) {
            Some(clock) => {
                let now = clock();
                let left = self.allowed.saturating_sub(now.saturating_sub(self.start));
                Budget { start: now, allowed: allowed.min(left), ..self }
            }
            None => self,
        }
    }

    fn has_taken(self, time: Duration) -> bool {
        let clock = self.time.clock.as_ref().filter(|_| self.allowed < Duration::MAX);
        clock.is_some_and(|clock| clock().saturating_sub(self.start) >= time)
    }

    pub(crate) fn is_spent(self) -> bool {
        self.has_taken(self.allowed) || (self.is_abandoned)()
    }

    /// Refuses to go on once it is spent.
    pub(crate) fn check(self) -> Result<()> {
        if self.is_spent() { Err(self.overrun()) } else { Ok(()) }
    }

    pub(crate) fn overrun(self) -> Error {
        let seconds = self.allowed.as_secs_f64();
        Code::OverLimit.because(format!("the message takes more than its {seconds} seconds"))
    }

    /// What `work` gives, which can ask whether the time is up. With a watchdog there is nothing
    /// if it goes on for long after that.
    pub(crate) fn spend_on<T: Send + 'static>(
        self,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Option<T> {
        let is_time_up = &|| self.is_spent();
        let extra = (self.allowed / 2).min(Duration::from_secs(2)) + GRACE;
        let is_late = &|| self.has_taken(self.allowed.saturating_add(extra));
        // A browser has no threads, and is spared their code.
        match self.time.watchdog.as_ref().filter(|_| !cfg!(target_family = "wasm")) {
            Some(watchdog) => watchdog.run(work, is_time_up, is_late),
            None => Some(work(is_time_up)),
        }
    }
}
