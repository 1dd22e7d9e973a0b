//! A trained network, with what it was trained for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Inputs, Network, Shape, file};

/// A network and its card.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    card: Card,
    network: Network,
}

/// What a model file says about its weights. It never holds a path, a thread count or a time, so
/// the same run always writes the same bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    /// The game that it plays.
    pub game: String,
    /// The features and slots that it knows.
    pub names: Names,
    /// The seed of its training run.
    pub seed: u64,
    /// How many decisions that run learnt from.
    pub decisions: u64,
    /// The settings of that run.
    pub settings: Value,
}

/// The name of each column that a network reads, and of each slot that it may choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Names {
    /// The columns of the global row.
    pub global: Vec<String>,
    /// The columns of a unit's row.
    pub unit: Vec<String>,
    /// The columns of a slot's row.
    pub slot: Vec<String>,
    /// The slots of each kind of decision.
    pub menus: BTreeMap<String, Vec<String>>,
}

impl Card {
    #[doc(hidden)]
    pub fn new(game: &str, names: Names, seed: u64, decisions: u64, settings: Value) -> Card {
        Card { game: game.into(), names, seed, decisions, settings }
    }
}

impl Names {
    #[doc(hidden)]
    pub fn new(
        [global, unit, slot]: [Vec<String>; 3],
        menus: BTreeMap<String, Vec<String>>,
    ) -> Names {
        Names { global, unit, slot, menus }
    }

    /// The lengths of the rows that these names describe.
    #[doc(hidden)]
    pub fn inputs(&self) -> Inputs {
        Inputs { global: self.global.len(), unit: self.unit.len(), slot: self.slot.len() }
    }
}

/// Why a model cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub(crate) String);

impl Model {
    /// Puts a card on a network, which must read the rows that the card names.
    #[doc(hidden)]
    pub fn new(card: Card, network: Network) -> Model {
        assert_eq!(card.names.inputs(), network.shape().inputs, "the card is for another network");
        Model { card, network }
    }

    /// Reads a safetensors file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        file::read(bytes)
    }

    /// Writes a safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }

    /// What it says about itself.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// Its network, which reads the columns of its own card.
    #[doc(hidden)]
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Its network, rearranged to read the columns of `names`. It ignores the features that are
    /// new to it, and fails if one that it knows is missing.
    #[doc(hidden)]
    pub fn network_for(&self, game: &str, names: &Names) -> Result<Network, ModelError> {
        if self.card.game != game {
            return Err(ModelError(format!(
                "this model plays the {} game, not the {game} game",
                self.card.game
            )));
        }
        let (known, old) = (&self.card.names, &self.network);
        let shape = Shape { inputs: names.inputs(), widths: old.shape().widths };
        let columns = [
            (&known.unit, &names.unit),
            (&known.slot, &names.slot),
            (&known.global, &names.global),
        ];
        let mut weights = Vec::with_capacity(shape.weights());
        for (nth, layer) in old.shape().layers().into_iter().enumerate() {
            let mut rest = &old.weights()[layer.weight().start..layer.bias().end];
            if let Some((known, wanted)) = columns.get(nth) {
                let (named, unnamed) = rest.split_at(known.len() * layer.outputs);
                weights.extend(rearrange(named, layer.outputs, known, wanted)?);
                rest = unnamed;
            }
            weights.extend(rest);
        }
        Ok(Network::from_weights(shape, weights).expect("each layer keeps its outputs"))
    }
}

/// Puts `rows`, one for each `known` name, in the order of `wanted`, with zeros for new names.
fn rearrange(
    rows: &[f32],
    width: usize,
    known: &[String],
    wanted: &[String],
) -> Result<Vec<f32>, ModelError> {
    let mut arranged = vec![0.0; wanted.len() * width];
    for (name, row) in known.iter().zip(rows.chunks_exact(width)) {
        let position = wanted.iter().position(|wanted| wanted == name).ok_or_else(|| {
            ModelError(format!(
                "this model reads the feature \"{name}\", which this version does not have"
            ))
        })?;
        arranged[position * width..][..width].copy_from_slice(row);
    }
    Ok(arranged)
}
