//! The network that acts and the network that burn trains are the same function.

use sandtable_agents::rows;
use sandtable_env::{Env, GameEnv, Observation, Scenarios};
use sandtable_models::autodiff::{Graph, floats};
use sandtable_models::{Model, Network, Rows, Scratch, pretrained};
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

fn assert_agreement(network: &Network, batch: &[Rows]) {
    let output = Graph::new(network).forward(batch);
    let (probabilities, values) = (floats(output.log_probabilities.exp()), floats(output.values));
    let by_burn = probabilities.chunks(probabilities.len() / batch.len()).zip(values);
    let mut scratch = Scratch::default();
    for (&rows, (probabilities, value)) in batch.iter().zip(by_burn) {
        let verdict = network.judge(rows, &mut scratch);
        let padded = verdict.probabilities.iter().chain([&0.0].repeat(32));
        assert!(
            padded.zip(probabilities).all(|(a, b)| (a - b).abs() < 1e-4),
            "{verdict:?} {probabilities:?}"
        );
        assert!((verdict.value - value).abs() < 1e-4);
    }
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
    let graph = Graph::new(&network);
    let output = graph.forward(&batch);
    let gradient =
        graph.gradient(output.log_probabilities.exp().narrow(1, 0, 1).sum() + output.values.sum());

    let length = gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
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
