//! The agents that are built in, by name.

use std::sync::Arc;

use sandtable_env::Playable;
use sandtable_models::Model;
use sandtable_rules::name;

use crate::{Agent, Neural, Script};

/// A game with its agents: all that the trainer, the arena and the command line need.
pub trait Wargame: Playable {
    /// The baseline, named `scripted`. Training imitates it, and is measured against it.
    const SCRIPTED: Script<Self>;
    /// The other rule-based agents.
    const STYLES: &'static [Script<Self>] = &[];
    /// The model file that plays as `neural`.
    const SHIPPED_MODEL: Option<&'static [u8]> = None;

    /// The model that plays as `neural`.
    fn shipped_model() -> Option<Model> {
        Self::SHIPPED_MODEL
            .map(|bytes| Model::from_bytes(bytes).expect("the shipped model is sound"))
    }

    /// Every rule-based agent.
    fn scripts() -> impl Iterator<Item = Script<Self>> {
        [Script::RANDOM, Self::SCRIPTED].into_iter().chain(Self::STYLES.iter().copied())
    }
}

/// The name of each built-in agent of `G`, and how it plays.
pub fn catalog<G: Wargame>() -> Vec<(&'static str, &'static str)> {
    let neural = G::SHIPPED_MODEL.map(|_| ("neural", "the trained model that is built in"));
    G::scripts().map(|script| (script.name, script.about)).chain(neural).collect()
}

/// The built-in agent called `name`.
pub fn built_in<G: Wargame>(name: &str) -> Result<Arc<dyn Agent<G>>, name::Unknown> {
    let name = name::find("agent", name, catalog::<G>().into_iter().map(|(name, _)| (name, name)))?;
    Ok(match G::scripts().find(|script| script.name == name) {
        Some(script) => Arc::new(script),
        None => {
            let neural = G::shipped_model().and_then(|model| Neural::new(&model).ok());
            Arc::new(neural.expect("the shipped model plays its game"))
        }
    })
}
