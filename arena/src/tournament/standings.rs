//! The result of a tournament.

use serde::Serialize;

use super::{Cycle, Tournament, cycles};
use crate::statistics::ratings::{self, Pairing};
use crate::{Fault, PlayedGame, Report};

/// The ratings and the cross table of a finished tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// How many games were played in all.
    pub games: u64,
    /// The agent that is rated 0. Without one, the mean is.
    pub anchor: Option<String>,
    /// From the strongest.
    pub ratings: Vec<Rating>,
    /// The match of each pairing.
    pub table: Vec<Report>,
    /// The rings of agents that no ratings can put in order, the sure ones first.
    pub cycles: Vec<Cycle>,
    /// The games that an agent lost by failing, or by an illegal order.
    pub faults: Vec<Fault>,
}

/// One agent's strength, fitted to all of a tournament's games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Its name.
    pub agent: String,
    /// Its lead over the anchor, or over the mean.
    pub elo: f64,
    /// The 95% interval of that lead. The anchor's is as wide as that of its lead over the mean.
    pub elo_interval: [f64; 2],
    /// How many games it played.
    pub games: u64,
    /// Its score in them, from 0 to 1.
    pub score: f64,
    /// How many of them it lost by a fault.
    pub faults: u64,
}

/// How one agent did against another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Score {
    /// From 0 to 1, a draw counting half.
    pub mean: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

impl Score {
    /// That of the agent with this name, if it played in the match of `report`.
    fn of(agent: &str, report: &Report) -> Option<Score> {
        let (mean, [low, high]) = (report.score, report.score_interval);
        match report.agents.iter().position(|name| name == agent)? {
            0 => Some(Score { mean, interval: [low, high] }),
            _ => Some(Score { mean: 1.0 - mean, interval: [1.0 - high, 1.0 - low] }),
        }
    }

    /// Whether its interval leaves out an even score.
    pub(super) fn is_sure(self) -> bool {
        self.interval[0] > 0.5 || self.interval[1] < 0.5
    }
}

impl Standings {
    pub(super) fn of(tournament: &Tournament) -> Standings {
        let Tournament { names, anchor, .. } = tournament;
        let (mut table, mut pairings) = (Vec::new(), Vec::new());
        for (&agents, games) in &tournament.games {
            let games = Vec::from_iter(games.values().cloned());
            table.push(Report::of(&games, agents.map(|agent| names[agent].as_str())));
            pairings.push(Pairing {
                agents,
                scores: games.chunks(2).map(PlayedGame::mean_score).collect(),
            });
        }
        let faults = Vec::from_iter(table.iter().flat_map(|report| report.faults.clone()));
        let rating = |(agent, (elo, elo_interval)): (&String, (f64, [f64; 2]))| {
            let scores = Vec::from_iter(table.iter().filter_map(|report| Score::of(agent, report)));
            Rating {
                agent: agent.clone(),
                elo,
                elo_interval,
                games: 2 * tournament.pairs * scores.len() as u64,
                score: scores.iter().map(|score| score.mean).sum::<f64>() / scores.len() as f64,
                faults: faults.iter().filter(|fault| fault.agent == *agent).count() as u64,
            }
        };
        let fitted = ratings::fit(names.len(), &pairings, *anchor);
        let mut ratings = Vec::from_iter(names.iter().zip(fitted).map(rating));
        ratings.sort_by(|a, b| b.elo.total_cmp(&a.elo));
        let mut standings = Standings {
            games: table.iter().map(|report| report.games).sum(),
            anchor: anchor.map(|anchor| names[anchor].clone()),
            ratings,
            table,
            cycles: Vec::new(),
            faults,
        };
        standings.cycles = cycles::find(&standings);
        standings
    }

    /// The Elo, the interval and the score of one of the ratings, as text.
    #[doc(hidden)]
    pub fn figures(&self, rating: &Rating) -> [String; 3] {
        // Adding 0 turns −0 into 0.
        let signed = |elo: f64| format!("{:+}", elo.round() + 0.0);
        let interval = match self.anchor.as_ref() == Some(&rating.agent) {
            true => "anchor".into(),
            false => rating.elo_interval.map(signed).join(" to "),
        };
        [signed(rating.elo), interval, format!("{:.1}%", 100.0 * rating.score)]
    }

    /// The cross table, in the order of the ratings: the score of each row's agent against each
    /// column's, if they met.
    #[doc(hidden)]
    pub fn scores(&self) -> Vec<Vec<Option<Score>>> {
        let count = self.ratings.len();
        let mut scores = vec![vec![None; count]; count];
        for report in &self.table {
            let rank = |agent: usize| {
                self.ratings.iter().position(|rating| rating.agent == report.agents[agent])
            };
            if let (Some(a), Some(b)) = (rank(0), rank(1)) {
                scores[a][b] = Score::of(&report.agents[0], report);
                scores[b][a] = Score::of(&report.agents[1], report);
            }
        }
        scores
    }
}
