//! A network as it is stored, sent and optimized: an architecture, a shape, and a list of weights.

use std::sync::Arc;

use crate::blueprint::Blueprint;
use crate::card::Names;
use crate::native::DeepSets;
use crate::shape::{Parameter, Shape};

/// The gain of the layers that give the outputs, which makes play start out even-handed.
const HEAD_GAIN: f32 = 0.05;

/// Why a model cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub(crate) String);

/// A network's weights.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Network {
    pub(crate) blueprint: Blueprint,
    shape: Shape,
    pub(crate) parameters: Arc<[Parameter]>,
    weights: Vec<f32>,
}

impl Network {
    /// An untrained network, whose weights are drawn by `fraction`, from 0 to 1. They follow He and
    /// others, "Delving Deep into Rectifiers" (2015). Biases start at 0, and a norm's scale at 1.
    pub fn new(blueprint: Blueprint, shape: Shape, mut fraction: impl FnMut() -> f32) -> Network {
        let parameters = blueprint.parameters(shape);
        let mut weights = Vec::new();
        let heads = [blueprint.layers.logits, blueprint.layers.values];
        for parameter in &parameters {
            let end = parameter.range.end;
            match parameter.dimensions[..] {
                [inputs, _, ..] => {
                    let gain = if heads.contains(&parameter.layer()) { HEAD_GAIN } else { 1.0 };
                    let bound = gain * (6.0 / inputs as f32).sqrt();
                    weights.resize_with(end, || (2.0 * fraction() - 1.0) * bound);
                }
                _ => weights.resize(end, parameter.name.ends_with(".gamma").into()),
            }
        }
        Network { blueprint, shape, parameters: parameters.into(), weights }
    }

    /// A network with these `weights`, if they are as many as it has.
    pub fn from_weights(blueprint: Blueprint, shape: Shape, weights: Vec<f32>) -> Option<Network> {
        let parameters = Arc::<[Parameter]>::from(blueprint.parameters(shape));
        let count = parameters.last().map_or(0, |last| last.range.end);
        (weights.len() == count).then_some(Network { blueprint, shape, parameters, weights })
    }

    /// One like it, with other `weights`, if they are as many.
    pub fn with_weights(&self, weights: Vec<f32>) -> Option<Network> {
        let parameters = Arc::clone(&self.parameters);
        (weights.len() == self.weights.len()).then_some(Network { parameters, weights, ..*self })
    }

    /// The name of its architecture.
    pub fn architecture(&self) -> &'static str {
        self.blueprint.name
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// All its weights, tensor after tensor.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The same, for an optimizer.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    /// Its fast path, if its architecture has one.
    pub(crate) fn native(&self) -> Option<DeepSets<'_>> {
        self.blueprint.is_native().then_some(DeepSets { shape: self.shape, weights: &self.weights })
    }

    /// This network with every logit divided by `temperature`. Below 1 it is more decided.
    pub fn at_temperature(&self, temperature: f32) -> Network {
        let mut network = self.clone();
        let head = self.parameters.iter().filter(|p| p.layer() == self.blueprint.layers.logits);
        for Parameter { range, .. } in head {
            network.weights[range.clone()].iter_mut().for_each(|weight| *weight /= temperature);
        }
        network
    }

    /// This network, which reads the `known` columns, rearranged to read the `wanted` ones. It
    /// ignores the features that are new to it, and fails if one that it knows is missing.
    pub fn rearranged(&self, known: &Names, wanted: &Names) -> Result<Network, ModelError> {
        let layers = self.blueprint.layers;
        let readers = [
            (layers.unit, &known.unit, &wanted.unit),
            (layers.action, &known.slot, &wanted.slot),
            (layers.global, &known.global, &wanted.global),
        ];
        let mut weights = Vec::with_capacity(self.weights.len());
        for parameter in self.parameters.iter() {
            let mut rest = &self.weights[parameter.range.clone()];
            let reader = readers.iter().find(|(layers, ..)| layers.contains(&parameter.layer()));
            if let (Some((_, known, wanted)), &[_, width]) = (reader, &parameter.dimensions[..])
                && let Some(named) = rest.split_off(..known.len() * width)
            {
                weights.extend(rearrange(named, width, known, wanted)?);
            }
            weights.extend(rest);
        }
        let shape = Shape { inputs: wanted.inputs(), ..self.shape };
        Network::from_weights(self.blueprint, shape, weights).ok_or_else(|| {
            let name = self.architecture();
            ModelError(format!("the LAYERS of \"{name}\" are not those that read the features"))
        })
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
