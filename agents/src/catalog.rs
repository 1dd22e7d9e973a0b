//! The agents that are built in, by name.

use std::sync::Arc;

use sandtable_env::Playable;
use sandtable_models::Model;
use sandtable_rules::{Dice, name};

use crate::{Agent, Neural, Script};

/// A game with its agents: all that the trainer, the arena and the command line need.
pub trait Wargame: Playable {
    /// The baseline, named `scripted`. Training imitates it, and is measured against it.
    const SCRIPTED: Script<Self>;
    /// The other rule-based agents.
    const STYLES: &'static [Script<Self>] = &[];
    /// The agents that are neither scripts nor models.
    const SPECIALISTS: &'static [Specialist<Self>] = &[];
    /// Who gives lessons in training, if anyone does.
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

/// An agent that only one game has.
pub struct Specialist<G: Playable> {
    /// Its name on the command line.
    pub name: &'static str,
    /// How it plays, in a few words.
    pub about: &'static str,
    /// Makes one.
    pub new: fn() -> Arc<dyn Agent<G>>,
}

/// An agent that may be slow to learn a scenario, and then plays it very well. Training learns
/// each of its decisions that comes with probabilities.
pub struct Master<G: Playable> {
    /// Makes one that has learnt nothing yet.
    pub new: fn() -> Arc<dyn Agent<G>>,
    /// What it can teach of a scenario.
    pub knows: fn(&G::Scenario) -> Mastery,
    /// Another opening that it plays with what it has learnt of a scenario, if there is one.
    pub vary: fn(&G::Scenario, &mut Dice) -> Option<G::Scenario>,
}

/// How much of a scenario's best play a [`Master`] knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mastery {
    /// Nothing.
    None,
    /// Some kinds of decision. The rest are learnt by play.
    Partial,
    /// Every decision, and the value. Nothing is left to learn by play.
    Whole,
}

/// The name of each built-in agent of `G`, and how it plays.
pub fn catalog<G: Wargame>() -> Vec<(&'static str, &'static str)> {
    let specialists = G::SPECIALISTS.iter().map(|specialist| (specialist.name, specialist.about));
    let neural = G::SHIPPED_MODEL.map(|_| ("neural", "the trained model that is built in"));
    G::scripts()
        .map(|script| (script.name, script.about))
        .chain(specialists)
        .chain(neural)
        .collect()
}

/// The built-in agent called `name`.
pub fn built_in<G: Wargame>(name: &str) -> Result<Arc<dyn Agent<G>>, name::Unknown> {
    let name = name::find("agent", name, catalog::<G>().into_iter().map(|(name, _)| (name, name)))?;
    if let Some(script) = G::scripts().find(|script| script.name == name) {
        return Ok(Arc::new(script));
    }
    if let Some(specialist) = G::SPECIALISTS.iter().find(|specialist| specialist.name == name) {
        return Ok((specialist.new)());
    }
    Ok(Arc::new(Neural::shipped()))
}
