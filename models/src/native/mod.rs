//! The fast path of `deep-sets`, which needs no burn. Its `Module` is the definition.

mod backward;
mod dense;
mod forward;
mod layers;

pub use backward::Derivative;
pub(crate) use forward::{Activations, DeepSets};
pub(crate) use layers::{ACTION_POOL, LAYERS, NAME, UNIT_POOL, parameters};
