//! Distillation: scenarios whose best play the game's [`Teacher`] knows, and games in which it shows
//! that play. The settings call them lessons.
//!
//! A teacher is slow to learn a scenario and quick to play it. So each update adds a few lessons,
//! and its games are drawn from the latest. A lesson follows from the seed and its number alone,
//! so a checkpoint need not hold it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use sandtable_agents::{Agent, Coverage, Decision, Script, Teacher, Wargame};
use sandtable_env::{Mask, Menu, Observation, Purpose, Scenarios};
use sandtable_rules::{Dice, Scenario, Side, derive_seed};

use super::buffer::{Advice, Buffer, Sample};
use super::environment::Curriculum;
use crate::error::{Result, TrainingError};
use crate::settings::Settings;

/// The lessons of the first update.
const FIRST_LESSONS: u64 = 16;
/// How many scenarios are drawn in search of one that the teacher knows.
const TRIES: u64 = 40;
/// This share of a lesson's phases is played at random, so that the network also learns what to
/// do after a mistake, its own or the enemy's.
const BLUNDERS: f32 = 0.3;

pub(super) struct Lessons<G: Wargame> {
    scenarios: Arc<Scenarios<G>>,
    /// There is none where no scenario was found.
    by_number: BTreeMap<u64, Option<Arc<Lesson<G>>>>,
    /// Those that there are, in that order.
    all: Vec<Arc<Lesson<G>>>,
    /// Those that the update before did not have.
    new: Vec<Arc<Lesson<G>>>,
}

struct Lesson<G: Wargame> {
    scenario: G::Scenario,
    /// The scenario as written, by which one that comes up again is recognized.
    text: String,
    teacher: Arc<dyn Agent<G>>,
}

/// What an agent's `decision` says of each `open` slot.
pub(super) fn advice(decision: &Decision, open: Mask) -> impl Iterator<Item = Advice> {
    let chances = decision.chances.or(Decision::certain(decision.slot).chances).unwrap_or_default();
    let regrets = decision.regrets.unwrap_or_default();
    open.slots().map(move |slot| Advice { probability: chances[slot], regret: regrets[slot] })
}

impl<G: Wargame> Lessons<G> {
    pub(super) fn new(scenarios: Arc<Scenarios<G>>) -> Self {
        Lessons { scenarios, by_number: BTreeMap::new(), all: Vec::new(), new: Vec::new() }
    }

    fn draw(&self, teacher: &Teacher<G>, seed: u64, number: u64) -> Option<Lesson<G>> {
        let seed = derive_seed(seed, &[0, number]);
        let mut drawn =
            (number..number + TRIES).map(|nth| self.scenarios.draw(Purpose::Training, seed, nth).0);
        let scenario =
            drawn.find(|scenario| (teacher.knows)(scenario) != Coverage::None)?.into_owned();
        Some(Lesson { text: scenario.write(), scenario, teacher: (teacher.new)() })
    }
}

impl<G: Wargame> Curriculum for Lessons<G> {
    fn of_update(&self, update: u64, seed: u64, settings: &Settings) -> Box<dyn Curriculum> {
        let mut next = Lessons::new(Arc::clone(&self.scenarios));
        let Some(teacher) = G::TEACHER.filter(|_| settings.lessons > 0.0) else {
            return Box::new(next);
        };
        let end = FIRST_LESSONS + (update - 1) * settings.new_lessons as u64;
        for number in end.saturating_sub(settings.kept_lessons as u64)..end {
            let lesson = self.by_number.get(&number).cloned().unwrap_or_else(|| {
                let drawn = self.draw(&teacher, seed, number)?;
                let known = next.all.iter().find(|known| known.text == drawn.text).cloned();
                let lesson = known.unwrap_or_else(|| Arc::new(drawn));
                next.new.push(Arc::clone(&lesson));
                Some(lesson)
            });
            next.all.extend(lesson.clone());
            next.by_number.insert(number, lesson);
        }
        Box::new(next)
    }

    /// If the teacher fails, it fails again in the lesson, which reports that.
    fn study(&self) {
        self.new.par_iter().for_each(|lesson| {
            let game = G::start(&lesson.scenario, 0);
            if let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
                let _ = lesson.teacher.decide(game.view(side), 0);
            }
        });
    }

    fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    fn demonstrate(&self, buffer: &mut Buffer, dice: &mut Dice) -> Result<()> {
        let failed =
            |error: &dyn std::fmt::Display| TrainingError(format!("a lesson failed: {error}"));
        let Lesson { scenario, teacher, .. } = &*self.all[dice.below(self.all.len())];
        let varied = G::TEACHER.and_then(|teacher| (teacher.vary)(scenario, dice));
        let seed = Purpose::Training.claim(dice.below(1 << 30) as u64);
        let mut game = G::start(varied.as_ref().unwrap_or(scenario), seed);
        let mut observation = Observation::default();
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            let (view, seed) = (game.view(side), dice.below(1 << 30) as u64);
            let mut plan = teacher.decide(view.clone(), seed).map_err(|error| failed(&error))?;
            let mut menu = G::Menu::open(view);
            for decision in &plan.decisions {
                if decision.chances.is_some() {
                    menu.observe(&mut observation);
                    let advice = Vec::from_iter(advice(decision, observation.mask));
                    let stored = buffer.store(&observation, &advice);
                    buffer.samples.push(Sample::demonstration(stored, plan.value));
                }
                menu.choose(decision.slot);
            }
            if dice.fraction() < BLUNDERS {
                plan = Script::<G>::RANDOM.decide(game.view(side), seed).map_err(|e| failed(&e))?;
            }
            game.submit(side, &plan.orders, &mut drop).map_err(|error| failed(&error))?;
        }
        Ok(())
    }
}
