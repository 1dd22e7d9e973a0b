//! Trying a small network of an architecture. A slip here would otherwise show only as weak play.

use burn::tensor::Device;

use crate::blueprint::Blueprint;
use crate::card::Names;
use crate::network::{ModelError, Network};
use crate::policy::{Policy, Scratch};
use crate::shape::{Rows, Shape, Widths};

/// Columns that are named by their letters.
fn names(columns: [&str; 3]) -> Names {
    Names::new(columns.map(|row| row.chars().map(String::from).collect()), [].into())
}

/// The logits and then the values of the first decision of `batch`.
fn outputs(network: &Network, batch: &[Rows]) -> Vec<f32> {
    let mut scratch = Scratch::default();
    Policy::on(network.clone(), Device::flex()).forward_batch(batch, &mut scratch);
    let output = scratch.output(0);
    [output.logits, &[output.value, output.baseline]].concat()
}

pub(crate) fn check(blueprint: Blueprint) -> Result<(), ModelError> {
    let known = names(["ab", "cd", "ef"]);
    let grown = names(["xab", "cxd", "efx"]);
    let shape =
        Shape { inputs: known.inputs(), widths: Widths { unit: 16, slot: 32, context: 48 } };
    let mut fraction = 0.0_f32;
    let mut network = Network::new(blueprint, shape, || {
        fraction = (fraction * 31.0 + 0.618_034).fract();
        fraction
    });
    // With biases of 0, padding gives 0 even if it is not masked.
    network.weights_mut().iter_mut().filter(|weight| **weight == 0.0).for_each(|bias| *bias = 0.1);
    let rows = Rows { global: &[1.0, -2.0], units: &[3.0, 1.0], actions: &[2.0, 1.0, -1.0, 3.0] };
    let expect = |found: Vec<f32>, expected: &[f32], promise: &str| {
        let scale = expected.iter().fold(1e-6, |most, each| each.abs().max(most));
        match found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-3 * scale) {
            true => Ok(()),
            false => Err(ModelError(format!("the architecture {:?} {promise}", blueprint.name))),
        }
    };

    let alone = outputs(&network, &[rows]);
    let larger = Rows { units: &[0.5; 6], actions: &[0.5; 8], ..rows };
    for rows in [rows, Rows { units: &[], ..rows }] {
        let promise = "gives other outputs in a batch: it must mask the padding";
        expect(outputs(&network, &[rows, larger]), &outputs(&network, &[rows]), promise)?;
    }

    let doubled = [2.0 * alone[0], 2.0 * alone[1], alone[2], alone[3]];
    let promise = "must name in LAYERS.logits a layer that scales the logits, and nothing else";
    expect(outputs(&network.at_temperature(0.5), &[rows]), &doubled, promise)?;

    let rows = Rows {
        global: &[9.0, 1.0, -2.0],
        units: &[3.0, 9.0, 1.0],
        actions: &[2.0, 1.0, 9.0, -1.0, 3.0, 9.0],
    };
    let promise = "must name in LAYERS the layers whose first inputs are the features";
    expect(outputs(&network.rearranged(&known, &grown)?, &[rows]), &alone, promise)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::architectures::BUILT_IN;
    use crate::shape::Layers;

    #[test]
    fn every_built_in_architecture_keeps_the_contract() {
        for (nth, &blueprint) in BUILT_IN.iter().enumerate() {
            assert!(!BUILT_IN[..nth].contains(&blueprint), "two are called {blueprint:?}");
            assert_eq!(check(blueprint), Ok(()));
        }
    }

    #[test]
    fn layers_that_are_named_wrongly_are_found_out() {
        let good = BUILT_IN[0];
        let layers = BUILT_IN[0].layers;
        let refusal = |layers| check(Blueprint { layers, ..good }).unwrap_err().to_string();
        assert!(refusal(Layers { logits: "context", ..layers }).contains("LAYERS.logits"));
        assert!(refusal(Layers { unit: &[], ..layers }).contains("read the features"));
        let swapped = Layers { unit: layers.action, action: layers.unit, ..layers };
        assert!(refusal(swapped).contains("first inputs"));
    }

    #[test]
    fn the_native_code_has_the_tensors_of_its_module() {
        let widths = Widths { unit: 16, slot: 32, context: 48 };
        let deep_sets = BUILT_IN[0];
        let inputs = names(["a", "bc", "def"]).inputs();
        let shape = Shape { inputs, widths };
        assert!(deep_sets.is_native());
        assert_eq!(deep_sets.parameters(shape), (deep_sets.parameters)(shape));
    }
}
