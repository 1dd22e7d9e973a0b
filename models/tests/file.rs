//! The model file.

use sandtable_models::{
    Blueprint, Card, Critic, Model, Names, Network, Policy, Rows, Scratch, Shape, Widths,
    blueprint, pretrained,
};

fn names(global: &str, unit: &str, slot: &str) -> Names {
    let split = |names: &str| names.split(' ').map(String::from).collect();
    Names::new([global, unit, slot].map(split), [].into())
}

fn model() -> Model {
    let names = names("a b", "c d", "e f");
    let shape =
        Shape { inputs: names.inputs(), widths: Widths { unit: 16, slot: 48, context: 112 } };
    let mut fraction = 0.0_f32;
    let network = Network::new(blueprint(Blueprint::DEFAULT).unwrap(), shape, || {
        fraction = (fraction + 0.618_034).fract();
        fraction
    });
    Model::new(Card::new("toy", names, 1, 2, 3.into()), network)
}

fn refusal(bytes: &[u8]) -> String {
    Model::from_bytes(bytes).unwrap_err().to_string()
}

/// The file with one piece of its header replaced by another of the same length.
fn with_header(from: &str, to: &str) -> Vec<u8> {
    let (from, to) = (from.replace('"', "\\\""), to.replace('"', "\\\""));
    let mut bytes = model().to_bytes();
    let at = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
    bytes[at..at + from.len()].copy_from_slice(to.as_bytes());
    bytes
}

#[test]
fn a_model_is_read_as_it_was_written() {
    assert_eq!(Model::from_bytes(&model().to_bytes()), Ok(model()));
}

#[test]
fn the_shipped_model_is_under_500_kb() {
    assert_eq!(Model::from_bytes(pretrained::TACTICAL).unwrap().card().game, "tactical");
    assert!(pretrained::TACTICAL.len() < 500_000);
}

#[test]
fn a_file_that_is_cut_off_says_where() {
    let bytes = model().to_bytes();
    for end in (0..bytes.len()).step_by(97) {
        let refusal = refusal(&bytes[..end]);
        assert!(
            refusal.contains("cut off") && refusal.contains(&format!("byte {end}")),
            "{refusal}"
        );
    }
}

#[test]
fn a_flipped_bit_in_the_weights_is_caught() {
    let mut bytes = model().to_bytes();
    let last = bytes.len() - 4;
    bytes[last] ^= 1;
    assert!(refusal(&bytes).contains("checksum"));
}

#[test]
fn a_weight_that_is_not_finite_is_refused_by_its_tensor() {
    let mut network = model().network().clone();
    network.weights_mut()[0] = f32::NAN;
    let refusal = refusal(&Model::new(model().card().clone(), network).to_bytes());
    assert_eq!(refusal, "the tensor \"unit.weight\" holds a weight that is not finite");
}

#[test]
fn a_header_that_lies_is_refused() {
    assert!(refusal(&with_header("\"format\":2", "\"format\":3")).contains("format 3 is newer"));
    assert!(
        refusal(&with_header("\"slot\":48", "\"slot\":64"))
            .contains("\"slot.weight\" is F32 [2, 48]")
    );
    assert!(refusal(&with_header("\"slot\":48", "\"slot\":47")).contains("multiple of 16"));
    assert!(refusal(b"just some text, and no model").contains("not a safetensors file"));
}

#[test]
fn an_architecture_that_the_program_lacks_is_refused_by_name() {
    let refusal = refusal(&with_header("deep-sets", "wide-nets"));
    assert!(refusal.contains("no architecture \"wide-nets\": it has only deep-sets"), "{refusal}");
}

#[test]
fn a_critic_is_stored_and_checked_as_the_policy_is() {
    let network = model().network().at_temperature(2.0);
    let carrier = model().with_critic(Some(Critic { names: names("g h", "i j", "k l"), network }));
    let mut bytes = carrier.to_bytes();
    assert_eq!(Model::from_bytes(&bytes), Ok(carrier));
    // Tensors lie in the order of their names, so the critic's follow `context`, which is 50 kB.
    let header = 8 + u64::from_le_bytes(*bytes.first_chunk().unwrap()) as usize;
    bytes[header + 60_000] ^= 1;
    assert!(refusal(&bytes).contains("checksum"));
}

#[test]
fn a_model_finds_its_features_by_name_among_new_ones() {
    let forward = |network: &Network, global: &[f32], units: &[f32], actions: &[f32]| {
        let mut scratch = Scratch::default();
        let output =
            Policy::new(network.clone()).forward(Rows { global, units, actions }, &mut scratch);
        [output.probabilities[0], output.value]
    };
    let old = forward(model().network(), &[1.0, 2.0], &[3.0, 4.0], &[5.0, 6.0, -7.0, 8.0]);
    let grown = model().network_for("toy", &names("new b a", "c new d", "f e new")).unwrap();
    let new = forward(&grown, &[9.0, 2.0, 1.0], &[3.0, 9.0, 4.0], &[6.0, 5.0, 9.0, 8.0, -7.0, 1.0]);
    assert!((old[0] - 0.5).abs() > 0.01);
    assert!(old.iter().zip(new).all(|(old, new)| (old - new).abs() < 1e-5), "{old:?} {new:?}");
}

#[test]
fn a_model_for_another_game_or_other_features_is_refused() {
    let refusal = |game, names| model().network_for(game, &names).unwrap_err().to_string();
    assert!(refusal("chess", names("a b", "c d", "e f")).contains("plays the toy game"));
    assert!(refusal("toy", names("a b", "c", "e f")).contains("the feature \"d\""));
}
