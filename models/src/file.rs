//! The model file: safetensors, with one metadata key that holds JSON.

use std::collections::HashMap;
use std::ops::Range;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::{Card, Model, ModelError, Network, Shape, Widths};

const FORMAT: u32 = 1;
/// There is one key because several would be written in a random order.
const KEY: &str = "sandtable";
/// In bytes: room for tens of thousands of features.
const MAX_HEADER: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Metadata {
    format: u32,
    widths: Widths,
    /// Of the weights. A program that writes its own models may leave it out.
    checksum: Option<String>,
    #[serde(flatten)]
    card: Card,
}

/// Each tensor's name and dimensions, and where it lies among the network's weights.
fn tensors(shape: Shape) -> impl Iterator<Item = (String, Vec<usize>, Range<usize>)> {
    shape.layers().into_iter().flat_map(|layer| {
        [
            (format!("{}.weight", layer.name), vec![layer.inputs, layer.outputs], layer.weight()),
            (format!("{}.bias", layer.name), vec![layer.outputs], layer.bias()),
        ]
    })
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", xxh64(bytes, 0))
}

pub(crate) fn write(model: &Model) -> Vec<u8> {
    let shape = model.network().shape();
    let bytes: Vec<u8> = model.network().weights().iter().flat_map(|w| w.to_le_bytes()).collect();
    let views = tensors(shape).map(|(name, dimensions, range)| {
        let view = TensorView::new(Dtype::F32, dimensions, &bytes[4 * range.start..4 * range.end]);
        (name, view.expect("the range fits the dimensions"))
    });
    let (widths, checksum) = (shape.widths, Some(checksum(&bytes)));
    let metadata = Metadata { format: FORMAT, widths, checksum, card: model.card().clone() };
    let json = serde_json::to_string(&metadata).expect("a card is JSON");
    safetensors::serialize(views, Some(HashMap::from([(KEY.into(), json)])))
        .expect("the tensors are sound")
}

pub(crate) fn read(bytes: &[u8]) -> Result<Model, ModelError> {
    let stated = bytes.first_chunk().map_or(0, |&length| u64::from_le_bytes(length));
    if stated > MAX_HEADER && stated < bytes.len() as u64 {
        return Err(ModelError(format!(
            "its header has {stated} bytes, and may have {MAX_HEADER}"
        )));
    }
    let unreadable = |error| ModelError(explain(&error, bytes));
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let json = header.metadata().as_ref().and_then(|keys| keys.get(KEY));
    let json = json.ok_or_else(|| {
        ModelError(format!("not a sandtable model: its header has no \"{KEY}\" key"))
    })?;
    let Metadata { widths, checksum: stated, card, .. } = metadata(json).map_err(ModelError)?;

    let shape = Shape { inputs: card.names.inputs(), widths };
    let stored = weight_bytes(&SafeTensors::deserialize(bytes).map_err(unreadable)?, shape)
        .map_err(ModelError)?;
    let weights: Vec<f32> =
        stored.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    if let Some((name, ..)) =
        tensors(shape).find(|(.., range)| !weights[range.clone()].iter().all(|w| w.is_finite()))
    {
        return Err(ModelError(format!("the tensor \"{name}\" holds a weight that is not finite")));
    }
    if stated.is_some_and(|stated| stated != checksum(&stored)) {
        return Err(ModelError(
            "the file is damaged: its weights do not match their checksum".into(),
        ));
    }
    Ok(Model::new(card, Network::from_weights(shape, weights).expect("each tensor was measured")))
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
    let metadata: Metadata = serde_json::from_str(json).map_err(damaged)?;
    let Widths { unit, slot, context } = metadata.widths;
    [unit, slot, context].into_iter().try_for_each(Widths::check)?;
    let names = &metadata.card.names;
    if names.unit.is_empty() || names.slot.is_empty() {
        return Err("its header names no unit features or no slot features".into());
    }
    Ok(metadata)
}

/// The bytes of every tensor that `shape` calls for, in the network's order.
fn weight_bytes(file: &SafeTensors, shape: Shape) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    for (name, dimensions, _) in tensors(shape) {
        let tensor = file.tensor(&name).map_err(|_| format!("the tensor \"{name}\" is missing"))?;
        if (tensor.dtype(), tensor.shape()) != (Dtype::F32, &dimensions) {
            let (dtype, found) = (tensor.dtype(), tensor.shape());
            return Err(format!(
                "the tensor \"{name}\" is {dtype} {found:?}, but its header calls for F32 {dimensions:?}"
            ));
        }
        bytes.extend(tensor.data());
    }
    Ok(bytes)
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
