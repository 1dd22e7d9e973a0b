//! What a pickle holds: the bundle, and the way to where each game stands.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sandtable::embed::Bundle;
use sandtable_rules::RULES_VERSION;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::episode::{Episode, Past};
use crate::errors::raise;

const FORMAT: u32 = 1;

/// What `__reduce__` gives: a function that makes the object again, and its `Arguments`.
pub(crate) type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

pub(crate) fn write<'a>(bundle: &Bundle, episodes: impl Iterator<Item = &'a Episode>) -> Vec<u8> {
    pack(bundle, episodes.map(Episode::past).collect())
}

/// There is at least one episode.
pub(crate) fn read(state: &[u8]) -> PyResult<(Bundle, Vec<Episode>)> {
    let (bundle, pasts) = unpack::<Past>(state)?;
    let first = Episode::new(&bundle).map_err(raise)?;
    let episodes = pasts.iter().map(|past| first.after(past)).collect::<Result<_, _>>();
    Ok((bundle, episodes.map_err(raise)?))
}

pub(crate) fn pack(bundle: &Bundle, pasts: Vec<impl Serialize>) -> Vec<u8> {
    postcard::to_stdvec(&([FORMAT, RULES_VERSION], bundle, pasts)).expect("a state is plain data")
}

/// There is at least one past.
pub(crate) fn unpack<T: DeserializeOwned>(state: &[u8]) -> PyResult<(Bundle, Vec<T>)> {
    let damaged = || PyValueError::new_err("the pickled environment is damaged");
    let ([format, rules], rest) =
        postcard::take_from_bytes::<[u32; 2]>(state).map_err(|_| damaged())?;
    if [format, rules] != [FORMAT, RULES_VERSION] {
        return Err(PyValueError::new_err(format!(
            "the pickled environment is of format {format} and rules version {rules}, and this \
             sandtable has {FORMAT} and {RULES_VERSION}"
        )));
    }
    let read = postcard::from_bytes::<(Bundle, Vec<T>)>(rest).ok();
    read.filter(|(_, pasts)| !pasts.is_empty()).ok_or_else(damaged)
}
