//! A run of a [`Wargame`].

use sandtable_agents::Wargame;
use sandtable_models::Model;

use crate::checkpoint;
use crate::error::TrainingError;
use crate::executor::cluster::Cluster;
use crate::metrics::Metrics;
use crate::recipe::Recipe;
use crate::rollout::environment::Task;
use crate::rollout::wargame::WargameTask;
use crate::run::Run;
use crate::state::State;

/// A training run. Its updates use the current rayon pool.
#[doc(alias = "ppo")]
pub struct Trainer<G: Wargame> {
    recipe: Recipe<G>,
    run: Run,
}

impl<G: Wargame> Trainer<G> {
    /// Starts from nothing, or from `init`: then with its architecture and widths, without imitation,
    /// and as far down the schedules as it had come.
    pub fn new(recipe: Recipe<G>, init: Option<&Model>) -> Result<Self, TrainingError> {
        let task = WargameTask::new(&recipe);
        let state = State::new(task.spec(), recipe.seed, recipe.settings.clone(), init)?;
        Ok(Trainer::at(state, task, recipe))
    }

    /// Goes on from a checkpoint, with the seed and the settings that it holds. The `recipe` must
    /// bring the scenarios and the opponent with which the run began.
    pub fn resume(recipe: Recipe<G>, checkpoint: &[u8]) -> Result<Self, TrainingError> {
        let task = WargameTask::new(&recipe);
        let state = checkpoint::read(checkpoint, task.spec()).map_err(TrainingError)?;
        Ok(Trainer::at(state, task, recipe))
    }

    fn at(state: State, task: WargameTask<G>, recipe: Recipe<G>) -> Self {
        let recipe = Recipe { seed: state.seed, settings: state.settings.clone(), ..recipe };
        Trainer { run: Run::new(Box::new(task), state, recipe.backend), recipe }
    }

    /// The weights, the optimizer, the pool and the history, as a file.
    pub fn checkpoint(&self) -> Vec<u8> {
        checkpoint::write(&self.run.state, self.run.task.spec())
    }

    /// What the run follows.
    pub fn recipe(&self) -> &Recipe<G> {
        &self.recipe
    }

    /// Every update so far.
    pub fn history(&self) -> &[Metrics] {
        &self.run.state.history
    }

    /// The decisions learnt from so far, imitation included.
    pub fn decisions(&self) -> u64 {
        self.run.state.decisions()
    }

    /// The model as it stands.
    pub fn model(&self) -> Model {
        self.run.state.model(self.run.task.spec())
    }

    /// Plays a batch of games and learns from it. After an error the run is as it was before.
    pub fn update(&mut self) -> Result<&Metrics, TrainingError> {
        self.run.update(None)
    }

    /// The same update, with its games and gradients worked out by a cluster's workers.
    #[doc(hidden)]
    pub fn update_on(&mut self, cluster: &dyn Cluster) -> Result<&Metrics, TrainingError> {
        self.run.update(Some(cluster))
    }
}
