//! Why a run stops.

/// Why a run cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TrainingError(pub(crate) String);

pub(crate) type Result<T> = std::result::Result<T, TrainingError>;
