//! A model that chooses among rows of numbers, and so needs no rules.

use std::sync::Arc;

use sandtable_models::{Network, Policy, Rows, Scratch, sample};
use sandtable_rules::Dice;

use crate::manner::{Skill, TOP, conviction, waver};
use crate::{AgentError, Manner};

/// Plays a network at a level of the dial.
#[derive(Clone)]
#[doc(hidden)]
pub struct Actor {
    policy: Arc<Policy>,
    level: u32,
}

/// What an [`Actor`] makes of a decision.
#[doc(hidden)]
pub struct Act {
    /// The row that was drawn.
    pub action: usize,
    /// What it was drawn from.
    pub probabilities: Vec<f32>,
    /// The payoff that the seat can expect.
    pub value: f32,
}

impl Actor {
    /// One that plays `network` as it was trained.
    pub fn new(network: Network) -> Actor {
        Actor { policy: Arc::new(Policy::new(network)), level: TOP }
    }

    /// The same network in this `manner`, which can only be a level.
    pub fn in_manner(&self, manner: Manner) -> Result<Actor, AgentError> {
        match (manner.skill.unwrap_or(Skill::Level(TOP)), manner.style) {
            (Skill::Level(level), None) => Ok(Actor { level, ..self.clone() }),
            _ => Err(AgentError(
                "expert and the styles need the game's rules; name a level, such as easy or level:40"
                    .into(),
            )),
        }
    }

    /// Draws one of the actions of `rows`, of which there must be at least one.
    pub fn act(&self, rows: Rows, seed: u64) -> Result<Act, AgentError> {
        let mut scratch = Scratch::default();
        let output = self.policy.forward(rows, &mut scratch);
        if !output.probabilities.iter().chain([&output.value]).all(|it| it.is_finite()) {
            return Err(AgentError(
                "the features or the weights are so large that they overflow".into(),
            ));
        }
        let mut probabilities = output.probabilities.to_vec();
        if self.level < TOP {
            let mut ranking = Vec::from_iter(output.logits.iter().copied().enumerate());
            ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
            waver(&mut ranking, conviction(self.level));
            let total: f32 = ranking.iter().map(|(_, logit)| logit.exp()).sum();
            probabilities.fill(0.0);
            ranking.iter().for_each(|&(row, logit)| probabilities[row] = logit.exp() / total);
        }
        let action = sample(&probabilities, Dice::new(seed).fraction());
        Ok(Act { action, probabilities, value: output.value.clamp(-1.0, 1.0) })
    }
}
