//! The contract of an executor, and the one that uses the current rayon pool.

use std::ops::Range;

use rayon::prelude::*;
use sandtable_models::Network;

use crate::backend::Backend;
use crate::error::Result;
use crate::learn::gradient::{Gradient, Minibatch};
use crate::rollout::collect::Rollout;
use crate::rollout::shard::{Shard, Summary};

/// Holds the shards of one update. Whatever it gives is in their order.
pub(crate) trait Executor {
    /// Plays them, and sums them up.
    fn collect(&mut self) -> Result<Summary>;

    /// Each one's gradient of `network` for `minibatch`.
    fn gradients(&mut self, minibatch: Minibatch, network: &Network) -> Result<Vec<Gradient>>;
}

pub(crate) struct Threads<'a> {
    pub(crate) rollout: Rollout<'a>,
    pub(crate) backend: Backend,
    pub(crate) numbers: Range<usize>,
    /// Empty until they have been played.
    pub(crate) shards: &'a mut Vec<Shard>,
}

impl Executor for Threads<'_> {
    fn collect(&mut self) -> Result<Summary> {
        let numbers = self.numbers.clone().into_par_iter().with_max_len(1);
        *self.shards = numbers.map(|number| self.rollout.collect(number)).collect::<Result<_>>()?;
        Ok(self.shards.iter().map(Shard::summary).fold(Summary::default(), Summary::and))
    }

    fn gradients(&mut self, minibatch: Minibatch, network: &Network) -> Result<Vec<Gradient>> {
        if self.shards.is_empty() {
            self.collect()?;
        }
        let shards = self.shards.par_iter_mut().with_max_len(1);
        Ok(shards.map(|shard| minibatch.gradient(shard, network, self.backend)).collect())
    }
}
