//! Training and tournaments on a host's cluster: the assignment that its workers are given, and a worker.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sandtable_agents::{Agent, Wargame};
use sandtable_arena::{Match, Standings, Tournament, TournamentGame};
use sandtable_env::Scenarios;
use sandtable_training::{self as training, Cluster, Recipe};
use serde::{Deserialize, Serialize};

use crate::bundle::Bundle;
use crate::failure::{Failure, Result};
use crate::games::ForGame;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A worker starts no game of a tournament after so long, so that all report at about the same
/// time, whatever their speed. The rest of its games are dealt again.
const TIME_SLICE: Duration = Duration::from_secs(2);
/// The most games that it is dealt for one.
const DEALT: usize = 2048;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub(crate) bundle: Bundle,
    pub(crate) task: Task,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    /// Against the bundle's agent, if it has one, which the metrics call by this name.
    Train {
        opponent: Option<String>,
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
#[derive(Default)]
pub struct Worker(Option<Briefed>);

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
        let briefed = match self.0.take().filter(|briefed| briefed.assignment == assignment) {
            Some(briefed) => briefed,
            None => {
                let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build();
                let handler = assignment.bundle.game()?.run(&assignment)?;
                Briefed { assignment, handler, thread: thread.map_err(Failure::other)? }
            }
        };
        self.0.insert(briefed).handler.brief(rest)
    }

    /// Answers a question that follows the last briefing.
    pub fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        let briefed =
            self.0.as_mut().ok_or_else(|| Failure::other("the worker has no briefing"))?;
        briefed.thread.install(|| briefed.handler.answer(question))
    }
}

impl ForGame for &Assignment {
    type Output = Box<dyn Handler>;

    fn run<G: Wargame>(self) -> Result<Box<dyn Handler>> {
        let scenarios = self.bundle.scenarios::<G>()?;
        let mut agents = self.bundle.agents()?;
        Ok(match self.task.clone() {
            Task::Tournament { seed } => Box::new(Referee { scenarios, agents, seed }),
            Task::Train { opponent } => {
                let mut recipe = Recipe::<G>::default();
                (recipe.scenarios, recipe.opponent) = (scenarios, opponent.zip(agents.pop()));
                Box::new(training::Worker::new(recipe))
            }
        })
    }
}

impl<G: Wargame> Handler for training::Worker<G> {
    fn brief(&mut self, briefing: &[u8]) -> Result<()> {
        self.brief(briefing).map_err(Failure::other)
    }

    fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        self.answer(question).map_err(Failure::other)
    }
}

struct Referee<G: Wargame> {
    scenarios: Scenarios<G>,
    agents: Vec<Arc<dyn Agent<G>>>,
    seed: u64,
}

impl<G: Wargame> Handler for Referee<G> {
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
            let seated = pairing.map(|agent| ("", &*self.agents[agent]));
            let game = Match::new(seated, &self.scenarios, self.seed).game(number);
            played.push(TournamentGame::new(pairing, game));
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
