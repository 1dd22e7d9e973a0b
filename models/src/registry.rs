//! The architectures that this program has, by name.

use std::sync::{PoisonError, RwLock};

#[cfg(feature = "burn")]
use crate::architecture::Architecture;
#[cfg(feature = "burn")]
use crate::architectures::BUILT_IN;
use crate::blueprint::Blueprint;
use crate::network::ModelError;

#[cfg(not(feature = "burn"))]
const BUILT_IN: &[Blueprint] = &[Blueprint::NATIVE];

static REGISTERED: RwLock<Vec<Blueprint>> = RwLock::new(Vec::new());

/// The architecture called `name`. The error lists those that there are.
#[doc(hidden)]
pub fn blueprint(name: &str) -> Result<Blueprint, ModelError> {
    let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
    let all = || BUILT_IN.iter().chain(registered.iter());
    let is_named = |known: &&Blueprint| known.name.eq_ignore_ascii_case(&name.replace('_', "-"));
    all().find(|known| known.name == name).or_else(|| all().find(is_named)).copied().ok_or_else(
        || {
            let known = Vec::from_iter(all().map(|known| known.name)).join(", ");
            let reason =
                if cfg!(feature = "burn") { "" } else { ", since it is built without burn" };
            ModelError(format!(
                "this program has no architecture {name:?}: it has only {known}{reason}"
            ))
        },
    )
}

/// Lets this program train and play `A`, by its [name](Architecture::NAME).
///
/// It tries a small one first, and refuses it if that does not keep the contract of
/// [`Architecture`], or if the name is taken.
#[cfg(feature = "burn")]
pub fn register<A: Architecture>() -> Result<(), ModelError> {
    let new = Blueprint::of::<A>();
    if blueprint(new.name).is_ok() {
        return Err(ModelError(format!("there is already an architecture called {:?}", new.name)));
    }
    crate::contract::check(new)?;
    REGISTERED.write().unwrap_or_else(PoisonError::into_inner).push(new);
    Ok(())
}
