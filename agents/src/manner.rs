//! The ways in which any model can be played: a level on the difficulty dial or with search, and a style.
//!
//! A level plays with less conviction: it takes a second or third best choice more often, and never
//! one of the worse half. So its mistakes are moves that look reasonable.

use std::sync::Arc;

use sandtable_env::{Menu, Playable};
use sandtable_rules::name::{self, Unknown};

use crate::expert::Expert;
use crate::neural::Workspace;
use crate::{Agent, AgentError, Neural, Plan, Wargame, WideDecision};

/// The level that plays exactly as the model does.
pub(crate) const TOP: u32 = 100;
/// The most simulations that `search:N` or `expert:N` may ask for.
pub(crate) const MOST_SIMULATIONS: u32 = 100_000;

/// Each word that may follow a model's name, what it sets, and how the built-in model then plays.
pub(crate) const WORDS: [(&str, Word, &str); 6] = [
    ("easy", Word::Skill(Skill::Level(20)), "level:20 on a dial from level:0 to level:100"),
    ("normal", Word::Skill(Skill::Level(55)), "level:55"),
    ("hard", Word::Skill(Skill::Level(TOP)), "level:100, which is neural"),
    (
        "expert",
        Word::Skill(Skill::Expert(None)),
        "neural with search; expert:N simulates N times a phase",
    ),
    ("aggressive", Word::Style(1), "neural with a taste for attacking"),
    ("cautious", Word::Style(-1), "neural with a dislike of losses"),
];

#[derive(Clone, Copy)]
pub(crate) enum Word {
    Skill(Skill),
    /// The sign of its boldness.
    Style(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skill {
    Level(u32),
    /// With so many simulations, or the game's usual number.
    Expert(Option<u32>),
}

/// How a model is played. The default is as it was trained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Manner {
    pub(crate) skill: Option<Skill>,
    pub(crate) style: Option<i8>,
}

impl Manner {
    /// Reads what follows a model's name and its colon, such as `cautious:level:40`.
    pub fn parse(text: &str) -> Result<Manner, Unknown> {
        let mut manner = Manner::default();
        let mut words = text.split(':').peekable();
        while let Some(word) = words.next() {
            let is_level = name::same(word, "level");
            let is_number = |next: &&str| !next.trim().starts_with(char::is_alphabetic);
            let number =
                words.next_if(|next| is_level || name::same(word, "expert") && is_number(next));
            let numbered = format!("{word}:{}", number.unwrap_or_default());
            let found = if let Some(level) = name::numbered("level", &numbered, 0..=TOP) {
                Word::Skill(Skill::Level(level?))
            } else if let Some(count) =
                number.and(name::numbered("expert", &numbered, 1..=MOST_SIMULATIONS))
            {
                Word::Skill(Skill::Expert(Some(count?)))
            } else {
                name::find("level or style", word, WORDS.map(|(name, word, _)| (name, word)))?
            };
            let is_second = match found {
                Word::Skill(skill) => manner.skill.replace(skill).is_some(),
                Word::Style(style) => manner.style.replace(style).is_some(),
            };
            if is_second {
                let cause = format!("\"{text}\" names two levels, or two styles");
                return Err(Unknown::new(cause, "name at most one of each, as in cautious:easy"));
            }
        }
        Ok(manner)
    }

    /// Whether `word` is one that a manner can begin with.
    pub fn begins_with(word: &str) -> bool {
        WORDS.iter().map(|known| known.0).chain(["level"]).any(|known| name::same(known, word))
    }

    /// Whether it is all that `other` says.
    pub fn includes(self, other: Manner) -> bool {
        let skill = self.skill.unwrap_or(Skill::Level(TOP));
        let has_skill = |named| match (named, skill) {
            (Skill::Expert(None), Skill::Expert(_)) => true,
            _ => named == skill,
        };
        other.skill.is_none_or(has_skill) && other.style.is_none_or(|it| self.style == Some(it))
    }

    /// The agent that plays `model` so.
    pub fn agent<G: Wargame>(self, model: Neural<G>) -> Arc<dyn Agent<G>> {
        let style = Style(self.style.unwrap_or(0).into());
        match self.skill.unwrap_or(Skill::Level(TOP)) {
            Skill::Level(TOP) if self.style.is_none() => Arc::new(model),
            Skill::Level(level) => Arc::new(Level { model, style, level }),
            Skill::Expert(simulations) => {
                let simulations = simulations.unwrap_or(G::EXPERTISE.simulations);
                Arc::new(Expert { model, style, simulations })
            }
        }
    }
}

/// What a slot's boldness is multiplied by and added to its logit.
#[derive(Clone, Copy)]
pub(crate) struct Style(f32);

impl Style {
    /// Each open slot of the decision that the `workspace` holds, with its logit, from the greatest.
    pub(crate) fn ranking<G: Playable>(
        self,
        menu: &G::Menu,
        workspace: &Workspace,
    ) -> Vec<(usize, f32)> {
        let bias = |slot| if self.0 == 0.0 { 0.0 } else { self.0 * menu.boldness(slot) };
        let mut slots =
            Vec::from_iter(workspace.logits().map(|(slot, logit)| (slot, logit + bias(slot))));
        slots.sort_by(|a, b| b.1.total_cmp(&a.1));
        slots
    }
}

struct Level<G> {
    model: Neural<G>,
    style: Style,
    level: u32,
}

impl<G: Playable> Agent<G> for Level<G> {
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError> {
        self.model.plan(view, seed, |_, menu, workspace, dice| {
            let mut slots = self.style.ranking::<G>(menu, workspace);
            if self.level < TOP {
                waver(&mut slots, conviction(self.level));
            }
            WideDecision::draw(&slots, dice)
        })
    }
}

/// The log of how much likelier the best slot is than the last of the better half. The curve makes
/// equal steps on the dial about equal in Elo.
pub(crate) fn conviction(level: u32) -> f32 {
    let share = level as f32 / TOP as f32;
    4.2 * share / (1.0 - share).sqrt().sqrt()
}

/// Keeps the better half of a ranking, and brings their logits within `conviction` of each other.
pub(crate) fn waver(slots: &mut Vec<(usize, f32)>, conviction: f32) {
    slots.truncate((slots.len() / 2).max(2));
    let best = slots[0].1;
    let last = slots[slots.len() - 1].1;
    // No level is surer than the model, which mixes where it pays to.
    let scale = conviction / (best - last).max(conviction).max(f32::EPSILON);
    slots.iter_mut().for_each(|(_, logit)| *logit = scale * (*logit - best));
}
