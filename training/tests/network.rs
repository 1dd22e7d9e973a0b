//! The network's own code and burn compute the same function, and the same gradient of it.

use burn::tensor::Device;
use sandtable_agents::rows;
use sandtable_env::{Env, GameEnv, Observation, Scenarios};
use sandtable_models::{Model, Network, Rows, Scratch, autodiff, pretrained};
use sandtable_rules::Dice;
use sandtable_rules::tactical::Tactical;

fn shipped() -> Network {
    let model = Model::from_bytes(pretrained::TACTICAL).unwrap();
    model.network_for("tactical", &sandtable_agents::names::<Tactical>()).unwrap()
}

/// The decisions of a few games that the network plays against itself.
fn observations(network: &Network) -> Vec<Observation> {
    let (mut env, mut dice) = (GameEnv::<Tactical>::new(Scenarios::default()), Dice::new(0));
    let next = |seed| {
        let mut observation = Observation::default();
        env.observe(&mut observation);
        let row = sandtable_models::sample(
            network.judge(rows(&observation), &mut Scratch::default()).probabilities,
            dice.fraction(),
        );
        if env.step(observation.mask.slot_of(row)).unwrap().is_some() {
            env.reset(seed);
        }
        observation
    };
    (1..=2000).map(next).collect()
}

fn softmax(logits: &[f32]) -> Vec<f32> {
    let greatest = logits.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|logit| (logit - greatest).exp()).sum();
    logits.iter().map(|logit| (logit - greatest).exp() / total).collect()
}

fn assert_agreement(network: &Network, batch: &[Rows]) {
    let (mut scratch, mut compared) = (Scratch::default(), 0);
    let mut compare = |nth: usize, logits: &mut [f32], values: &mut [f32; 2]| {
        let (verdict, by_burn) = (network.judge(batch[nth], &mut scratch), softmax(logits));
        let mut pairs = verdict.probabilities.iter().zip(&by_burn);
        assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-4), "{verdict:?} {by_burn:?}");
        assert!((verdict.value - values[0]).abs() < 1e-4);
        compared += 1;
    };
    autodiff::gradient(network, batch, &mut compare, Device::flex());
    assert_eq!(compared, batch.len());
}

/// The slopes of the first slot's probability plus the value.
fn first_slot_and_value(_: usize, logits: &mut [f32], values: &mut [f32; 2]) {
    let p = softmax(logits);
    for (row, slope) in logits.iter_mut().enumerate() {
        *slope = p[0] * (f32::from(row == 0) - p[row]);
    }
    *values = [1.0, 0.0];
}

fn length(vector: impl Iterator<Item = f32>) -> f32 {
    vector.map(|part| part * part).sum::<f32>().sqrt()
}

#[test]
fn the_gradient_by_hand_is_burns() {
    let network = shipped();
    let observations = observations(&network);
    let batch = Vec::from_iter(observations[..300].iter().map(rows));
    let own = network.gradient(&batch, &mut first_slot_and_value);
    let burns = autodiff::gradient(&network, &batch, &mut first_slot_and_value, Device::flex());
    let gap = length(own.iter().zip(&burns).map(|(a, b)| a - b));
    assert!(own.len() == burns.len() && gap < 1e-3 * length(burns.into_iter()), "{gap}");
}

#[test]
fn an_exported_file_gives_burns_probabilities() {
    let network = shipped();
    assert_agreement(&network, &Vec::from_iter(observations(&network).iter().map(rows)));
}

#[test]
fn they_agree_when_no_unit_is_near() {
    let network = shipped();
    let observations = observations(&network);
    assert_agreement(
        &network,
        &Vec::from_iter(observations[..3].iter().map(|o| Rows { units: &[], ..rows(o) })),
    );
}

#[test]
fn a_gradient_is_the_slope_of_the_acting_network() {
    let network = shipped();
    let observations = observations(&network);
    let batch = Vec::from_iter(observations[100..140].iter().map(rows));
    let gradient = network.gradient(&batch, &mut first_slot_and_value);
    let length = length(gradient.iter().copied());
    let after = |step: f32| {
        let mut moved = network.clone();
        moved
            .weights_mut()
            .iter_mut()
            .zip(&gradient)
            .for_each(|(w, slope)| *w += step * slope / length);
        let term = |&rows: &Rows| {
            let mut scratch = Scratch::default();
            let verdict = moved.judge(rows, &mut scratch);
            verdict.probabilities[0] + verdict.value
        };
        batch.iter().map(term).sum::<f32>()
    };
    let slope = (after(0.001) - after(-0.001)) / 0.002;
    assert!((slope / length - 1.0).abs() < 0.02, "{slope} against {length}");
}
