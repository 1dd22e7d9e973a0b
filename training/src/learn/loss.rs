//! The loss, as a formula on burn's tensors. This is its definition: `derivatives.rs` is the fast
//! path, and `tests.rs` holds that to this, term by term.
//!
//! It is that of Schulman and others, "Proximal Policy Optimization Algorithms" (2017), equation 9,
//! with a term for imitation. Each term has a row for each sample, and the loss is their sum.

use burn::tensor::activation::{log_sigmoid, log_softmax};
use burn::tensor::{Bool, Tensor};
use sandtable_models::Heads;

use super::objective::{Coefficients, MOST_LOG_RATIO, PAYOFF_WEIGHT, REGRET_WEIGHT};
use super::targets::Targets;

/// The logit of an action that is only padding, whose probability is then 0.
const IMPOSSIBLE: f32 = -1e9;

pub(super) fn policy_loss(
    Heads { logits, values }: Heads,
    is_legal: Tensor<2, Bool>,
    targets: Targets,
    c: Coefficients,
) -> Tensor<1> {
    let log_policy = log_softmax(logits.mask_fill(is_legal.bool_not(), IMPOSSIBLE), 1);
    let policy = log_policy.clone().exp();

    // L^CLIP = min(r A, clip(r, 1 − ε, 1 + ε) A), where r = π(a | s) / π_old(a | s).
    let log_ratio = log_policy.clone().gather(1, targets.actions) - targets.old_log_probabilities;
    let ratio = log_ratio.clamp(-MOST_LOG_RATIO, MOST_LOG_RATIO).exp();
    let clipped = ratio.clone().clamp(1.0 - c.clip, 1.0 + c.clip);
    let surrogate =
        (ratio * targets.advantages.clone()).min_pair(clipped * targets.advantages).sum_dim(1);

    // S = −Σ π ln π.
    let entropy = -(policy.clone() * log_policy.clone()).sum_dim(1);

    // The cross-entropy with the teacher, and the regret, which makes a mistake count by its cost.
    let cross_entropy = -(targets.teacher * log_policy).sum_dim(1);
    let imitation = cross_entropy + (policy * targets.regrets).sum_dim(1) * REGRET_WEIGHT;

    // L^VF = ½ (V − V_target)², for the baseline and for the payoff.
    let squared_error =
        |nth: usize, target: Tensor<2>| (values.clone().narrow(1, nth, 1) - target).square() / 2.0;
    let value =
        squared_error(1, targets.returns) + squared_error(0, targets.payoffs) * PAYOFF_WEIGHT;

    let reinforcement = (surrogate + entropy * c.entropy) * targets.is_played * c.reinforcement;
    (value * targets.is_valued * c.value + imitation * targets.advice_weights - reinforcement).sum()
}

/// The critic fits the payoff by logistic regression, so that small leads add up as odds do, and the
/// gain in potential by least squares. Its forecast of the payoff is tanh(v) = 2σ(2v) − 1.
pub(super) fn critic_loss(Heads { values, .. }: Heads, targets: Targets) -> Tensor<1> {
    let log_odds = values.clone().narrow(1, 0, 1) * 2.0;
    let gain = values.narrow(1, 1, 1);
    let won = (targets.payoffs.clone() + 1.0) / 2.0;
    let lost = (-targets.payoffs + 1.0) / 2.0;
    let cross_entropy = -(won * log_sigmoid(log_odds.clone()) + lost * log_sigmoid(-log_odds));
    (cross_entropy + (gain - targets.returns).square()).sum()
}
