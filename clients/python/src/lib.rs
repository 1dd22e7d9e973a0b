//! `sandtable._native`, which the Python package wraps. `_native.pyi` gives its types.

mod arrays;
mod command;
mod episode;
mod errors;
mod features;
mod game;
mod job;
mod model;
mod outside;
mod state;
mod vector;
mod worker;

// Games make many short-lived lists.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        command::call, errors::MaskedActionError, features::features, game::Game, model::Model,
        outside::OutsideModel, vector::Games, worker::Worker,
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
