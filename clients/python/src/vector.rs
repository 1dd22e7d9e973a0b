//! Many games, stepped together without the GIL.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use sandtable::embed::Bundle;
use sandtable_env::{Env, Schema, StepError, VecEnv};
use sandtable_rules::{Outcome, Side, derive_seed};

use crate::arrays::{Batch, Place};
use crate::episode::Episode;
use crate::errors::{MaskedActionError, open_slot};
use crate::game::Game;
use crate::state::{self, Reduced};
use crate::threads::Threads;

/// A thread takes so many games at a time. Seeds follow these lanes, and not the threads.
const LANE: usize = 8;

#[pyclass(module = "sandtable._native")]
#[derive(Clone)]
pub(crate) struct Games {
    bundle: Arc<Bundle>,
    lanes: Vec<VecEnv<Episode>>,
    threads: Threads,
}

/// The observations, each seat's reward, which games ended, and their winners.
type Stepped<'py> = (
    Bound<'py, PyDict>,
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<i64>>,
);

#[pymethods]
impl Games {
    #[new]
    fn new(game: &Game, count: usize, threads: usize) -> Games {
        Games::of(Arc::clone(&game.bundle), &vec![game.episode.clone(); count.max(1)], threads)
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> PyResult<Bound<'py, PyDict>> {
        self.threads.start()?;
        let reset = |nth: usize, lane: &mut VecEnv<_>| lane.reset(derive_seed(seed, &[nth as u64]));
        py.detach(|| self.advance(reset)).0.into_dict(py)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Stepped<'py>> {
        self.threads.start()?;
        let slots = self.open_slots(&actions.as_array().to_vec())?;
        let step = |nth: usize, lane: &mut VecEnv<_>| {
            lane.step(&slots[nth * LANE..][..lane.envs().len()]).map(<[_]>::to_vec)
        };
        let (batch, outcomes) = py.detach(|| self.advance(step));
        let outcomes = outcomes.into_iter().collect::<Result<Vec<_>, StepError>>();
        let outcomes =
            outcomes.map_err(|error| PyRuntimeError::new_err(error.to_string()))?.concat();

        let payoffs =
            |end: &Option<Outcome>| Side::BOTH.map(|s| end.map_or(0.0, |e| e.payoff_of(s)));
        let winner = |end: &Option<Outcome>| end.and_then(|e| e.winner).map_or(-1, |s| s as i64);
        Ok((
            batch.into_dict(py)?,
            PyArray1::from_iter(py, outcomes.iter().flat_map(payoffs)).reshape([slots.len(), 2])?,
            PyArray1::from_iter(py, outcomes.iter().map(Option::is_some)),
            PyArray1::from_iter(py, outcomes.iter().map(winner)),
        ))
    }

    /// A copy of the nth game.
    fn game(&self, nth: usize) -> Option<Game> {
        let episode = self.episodes().nth(nth)?.clone();
        Some(Game { bundle: Arc::clone(&self.bundle), episode })
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Games {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>, usize)> {
        let state = state::write(&self.bundle, self.episodes());
        Ok((py.get_type::<Games>().getattr("restore")?, (state, self.threads.count)))
    }

    #[classmethod]
    fn restore(_class: Bound<PyType>, state: &[u8], threads: usize) -> PyResult<Games> {
        let (bundle, episodes) = state::read(state)?;
        Ok(Games::of(Arc::new(bundle), &episodes, threads))
    }
}

impl Games {
    fn of(bundle: Arc<Bundle>, episodes: &[Episode], threads: usize) -> Games {
        let lanes = episodes.chunks(LANE).map(|lane| VecEnv::new(lane.to_vec())).collect();
        Games { bundle, lanes, threads: Threads::new(threads) }
    }

    fn episodes(&self) -> impl Iterator<Item = &Episode> {
        self.lanes.iter().flat_map(VecEnv::envs)
    }

    fn schema(&self) -> Schema {
        self.lanes[0].envs()[0].game().schema()
    }

    fn open_slots(&self, actions: &[i64]) -> PyResult<Vec<usize>> {
        let games = self.episodes().count();
        let schema = self.schema();
        if actions.len() != games {
            let cause = format!("got {} actions for {games} games", actions.len());
            return Err(PyValueError::new_err(cause));
        }
        let decisions = self.lanes.iter().flat_map(VecEnv::observations);
        let slots = actions.iter().zip(decisions).enumerate().map(|(nth, (&action, decision))| {
            let slot = open_slot(action, decision, &schema);
            slot.map_err(|cause| MaskedActionError::new_err(format!("in game {nth}, {cause}")))
        });
        slots.collect()
    }

    /// Lets `work` change each lane, which comes with its number, and observes them all.
    fn advance<T: Send>(
        &mut self,
        work: impl Fn(usize, &mut VecEnv<Episode>) -> T + Sync,
    ) -> (Batch, Vec<T>) {
        let mut batch = Batch::zeros(self.schema(), self.episodes().count());
        let mut places = batch.places();
        let each = |nth, lane: &mut VecEnv<Episode>, places: &mut [Place]| {
            let result = work(nth, lane);
            for ((place, decision), env) in
                places.iter_mut().zip(lane.observations()).zip(lane.envs())
            {
                place.fill(decision, env.seat());
            }
            result
        };
        let results = self.threads.map(&mut self.lanes, &mut places, LANE, each);
        (batch, results)
    }
}
