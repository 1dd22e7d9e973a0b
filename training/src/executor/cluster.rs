//! An update's shards in other processes.
//!
//! Each worker is briefed once for an update, and then asked for its share of the shards: first to
//! play them, and then for their gradients, step by step. An answer follows from the briefing and
//! the question alone, so a new worker can take a lost one's place at any moment.

use std::ops::Range;

use sandtable_models::{Blueprint, Network, Policy, Shape, blueprint};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::threads::{Executor, Threads};
use crate::backend::Backend;
use crate::error::{Result, TrainingError};
use crate::learn::gradient::{Gradient, Minibatch};
use crate::learn::objective::Objective;
use crate::rollout::collect::{Actors, Rollout, Update};
use crate::rollout::critic;
use crate::rollout::environment::{Curriculum, Task};
use crate::rollout::shard::{Shard, Summary};
use crate::settings::Settings;
use crate::subject::Subject;

/// A way to reach [`Worker`]s, which must be of the same build as the trainer.
#[doc(hidden)]
pub trait Cluster: Send + Sync {
    /// Has every worker [take](Worker::brief) a briefing, and says how many they are: at least one,
    /// and at `most` so many.
    fn brief(&self, briefing: &[u8], most: usize) -> std::result::Result<usize, String>;

    /// Has the nth worker [answer](Worker::answer) the nth question. If it is lost, any other that
    /// has taken the last briefing gives the same answer.
    fn ask(&self, questions: Vec<Vec<u8>>) -> std::result::Result<Vec<Vec<u8>>, String>;
}

/// A [`Rollout`], as it is sent.
#[derive(Serialize, Deserialize)]
struct Briefing {
    seed: u64,
    settings: Settings,
    update: Update,
    policy: Vec<f32>,
    critic: Option<Vec<f32>>,
    pool: Vec<Vec<f32>>,
}

#[derive(Serialize, Deserialize)]
struct Question {
    shards: Range<usize>,
    /// With the weights as they now are. Without one, the shards are played.
    minibatch: Option<(Minibatch, Vec<f32>)>,
}

/// The trainer's end.
pub(crate) struct Remote<'a> {
    cluster: &'a dyn Cluster,
    /// The shards of each worker.
    shares: Vec<Range<usize>>,
}

impl<'a> Remote<'a> {
    /// Tells the workers of a `rollout` in the run of this `seed`.
    pub(crate) fn brief(cluster: &'a dyn Cluster, rollout: Rollout, seed: u64) -> Result<Self> {
        let Rollout { settings, actors, update, .. } = rollout;
        let weights = |policy: &Policy| policy.network().weights().to_vec();
        let briefing = Briefing {
            seed,
            settings: settings.clone(),
            update,
            policy: weights(&actors.policy),
            critic: actors.critic.as_ref().map(weights),
            pool: actors.pool.iter().map(weights).collect(),
        };
        let workers = cluster.brief(&encode(&briefing), settings.shards).map_err(TrainingError)?;
        let bound = |nth| settings.shards * nth / workers;
        Ok(Remote { cluster, shares: (0..workers).map(|nth| bound(nth)..bound(nth + 1)).collect() })
    }

    fn ask<T: DeserializeOwned>(&self, minibatch: Option<(Minibatch, Vec<f32>)>) -> Result<Vec<T>> {
        let question = |shards: &Range<usize>| {
            encode(&Question { shards: shards.clone(), minibatch: minibatch.clone() })
        };
        let answers = self.cluster.ask(self.shares.iter().map(question).collect());
        answers.map_err(TrainingError)?.iter().map(|answer| decode(answer)).collect()
    }
}

impl Executor for Remote<'_> {
    fn collect(&mut self) -> Result<Summary> {
        Ok(self.ask(None)?.into_iter().fold(Summary::default(), Summary::and))
    }

    fn gradients(&mut self, minibatch: Minibatch, network: &Network) -> Result<Vec<Gradient>> {
        let gradients = self.ask::<Vec<Gradient>>(Some((minibatch, network.weights().to_vec())))?;
        Ok(gradients.into_iter().flatten().collect())
    }
}

/// Plays shards for a trainer in another process, on the current rayon pool.
#[doc(hidden)]
pub struct Worker {
    task: Box<dyn Task>,
    backend: Backend,
    curriculum: Option<Box<dyn Curriculum>>,
    assignment: Option<Assignment>,
}

/// A worker's part in one update.
struct Assignment {
    settings: Settings,
    update: Update,
    actors: Actors,
    numbers: Range<usize>,
    shards: Vec<Shard>,
}

impl Worker {
    /// A worker for one run, which has the same `subject`.
    pub fn new(Subject(task): Subject) -> Worker {
        let curriculum = task.curriculum();
        Worker { task, backend: Backend::default(), curriculum, assignment: None }
    }

    /// Drops the last update's shards, and gets ready for the next.
    pub fn brief(&mut self, briefing: &[u8]) -> Result<()> {
        self.assignment = None;
        let Briefing { seed, settings, update, policy, critic, pool } = decode(briefing)?;
        let spec = self.task.spec();
        let actor = |architecture: &str, shape: Option<Shape>, weights| {
            let blueprint = blueprint(architecture).map_err(|e| TrainingError(e.to_string()))?;
            let network = shape.and_then(|shape| Network::from_weights(blueprint, shape, weights));
            network.map(|network| self.backend.policy(network)).ok_or_else(mismatch)
        };
        let shape = Some(Shape { inputs: spec.names.inputs(), widths: settings.widths() });
        let player = |weights| actor(&settings.architecture, shape, weights);
        let critic =
            critic.map(|own| actor(Blueprint::DEFAULT, critic::shape(spec, &settings), own));
        let actors = Actors {
            policy: player(policy)?,
            critic: critic.transpose()?,
            pool: pool.into_iter().map(player).collect::<Result<_>>()?,
        };
        self.curriculum =
            self.curriculum.take().map(|c| c.of_update(update.number, seed, &settings));
        self.assignment =
            Some(Assignment { settings, update, actors, numbers: 0..0, shards: Vec::new() });
        Ok(())
    }

    /// Answers one of the trainer's questions.
    pub fn answer(&mut self, question: &[u8]) -> Result<Vec<u8>> {
        let Question { shards: asked, minibatch } = decode(question)?;
        let Some(Assignment { settings, update, actors, numbers, shards }) = &mut self.assignment
        else {
            return Err(TrainingError("the worker has no briefing".into()));
        };
        if *numbers != asked {
            (*numbers, *shards) = (asked.clone(), Vec::new());
        }
        let task = &*self.task;
        let curriculum = self.curriculum.as_deref();
        let rollout = Rollout { task, settings, actors, curriculum, update: *update };
        let mut threads = Threads { rollout, backend: self.backend, numbers: asked, shards };
        let Some((minibatch, weights)) = minibatch else { return Ok(encode(&threads.collect()?)) };
        let learner = match minibatch.objective {
            Objective::Policy(..) => Some(&actors.policy),
            Objective::Critic => actors.critic.as_ref(),
        };
        let network = learner.and_then(|learner| learner.network().with_weights(weights));
        Ok(encode(&threads.gradients(minibatch, &network.ok_or_else(mismatch)?)?))
    }
}

fn mismatch() -> TrainingError {
    TrainingError("the trainer's network is not the worker's".into())
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message has no part of unknown length")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let damaged = |error| TrainingError(format!("a cluster's message is damaged: {error}"));
    postcard::from_bytes(bytes).map_err(damaged)
}
