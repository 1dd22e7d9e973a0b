//! The checkpoint file. No game spans updates, so it holds only weights, optimizer, pool and
//! history.
//!
//! It is a safetensors file whose tensors are bytes: each is a whole model file, so that it is
//! checksummed and its features are found by name, as any model's are. Adam's two moments have
//! the shape of the weights, and are stored as models too.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sandtable_agents::{Wargame, names};
use sandtable_models::{Model, Network};
use sandtable_rules::file::check_format;
use serde::{Deserialize, Serialize};

use crate::adam::Adam;
use crate::lessons::Lessons;
use crate::opponents::Opponents;
use crate::{Metrics, Recipe, Settings, Trainer};

const FORMAT: u32 = 1;
const KEY: &str = "sandtable checkpoint";
const PARTS: [&str; 4] = ["network", "average", "adam.mean", "adam.square"];

#[derive(Serialize, Deserialize)]
struct Metadata {
    format: u32,
    game: String,
    seed: u64,
    settings: Settings,
    adam_steps: u64,
    pool: usize,
    history: Vec<Metrics>,
}

fn part_names(pool: usize) -> impl Iterator<Item = String> {
    PARTS.map(String::from).into_iter().chain((0..pool).map(|nth| format!("pool.{nth}")))
}

pub(crate) fn write<G: Wargame>(trainer: &Trainer<G>) -> Vec<u8> {
    let Trainer { recipe, network, average, adam, opponents, history, .. } = trainer;
    let moment = |moment: &[f32]| {
        Network::from_weights(network.shape(), moment.to_vec())
            .expect("there is a moment for each weight")
    };
    let networks = [network.clone(), average.clone(), moment(&adam.mean), moment(&adam.square)];
    let networks =
        networks.into_iter().chain(opponents.pool.iter().map(|past| past.network().clone()));
    let card = trainer.model().card().clone();
    let files: Vec<Vec<u8>> =
        networks.map(|network| Model::new(card.clone(), network).to_bytes()).collect();
    let views = files
        .iter()
        .map(|file| TensorView::new(Dtype::U8, vec![file.len()], file).expect("bytes fit"));

    let metadata = Metadata {
        format: FORMAT,
        game: G::NAME.into(),
        seed: recipe.seed,
        settings: recipe.settings.clone(),
        adam_steps: adam.steps,
        pool: opponents.pool.len(),
        history: history.clone(),
    };
    let json = serde_json::to_string(&metadata).expect("metrics are JSON");
    let parts = part_names(metadata.pool).zip(views);
    safetensors::serialize(parts, Some(HashMap::from([(KEY.into(), json)])))
        .expect("the tensors are sound")
}

fn damaged(error: &dyn std::fmt::Display) -> String {
    format!("the checkpoint is damaged: {error}")
}

fn header(bytes: &[u8]) -> Result<serde_json::Value, String> {
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(|error| damaged(&error))?;
    let json =
        header.metadata().as_ref().and_then(|keys| keys.get(KEY)).ok_or("not a checkpoint")?;
    serde_json::from_str(json).map_err(|error| damaged(&error))
}

/// The name of the game that a file is a checkpoint of, if it is one.
pub fn game_of_checkpoint(bytes: &[u8]) -> Option<String> {
    header(bytes).ok()?["game"].as_str().map(String::from)
}

pub(crate) fn read<G: Wargame>(recipe: Recipe<G>, bytes: &[u8]) -> Result<Trainer<G>, String> {
    let json = header(bytes)?;
    check_format(Option::deserialize(&json["format"]).ok().flatten().unwrap_or(FORMAT), FORMAT)?;
    let Metadata { seed, settings, adam_steps, pool, history, .. } =
        serde_json::from_value(json).map_err(|error| damaged(&error))?;

    let file = SafeTensors::deserialize(bytes).map_err(|error| damaged(&error))?;
    let part = |name: String| {
        let tensor = file.tensor(&name).map_err(|error| damaged(&error))?;
        let model = Model::from_bytes(tensor.data()).map_err(|error| damaged(&error))?;
        model.network_for(G::NAME, &names::<G>()).map_err(|error| error.to_string())
    };
    let mut networks = part_names(pool).map(part).collect::<Result<Vec<Network>, String>>()?;
    let pool = networks.split_off(PARTS.len());
    let [network, average, mean, square]: [Network; 4] =
        networks.try_into().expect("four parts were read");
    let adam = Adam {
        steps: adam_steps,
        mean: mean.weights().to_vec(),
        square: square.weights().to_vec(),
    };
    let recipe = Recipe { seed, settings, ..recipe };
    Ok(Trainer {
        recipe,
        network,
        average,
        adam,
        opponents: Opponents::new(pool),
        lessons: Lessons::new(),
        history,
    })
}
