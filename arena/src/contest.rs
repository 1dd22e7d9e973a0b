//! A match: pairs of games, with the seats swapped on the same map and dice.

use std::convert::Infallible;

use rayon::prelude::*;
use sandtable_agents::Agent;
use sandtable_env::{Purpose, Scenarios};
use sandtable_rules::{BySide, Game, Phase, derive_seed};

use crate::{PlayedGame, Replay, Report, referee};

/// Two named agents, and where their games come from.
///
/// Games are played on the current rayon pool. Each depends only on the seed and its own number,
/// so the number of threads changes nothing.
pub struct Match<'a, G: Game> {
    agents: [(&'a str, &'a dyn Agent<G>); 2],
    scenarios: &'a Scenarios<G>,
    seed: u64,
}

impl<'a, G: Game> Match<'a, G> {
    /// A match on maps that training never draws.
    pub fn new(
        agents: [(&'a str, &'a dyn Agent<G>); 2],
        scenarios: &'a Scenarios<G>,
        seed: u64,
    ) -> Self {
        Match { agents, scenarios, seed }
    }

    /// Plays `pairs` pairs of games, at least one.
    pub fn play(&self, pairs: u64) -> Report {
        let Ok(report) = self.play_with(pairs, |number| Ok::<_, Infallible>(self.game(number)));
        report
    }

    /// Plays each game by calling `play`, which calls [`Match::game`] or [`Match::recorded_game`]
    /// and may do more with the result. Its first error stops the match.
    pub fn play_with<E: Send>(
        &self,
        pairs: u64,
        play: impl Fn(u64) -> Result<PlayedGame, E> + Sync + Send,
    ) -> Result<Report, E> {
        let games: Vec<PlayedGame> =
            (0..2 * pairs.max(1)).into_par_iter().map(play).collect::<Result<_, E>>()?;
        Ok(Report::of(&games, self.agents.map(|(name, _)| name)))
    }

    /// Plays the game with this number, from 0.
    pub fn game(&self, number: u64) -> PlayedGame {
        let (scenario, dice) = self.scenarios.draw(Purpose::Judging, self.seed, number / 2);
        self.referee((number, G::start(&scenario, dice)), None)
    }

    /// Plays the game with this number, and keeps its replay.
    pub fn recorded_game(&self, number: u64) -> (PlayedGame, Replay<G>) {
        let (scenario, dice) = self.scenarios.draw(Purpose::Judging, self.seed, number / 2);
        let mut phases = Vec::new();
        let played = self.referee((number, G::start(&scenario, dice)), Some(&mut phases));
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

    fn referee(&self, game: (u64, G), record: Option<&mut Vec<Phase<G>>>) -> PlayedGame {
        const AGENTS: u64 = u64::MAX;
        let (seats, seed) = (self.seats(game.0), derive_seed(self.seed, &[AGENTS, game.0 / 2]));
        referee::play(game, BySide::new(|side| seats[side].1), seed, record)
    }
}
