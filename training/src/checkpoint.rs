//! The checkpoint file. No game spans updates, so it holds only weights, optimizer, pool and
//! history.
//!
//! It is a safetensors file whose tensors are bytes: each is a whole model file, so that it is
//! checksummed and its features are found by name, as any model's are. Adam's two moments have
//! the shape of the weights, and are stored as models too.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sandtable_models::{Card, Model, Names, Network, blueprint};
use sandtable_rules::file::check_format;
use serde::{Deserialize, Serialize};

use crate::learn::adam::Adam;
use crate::learn::ppo::Learner;
use crate::metrics::Metrics;
use crate::rollout::critic;
use crate::rollout::environment::Spec;
use crate::settings::Settings;
use crate::state::State;

const FORMAT: u32 = 1;
const KEY: &str = "sandtable checkpoint";
/// The parts of a network that learns.
const PARTS: [&str; 3] = ["weights", "adam.mean", "adam.square"];

#[derive(Serialize, Deserialize)]
struct Metadata {
    format: u32,
    game: String,
    seed: u64,
    settings: Settings,
    /// How many steps the policy has taken, and the critic if there is one.
    policy_steps: u64,
    critic_steps: Option<u64>,
    pool: usize,
    #[serde(default)]
    head_start: u64,
    history: Vec<Metrics>,
}

pub(crate) fn write(state: &State, spec: &Spec) -> Vec<u8> {
    let State { seed, settings, policy, critic, average, pool, history, head_start } = state;
    let card = state.card(spec);
    let file = |card: &Card, network: Network| Model::new(card.clone(), network).to_bytes();
    let learner = |name: &str, card: &Card, Learner { network, adam }: &Learner| {
        let parts = PARTS.into_iter().zip([network.weights(), &adam.mean, &adam.square]);
        Vec::from_iter(parts.map(|(part, weights)| {
            let network = network.with_weights(weights.to_vec());
            (
                format!("{name}.{part}"),
                file(card, network.expect("there is a moment for each weight")),
            )
        }))
    };
    let mut files = learner("policy", &card, policy);
    files.push(("average".into(), file(&card, average.clone())));
    let past_selves = pool.iter().enumerate();
    files.extend(past_selves.map(|(nth, past)| (format!("pool.{nth}"), file(&card, past.clone()))));
    if let Some((critic, names)) = critic.as_ref().zip(critic::names(spec)) {
        let mut card = card.clone();
        card.names = names;
        files.extend(learner("critic", &card, critic));
    }
    let parts = files.iter().map(|(name, file)| {
        (name, TensorView::new(Dtype::U8, vec![file.len()], file).expect("bytes fit"))
    });

    let metadata = Metadata {
        format: FORMAT,
        game: spec.game.clone(),
        seed: *seed,
        settings: settings.clone(),
        policy_steps: policy.adam.steps,
        critic_steps: critic.as_ref().map(|critic| critic.adam.steps),
        pool: pool.len(),
        head_start: *head_start,
        history: history.clone(),
    };
    let json = serde_json::to_string(&metadata).expect("metrics are JSON");
    safetensors::serialize(parts, Some(HashMap::from([(KEY.into(), json)])))
        .expect("the tensors are sound")
}

fn damaged(error: &dyn std::fmt::Display) -> String {
    format!("the checkpoint is damaged: {error}")
}

fn header(bytes: &[u8]) -> Result<serde_json::Value, String> {
    // The key comes first, so a large header of any other file need not be parsed.
    if !bytes.windows(KEY.len()).take(64).any(|part| part == KEY.as_bytes()) {
        return Err("not a checkpoint".into());
    }
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(|error| damaged(&error))?;
    let json =
        header.metadata().as_ref().and_then(|keys| keys.get(KEY)).ok_or("not a checkpoint")?;
    serde_json::from_str(json).map_err(|error| damaged(&error))
}

/// The name of the game that a file is a checkpoint of, if it is one.
#[doc(hidden)]
pub fn game_of_checkpoint(bytes: &[u8]) -> Option<String> {
    header(bytes).ok()?["game"].as_str().map(String::from)
}

/// The average weights in a checkpoint, which can be read without its game.
#[doc(hidden)]
pub fn model_of_checkpoint(bytes: &[u8]) -> Result<Model, String> {
    let file = SafeTensors::deserialize(bytes).map_err(|error| damaged(&error))?;
    let tensor = file.tensor("average").map_err(|error| damaged(&error))?;
    Model::from_bytes(tensor.data()).map_err(|error| damaged(&error))
}

pub(crate) fn read(bytes: &[u8], spec: &Spec) -> Result<State, String> {
    let json = header(bytes)?;
    check_format(Option::deserialize(&json["format"]).ok().flatten().unwrap_or(FORMAT), FORMAT)?;
    let Metadata { seed, settings, policy_steps, critic_steps, pool, head_start, history, .. } =
        serde_json::from_value(json).map_err(|error| damaged(&error))?;

    blueprint(&settings.architecture).map_err(|error| error.to_string())?;
    let file = SafeTensors::deserialize(bytes).map_err(|error| damaged(&error))?;
    let part = |name: &str, names: &Names| {
        let tensor = file.tensor(name).map_err(|error| damaged(&error))?;
        let model = Model::from_bytes(tensor.data()).map_err(|error| damaged(&error))?;
        model.network_for(&spec.game, names).map_err(|error| error.to_string())
    };
    let learner = |name: &str, names: &Names, steps: u64| {
        let [network, mean, square] = PARTS.map(|each| part(&format!("{name}.{each}"), names));
        let network = network?;
        let mean = mean?.weights().to_vec();
        let square = square?.weights().to_vec();
        Ok::<_, String>(Learner { network, adam: Adam { steps, mean, square } })
    };
    let pool = (0..pool).map(|nth| part(&format!("pool.{nth}"), &spec.names));
    let critic = critic_steps.zip(critic::names(spec));
    Ok(State {
        seed,
        settings,
        policy: learner("policy", &spec.names, policy_steps)?,
        critic: critic.map(|(steps, names)| learner("critic", &names, steps)).transpose()?,
        average: part("average", &spec.names)?,
        pool: pool.collect::<Result<_, _>>()?,
        history,
        head_start,
    })
}
