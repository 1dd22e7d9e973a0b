//! The agents that are built in, by name.

use std::sync::Arc;

use sandtable_env::Playable;
use sandtable_models::Model;
use sandtable_rules::{Dice, name};

use crate::level::{self, Level};
use crate::search::Search;
use crate::{Agent, Lookahead, Neural, Script};

/// The name of the agent that looks ahead.
const SEARCH: &str = "search";
/// The most simulations that `search:N` may ask for.
const MOST_SIMULATIONS: u32 = 100_000;

/// The points on the dial that have names.
const NAMED_LEVELS: [(&str, u32, &str); 3] = [
    ("easy", 20, "level:20 on a dial from level:0 to level:100"),
    ("normal", 55, "level:55"),
    ("hard", 100, "level:100, which is neural"),
];

/// A game with its agents: all that the trainer, the arena and the command line need.
pub trait Wargame: Playable {
    /// The baseline, named `scripted`. Training imitates it, and is measured against it.
    const SCRIPTED: Script<Self>;
    /// The other rule-based agents.
    const STYLES: &'static [Script<Self>] = &[];
    /// The agents that are neither scripts nor models.
    const SPECIALISTS: &'static [Specialist<Self>] = &[];
    /// The agent whose play training distills, if there is one.
    #[doc(hidden)]
    const TEACHER: Option<Teacher<Self>> = None;
    /// How `search` looks ahead.
    const LOOKAHEAD: Lookahead = Lookahead::TO_THE_END;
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
#[doc(hidden)]
pub struct Teacher<G: Playable> {
    /// Makes one that has learnt nothing yet.
    pub new: fn() -> Arc<dyn Agent<G>>,
    /// What it can teach of a scenario.
    pub knows: fn(&G::Scenario) -> Coverage,
    /// Another opening that it plays with what it has learnt of a scenario, if there is one.
    pub vary: fn(&G::Scenario, &mut Dice) -> Option<G::Scenario>,
}

/// How much of a scenario's best play a [`Teacher`] knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Coverage {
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
    let search = (SEARCH, "looks ahead in imagined states; search:N simulates N times a phase");
    let levels = NAMED_LEVELS.map(|(name, _, about)| (name, about));
    let trained = [("neural", "the trained model that is built in")].into_iter().chain(levels);
    G::scripts()
        .map(|script| (script.name, script.about))
        .chain([search])
        .chain(specialists)
        .chain(trained.filter(|_| G::SHIPPED_MODEL.is_some()))
        .collect()
}

/// The points on the dial that have names, each with its number.
#[doc(hidden)]
pub fn named_levels() -> impl Iterator<Item = (&'static str, u32)> {
    NAMED_LEVELS.into_iter().map(|(name, level, _)| (name, level))
}

/// The built-in agent called `name`: one of the [`catalog`], `search:N` or `level:N`.
pub fn built_in<G: Wargame>(name: &str) -> Result<Arc<dyn Agent<G>>, name::Unknown> {
    let level = |level| Arc::new(Level { model: Neural::<G>::shipped(), level });
    if let Some(simulations) = name::numbered(SEARCH, name, 1..=MOST_SIMULATIONS) {
        return Ok(Arc::new(Search { simulations: simulations? }));
    } else if let Some(number) = name::numbered("level", name, 0..=level::TOP)
        && G::SHIPPED_MODEL.is_some()
    {
        return Ok(level(number?));
    }
    let name = name::find("agent", name, catalog::<G>().into_iter().map(|(name, _)| (name, name)))?;
    Ok(if let Some(script) = G::scripts().find(|script| script.name == name) {
        Arc::new(script)
    } else if let Some(specialist) = G::SPECIALISTS.iter().find(|known| known.name == name) {
        (specialist.new)()
    } else if let Some(&(_, number, _)) = NAMED_LEVELS.iter().find(|known| known.0 == name) {
        level(number)
    } else if name == SEARCH {
        Arc::new(Search { simulations: G::LOOKAHEAD.simulations })
    } else {
        Arc::new(Neural::shipped())
    })
}
