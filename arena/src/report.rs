//! The result of a match.

use sandtable_rules::Side;
use serde::Serialize;
use xxhash_rust::xxh64::xxh64;

use crate::PlayedGame;
use crate::statistics::{elo, elo_interval, estimate};

/// How the first agent of a match did. Intervals are 95%, and are taken over pairs of games, since
/// the two games of a pair share their map and dice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The two agents' names.
    pub agents: [String; 2],
    /// How many games were played.
    pub games: u64,
    /// How many it won.
    pub wins: u64,
    /// How many nobody won.
    pub draws: u64,
    /// How many it lost.
    pub losses: u64,
    /// From 0 to 1, a draw counting half.
    pub score: f64,
    /// The interval of the score.
    pub score_interval: [f64; 2],
    /// Its mean payoff, from −1 to 1.
    pub payoff: f64,
    /// The interval of the payoff.
    pub payoff_interval: [f64; 2],
    /// Its lead in Elo; none after a sweep.
    pub elo: Option<f64>,
    /// The interval of the lead. ±2,400 stands for an open end.
    pub elo_interval: [f64; 2],
    /// The score of whoever played blue.
    pub blue_score: f64,
    /// The mean payoff of whoever played blue.
    pub blue_payoff: f64,
    /// The interval of that.
    pub blue_payoff_interval: [f64; 2],
    /// The games that an agent lost by failing, or by an illegal order.
    pub faults: Vec<Fault>,
    /// How many orders both sides gave.
    pub decisions: u64,
    /// A hash of every game's orders and outcome, and not of the agents' names.
    pub digest: String,
}

/// A game lost by something other than play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Who lost it.
    pub agent: String,
    /// The game's number, from 0.
    pub game: u64,
    /// What went wrong.
    pub cause: String,
}

impl Report {
    pub(crate) fn of(games: &[PlayedGame], agents: [&str; 2]) -> Report {
        let seat = |game: &PlayedGame| PlayedGame::first_seat(game.number);
        let score_in = |game: &PlayedGame| game.outcome.score_of(seat(game));
        let over_pairs = |measure: &dyn Fn(&PlayedGame) -> f32| {
            let means =
                games.chunks(2).map(|pair| f64::from(pair.iter().map(measure).sum::<f32>()) / 2.0);
            estimate(&means.collect::<Vec<_>>())
        };
        let count = |score| games.iter().filter(|game| score_in(game) == score).count() as u64;
        let (score, score_interval) = over_pairs(&score_in);
        let payoff_of = |side: &dyn Fn(&PlayedGame) -> Side| {
            let (share, interval) =
                over_pairs(&|game| (game.outcome.payoff_of(side(game)) + 1.0) / 2.0);
            (2.0 * share - 1.0, interval.map(|share| 2.0 * share - 1.0))
        };
        let (payoff, payoff_interval) = payoff_of(&seat);
        let (blue_payoff, blue_payoff_interval) = payoff_of(&|_| Side::Blue);
        let fault = |game: &PlayedGame| {
            let forfeit = game.forfeit.as_ref()?;
            let agent = agents[usize::from(forfeit.side != seat(game))].into();
            Some(Fault { agent, game: game.number, cause: forfeit.cause.clone() })
        };
        let digests: Vec<u8> = games.iter().flat_map(|game| game.digest.to_le_bytes()).collect();
        Report {
            agents: agents.map(String::from),
            games: games.len() as u64,
            wins: count(1.0),
            draws: count(0.5),
            losses: count(0.0),
            score,
            score_interval,
            payoff,
            payoff_interval,
            blue_payoff,
            blue_payoff_interval,
            elo: elo(score),
            elo_interval: elo_interval(score_interval),
            blue_score: over_pairs(&|game| game.outcome.score_of(Side::Blue)).0,
            faults: games.iter().filter_map(fault).collect(),
            decisions: games.iter().map(|game| game.decisions).sum(),
            digest: format!("{:016x}", xxh64(&digests, 0)),
        }
    }
}
