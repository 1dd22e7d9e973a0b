//! The model of an outside game, which is asked through the protocol's `act`.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use sandtable::embed;
use sandtable_models::Model;
use sandtable_protocol::Server;

use crate::errors::raise;
use crate::state::Reduced;

#[pyclass(module = "sandtable._native", frozen)]
pub(crate) struct OutsideModel {
    model: Model,
    server: Server,
}

#[pymethods]
impl OutsideModel {
    /// None if the file at `path` is a model of a built-in game.
    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Option<OutsideModel>> {
        let model = embed::model(&path).map_err(raise)?;
        model.card().names.are_outside().then(|| OutsideModel::of(model)).transpose()
    }

    #[getter]
    fn card(&self) -> String {
        serde_json::to_string(self.model.card()).expect("a card is JSON")
    }

    /// The reply to a `message` of the protocol, from a server whose own agent it is.
    fn answer(&self, py: Python, message: &str) -> Option<String> {
        py.detach(|| self.server.answer(message.as_bytes()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>,)> {
        Ok((py.get_type::<OutsideModel>().getattr("restore")?, (self.model.to_bytes(),)))
    }

    #[classmethod]
    fn restore(_class: Bound<PyType>, file: &[u8]) -> PyResult<OutsideModel> {
        OutsideModel::of(
            Model::from_bytes(file).map_err(|it| PyValueError::new_err(it.to_string()))?,
        )
    }
}

impl OutsideModel {
    fn of(model: Model) -> PyResult<OutsideModel> {
        let server = Server::new().with_model(&model).map_err(|it| PyValueError::new_err(it.0))?;
        Ok(OutsideModel { model, server })
    }
}
