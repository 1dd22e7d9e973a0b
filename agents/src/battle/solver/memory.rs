//! The duels that a solver remembers, within a budget.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use sandtable_rules::battle::Duel;

use super::induction::{MAX_STATES, Unsolved, Values, Watch};

const MOST_DUELS: usize = 32;
/// Of all duels but the one in hand. A state takes eight bytes.
const MOST_STATES: usize = 2 * MAX_STATES;

/// From the last used.
#[derive(Default)]
pub(super) struct Memory(Mutex<VecDeque<Arc<Remembered>>>);

struct Remembered {
    duel: Duel,
    values: Mutex<Values>,
    /// Those of its values, which can be read while another thread adds to them.
    states: AtomicUsize,
}

impl Memory {
    /// Lends `work` all that is known of `duel`.
    pub(super) fn with<T>(
        &self,
        duel: Duel,
        watch: Watch,
        work: impl FnOnce(&Duel, &mut Values) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        let remembered = self.recall(duel);
        let mut values = remembered.lock(watch)?;
        let result = work(&remembered.duel, &mut values);
        remembered.states.store(values.states(), Ordering::Relaxed);
        result
    }

    fn recall(&self, duel: Duel) -> Arc<Remembered> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.iter().position(|it| it.duel == duel).and_then(|at| all.remove(at));
        let fresh = || Remembered { duel, values: Mutex::default(), states: AtomicUsize::new(0) };
        let recalled = known.unwrap_or_else(|| Arc::new(fresh()));
        let mut states = 0;
        all.truncate(MOST_DUELS - 1);
        all.retain(|other| {
            states += other.states.load(Ordering::Relaxed);
            states <= MOST_STATES
        });
        all.push_front(Arc::clone(&recalled));
        recalled
    }
}

impl Remembered {
    /// Waits for any other thread that is solving it, for as long as the `watch` allows.
    fn lock(&self, watch: Watch) -> Result<MutexGuard<'_, Values>, Unsolved> {
        loop {
            match self.values.try_lock() {
                Ok(values) => return Ok(values),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) if !watch(0, 0) => return Err(Unsolved::Stopped),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(50)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use sandtable_rules::Scenario;
    use sandtable_rules::battle::Situation;
    use sandtable_rules::file::Source;

    use super::*;

    #[test]
    fn the_oldest_duels_are_forgotten_once_they_hold_too_many_states() {
        let memory = Memory::default();
        for count in 1..=5 {
            let force = |side| {
                format!(
                    "{{ name = '{side}', side = '{side}', elements = [{{ type = 'ogres', count = {count} }}] }}"
                )
            };
            let text = format!("reorganize = false\nforce = [{}, {}]", force("blue"), force("red"));
            let (duel, _) =
                Duel::of(&Situation::read(&Source::new("duel", &text)).unwrap()).unwrap();
            memory.recall(duel).states.store(MOST_STATES / 2, Ordering::Relaxed);
        }
        assert_eq!(memory.0.lock().unwrap().len(), 3);
    }
}
