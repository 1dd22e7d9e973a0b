//! Our errors as Python's exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use sandtable::embed::Failure;
use sandtable_env::{Observation, Schema};

pyo3::create_exception!(
    sandtable,
    MaskedActionError,
    PyValueError,
    "An action is not an open slot of the menu. Nothing has changed."
);

pub(crate) fn raise(failure: Failure) -> PyErr {
    match failure {
        Failure::Input { .. } | Failure::File(_) => PyValueError::new_err(failure.to_string()),
        Failure::Other(cause) => PyRuntimeError::new_err(cause),
        Failure::Interrupted(_) | Failure::ClosedPipe => PyKeyboardInterrupt::new_err(()),
    }
}

/// The slot of a `decision` that `action` stands for, or why there is none.
pub(crate) fn open_slot(
    action: i64,
    decision: &Observation,
    schema: &Schema,
) -> Result<usize, String> {
    let slot = usize::try_from(action).ok();
    slot.filter(|&slot| decision.mask.contains(slot)).ok_or_else(|| {
        let names = schema.kinds[decision.kind].slots;
        let open = Vec::from_iter(decision.mask.slots());
        match slot.and_then(|slot| names.get(slot)) {
            Some(name) => format!("action {action} ({name}) is masked; the open ones are {open:?}"),
            None => format!("action {action} is not on this menu; the open ones are {open:?}"),
        }
    })
}
