//! Whoever plays an update's shards, and the threads that do so in one process.

use std::ops::Range;

use rayon::prelude::*;
use sandtable_agents::Wargame;
use sandtable_models::Network;

use crate::TrainingError;
use crate::descent::{Slope, Step};
use crate::rollout::Rollout;
use crate::shard::{Shard, Summary};

/// The shards of one update. Whatever it gives is in their order.
pub(crate) trait Crew {
    /// Plays them, and sums them up.
    fn play(&mut self) -> Result<Summary, TrainingError>;

    /// What each gives for a `step` of `network`.
    fn slopes(&mut self, step: Step, network: &Network) -> Result<Vec<Slope>, TrainingError>;
}

/// Shards that are played on the current rayon pool.
pub(crate) struct Threads<'a, G: Wargame> {
    pub(crate) rollout: Rollout<'a, G>,
    pub(crate) numbers: Range<usize>,
    /// Empty until they have been played.
    pub(crate) shards: &'a mut Vec<Shard>,
}

impl<G: Wargame> Crew for Threads<'_, G> {
    fn play(&mut self) -> Result<Summary, TrainingError> {
        let numbers = self.numbers.clone().into_par_iter().with_max_len(1);
        *self.shards = numbers.map(|number| self.rollout.play(number)).collect::<Result<_, _>>()?;
        Ok(self.shards.iter().map(Shard::summary).fold(Summary::default(), Summary::and))
    }

    fn slopes(&mut self, step: Step, network: &Network) -> Result<Vec<Slope>, TrainingError> {
        if self.shards.is_empty() {
            self.play()?;
        }
        let (recipe, shards) = (self.rollout.recipe, self.shards.par_iter_mut().with_max_len(1));
        Ok(shards
            .map(|shard| shard.slope((step, network), &recipe.settings, recipe.backend))
            .collect())
    }
}
