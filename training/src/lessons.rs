//! Scenarios whose best play the game's [`Master`] knows, and games in which it shows that play.
//!
//! A master is slow to learn a scenario and quick to play it. So each update adds a few lessons,
//! and its games are drawn from the latest. A lesson follows from the seed and its number alone,
//! so a checkpoint need not hold it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use sandtable_agents::{Agent, Master, Mastery, Script, Wargame};
use sandtable_env::{Menu, Observation, Purpose};
use sandtable_rules::{Dice, Scenario, Side, derive_seed};

use crate::experience::{Experience, Sample};
use crate::{Recipe, TrainingError};

/// The lessons of the first update.
const FIRST_LESSONS: u64 = 16;
/// How many scenarios are drawn in search of one that the master knows.
const TRIES: u64 = 40;
/// This share of a lesson's phases is played at random, so that the network also learns what to
/// do after a mistake, its own or the enemy's.
const BLUNDERS: f32 = 0.3;

/// By number. There is none where no scenario was found.
pub(crate) struct Lessons<G: Wargame>(BTreeMap<u64, Option<Arc<Lesson<G>>>>);

pub(crate) struct Lesson<G: Wargame> {
    scenario: G::Scenario,
    /// The scenario as written, by which one that comes up again is recognized.
    text: String,
    master: Arc<dyn Agent<G>>,
}

impl<G: Wargame> Lessons<G> {
    pub(crate) fn new() -> Self {
        Lessons(BTreeMap::new())
    }

    /// The lessons of `update`, with those of these that are still among them.
    pub(crate) fn of_update(&self, update: u64, recipe: &Recipe<G>) -> Self {
        let Some(master) = G::MASTER.filter(|_| recipe.settings.lessons > 0.0) else {
            return Lessons::new();
        };
        let end = FIRST_LESSONS + (update - 1) * recipe.settings.new_lessons as u64;
        let numbers: Range<u64> = end.saturating_sub(recipe.settings.kept_lessons as u64)..end;
        let mut next = Lessons::new();
        for number in numbers {
            let lesson = self.0.get(&number).cloned().unwrap_or_else(|| {
                let new = Lesson::draw(&master, recipe, number)?;
                Some(
                    next.all()
                        .find(|known| known.text == new.text)
                        .cloned()
                        .unwrap_or_else(|| Arc::new(new)),
                )
            });
            next.0.insert(number, lesson);
        }
        next
    }

    /// The same, once the master has learnt those that are new, so that no shard waits for it.
    pub(crate) fn studied(&self, update: u64, recipe: &Recipe<G>) -> Self {
        let next = self.of_update(update, recipe);
        let added = next.0.iter().filter(|(number, _)| !self.0.contains_key(number));
        Vec::from_iter(added.filter_map(|(_, lesson)| lesson.as_ref()))
            .into_par_iter()
            .for_each(|lesson| lesson.study());
        next
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Arc<Lesson<G>>> {
        self.0.values().flatten()
    }
}

impl<G: Wargame> Lesson<G> {
    fn draw(master: &Master<G>, recipe: &Recipe<G>, number: u64) -> Option<Self> {
        let seed = derive_seed(recipe.seed, &[0, number]);
        let mut drawn = (number..number + TRIES)
            .map(|nth| recipe.scenarios.draw(Purpose::Training, seed, nth).0);
        let scenario =
            drawn.find(|scenario| (master.knows)(scenario) != Mastery::None)?.into_owned();
        Some(Lesson { text: scenario.write(), scenario, master: (master.new)() })
    }

    /// If the master fails, it fails again in the lesson, which reports that.
    fn study(&self) {
        let game = G::start(&self.scenario, 0);
        if let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            let _ = self.master.decide(game.view(side), 0);
        }
    }

    /// Plays one game, and keeps what the master makes of each of its decisions.
    pub(crate) fn play(
        &self,
        experience: &mut Experience,
        dice: &mut Dice,
    ) -> Result<(), TrainingError> {
        let failed =
            |error: &dyn std::fmt::Display| TrainingError(format!("a lesson failed: {error}"));
        let varied = G::MASTER.and_then(|master| (master.vary)(&self.scenario, dice));
        let seed = Purpose::Training.claim(dice.below(1 << 30) as u64);
        let mut game = G::start(varied.as_ref().unwrap_or(&self.scenario), seed);
        let mut observation = Observation::default();
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            let (view, seed) = (game.view(side), dice.below(1 << 30) as u64);
            let mut plan =
                self.master.decide(view.clone(), seed).map_err(|error| failed(&error))?;
            let mut menu = G::Menu::open(view);
            for decision in &plan.decisions {
                if decision.chances.is_some() {
                    menu.observe(&mut observation);
                    experience.push(&observation, Some(decision), Sample::lesson(plan.value));
                }
                menu.choose(decision.slot);
            }
            if dice.fraction() < BLUNDERS {
                plan = Script::<G>::RANDOM
                    .decide(game.view(side), seed)
                    .map_err(|error| failed(&error))?;
            }
            game.submit(side, &plan.orders, &mut drop).map_err(|error| failed(&error))?;
        }
        Ok(())
    }
}
