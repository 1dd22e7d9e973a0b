//! A run, from one update to the next, of any game that is an environment.

use std::collections::BTreeMap;
use std::time::Instant;

use sandtable_models::{Model, Network};
use sandtable_rules::{Dice, derive_seed};

use crate::backend::Backend;
use crate::error::{Result, TrainingError};
use crate::executor::cluster::{Cluster, Remote};
use crate::executor::threads::{Executor, Threads};
use crate::learn::ppo::explained_variance;
use crate::metrics::{Metrics, Score, Stage};
use crate::rollout::collect::{Actors, Rollout, Update};
use crate::rollout::environment::{Curriculum, Task};
use crate::rollout::opponents;
use crate::settings::Settings;
use crate::state::State;
use crate::subject::Subject;
use crate::{checkpoint, schedule};

/// A training run of any game. Its updates use the current rayon pool.
#[doc(hidden)]
pub struct Run {
    task: Box<dyn Task>,
    state: State,
    backend: Backend,
    /// The lessons that the teacher has learnt so far.
    curriculum: Option<Box<dyn Curriculum>>,
}

impl Run {
    /// Starts from nothing, or from `init`.
    pub fn new(
        subject: Subject,
        seed: u64,
        settings: Settings,
        init: Option<&Model>,
        backend: Backend,
    ) -> Result<Run> {
        let state = State::new(subject.0.spec(), seed, settings, init)?;
        Ok(Run::at(subject.0, state, backend))
    }

    /// Goes on from a checkpoint, with the `subject` that it began with.
    pub fn resume(subject: Subject, checkpoint: &[u8], backend: Backend) -> Result<Run> {
        let state = checkpoint::read(checkpoint, subject.0.spec()).map_err(TrainingError)?;
        Ok(Run::at(subject.0, state, backend))
    }

    fn at(task: Box<dyn Task>, state: State, backend: Backend) -> Run {
        Run { curriculum: task.curriculum(), task, state, backend }
    }

    /// The weights, the optimizer, the pool and the history, as a file.
    pub fn checkpoint(&self) -> Vec<u8> {
        checkpoint::write(&self.state, self.task.spec())
    }

    /// That of its weights, maps, dice and choices.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// Those that it follows.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// Whether it would follow the same if it had been given these `settings`, and an `init` as it was or not.
    pub fn follows(&self, settings: Settings, had_init: bool) -> bool {
        let spec = self.task.spec();
        let init = had_init.then_some(&self.state.policy.network);
        settings.for_run(init, spec.records > 0, spec.has_teacher) == self.state.settings
    }

    /// Every update so far.
    pub fn history(&self) -> &[Metrics] {
        &self.state.history
    }

    /// The decisions learnt from so far, imitation included.
    pub fn decisions(&self) -> u64 {
        self.state.decisions()
    }

    /// The model as it stands.
    pub fn model(&self) -> Model {
        self.state.model(self.task.spec())
    }

    /// Plays a batch of games, here or on a `cluster`, and learns from it. After an error the run
    /// is as it was before.
    pub fn update(&mut self, cluster: Option<&dyn Cluster>) -> Result<&Metrics> {
        let began = Instant::now();
        let state = &self.state;
        let backend = self.backend;
        let (stage, ppo) = schedule::next(state);
        let number = state.history.len() as u64 + 1;
        let seed = derive_seed(state.seed, &[number]);
        let update = Update { number, seed, stage, imitation: ppo.coefficients.imitation };

        // A cluster's workers have teachers of their own.
        let studied = |known: Option<&dyn Curriculum>, number| {
            let next =
                known.filter(|_| cluster.is_none())?.of_update(number, state.seed, &state.settings);
            next.study();
            Some(next)
        };
        let curriculum = studied(self.curriculum.as_deref(), number);
        let task = &*self.task;
        let settings = &state.settings;
        let actors = &self.actors();
        let rollout = Rollout { task, settings, actors, curriculum: curriculum.as_deref(), update };
        let mut policy = state.policy.clone();
        let mut critic = state.critic.clone();
        let mut learn = |executor: &mut dyn Executor| {
            let batch = executor.collect()?;
            let gradients =
                &mut |minibatch, network: &Network| executor.gradients(minibatch, network);
            Ok((ppo.update(&mut policy, critic.as_mut(), &batch, gradients)?, batch))
        };
        let (learnt, next_curriculum): (Result<_>, _) = match cluster {
            Some(cluster) => (learn(&mut Remote::brief(cluster, rollout, state.seed)?), None),
            None => {
                let numbers = 0..settings.shards;
                let shards = &mut Vec::new();
                let mut threads = Threads { rollout, backend, numbers, shards };
                // The teacher studies for the next update while this one runs.
                rayon::join(|| learn(&mut threads), || studied(rollout.curriculum, number + 1))
            }
        };
        let (diagnostics, batch) = learnt?;

        let last = state.history.last();
        let in_self_play = |value| (stage == Stage::SelfPlay).then_some(value);
        let has_advice =
            batch.advised > 0 && (update.imitation > 0.0 || batch.played.len() < batch.decisions);
        let metrics = Metrics {
            update: number,
            stage,
            decisions: state.decisions() + batch.decisions as u64,
            games: last.map_or(0, |last| last.games) + batch.games,
            cut_games: Some(batch.cut_games).filter(|&count| count > 0),
            seconds: last.map_or(0.0, |last| last.seconds) + began.elapsed().as_secs_f64(),
            scores: scores(batch.scores),
            learning_rate: ppo.policy.learning_rate,
            entropy: diagnostics.entropy,
            policy_loss: in_self_play(diagnostics.policy_loss),
            value_loss: diagnostics.value_loss,
            approx_kl: in_self_play(diagnostics.approx_kl),
            clipped_share: in_self_play(diagnostics.clipped_share),
            explained_variance: explained_variance(&batch.played),
            agreement: has_advice.then_some(diagnostics.agreement),
        };
        self.curriculum = next_curriculum.or(self.curriculum.take());
        (self.state.policy, self.state.critic) = (policy, critic);
        self.state.history.push(metrics);
        self.keep_past(update);
        Ok(&self.state.history[number as usize - 1])
    }

    fn actors(&self) -> Actors {
        let actor = |network: &Network| self.backend.policy(network.clone());
        Actors {
            policy: actor(&self.state.policy.network),
            critic: self.state.critic.as_ref().map(|critic| actor(&critic.network)),
            pool: self.state.pool.iter().map(actor).collect(),
        }
    }

    /// Folds the new weights into the average and, now and then, into the pool.
    fn keep_past(&mut self, Update { number, seed, stage, .. }: Update) {
        let State { settings, policy, average, pool, .. } = &mut self.state;
        let share = 1.0 / (settings.averaging * number as f64).max(1.0) as f32;
        for (average, weight) in average.weights_mut().iter_mut().zip(policy.network.weights()) {
            *average += share * (weight - *average);
        }
        let is_due = pool.is_empty() || number.is_multiple_of(settings.pool_interval as u64);
        if stage == Stage::SelfPlay && is_due {
            let past = self.state.exported();
            opponents::enrol(
                &mut self.state.pool,
                past,
                &self.state.settings,
                &mut Dice::new(seed),
            );
        }
    }
}

fn scores(games: Vec<(String, f32)>) -> BTreeMap<String, Score> {
    let mut scores = BTreeMap::<String, Score>::new();
    for (opponent, score) in games {
        let total = scores.entry(opponent).or_default();
        *total = total.and(Score { score, games: 1 });
    }
    scores
}

#[cfg(test)]
mod tests;
