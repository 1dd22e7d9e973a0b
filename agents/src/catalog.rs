//! The agents that are built in, by name.

use std::sync::Arc;

use sandtable_env::Playable;
use sandtable_models::Model;
use sandtable_rules::{Dice, name};

use crate::manner::{MOST_SIMULATIONS, Skill, WORDS, Word};
use crate::search::Search;
use crate::{Agent, Expertise, Lookahead, Manner, Neural, Script};

/// The name of the agent that looks ahead.
const SEARCH: &str = "search";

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
    /// How `expert` searches.
    #[doc(hidden)]
    const EXPERTISE: Expertise = Expertise { simulations: 300, depth: 16, trust: 30.0 };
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
    let manners = WORDS.map(|(name, _, about)| (name, about));
    let trained = [("neural", "the trained model that is built in")].into_iter().chain(manners);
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
    WORDS.into_iter().filter_map(|(name, word, _)| match word {
        Word::Skill(Skill::Level(level)) => Some((name, level)),
        _ => None,
    })
}

/// The built-in agent called `name`: one of the [`catalog`], `search:N`, `level:N` or `expert:N`, or
/// `neural` with a level or a style, as in `neural:cautious:easy`.
pub fn built_in<G: Wargame>(name: &str) -> Result<Arc<dyn Agent<G>>, name::Unknown> {
    let known = name::find("agent", name, catalog::<G>().into_iter().map(|(name, _)| (name, name)));
    if let Some(simulations) = name::numbered(SEARCH, name, 1..=MOST_SIMULATIONS) {
        return Ok(Arc::new(Search { simulations: simulations? }));
    } else if let Some(plain) = known.is_err().then(|| with_needless_manner::<G>(name)).flatten() {
        let cause = format!("{plain} takes no level or style");
        return Err(name::Unknown::new(
            cause,
            "only neural and a model's file do, as in neural:easy",
        ));
    } else if let Some(manner) = manner_of_shipped::<G>(name) {
        return Ok(manner?.agent(Neural::shipped()));
    }
    let name = known.map_err(|it| {
        name::Unknown::new(format!("{} in the {} game", it.cause, G::NAME), &it.help)
    })?;
    Ok(if let Some(script) = G::scripts().find(|script| script.name == name) {
        Arc::new(script)
    } else if let Some(specialist) = G::SPECIALISTS.iter().find(|known| known.name == name) {
        (specialist.new)()
    } else {
        Arc::new(Search { simulations: G::LOOKAHEAD.simulations })
    })
}

/// The manner in which the built-in agent called `name` plays the shipped model, if it does.
#[doc(hidden)]
pub fn manner_of_shipped<G: Wargame>(name: &str) -> Option<Result<Manner, name::Unknown>> {
    G::SHIPPED_MODEL?;
    // A specialist may be called `neural:` and anything.
    if G::SPECIALISTS.iter().any(|specialist| name::same(specialist.name, name)) {
        return None;
    }
    let (first, rest) =
        name.split_once(':').map_or((name, None), |(first, rest)| (first, Some(rest)));
    if name::same(first, "neural") {
        return Some(rest.map_or(Ok(Manner::default()), Manner::parse));
    }
    Manner::begins_with(first).then(|| Manner::parse(name))
}

/// The agent that `name` gives a level or a style, if it is one that takes none.
fn with_needless_manner<G: Wargame>(name: &str) -> Option<&'static str> {
    let splits = name.match_indices(':').map(|(at, _)| (&name[..at], &name[at + 1..]));
    splits.filter(|(_, manner)| Manner::parse(manner).is_ok()).find_map(|(agent, _)| {
        let mut names = catalog::<G>().into_iter().map(|(known, _)| known);
        names.find(|&known| manner_of_shipped::<G>(known).is_none() && name::same(known, agent))
    })
}
