//! The difficulty dial.
//!
//! A level plays the shipped model with less conviction: it takes a second or third best choice
//! more often, and never one of the worse half. So its mistakes are moves that look reasonable.

use sandtable_env::Playable;
use sandtable_rules::Dice;

use crate::neural::Workspace;
use crate::{Agent, AgentError, Decision, Neural, Plan};

/// The level that plays exactly as the model does.
pub(crate) const TOP: u32 = 100;

pub(crate) struct Level<G> {
    pub(crate) model: Neural<G>,
    pub(crate) level: u32,
}

impl<G: Playable> Agent<G> for Level<G> {
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError> {
        let waver = |decision, workspace: &Workspace, dice: &mut Dice| match self.level {
            TOP.. => decision,
            level => Decision::draw(weights(workspace.logits().collect(), conviction(level)), dice),
        };
        self.model.plan(view, seed, waver)
    }
}

/// The log of how much likelier the best slot is than the last of the better half. The curve makes
/// equal steps on the dial about equal in Elo.
fn conviction(level: u32) -> f32 {
    let share = level as f32 / TOP as f32;
    4.2 * share / (1.0 - share).sqrt().sqrt()
}

/// The weight of each of the better half of the slots, which come with their logits.
fn weights(mut slots: Vec<(usize, f32)>, conviction: f32) -> impl Iterator<Item = (usize, f32)> {
    slots.sort_by(|a, b| b.1.total_cmp(&a.1));
    slots.truncate((slots.len() / 2).max(2));
    let (best, last) = (slots[0].1, slots[slots.len() - 1].1);
    // No level is surer than the model, which mixes where it pays to.
    let scale = conviction / (best - last).max(conviction).max(f32::EPSILON);
    slots.into_iter().map(move |(slot, logit)| (slot, (scale * (logit - best)).exp()))
}
