//! The threads of a vector environment.

use std::sync::Arc;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Clone)]
pub(crate) struct Threads {
    /// With one, the caller's does the work.
    pub(crate) count: usize,
    /// With the id of the process that started it.
    pool: Option<(u32, Arc<ThreadPool>)>,
}

impl Threads {
    pub(crate) fn new(count: usize) -> Threads {
        Threads { count, pool: None }
    }

    /// Starts them, unless this process has them. A forked one inherits none.
    pub(crate) fn start(&mut self) -> PyResult<()> {
        let process = std::process::id();
        if self.count > 1 && self.pool.as_ref().is_none_or(|(owner, _)| *owner != process) {
            let pool = ThreadPoolBuilder::new().num_threads(self.count).build();
            let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
            // Dropping an inherited pool would wait on locks that nobody is left to open.
            std::mem::forget(self.pool.replace((process, Arc::new(pool))));
        }
        Ok(())
    }

    /// What `work` gives for each of the `games`, with its number and its `width` places, in order.
    pub(crate) fn map<Game: Send, Place: Send, T: Send>(
        &self,
        games: &mut [Game],
        places: &mut [Place],
        width: usize,
        work: impl Fn(usize, &mut Game, &mut [Place]) -> T + Sync,
    ) -> Vec<T> {
        let each = |(nth, (game, places))| work(nth, game, places);
        match &self.pool {
            Some((_, pool)) => pool.install(|| {
                let pairs = games.par_iter_mut().zip(places.par_chunks_mut(width));
                pairs.enumerate().with_max_len(8).map(each).collect()
            }),
            None => games.iter_mut().zip(places.chunks_mut(width)).enumerate().map(each).collect(),
        }
    }
}
