//! The fast path of `deep-sets`, which needs no burn. Its `Module` is the definition.

mod backward;
mod dense;
mod forward;
mod layers;

pub use backward::Derivative;
pub(crate) use forward::{Activations, DeepSets};
#[cfg(any(feature = "burn", feature = "onnx"))]
pub(crate) use layers::{ACTION_POOL, UNIT_POOL};
pub(crate) use layers::{LAYERS, NAME, parameters};
