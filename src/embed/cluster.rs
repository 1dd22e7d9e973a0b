//! Training and tournaments on a host's cluster: the job that its workers are given, and a worker.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sandtable_agents::{Agent, Wargame};
use sandtable_arena::{Match, Standings, Tournament, TournamentGame};
use sandtable_env::Scenarios;
use sandtable_training::{self as training, Cluster, Recipe};
use serde::{Deserialize, Serialize};

use super::Bundle;
use crate::failure::{Failure, Result};
use crate::games::ForGame;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A worker starts no game of a tournament after so long, so that all report at about the same
/// time, whatever their speed. The rest of its games are dealt again.
const STINT: Duration = Duration::from_secs(2);
/// The most games that it is dealt for one.
const DEALT: usize = 2048;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Job {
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

/// A cluster whose briefings all begin with one job, so that a new worker needs nothing else.
pub(crate) struct Hired {
    pub(crate) cluster: Arc<dyn Cluster>,
    pub(crate) job: Job,
}

impl Cluster for Hired {
    fn brief(&self, briefing: &[u8], most: usize) -> std::result::Result<usize, String> {
        let head = postcard::to_stdvec(&(VERSION, &self.job)).expect("a job is plain data");
        self.cluster.brief(&[&head, briefing].concat(), most)
    }

    fn ask(&self, questions: Vec<Vec<u8>>) -> std::result::Result<Vec<Vec<u8>>, String> {
        self.cluster.ask(questions)
    }
}

impl Hired {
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
pub struct Worker(Option<Post>);

struct Post {
    job: Job,
    duty: Box<dyn Duty>,
    thread: rayon::ThreadPool,
}

pub(crate) trait Duty: Send {
    fn brief(&mut self, briefing: &[u8]) -> Result<()>;
    fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>>;
}

impl Worker {
    /// Takes a briefing, of the same job as the last or of another.
    pub fn brief(&mut self, briefing: &[u8]) -> Result<()> {
        let (version, rest) =
            postcard::take_from_bytes::<&str>(briefing).map_err(Failure::other)?;
        if version != VERSION {
            let cause = format!("a worker has sandtable {VERSION}, and its client has {version}");
            return Err(Failure::Other(cause));
        }
        let (job, rest) = postcard::take_from_bytes::<Job>(rest).map_err(Failure::other)?;
        let post = match self.0.take().filter(|post| post.job == job) {
            Some(post) => post,
            None => {
                let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build();
                let duty = job.bundle.game()?.run(&job)?;
                Post { job, duty, thread: thread.map_err(Failure::other)? }
            }
        };
        self.0.insert(post).duty.brief(rest)
    }

    /// Answers a question that follows the last briefing.
    pub fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        let post = self.0.as_mut().ok_or_else(|| Failure::other("the worker has no briefing"))?;
        post.thread.install(|| post.duty.answer(question))
    }
}

impl ForGame for &Job {
    type Output = Box<dyn Duty>;

    fn run<G: Wargame>(self) -> Result<Box<dyn Duty>> {
        let (scenarios, mut agents) = (self.bundle.scenarios::<G>()?, self.bundle.agents()?);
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

impl<G: Wargame> Duty for training::Worker<G> {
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

impl<G: Wargame> Duty for Referee<G> {
    fn brief(&mut self, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        let (began, mut played) = (Instant::now(), Vec::new());
        let games: Vec<([usize; 2], u64)> =
            serde_json::from_slice(question).map_err(Failure::other)?;
        for (pairing, number) in games {
            // A game's result names no agent.
            let seated = pairing.map(|agent| ("", &*self.agents[agent]));
            let game = Match::new(seated, &self.scenarios, self.seed).game(number);
            played.push(TournamentGame::new(pairing, game));
            if began.elapsed() >= STINT {
                break;
            }
        }
        Ok(to_json(&played))
    }
}

fn to_json(games: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(games).expect("games are JSON")
}
