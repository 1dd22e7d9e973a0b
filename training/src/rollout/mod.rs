//! Playing an update's games, and what is kept of them.

pub(crate) mod buffer;
pub(crate) mod collect;
mod counterfactual;
pub(crate) mod critic;
mod distill;
pub(crate) mod environment;
mod episode;
mod gae;
pub(crate) mod opponents;
pub(crate) mod outside;
mod recorded;
pub(crate) mod shard;
pub(crate) mod wargame;
