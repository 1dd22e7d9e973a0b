//! The stage and the hyperparameters that are due.

use crate::learn::objective::Coefficients;
use crate::learn::ppo::{Epochs, Ppo};
use crate::metrics::Stage;
use crate::state::State;

/// Those of the next update of a run that has come to `state`.
pub(crate) fn next(state: &State) -> (Stage, Ppo) {
    let settings = &state.settings;
    let decisions = state.decisions();
    let warm_up = if state.critic.is_some() { settings.warm_up } else { 0 };
    let played = decisions.checked_sub((settings.imitation + warm_up) as u64);
    let age = played.unwrap_or(0).saturating_add(state.head_start);
    let epochs = |count, learning_rate: f64| Epochs {
        count,
        minibatches: settings.minibatches,
        learning_rate: learning_rate as f32,
        max_gradient_norm: settings.max_gradient_norm as f32,
    };
    let (stage, policy, imitation) = match played {
        Some(played) => {
            let learning_rate = settings.learning_rate * settings.decay_at(age);
            (Stage::SelfPlay, epochs(settings.epochs, learning_rate), settings.pull_at(played))
        }
        None if decisions >= settings.imitation as u64 => (Stage::WarmUp, epochs(0, 0.0), 0.0),
        None => (Stage::Imitation, epochs(settings.imitation_epochs, settings.imitation_rate), 1.0),
    };
    let coefficients = Coefficients {
        reinforcement: f32::from(stage == Stage::SelfPlay),
        clip: settings.clip as f32,
        entropy: settings.entropy_at(age) as f32,
        imitation: imitation as f32,
        hint: settings.hints as f32,
        distillation: settings.lesson_weight as f32,
        value: settings.value_weight as f32,
    };
    // The critic's schedule starts again in every run, since most begin with a new one.
    let critic_rate = settings.critic_rate * settings.decay_at(played.unwrap_or(0));
    (stage, Ppo { policy, critic: epochs(settings.critic_epochs, critic_rate), coefficients })
}
