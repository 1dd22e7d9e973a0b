//! The result of a match.

use sandtable_rules::{BySide, Side};
use serde::Serialize;
use xxhash_rust::xxh64::xxh64;

use crate::statistics::elo;
use crate::statistics::sample::Sample;
use crate::{PlayedGame, SprtReport};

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
    /// How it did in each seat.
    pub seats: BySide<SeatScore>,
    /// The games that an agent lost by failing, or by an illegal order.
    pub faults: Vec<Fault>,
    /// How many orders both sides gave.
    pub decisions: u64,
    /// A hash of every game's orders and outcome, and not of the agents' names.
    pub digest: String,
    /// The sequential test, if the match had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtReport>,
}

/// How an agent did in one seat. With no game there it has no score, and an interval from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatScore {
    /// From 0 to 1, a draw counting half.
    pub score: Option<f64>,
    /// The interval of the score.
    pub score_interval: [f64; 2],
}

impl SeatScore {
    fn of(games: &[PlayedGame], seat: Side) -> SeatScore {
        let seated = || games.iter().filter(|game| PlayedGame::first_seat(game.number) == seat);
        let scores = seated().next().map(|_| Sample::from_iter(seated().map(PlayedGame::score)));
        SeatScore {
            score: scores.as_ref().map(Sample::mean),
            score_interval: scores.as_ref().map_or([0.0, 1.0], Sample::interval),
        }
    }
}

/// A game lost by something other than play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Who lost it.
    pub agent: String,
    /// Who won it.
    pub opponent: String,
    /// The game's number in their match, from 0.
    pub game: u64,
    /// What went wrong.
    pub cause: String,
}

impl Report {
    /// The report of some `games` of a match between these `agents`: whole pairs in their order,
    /// or one game alone.
    #[doc(hidden)]
    pub fn of(games: &[PlayedGame], agents: [&str; 2]) -> Report {
        let over_pairs = |measure: &dyn Fn(&PlayedGame) -> f64| {
            let mean =
                |pair: &[PlayedGame]| pair.iter().map(measure).sum::<f64>() / pair.len() as f64;
            Sample::from_iter(games.chunks(2).map(mean))
        };
        let payoff_of = |side: &dyn Fn(&PlayedGame) -> Side| {
            let shares =
                over_pairs(&|game| (f64::from(game.outcome.payoff_of(side(game))) + 1.0) / 2.0);
            (2.0 * shares.mean() - 1.0, shares.interval().map(|share| 2.0 * share - 1.0))
        };
        let scores = over_pairs(&PlayedGame::score);
        let score = scores.mean();
        let score_interval = scores.interval();
        let (payoff, payoff_interval) = payoff_of(&|game| PlayedGame::first_seat(game.number));
        let (blue_payoff, blue_payoff_interval) = payoff_of(&|_| Side::Blue);
        let count = |score| games.iter().filter(|game| game.score() == score).count() as u64;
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
            elo: elo::lead(score),
            elo_interval: elo::interval(score_interval),
            blue_score: over_pairs(&|game| game.outcome.score_of(Side::Blue).into()).mean(),
            seats: BySide::new(|seat| SeatScore::of(games, seat)),
            faults: games.iter().filter_map(|game| game.fault(agents)).collect(),
            decisions: games.iter().map(|game| game.decisions).sum(),
            digest: format!("{:016x}", xxh64(&digests, 0)),
            sprt: None,
        }
    }
}
