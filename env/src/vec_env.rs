//! Many games stepped together.

use sandtable_rules::{Outcome, derive_seed};

use crate::{Batch, Env, Observation, StepError};

/// Environments that take one decision each in a step, and restart when their games end.
#[derive(Clone)]
#[doc(alias("VectorEnv", "vectorized"))]
pub struct VecEnv<E> {
    envs: Vec<E>,
    observations: Vec<Observation>,
    outcomes: Vec<Option<Outcome>>,
}

impl<E: Env> VecEnv<E> {
    /// Takes `envs` as they stand. Each must have a game that is not over.
    pub fn new(envs: Vec<E>) -> Self {
        let mut observations = vec![Observation::default(); envs.len()];
        envs.iter().zip(&mut observations).for_each(|(env, observation)| env.observe(observation));
        VecEnv { observations, outcomes: vec![None; envs.len()], envs }
    }

    /// Starts a different game in each environment. `seed` decides these and all that follow.
    pub fn reset(&mut self, seed: u64) {
        for (i, env) in self.envs.iter_mut().enumerate() {
            env.reset(derive_seed(seed, &[i as u64]));
            env.observe(&mut self.observations[i]);
        }
    }

    /// Each game's decision, with its mask.
    pub fn observations(&self) -> &[Observation] {
        &self.observations
    }

    /// Writes the [observations](VecEnv::observations) into `batch` as arrays. A batch that is
    /// kept from step to step keeps its memory.
    ///
    /// ```
    /// use sandtable_env::{Batch, GameEnv, Playable, Scenarios, VecEnv};
    /// use sandtable_rules::tactical::Tactical;
    ///
    /// let mut envs = VecEnv::new(vec![GameEnv::<Tactical>::new(Scenarios::default()); 4]);
    /// let mut batch = Batch::new(Tactical::SCHEMA);
    /// envs.reset(7);
    /// envs.observe(&mut batch);
    /// assert_eq!(batch.slots.dim(), (4, 32, Tactical::SCHEMA.slot.len()));
    ///
    /// let masks = batch.action_mask.outer_iter();
    /// let actions = masks.filter_map(|mask| mask.iter().position(|&legal| legal == 1));
    /// envs.step(&Vec::from_iter(actions))?;
    /// # Ok::<(), sandtable_env::StepError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// It may if the batch was made for another game's schema.
    pub fn observe(&self, batch: &mut Batch) {
        batch.clear(self.envs.len());
        for (i, mut entry) in batch.entries().enumerate() {
            entry.fill(&self.observations[i], self.envs[i].seat());
        }
    }

    /// The environments, which say whose [seat](Env::seat) each decision is for.
    pub fn envs(&self) -> &[E] {
        &self.envs
    }

    /// Takes one action in each game, and returns the outcome of each game that ended. Those
    /// have already restarted. If any slot is not open, no game changes.
    pub fn step(&mut self, slots: &[usize]) -> Result<&[Option<Outcome>], StepError> {
        if slots.len() != self.envs.len() {
            return Err(StepError::Count { slots: slots.len(), games: self.envs.len() });
        }
        for (&slot, observation) in slots.iter().zip(&self.observations) {
            StepError::unless_open(slot, observation.mask)?;
        }
        for (i, env) in self.envs.iter_mut().enumerate() {
            self.outcomes[i] = env.step(slots[i])?;
            if self.outcomes[i].is_some() {
                env.reset(derive_seed(env.seed(), &[]));
            }
            env.observe(&mut self.observations[i]);
        }
        Ok(&self.outcomes)
    }
}
