//! A tournament: a match for each pairing, all on the same maps.

mod cycles;
mod page;
mod standings;

use std::collections::BTreeMap;

use rayon::prelude::*;
use sandtable_agents::Agent;
use sandtable_env::Scenarios;
use sandtable_rules::{Game, name};
use serde::{Deserialize, Serialize};

pub use cycles::Cycle;
pub use standings::{Rating, Score, Standings};

use crate::{Match, PlayedGame};

/// Who meets whom, and the games that they have played so far.
///
/// Each pairing is the [`Match`] of its two agents with the tournament's seed. So a game can be
/// played anywhere and at any time, and then [recorded](Tournament::record), and the standings do
/// not depend on the order.
#[derive(Clone, Debug)]
pub struct Tournament {
    names: Vec<String>,
    /// Each pairing's games, by number.
    games: BTreeMap<[usize; 2], BTreeMap<u64, PlayedGame>>,
    pairs: u64,
    anchor: Option<usize>,
}

/// A finished game of a tournament.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TournamentGame {
    /// The places of its two agents in the tournament's list, the lower first.
    pub pairing: [usize; 2],
    /// The game, as one of their match.
    #[serde(flatten)]
    pub played: PlayedGame,
}

impl TournamentGame {
    /// A game that was `played` elsewhere, for [`Tournament::record`].
    pub fn new(pairing: [usize; 2], played: PlayedGame) -> TournamentGame {
        TournamentGame { pairing, played }
    }
}

/// Why there can be no such tournament, or no such game in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There are fewer than two agents.
    #[error("a tournament needs at least two agents")]
    TooFew,
    /// Two agents have this name.
    #[error("two agents are called \"{0}\"")]
    SameName(String),
    /// The game is not one of those to be played.
    #[error("this game is not one of the tournament's, or is there twice")]
    StrayGame,
}

impl Tournament {
    /// Every agent meets every other, in `pairs` pairs of games, at least one.
    pub fn round_robin(names: &[&str], pairs: u64) -> Result<Tournament, TournamentError> {
        Tournament::new(names, pairs, names.len())
    }

    /// The first agent meets each of the others, who do not meet.
    pub fn gauntlet(names: &[&str], pairs: u64) -> Result<Tournament, TournamentError> {
        Tournament::new(names, pairs, 1)
    }

    fn new(names: &[&str], pairs: u64, hosts: usize) -> Result<Tournament, TournamentError> {
        let meetings = |hosts| (0..hosts).flat_map(|a| (a + 1..names.len()).map(move |b| [a, b]));
        if names.len() < 2 {
            return Err(TournamentError::TooFew);
        } else if let Some([_, b]) =
            meetings(names.len()).find(|&[a, b]| name::same(names[a], names[b]))
        {
            return Err(TournamentError::SameName(names[b].into()));
        }
        Ok(Tournament {
            names: names.iter().map(|&name| name.into()).collect(),
            games: meetings(hosts).map(|pairing| (pairing, BTreeMap::new())).collect(),
            pairs: pairs.max(1),
            anchor: None,
        })
    }

    /// Counts the ratings from this agent's, and not from their mean.
    pub fn anchor(&mut self, agent: &str) -> Result<(), name::Unknown> {
        self.anchor =
            Some(name::find("anchor", agent, self.names.iter().map(String::as_str).zip(0..))?);
        Ok(())
    }

    /// The pairing and the number of each game that is still to be played, map by map.
    pub fn unplayed(&self) -> impl Iterator<Item = ([usize; 2], u64)> + Send {
        (0..2 * self.pairs).flat_map(|number| {
            let lacking = self.games.iter().filter(move |(_, games)| !games.contains_key(&number));
            lacking.map(move |(&pairing, _)| (pairing, number))
        })
    }

    /// Takes in one of the [unplayed](Tournament::unplayed) games.
    pub fn record(&mut self, game: TournamentGame) -> Result<(), TournamentError> {
        let TournamentGame { pairing, played } = game;
        let games = self
            .games
            .get_mut(&pairing)
            .filter(|games| played.number < 2 * self.pairs && !games.contains_key(&played.number));
        games.ok_or(TournamentError::StrayGame)?.insert(played.number, played);
        Ok(())
    }

    /// Plays the unplayed games on the current rayon pool, with an agent for each name, and hands
    /// each to `keep` as it ends. The first error stops the tournament.
    pub fn play<G: Game, E: Send>(
        self,
        agents: &[&dyn Agent<G>],
        scenarios: &Scenarios<G>,
        seed: u64,
        keep: impl Fn(&TournamentGame) -> Result<(), E> + Sync,
    ) -> Result<Standings, E> {
        self.play_with(|pairing, number| {
            // A game's result names no agent.
            let seated = pairing.map(|agent| ("", agents[agent]));
            let played = Match::new(seated, scenarios, seed).game(number);
            let game = TournamentGame { pairing, played };
            keep(&game).map(|()| game)
        })
    }

    /// The same for any game: `play` is given each pairing and number.
    #[doc(hidden)]
    pub fn play_with<E: Send>(
        mut self,
        play: impl Fn([usize; 2], u64) -> Result<TournamentGame, E> + Sync,
    ) -> Result<Standings, E> {
        let games = self.unplayed().par_bridge().map(|(pairing, number)| play(pairing, number));
        for game in games.collect::<Result<Vec<_>, E>>()? {
            self.record(game).expect("it was unplayed");
        }
        Ok(Standings::of(&self))
    }

    /// The result, once every game is recorded.
    pub fn standings(&self) -> Option<Standings> {
        self.unplayed().next().is_none().then(|| Standings::of(self))
    }
}
