//! One game, which the PettingZoo and Gymnasium environments wrap.

use std::sync::Arc;

use numpy::PyArray1;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sandtable::embed::Bundle;
use sandtable_env::{Env, Observation};
use sandtable_rules::Side;

use crate::arrays;
use crate::episode::Episode;
use crate::errors::{MaskedActionError, open_slot, raise};
use crate::state::{self, Reduced};

#[pyclass(module = "sandtable._native")]
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) bundle: Arc<Bundle>,
    pub(crate) episode: Episode,
}

#[pymethods]
impl Game {
    #[new]
    fn new(game: Option<&str>, scenarios: Vec<String>, agent: Option<String>) -> PyResult<Game> {
        let bundle = Bundle::read(game, scenarios, agent.as_slice()).map_err(raise)?;
        Ok(Game { episode: Episode::new(&bundle).map_err(raise)?, bundle: Arc::new(bundle) })
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.episode.game().name()
    }

    #[getter]
    fn seat(&self) -> usize {
        self.episode.seat() as usize
    }

    #[getter]
    fn open_slots(&self) -> Vec<usize> {
        self.episode.mask().slots().collect()
    }

    #[getter]
    fn outcome(&self) -> Option<(Option<usize>, f32)> {
        let outcome = self.episode.game().outcome()?;
        Some((outcome.winner.map(|side| side as usize), outcome.payoff))
    }

    fn reset(&mut self, seed: u64) {
        self.episode.reset(seed);
    }

    fn observe<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyDict>> {
        let seat = Side::BOTH[seat % 2];
        let decision =
            if seat == self.episode.seat() { self.decision() } else { Observation::default() };
        arrays::single(py, self.episode.game().schema(), &decision, seat)
    }

    fn step(&mut self, action: i64) -> PyResult<()> {
        if self.episode.mask().is_empty() {
            return Err(PyRuntimeError::new_err("the game is over; call reset()"));
        }
        let slot = match usize::try_from(action) {
            Ok(slot) if self.episode.mask().contains(slot) => slot,
            _ => open_slot(action, &self.decision(), &self.episode.game().schema())
                .map_err(MaskedActionError::new_err)?,
        };
        self.episode
            .step(slot)
            .map(drop)
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))
    }

    fn ask_agent(&mut self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.episode.ask_agent()).map_err(raise)
    }

    #[getter]
    fn potential(&self) -> f32 {
        self.episode.game().potential()
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        Ok(PyArray1::from_vec(py, self.episode.game().state().map_err(PyValueError::new_err)?))
    }

    fn determinize(&mut self, seed: u64) {
        self.episode.determinize(seed);
    }

    fn view(&self, seat: usize) -> String {
        self.episode.game().view(Side::BOTH[seat % 2])
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Game {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>,)> {
        let state = state::write(&self.bundle, [&self.episode].into_iter());
        Ok((py.get_type::<Game>().getattr("restore")?, (state,)))
    }

    #[classmethod]
    fn restore(_class: Bound<pyo3::types::PyType>, state: &[u8]) -> PyResult<Game> {
        let (bundle, mut episodes) = state::read(state)?;
        Ok(Game { bundle: Arc::new(bundle), episode: episodes.remove(0) })
    }
}

impl Game {
    fn decision(&self) -> Observation {
        let mut decision = Observation::default();
        self.episode.observe(&mut decision);
        decision
    }
}
