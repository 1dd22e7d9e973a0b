//! A model, which judges decisions that come as arrays.

use std::path::PathBuf;

use numpy::ndarray::{ArrayView1, ArrayView2, Axis};
use numpy::{
    PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use sandtable::embed::{self, Failure, ForGame, GameName};
use sandtable_agents::{Chances, Neural, Wargame};
use sandtable_env::{Mask, Observation, Schema};
use sandtable_models as models;

use crate::errors::raise;
use crate::state::Reduced;

#[pyclass(module = "sandtable._native", frozen)]
pub(crate) struct Model {
    model: models::Model,
    schema: Schema,
    judge: Box<dyn Fn(Observation) -> (Chances, f32) + Send + Sync>,
}

/// Makes a model ready for its game, or the game's own if there is none.
struct Loading(Option<models::Model>);

impl ForGame for Loading {
    type Output = Model;

    fn run<G: Wargame>(self) -> Result<Model, Failure> {
        let model = self.0.or_else(G::shipped_model).expect("each built-in game has a model");
        let neural = Neural::<G>::new(&model).map_err(Failure::input)?;
        Ok(Model { model, schema: G::SCHEMA, judge: Box::new(move |seen| neural.forward(seen)) })
    }
}

/// Each decision's probabilities, and its value.
type Judged<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray1<f32>>);

#[pymethods]
impl Model {
    /// Without a `path` it is the built-in model.
    #[new]
    fn new(path: Option<PathBuf>, game: Option<&str>) -> PyResult<Model> {
        Model::of(path.as_deref().map(embed::model).transpose().map_err(raise)?, game)
    }

    #[getter]
    fn card(&self) -> String {
        serde_json::to_string(self.model.card()).expect("a card is JSON")
    }

    fn judge<'py>(
        &self,
        py: Python<'py>,
        kind: PyReadonlyArray1<i64>,
        row: PyReadonlyArray2<f32>,
        units: (PyReadonlyArray3<f32>, PyReadonlyArray2<bool>),
        slots: (PyReadonlyArray3<f32>, PyReadonlyArray2<bool>),
    ) -> PyResult<Judged<'py>> {
        let kind = kind.as_array();
        let global = row.as_array();
        let schema = &self.schema;
        let [(units, present), (slots, open)] =
            [&units, &slots].map(|(rows, mask)| (rows.as_array(), mask.as_array()));
        let count = kind.len();
        let unit_rows = present.ncols();
        let fits = global.dim() == (count, schema.global.len())
            && units.dim() == (count, unit_rows, schema.unit.len())
            && slots.dim() == (count, Mask::SLOTS, schema.slot.len())
            && (present.nrows(), open.dim()) == (count, (count, Mask::SLOTS))
            && kind.iter().all(|kind| (0..schema.kinds.len() as i64).contains(kind));
        if !fits {
            let game = &self.model.card().game;
            return Err(PyValueError::new_err(format!(
                "this is no observation of the {game} game"
            )));
        }
        let decisions = Vec::from_iter((0..count).map(|nth| {
            let mut seen = Observation::default();
            seen.begin(kind[nth] as usize, (0..Mask::SLOTS).filter(|&s| open[[nth, s]]).collect());
            seen.global = global.row(nth).to_vec();
            seen.units = kept(units.index_axis(Axis(0), nth), present.row(nth));
            seen.slots = kept(slots.index_axis(Axis(0), nth), open.row(nth));
            seen
        }));
        let judge = |seen: Observation| match seen.mask.is_empty() {
            true => Default::default(),
            false => (self.judge)(seen),
        };
        let (chances, values): (Vec<_>, Vec<_>) =
            py.detach(|| decisions.into_iter().map(judge).unzip());
        let chances = PyArray1::from_vec(py, chances.into_flattened());
        Ok((chances.reshape([count, Mask::SLOTS])?, PyArray1::from_vec(py, values)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Vec<u8>,)> {
        Ok((py.get_type::<Model>().getattr("restore")?, (self.model.to_bytes(),)))
    }

    #[classmethod]
    fn restore(_class: Bound<PyType>, file: &[u8]) -> PyResult<Model> {
        let model =
            models::Model::from_bytes(file).map_err(|error| raise(Failure::input(error)))?;
        Model::of(Some(model), None)
    }
}

impl Model {
    fn of(model: Option<models::Model>, game: Option<&str>) -> PyResult<Model> {
        let game = game.or(model.as_ref().map(|model| model.card().game.as_str()));
        let game =
            game.map(GameName::parse).transpose().map_err(|unknown| raise(unknown.into()))?;
        game.unwrap_or_default().run(Loading(model)).map_err(raise)
    }
}

/// The `rows` that `mask` keeps, end to end.
fn kept(rows: ArrayView2<f32>, mask: ArrayView1<bool>) -> Vec<f32> {
    let mut kept = Vec::with_capacity(rows.len());
    for (row, _) in rows.outer_iter().zip(mask).filter(|(_, is_kept)| **is_kept) {
        kept.extend(row);
    }
    kept
}
