//! What a run is asked to do.

use std::sync::Arc;

use sandtable_agents::{Agent, Wargame};
use sandtable_env::Scenarios;

use crate::backend::Backend;
use crate::settings::Settings;

/// Everything that decides a run, but for the model that it starts from.
#[non_exhaustive]
#[doc(alias = "config")]
pub struct Recipe<G: Wargame> {
    /// Where its games come from.
    pub scenarios: Scenarios<G>,
    /// How it learns.
    pub settings: Settings,
    /// The seed of its weights, maps, dice and choices.
    pub seed: u64,
    /// A named agent to play against alone, in place of self-play.
    pub opponent: Option<(String, Arc<dyn Agent<G>>)>,
    /// What runs its networks.
    pub backend: Backend,
}

impl<G: Wargame> Default for Recipe<G> {
    fn default() -> Self {
        Recipe {
            scenarios: Scenarios::default(),
            settings: Settings::of::<G>(),
            seed: 0,
            opponent: None,
            backend: Backend::default(),
        }
    }
}
