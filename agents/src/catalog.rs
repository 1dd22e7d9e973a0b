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
    /// The agent that knows some scenarios' best play, if the game has one.
    const MASTER: Option<Master<Self>> = None;
    /// The model file that plays as `neural`.
    const SHIPPED_MODEL: Option<&'static [u8]> = None;
    /// The training settings that suit this game better than the usual ones, as a config file.
    const TRAINING: &'static str = "";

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

/// An agent that is slow to learn a scenario, and then plays it as well as it can be played.
/// Training takes lessons from it.
pub struct Master<G: Playable> {
    /// Its name on the command line.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub about: &'static str,
    /// Makes one that has learnt nothing yet.
    pub new: fn() -> Arc<dyn Agent<G>>,
    /// Whether it knows the best play of a scenario.
    pub masters: fn(&G::Scenario) -> bool,
}

/// The name of each built-in agent of `G`, and how it plays.
pub fn catalog<G: Wargame>() -> Vec<(&'static str, &'static str)> {
    let master = G::MASTER.map(|master| (master.name, master.about));
    let neural = G::SHIPPED_MODEL.map(|_| ("neural", "the trained model that is built in"));
    G::scripts().map(|script| (script.name, script.about)).chain(master).chain(neural).collect()
}

/// The built-in agent called `name`.
pub fn built_in<G: Wargame>(name: &str) -> Result<Arc<dyn Agent<G>>, name::Unknown> {
    let name = name::find("agent", name, catalog::<G>().into_iter().map(|(name, _)| (name, name)))?;
    if let Some(script) = G::scripts().find(|script| script.name == name) {
        return Ok(Arc::new(script));
    }
    if let Some(master) = G::MASTER.filter(|master| master.name == name) {
        return Ok((master.new)());
    }
    let neural = G::shipped_model().and_then(|model| Neural::new(&model).ok());
    Ok(Arc::new(neural.expect("the shipped model plays its game")))
}
