//! The conformance suite: some games at random, which must end and repeat, and what they show of the
//! features.

use std::collections::BTreeSet;
use std::time::Instant;

use sandtable_arena::BotOptions;
use sandtable_env::Purpose;
use sandtable_rules::{BySide, Dice, Side, derive_seed};
use serde::Serialize;
use serde_json::Value;

use crate::batch::Batch;
use crate::fault::{Fault, Result};
use crate::game::Game;
use crate::history::seed_for;
use crate::state::State;

/// How many games are played together before any command, and for `check`.
const GLANCE: usize = 4;
const THOROUGH: usize = 64;
/// After so many decisions each, the games go on one by one. An endless one is then found sooner.
const TOGETHER: usize = 2_000;
/// A feature beyond this drowns the others.
const LARGE: f32 = 20.0;
/// How many features a note names.
const LISTED: usize = 8;

/// What the suite has seen.
#[derive(Default, Serialize)]
pub struct Survey {
    /// How many games were played.
    pub games: usize,
    /// How many decisions they had.
    pub decisions: usize,
    /// The most legal actions of any.
    pub most_actions: usize,
    /// Whether any had `scripted`.
    pub has_scripted: bool,
    /// Whether any had `potential`.
    pub has_potential: bool,
    /// Blue's mean payoff.
    pub blue_payoff: f32,
    /// Of one process, with no network to wait for.
    pub decisions_per_second: f64,
    /// The actions of all decisions, and those that had the row of an earlier one.
    #[serde(skip)]
    rows: usize,
    #[serde(skip)]
    repeated_rows: usize,
    #[serde(skip)]
    has_decided: BySide<bool>,
    #[serde(skip)]
    largest_potential: f32,
    /// The least and the greatest of each feature of each kind of row.
    #[serde(skip)]
    ranges: [Vec<[f32; 2]>; 3],
}

impl Game {
    /// Runs the program of these `words`, which the user calls `spelling`, greets it with `params`, and
    /// sees that a few games keep to the contract.
    pub fn start(
        spelling: &str,
        words: Vec<String>,
        options: BotOptions,
        params: &Value,
    ) -> Result<Game> {
        let mut game = Game::greet(spelling, words, options, params)?;
        game.has_scripted = game.survey(GLANCE)?.has_scripted;
        Ok(game)
    }

    /// The whole suite. It leaves notes on whatever would make the game hard to learn.
    pub fn examine(&self) -> Result<Survey> {
        let survey = self.survey(THOROUGH)?;
        self.note_features(&survey, "never changed, and can teach nothing", |[low, high]| {
            low == high
        });
        // Some actions of any game come to the same.
        if let percent @ 25.. = 100 * survey.repeated_rows / survey.rows {
            self.note(format!(
                "{percent}% of the actions have the row of another in their state, and a model cannot tell those apart"
            ));
        }
        for seat in Side::BOTH.into_iter().filter(|&seat| !survey.has_decided[seat]) {
            self.note(format!("{seat} never decides"));
        }
        if survey.has_scripted != self.has_scripted {
            self.note("so few states have \"scripted\" that it is ignored".into());
        }
        Ok(survey)
    }

    fn survey(&self, count: usize) -> Result<Survey> {
        let mut survey = Survey { games: count, ..Survey::default() };
        let mut batch = self.batch(count);
        let seed = |id| seed_for(Purpose::Judging, derive_seed(0, &[id as u64]));
        let mut dice = Dice::new(0);
        let mut seconds = 0.0;
        batch.reset(&Vec::from_iter((0..count).map(|id| (id, seed(id)))))?;
        for _ in 0..TOGETHER {
            let going = (0..count).filter(|&id| batch.state(id).outcome.is_none());
            let actions = Vec::from_iter(going.map(|id| {
                let state = batch.state(id);
                survey.observe(self, state);
                // Every other game follows the bot, which reaches states that chance seldom does.
                let scripted = state.scripted.filter(|_| id % 2 == 1);
                (id, scripted.unwrap_or_else(|| dice.below(state.actions)))
            }));
            let began = Instant::now();
            batch.step(&actions)?;
            seconds += began.elapsed().as_secs_f64();
        }
        survey.decisions_per_second = (survey.decisions as f64 / seconds).round();
        (0..count).try_for_each(|id| batch.play_out(id))?;
        if survey.decisions == 0 {
            return Err(
                batch.fault(0, "it is over before any decision, as are all that were tried")
            );
        }
        let outcomes = (0..count).filter_map(|id| batch.state(id).outcome);
        survey.blue_payoff = outcomes.map(|outcome| outcome.payoff).sum::<f32>() / count as f32;
        check_repeats(&mut batch)?;
        if survey.largest_potential > LARGE {
            self.note("its potential drowns the payoff, and should run from about -1 to 1".into());
        }
        self.note_features(
            &survey,
            &format!("go beyond {LARGE}, and are learnt best if scaled to about -1 to 1"),
            |[low, high]| low < -LARGE || high > LARGE,
        );
        Ok(survey)
    }

    /// Notes the features whose range `is_so`.
    fn note_features(&self, survey: &Survey, what: &str, is_so: impl Fn([f32; 2]) -> bool) {
        for ((kind, names), ranges) in self.hello.features.kinds().into_iter().zip(&survey.ranges) {
            let found = names.iter().zip(ranges).filter(|&(_, &range)| is_so(range));
            let found = Vec::from_iter(found.map(|(name, _)| name.as_str()));
            let more = found.len().saturating_sub(LISTED);
            let more = if more > 0 { format!(", and {more} more") } else { String::new() };
            if !found.is_empty() {
                let listed = found[..found.len().min(LISTED)].join(", ");
                self.note(format!("these {kind} features {what}: {listed}{more}"));
            }
        }
    }
}

/// Plays some of the games again: alone, under another id, over a game that is under way, and in a new
/// process.
fn check_repeats(batch: &mut Batch) -> std::result::Result<(), Fault> {
    let histories = batch.histories.clone();
    let (here, elsewhere) = histories[..histories.len().min(8)].split_at(2);
    for (id, history) in here.iter().rev().enumerate() {
        batch.reset(&[(id, history.seed ^ 1)])?;
        batch.retrace(id, history)?;
    }
    batch.restart();
    elsewhere.iter().try_for_each(|history| batch.retrace(0, history))
}

impl Survey {
    fn observe(&mut self, game: &Game, state: &State) {
        self.decisions += 1;
        self.most_actions = self.most_actions.max(state.actions);
        self.has_scripted |= state.scripted.is_some();
        self.has_potential |= state.potential.is_some();
        self.has_decided[state.seat] = true;
        self.largest_potential = self.largest_potential.max(state.potential.map_or(0.0, f32::abs));
        let seen = &state.observation;
        let tables = [&seen.global, &seen.units, &seen.slots].into_iter().zip(&mut self.ranges);
        for ((cells, ranges), (_, names)) in tables.zip(game.hello.features.kinds()) {
            ranges.resize(names.len(), [f32::INFINITY, f32::NEG_INFINITY]);
            for (&cell, column) in cells.iter().zip((0..names.len()).cycle()) {
                let [low, high] = ranges[column];
                ranges[column] = [low.min(cell), high.max(cell)];
            }
        }
        let rows = seen.slots.chunks(game.hello.features.action.len());
        let rows =
            BTreeSet::from_iter(rows.map(|row| Vec::from_iter(row.iter().map(|it| it.to_bits()))));
        self.rows += state.actions;
        self.repeated_rows += state.actions - rows.len();
    }
}
