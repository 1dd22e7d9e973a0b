//! What a Dask worker holds.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use sandtable::embed;

use crate::errors::raise;

#[pyclass(module = "sandtable._native", frozen)]
pub(crate) struct Worker(Mutex<embed::Worker>);

#[pymethods]
impl Worker {
    #[new]
    fn new(py: Python) -> PyResult<Worker> {
        Ok(Worker(Mutex::new(embed::Worker::new(crate::command::host(py)?))))
    }

    fn brief(&self, py: Python<'_>, briefing: &[u8]) -> PyResult<()> {
        py.detach(|| self.lock().brief(briefing)).map_err(raise)
    }

    fn answer(&self, py: Python<'_>, question: &[u8]) -> PyResult<Vec<u8>> {
        py.detach(|| self.lock().answer(question)).map_err(raise)
    }
}

impl Worker {
    fn lock(&self) -> MutexGuard<'_, embed::Worker> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
