//! `sandtable._native`, which the Python package wraps. `_native.pyi` gives its types.

mod arrays;
mod command;
mod dataset;
mod duels;
mod episode;
mod errors;
mod features;
mod game;
mod grid;
mod job;
mod model;
mod outside;
mod state;
mod threads;
mod vector;
mod worker;

// Games make many short-lived lists.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        command::call, dataset::dataset, duels::Duels, errors::MaskedActionError,
        features::features, features::grid_features, game::Game, grid::Boards, grid::GridTurn,
        model::Model, outside::OutsideModel, vector::Games, worker::Worker,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The first array imports NumPy, and panics if Ctrl-C comes just then. So it is made here.
    #[pymodule_init]
    fn init(module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        module.py().import("numpy")?;
        numpy::PyArray1::from_vec(module.py(), vec![0.0_f32]);
        Ok(())
    }
}
