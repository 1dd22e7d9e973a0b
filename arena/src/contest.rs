//! A match: pairs of games, with the seats swapped on the same map and dice.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Mutex;

use rayon::prelude::*;
use sandtable_agents::Agent;
use sandtable_env::{Purpose, Scenarios};
use sandtable_rules::{BySide, Game, Phase, derive_seed};

use crate::statistics::sample::Sample;
use crate::{PlayedGame, Replay, Report, Sprt, Verdict, referee};

/// Two named agents, and where their games come from.
///
/// Games are played on the current rayon pool. Each depends only on the seed and its own number,
/// so the number of threads changes nothing.
pub struct Match<'a, G: Game> {
    agents: [(&'a str, &'a dyn Agent<G>); 2],
    scenarios: &'a Scenarios<G>,
    seed: u64,
    sprt: Option<Sprt>,
}

impl<'a, G: Game> Match<'a, G> {
    /// A match on maps that training never draws.
    pub fn new(
        agents: [(&'a str, &'a dyn Agent<G>); 2],
        scenarios: &'a Scenarios<G>,
        seed: u64,
    ) -> Self {
        Match { agents, scenarios, seed, sprt: None }
    }

    /// The same match, which ends with the first pair that gives `test` its verdict.
    pub fn until(self, test: Sprt) -> Self {
        Match { sprt: Some(test), ..self }
    }

    /// The names of its agents.
    pub fn names(&self) -> [&'a str; 2] {
        self.agents.map(|(name, _)| name)
    }

    /// Plays `pairs` pairs of games, at least one.
    pub fn play(&self, pairs: u64) -> Report {
        let Ok(report) = self.play_with(pairs, |number| Ok::<_, Infallible>(self.game(number)));
        report
    }

    /// Plays each game by calling `play`, which calls [`Match::game`] or [`Match::recorded_game`]
    /// and may do more with the result. Its first error stops the match.
    ///
    /// Games that were under way when a sequential test ended are left out of the report.
    pub fn play_with<E: Send>(
        &self,
        pairs: u64,
        play: impl Fn(u64) -> Result<PlayedGame, E> + Sync + Send,
    ) -> Result<Report, E> {
        Series { names: self.names(), pairs, sprt: self.sprt }.play(play)
    }

    /// Plays the game with this number, from 0.
    pub fn game(&self, number: u64) -> PlayedGame {
        let (scenario, dice) = self.scenarios.draw(Purpose::Judging, self.seed, number / 2);
        self.referee(number, G::start(&scenario, dice), None)
    }

    /// Plays the game with this number, and keeps its replay.
    pub fn recorded_game(&self, number: u64) -> (PlayedGame, Replay<G>) {
        let (scenario, dice) = self.scenarios.draw(Purpose::Judging, self.seed, number / 2);
        let mut phases = Vec::new();
        let played = self.referee(number, G::start(&scenario, dice), Some(&mut phases));
        let seats = self.seats(number);
        let replay = Replay::new(
            &*scenario,
            dice,
            BySide::new(|side| seats[side].0.into()),
            phases,
            &played,
        );
        (played, replay)
    }

    fn seats(&self, number: u64) -> BySide<(&'a str, &'a dyn Agent<G>)> {
        BySide::new(|side| self.agents[usize::from(side != PlayedGame::first_seat(number))])
    }

    fn referee(&self, number: u64, game: G, record: Option<&mut Vec<Phase<G>>>) -> PlayedGame {
        const AGENTS: u64 = u64::MAX;
        let seats = self.seats(number);
        let seed = derive_seed(self.seed, &[AGENTS, number / 2]);
        referee::play(number, game, BySide::new(|side| seats[side].1), seed, record)
    }
}

/// A match, whatever its game.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Series<'a> {
    /// Those of its agents.
    pub names: [&'a str; 2],
    /// The most pairs of games.
    pub pairs: u64,
    /// What may end it sooner.
    pub sprt: Option<Sprt>,
}

impl Series<'_> {
    /// Plays each game by calling `play` with its number. The first error stops the match.
    pub fn play<E: Send>(
        self,
        play: impl Fn(u64) -> Result<PlayedGame, E> + Sync + Send,
    ) -> Result<Report, E> {
        let tally = Mutex::new(Tally { sprt: self.sprt, ..Tally::default() });
        let lock = || tally.lock().expect("counting a game does not panic");
        let numbers = (0..2 * self.pairs.max(1)).take_while(|_| !lock().is_decided);
        numbers.par_bridge().try_for_each(|number| play(number).map(|game| lock().add(game)))?;
        let Tally { games, pairs, .. } = &*lock();
        Ok(Report {
            sprt: self.sprt.map(|test| test.report(pairs)),
            ..Report::of(games, self.names)
        })
    }
}

/// Counts games in the order of their numbers, whichever ends first, so that a sequential test
/// stops at the same pair on any number of threads.
#[derive(Default)]
struct Tally {
    games: Vec<PlayedGame>,
    /// Those that ended before an earlier one did.
    waiting: BTreeMap<u64, PlayedGame>,
    sprt: Option<Sprt>,
    /// What the test has seen.
    pairs: Sample,
    is_decided: bool,
}

impl Tally {
    fn add(&mut self, game: PlayedGame) {
        self.waiting.insert(game.number, game);
        while !self.is_decided
            && let Some(game) = self.waiting.remove(&(self.games.len() as u64))
        {
            self.games.push(game);
            if let (Some(test), ([.., pair], [])) = (self.sprt, self.games.as_chunks::<2>()) {
                self.pairs.add(PlayedGame::mean_score(pair));
                self.is_decided = test.report(&self.pairs).verdict != Verdict::Undecided;
            }
        }
    }
}
