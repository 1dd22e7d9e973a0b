//! The native gradient is burn's automatic differentiation of the loss, term by term.

use burn::tensor::Device;
use sandtable_env::Observation;
use sandtable_models::{Blueprint, Inputs, Network, Policy, Scratch, Shape, Widths, blueprint};
use sandtable_rules::Dice;

use super::gradient::{by_burn, natively};
use super::objective::{Coefficients, Moments, Objective};
use crate::rollout::buffer::{Advice, Buffer, Draw, Sample};

const INPUTS: Inputs = Inputs { global: 5, unit: 4, slot: 3 };
/// Every term is off.
const NONE: Coefficients = Coefficients {
    reinforcement: 0.0,
    clip: 0.2,
    entropy: 0.0,
    imitation: 0.0,
    hint: 0.0,
    distillation: 0.0,
    value: 0.0,
};
const SURROGATE: Coefficients = Coefficients { reinforcement: 1.0, ..NONE };

/// A network with opinions, and decisions of many sizes that it took as it is now.
struct Case {
    network: Network,
    buffer: Buffer,
}

impl Case {
    /// Each sample has advice, targets, and the advantage 0. `change` is given each one in turn.
    fn new(mut change: impl FnMut(usize, &mut Sample)) -> Case {
        let (mut dice, mut buffer) = (Dice::new(1), Buffer::new(0));
        let shape = Shape { inputs: INPUTS, widths: Widths { unit: 16, slot: 32, context: 48 } };
        let deep_sets = blueprint(Blueprint::DEFAULT).unwrap();
        let mut network = Network::new(deep_sets, shape, || dice.fraction()).at_temperature(0.3);
        // With biases of 0, padding gives 0 even if it is not masked.
        network
            .weights_mut()
            .iter_mut()
            .filter(|weight| **weight == 0.0)
            .for_each(|bias| *bias = 0.1);
        let (policy, mut scratch) = (Policy::new(network.clone()), Scratch::default());
        // Some have no unit, and some more actions than a menu has slots.
        for (nth, actions) in [2, 7, 40, 3, 5, 33, 4, 9].into_iter().enumerate() {
            let mut numbers = |count| Vec::from_iter((0..count).map(|_| dice.fraction() - 0.4));
            let mut seen = Observation::default();
            seen.global = numbers(INPUTS.global);
            seen.units = numbers(nth % 3 * INPUTS.unit);
            seen.slots = numbers(actions * INPUTS.slot);
            let mut advice = Vec::from_iter(
                numbers(actions)
                    .iter()
                    .map(|x| Advice { probability: 0.0, regret: x.abs() / 10.0 }),
            );
            (advice[0].probability, advice[actions - 1].probability) = (0.25, 0.75);
            let output = policy.forward(sandtable_agents::rows(&seen), &mut scratch);
            let mut sample = Sample {
                target: dice.fraction(),
                payoff: [-1.0, 0.3, 1.0][nth % 3],
                stored: buffer.store(&seen, &advice),
                ..Sample::default()
            };
            sample.draws[0] = Draw::of(actions - 1, output.probabilities);
            sample.draws[1] = Draw { count: 0, ..Draw::of(0, output.probabilities) };
            change(nth, &mut sample);
            buffer.samples.push(sample);
        }
        Case { network, buffer }
    }

    /// Asserts that the two gradients and their diagnostics agree, and gives the gradient's length.
    #[track_caller]
    fn agreed(&self, objective: Objective) -> f32 {
        let Case { network, buffer } = self;
        let native = natively(objective, &buffer.samples, buffer, network);
        let burns = by_burn(objective, &buffer.samples, buffer, network, Device::flex());
        let length =
            |parts: &mut dyn Iterator<Item = f32>| parts.map(|x| x * x).sum::<f32>().sqrt();
        let gap = length(&mut native.weights.iter().zip(&burns.weights).map(|(a, b)| a - b));
        let whole = length(&mut burns.weights.iter().copied());
        assert_eq!(native.weights.len(), burns.weights.len());
        assert!(gap <= 1e-4 * whole, "the gradients are {gap} apart, and {whole} long");
        assert!((native.sums.entropy - burns.sums.entropy).abs() < 1e-3);
        whole
    }

    #[track_caller]
    fn agreed_on(&self, coefficients: Coefficients) -> f32 {
        self.agreed(Objective::Policy(coefficients, Moments { mean: 0.0, deviation: 1.0 }))
    }
}

/// The policy has become `ratio` times as likely to take each action, which has this `advantage`.
fn moved(ratio: f32, advantage: f32) -> Case {
    Case::new(|_, sample| {
        sample.draws[0].log_probability -= ratio.ln();
        sample.draws[0].advantage = advantage;
    })
}

#[test]
fn with_every_term_off_there_is_no_gradient() {
    assert_eq!(moved(1.0, 1.0).agreed_on(NONE), 0.0);
}

#[test]
fn the_surrogate_within_the_clip() {
    for (ratio, advantage) in [(1.0, 1.0), (1.1, 0.7), (0.9, 0.7), (1.1, -0.7), (0.9, -0.7)] {
        assert!(moved(ratio, advantage).agreed_on(SURROGATE) > 0.1);
    }
}

#[test]
fn the_clip_stops_a_good_action_rising_and_a_bad_one_falling() {
    assert_eq!(moved(1.3, 1.0).agreed_on(SURROGATE), 0.0);
    assert_eq!(moved(0.7, -1.0).agreed_on(SURROGATE), 0.0);
}

#[test]
fn the_clip_lets_either_be_put_right() {
    assert!(moved(0.7, 1.0).agreed_on(SURROGATE) > 0.1);
    assert!(moved(1.3, -1.0).agreed_on(SURROGATE) > 0.1);
}

#[test]
fn advantages_are_normalized_and_every_alternative_counts() {
    let case = Case::new(|nth, sample| {
        sample.is_counterfactual = nth % 2 == 0;
        sample.draws[0].advantage = 0.4;
        sample.draws[1].count = sample.is_counterfactual.into();
        sample.draws[1].advantage = -0.9;
    });
    assert!(case.agreed(Objective::Policy(SURROGATE, Moments { mean: 0.7, deviation: 0.5 })) > 0.1);
}

#[test]
fn the_entropy_bonus() {
    assert!(moved(1.0, 0.0).agreed_on(Coefficients { entropy: 3.0, ..SURROGATE }) > 0.1);
}

#[test]
fn imitation_and_distillation_each_on_its_own_samples() {
    let [imitation, distillation] =
        [Coefficients { imitation: 0.5, ..NONE }, Coefficients { distillation: 2.0, ..NONE }];
    let (played, shown) = (moved(1.0, 0.0), Case::new(|_, sample| sample.is_demonstration = true));
    assert!(played.agreed_on(imitation) > 0.1 && played.agreed_on(distillation) == 0.0);
    assert!(shown.agreed_on(distillation) > 0.1 && shown.agreed_on(imitation) == 0.0);
    assert_eq!(shown.agreed_on(Coefficients { entropy: 3.0, ..SURROGATE }), 0.0);
}

#[test]
fn a_hint_counts_where_imitation_no_longer_does() {
    let hint = Coefficients { hint: 0.5, ..NONE };
    assert!(Case::new(|_, sample| sample.is_hinted = true).agreed_on(hint) > 0.1);
    assert_eq!(moved(1.0, 0.0).agreed_on(hint), 0.0);
}

#[test]
fn the_value_loss_where_there_is_a_value() {
    let value = Coefficients { value: 0.7, ..NONE };
    assert!(moved(1.0, 0.0).agreed_on(value) > 0.1);
    assert_eq!(Case::new(|_, sample| sample.is_unvalued = true).agreed_on(value), 0.0);
}

#[test]
fn all_the_terms_together() {
    let case = Case::new(|nth, sample| {
        sample.is_demonstration = nth % 4 == 3;
        sample.draws[0].log_probability += 0.1 * nth as f32 - 0.35;
        sample.draws[0].advantage = if nth % 2 == 0 { 0.8 } else { -0.5 };
    });
    let all =
        Coefficients { entropy: 0.3, imitation: 0.2, distillation: 3.0, value: 0.7, ..SURROGATE };
    assert!(case.agreed_on(all) > 0.1);
}

#[test]
fn the_critics_loss() {
    assert!(moved(1.0, 0.0).agreed(Objective::Critic) > 0.1);
}
