//! The model file: safetensors, with one metadata key that holds JSON.

use std::collections::{BTreeSet, HashMap};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::blueprint::Blueprint;
use crate::card::{Card, Names};
use crate::model::{Critic, Model};
use crate::network::{ModelError, Network};
use crate::registry::blueprint;
use crate::shape::{Parameter, Shape, Widths};

const FORMAT: u32 = 2;
/// There is one key because several would be written in a random order.
const KEY: &str = "sandtable";
/// In bytes: room for tens of thousands of features.
const MAX_HEADER: u64 = 1 << 20;
/// What the names of the critic's tensors begin with.
const CRITIC: &str = "critic.";

#[derive(Serialize, Deserialize)]
struct Metadata {
    format: u32,
    #[serde(flatten)]
    policy: Design,
    /// Of the weights. A program that writes its own models may leave it out.
    checksum: Option<String>,
    #[serde(flatten)]
    card: Card,
    #[serde(skip_serializing_if = "Option::is_none")]
    critic: Option<CriticMetadata>,
}

/// What a network is, but for its columns.
#[derive(Serialize, Deserialize)]
struct Design {
    /// Format 1 has no other, and does not say.
    #[serde(default = "default_architecture")]
    architecture: String,
    widths: Widths,
}

#[derive(Serialize, Deserialize)]
struct CriticMetadata {
    #[serde(flatten)]
    design: Design,
    names: Names,
}

fn default_architecture() -> String {
    Blueprint::DEFAULT.into()
}

impl Design {
    fn of(network: &Network) -> Design {
        Design { architecture: network.architecture().into(), widths: network.shape().widths }
    }

    /// The network that reads `names`, from the tensors whose names begin with `prefix`.
    fn read(&self, names: &Names, file: &SafeTensors, prefix: &str) -> Result<Network, String> {
        let blueprint = blueprint(&self.architecture).map_err(|error| error.0)?;
        let Widths { unit, slot, context } = self.widths;
        [unit, slot, context].into_iter().try_for_each(Widths::check)?;
        if names.unit.is_empty() || names.slot.is_empty() {
            return Err("its header names no unit features or no slot features".into());
        }
        let shape = Shape { inputs: names.inputs(), widths: self.widths };
        let mut weights = Vec::new();
        for Parameter { name, dimensions, range } in blueprint.parameters(shape) {
            let name = format!("{prefix}{name}");
            let tensor =
                file.tensor(&name).map_err(|_| format!("the tensor \"{name}\" is missing"))?;
            if (tensor.dtype(), tensor.shape()) != (Dtype::F32, &dimensions) {
                let dtype = tensor.dtype();
                let found = tensor.shape();
                return Err(format!(
                    "the tensor \"{name}\" is {dtype} {found:?}, but its header calls for F32 {dimensions:?}"
                ));
            }
            weights
                .extend(tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
            if !weights[range].iter().all(|weight| weight.is_finite()) {
                return Err(format!("the tensor \"{name}\" holds a weight that is not finite"));
            }
        }
        Ok(Network::from_weights(blueprint, shape, weights).expect("each tensor was measured"))
    }
}

impl Model {
    /// Reads a safetensors file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        read(bytes).map_err(ModelError)
    }

    /// Writes a safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = self.weight_bytes();
        let mut views = Vec::new();
        let mut rest = &bytes[..];
        for (prefix, network) in self.networks() {
            for Parameter { name, dimensions, range } in network.parameters.iter() {
                let data = rest.split_off(..4 * range.len()).expect("each weight has its bytes");
                let view = TensorView::new(Dtype::F32, dimensions.clone(), data);
                views.push((
                    format!("{prefix}{name}"),
                    view.expect("the range fits the dimensions"),
                ));
            }
        }
        let metadata = Metadata {
            format: FORMAT,
            policy: Design::of(self.network()),
            checksum: Some(checksum(&bytes)),
            card: self.card().clone(),
            critic: self.critic().map(|Critic { names, network }| CriticMetadata {
                design: Design::of(network),
                names: names.clone(),
            }),
        };
        let json = serde_json::to_string(&metadata).expect("a card is JSON");
        safetensors::serialize(views, Some(HashMap::from([(KEY.into(), json)])))
            .expect("the tensors are sound")
    }

    /// A note on the tensors that are in the file of these `bytes`, from which it was read, and are
    /// no part of it.
    #[doc(hidden)]
    pub fn notes_on(&self, bytes: &[u8]) -> Vec<String> {
        const LISTED: usize = 10;
        let Ok(file) = SafeTensors::deserialize(bytes) else { return Vec::new() };
        let mut unread = BTreeSet::from_iter(file.names());
        for (prefix, network) in self.networks() {
            network
                .parameters
                .iter()
                .for_each(|it| _ = unread.remove(&*format!("{prefix}{}", it.name)));
        }
        let architecture = self.architecture();
        let note = |name| {
            format!("the tensor \"{name}\" is ignored, since {architecture} has no such layer")
        };
        let more = (unread.len() > LISTED)
            .then(|| format!("{} more tensors are ignored", unread.len() - LISTED));
        unread.iter().take(LISTED).map(note).chain(more).collect()
    }

    /// The policy and any critic, each with what the names of its tensors begin with.
    fn networks(&self) -> impl Iterator<Item = (&'static str, &Network)> {
        [("", self.network())].into_iter().chain(self.critic().map(|c| (CRITIC, &c.network)))
    }

    fn weight_bytes(&self) -> Vec<u8> {
        let weights = self.networks().flat_map(|(_, network)| network.weights());
        weights.flat_map(|weight| weight.to_le_bytes()).collect()
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", xxh64(bytes, 0))
}

fn read(bytes: &[u8]) -> Result<Model, String> {
    let stated = bytes.first_chunk().map_or(0, |&length| u64::from_le_bytes(length));
    if stated > MAX_HEADER && stated < bytes.len() as u64 {
        return Err(format!("its header has {stated} bytes, and may have {MAX_HEADER}"));
    }
    let unreadable = |error| explain(&error, bytes);
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let json = header.metadata().as_ref().and_then(|keys| keys.get(KEY));
    let json = json.ok_or(format!("not a sandtable model: its header has no \"{KEY}\" key"))?;
    let Metadata { policy, checksum: stated, card, critic, .. } = metadata(json)?;

    let file = SafeTensors::deserialize(bytes).map_err(unreadable)?;
    let network = policy.read(&card.names, &file, "")?;
    let critic = critic.map(|CriticMetadata { design, names }| {
        design.read(&names, &file, CRITIC).map(|network| Critic { names, network })
    });
    let model = Model::new(card, network).with_critic(critic.transpose()?);
    if stated.is_some_and(|stated| stated != checksum(&model.weight_bytes())) {
        return Err("the file is damaged: its weights do not match their checksum".into());
    }
    Ok(model)
}

fn metadata(json: &str) -> Result<Metadata, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let damaged = |error| format!("the \"{KEY}\" key of its header is damaged: {error}");
    let Version { format } = serde_json::from_str(json).map_err(damaged)?;
    if format > FORMAT {
        return Err(format!("model format {format} is newer than this version reads ({FORMAT})"));
    }
    serde_json::from_str(json).map_err(damaged)
}

fn explain(error: &SafeTensorError, bytes: &[u8]) -> String {
    let (end, has_header) = (bytes.len(), bytes.get(8) == Some(&b'{'));
    match error {
        SafeTensorError::HeaderTooSmall => {
            format!("the file is cut off: it ends at byte {end}, before its header")
        }
        SafeTensorError::InvalidHeaderLength if has_header => {
            format!("the file is cut off: it ends at byte {end}, inside its header")
        }
        SafeTensorError::MetadataIncompleteBuffer => {
            format!(
                "the file is cut off or padded: it ends at byte {end}, which is not where its weights do"
            )
        }
        _ if has_header => format!("the header, from byte 8, is damaged: {error}"),
        _ => "not a safetensors file: there is no header at byte 8".into(),
    }
}
