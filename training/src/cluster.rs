//! An update's shards in other processes.
//!
//! Each worker is briefed once for an update, and then asked for its share of the shards: first to
//! play them, and then for their gradients, step by step. An answer follows from the briefing and
//! the question alone, so a new worker can take a lost one's place at any moment.

use std::ops::Range;

use sandtable_agents::{Wargame, names};
use sandtable_models::{Network, Shape};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::crew::{Crew, Threads};
use crate::descent::{Goal, Slope, Step};
use crate::lessons::Lessons;
use crate::opponents::Opponents;
use crate::rollout::{Moment, Rollout};
use crate::shard::{Shard, Summary};
use crate::{Recipe, Settings, TrainingError, critic};

/// A way to reach [`Worker`]s, which must be of the same build as the trainer.
#[doc(hidden)]
pub trait Cluster: Send + Sync {
    /// Has every worker [take](Worker::brief) a briefing, and says how many they are: at least one,
    /// and at `most` so many.
    fn brief(&self, briefing: &[u8], most: usize) -> Result<usize, String>;

    /// Has the nth worker [answer](Worker::answer) the nth question. If it is lost, any other that
    /// has taken the last briefing gives the same answer.
    fn ask(&self, questions: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String>;
}

/// A [`Rollout`], as it is sent.
#[derive(Serialize, Deserialize)]
struct Briefing {
    seed: u64,
    settings: Settings,
    moment: Moment,
    policy: Vec<f32>,
    critic: Option<Vec<f32>>,
    pool: Vec<Vec<f32>>,
}

#[derive(Serialize, Deserialize)]
struct Question {
    shards: Range<usize>,
    /// With the weights as they now are. Without one, the shards are played.
    step: Option<(Step, Vec<f32>)>,
}

/// The trainer's end.
pub(crate) struct Remote<'a> {
    cluster: &'a dyn Cluster,
    /// The shards of each worker.
    shares: Vec<Range<usize>>,
}

impl<'a> Remote<'a> {
    pub(crate) fn brief<G: Wargame>(
        cluster: &'a dyn Cluster,
        rollout: &Rollout<G>,
    ) -> Result<Self, TrainingError> {
        let (recipe, weights) = (rollout.recipe, |network: &Network| network.weights().to_vec());
        let briefing = Briefing {
            seed: recipe.seed,
            settings: recipe.settings.clone(),
            moment: rollout.moment,
            policy: weights(rollout.network),
            critic: rollout.critic.map(weights),
            pool: rollout.opponents.pool.iter().map(|past| weights(past.network())).collect(),
        };
        let shards = recipe.settings.shards;
        let workers = cluster.brief(&encode(&briefing), shards).map_err(TrainingError)?;
        let bound = |nth| shards * nth / workers;
        Ok(Remote { cluster, shares: (0..workers).map(|nth| bound(nth)..bound(nth + 1)).collect() })
    }

    fn ask<T: DeserializeOwned>(
        &self,
        step: Option<(Step, Vec<f32>)>,
    ) -> Result<Vec<T>, TrainingError> {
        let question = |shards: &Range<usize>| {
            encode(&Question { shards: shards.clone(), step: step.clone() })
        };
        let answers = self.cluster.ask(self.shares.iter().map(question).collect());
        answers.map_err(TrainingError)?.iter().map(|answer| decode(answer)).collect()
    }
}

impl Crew for Remote<'_> {
    fn play(&mut self) -> Result<Summary, TrainingError> {
        Ok(self.ask(None)?.into_iter().fold(Summary::default(), Summary::and))
    }

    fn slopes(&mut self, step: Step, network: &Network) -> Result<Vec<Slope>, TrainingError> {
        let slopes = self.ask::<Vec<Slope>>(Some((step, network.weights().to_vec())))?;
        Ok(slopes.into_iter().flatten().collect())
    }
}

/// Plays shards for a [`Trainer`](crate::Trainer) in another process, on the current rayon pool.
#[doc(hidden)]
pub struct Worker<G: Wargame> {
    recipe: Recipe<G>,
    lessons: Lessons<G>,
    duty: Option<Duty<G>>,
}

/// A worker's part in one update.
struct Duty<G: Wargame> {
    moment: Moment,
    policy: Network,
    critic: Option<Network>,
    opponents: Opponents<G>,
    numbers: Range<usize>,
    shards: Vec<Shard>,
}

impl<G: Wargame> Worker<G> {
    /// A worker for one run, whose scenarios and opponent the `recipe` must bring.
    pub fn new(recipe: Recipe<G>) -> Self {
        Worker { recipe, lessons: Lessons::new(), duty: None }
    }

    /// Drops the last update's shards, and gets ready for the next.
    pub fn brief(&mut self, briefing: &[u8]) -> Result<(), TrainingError> {
        self.duty = None;
        let Briefing { seed, settings, moment, policy, critic, pool } = decode(briefing)?;
        let shape = Some(Shape { inputs: names::<G>().inputs(), widths: settings.widths() });
        let critic = critic.map(|weights| network(critic::shape::<G>(&settings), weights));
        let pool = pool.into_iter().map(|weights| network(shape, weights));
        (self.recipe.seed, self.recipe.settings) = (seed, settings);
        self.lessons = self.lessons.of_update(moment.number, &self.recipe);
        self.duty = Some(Duty {
            moment,
            policy: network(shape, policy)?,
            critic: critic.transpose()?,
            opponents: Opponents::new(pool.collect::<Result<_, _>>()?),
            numbers: 0..0,
            shards: Vec::new(),
        });
        Ok(())
    }

    /// Answers one of the trainer's questions.
    pub fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>, TrainingError> {
        let Question { shards: asked, step } = decode(question)?;
        let Duty { moment, policy, critic, opponents, numbers, shards } =
            self.duty.as_mut().ok_or_else(|| TrainingError("the worker has no briefing".into()))?;
        if *numbers != asked {
            (*numbers, *shards) = (asked.clone(), Vec::new());
        }
        let (recipe, lessons, critic) = (&self.recipe, &self.lessons, critic.as_ref());
        let rollout =
            Rollout { recipe, network: policy, critic, opponents, lessons, moment: *moment };
        let mut crew = Threads { rollout, numbers: asked, shards };
        let Some((step, weights)) = step else { return Ok(encode(&crew.play()?)) };
        let learner = if matches!(step.goal, Goal::Critic) { critic } else { Some(&*policy) };
        Ok(encode(&crew.slopes(step, &network(learner.map(Network::shape), weights)?)?))
    }
}

fn network(shape: Option<Shape>, weights: Vec<f32>) -> Result<Network, TrainingError> {
    let network = shape.and_then(|shape| Network::from_weights(shape, weights));
    network.ok_or_else(|| TrainingError("the trainer's network is not the worker's".into()))
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message has no part of unknown length")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, TrainingError> {
    let damaged = |error| TrainingError(format!("a cluster's message is damaged: {error}"));
    postcard::from_bytes(bytes).map_err(damaged)
}
