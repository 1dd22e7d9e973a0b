//! A run of a [`Wargame`].

use sandtable_agents::Wargame;
use sandtable_models::Model;

use crate::error::TrainingError;
use crate::executor::cluster::Cluster;
use crate::metrics::Metrics;
use crate::recipe::Recipe;
use crate::run::Run;
use crate::subject::Subject;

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
        let subject = Subject::wargame(&recipe, Vec::new())?;
        let run = Run::new(subject, recipe.seed, recipe.settings.clone(), init, recipe.backend)?;
        Ok(Trainer::of(run, recipe))
    }

    /// Goes on from a checkpoint, with the seed and the settings that it holds. The `recipe` must
    /// bring the scenarios and the opponent with which the run began.
    pub fn resume(recipe: Recipe<G>, checkpoint: &[u8]) -> Result<Self, TrainingError> {
        let run = Run::resume(Subject::wargame(&recipe, Vec::new())?, checkpoint, recipe.backend)?;
        Ok(Trainer::of(run, recipe))
    }

    fn of(run: Run, recipe: Recipe<G>) -> Self {
        Trainer {
            recipe: Recipe { seed: run.seed(), settings: run.settings().clone(), ..recipe },
            run,
        }
    }

    /// The weights, the optimizer, the pool and the history, as a file.
    pub fn checkpoint(&self) -> Vec<u8> {
        self.run.checkpoint()
    }

    /// What the run follows.
    pub fn recipe(&self) -> &Recipe<G> {
        &self.recipe
    }

    /// Every update so far.
    pub fn history(&self) -> &[Metrics] {
        self.run.history()
    }

    /// The decisions learnt from so far, imitation included.
    pub fn decisions(&self) -> u64 {
        self.run.decisions()
    }

    /// The model as it stands.
    pub fn model(&self) -> Model {
        self.run.model()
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
