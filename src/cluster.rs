//! Training and tournaments on a host's cluster: the assignment that its workers are given, and a worker.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sandtable_arena::{Standings, Tournament, TournamentGame};
use sandtable_training::{self as training, Cluster};
use serde::{Deserialize, Serialize};

use crate::bundle::Bundle;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::job::Env;
use crate::records;
use crate::venue::{Fixture, Venue};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A worker starts no game of a tournament after so long, so that all report at about the same
/// time, whatever their speed. The rest of its games are dealt again.
const TIME_SLICE: Duration = Duration::from_secs(2);
/// The most games that it is dealt for one.
const DEALT: usize = 2048;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(crate) bundle: Bundle,
    pub(crate) env: Option<Env>,
    pub(crate) task: Task,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    /// Against the bundle's agent, if it has one, which the metrics call by this name.
    Train {
        opponent: Option<String>,
        /// The games to imitate, a line each.
        records: String,
    },
    Tournament {
        seed: u64,
    },
}

/// A cluster whose briefings all begin with one assignment, so that a new worker needs nothing else.
pub(crate) struct Remote {
    pub(crate) cluster: Arc<dyn Cluster>,
    pub(crate) assignment: Assignment,
}

impl Cluster for Remote {
    fn brief(&self, briefing: &[u8], most: usize) -> std::result::Result<usize, String> {
        let head =
            postcard::to_stdvec(&(VERSION, &self.assignment)).expect("an assignment is plain data");
        self.cluster.brief(&[&head, briefing].concat(), most)
    }

    fn ask(&self, questions: Vec<Vec<u8>>) -> std::result::Result<Vec<Vec<u8>>, String> {
        self.cluster.ask(questions)
    }
}

impl Remote {
    /// Has the workers play the unplayed games, and hands each to `keep`.
    pub(crate) fn play(
        &self,
        mut tournament: Tournament,
        keep: impl Fn(&TournamentGame) -> Result<()>,
    ) -> Result<Standings> {
        loop {
            if let Some(standings) = tournament.standings() {
                return Ok(standings);
            }
            let most = tournament.unplayed().take(DEALT).count();
            let workers = self.brief(&[], most).map_err(Failure::Other)?;
            let games = Vec::from_iter(tournament.unplayed().take(workers * DEALT));
            let hand = |nth| Vec::from_iter(games.iter().skip(nth).step_by(workers));
            let questions = (0..workers).map(|nth| to_json(&hand(nth))).collect();
            for answer in self.ask(questions).map_err(Failure::Other)? {
                for game in serde_json::from_slice::<Vec<_>>(&answer).map_err(Failure::other)? {
                    keep(&game)?;
                    tournament.record(game).map_err(Failure::other)?;
                }
            }
        }
    }
}

/// Does a [`Cluster`]'s work for a command in another process, on one thread.
pub struct Worker {
    host: Host,
    briefed: Option<Briefed>,
}

struct Briefed {
    assignment: Assignment,
    handler: Box<dyn Handler>,
    thread: rayon::ThreadPool,
}

pub(crate) trait Handler: Send {
    fn brief(&mut self, briefing: &[u8]) -> Result<()>;
    fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>>;
}

impl Worker {
    /// One whose work runs in this `host`.
    pub fn new(host: Host) -> Worker {
        Worker { host, briefed: None }
    }

    /// Takes a briefing, of the same assignment as the last or of another.
    pub fn brief(&mut self, briefing: &[u8]) -> Result<()> {
        let (version, rest) =
            postcard::take_from_bytes::<&str>(briefing).map_err(Failure::other)?;
        if version != VERSION {
            let cause = format!("a worker has sandtable {VERSION}, and its client has {version}");
            return Err(Failure::Other(cause));
        }
        let (assignment, rest) =
            postcard::take_from_bytes::<Assignment>(rest).map_err(Failure::other)?;
        let briefed = match self.briefed.take().filter(|briefed| briefed.assignment == assignment) {
            Some(briefed) => briefed,
            None => {
                let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build();
                let handler = assignment.handler(&self.host)?;
                Briefed { assignment, handler, thread: thread.map_err(Failure::other)? }
            }
        };
        self.briefed.insert(briefed).handler.brief(rest)
    }

    /// Answers a question that follows the last briefing.
    pub fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        let briefed =
            self.briefed.as_mut().ok_or_else(|| Failure::other("the worker has no briefing"))?;
        briefed.thread.install(|| briefed.handler.answer(question))
    }
}

impl Assignment {
    fn handler(&self, host: &Host) -> Result<Box<dyn Handler>> {
        let venue = self.bundle.open(self.env.as_ref(), host)?;
        Ok(match &self.task {
            &Task::Tournament { seed } => Box::new(Referee { venue, seed }),
            Task::Train { opponent, records } => {
                let opponent = opponent.as_deref().map(|name| (name, 0));
                Box::new(training::Worker::new(venue.subject(opponent, records::parse(records)?)?))
            }
        })
    }
}

impl Handler for training::Worker {
    fn brief(&mut self, briefing: &[u8]) -> Result<()> {
        self.brief(briefing).map_err(Failure::other)
    }

    fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        self.answer(question).map_err(Failure::other)
    }
}

struct Referee {
    venue: Box<dyn Venue>,
    seed: u64,
}

impl Handler for Referee {
    fn brief(&mut self, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        let began = Instant::now();
        let mut played = Vec::new();
        let games: Vec<([usize; 2], u64)> =
            serde_json::from_slice(question).map_err(Failure::other)?;
        for (pairing, number) in games {
            // A game's result names no agent.
            let fixture = Fixture { pairing, names: [""; 2], seed: self.seed, number };
            played.push(TournamentGame::new(pairing, self.venue.play(fixture, false)?.0));
            if began.elapsed() >= TIME_SLICE {
                break;
            }
        }
        Ok(to_json(&played))
    }
}

fn to_json(games: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(games).expect("games are JSON")
}
