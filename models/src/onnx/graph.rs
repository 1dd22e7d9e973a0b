//! Building a graph of a network's layers, from operators that every runtime has.

use super::messages::{self, Attribute, FLOAT, INT_ATTRIBUTE, INT64, INTS_ATTRIBUTE, Node, Tensor};
use crate::network::Network;

/// The name of a tensor in the graph.
pub(super) type Name = String;

pub(super) struct Graph<'a> {
    pub(super) network: &'a Network,
    pub(super) built: messages::Graph,
}

impl Graph<'_> {
    /// The result of an `operator` with these `attributes`.
    pub(super) fn with(
        &mut self,
        operator: &str,
        inputs: &[&str],
        attributes: &[(&str, i64)],
    ) -> Name {
        let output = format!("{operator}_{}", self.built.node.len());
        let attribute = |&(name, i): &(&str, i64)| Attribute {
            name: name.into(),
            i: Some(i),
            ints: Vec::new(),
            kind: INT_ATTRIBUTE,
        };
        self.built.node.push(Node {
            input: inputs.iter().map(|&name| name.into()).collect(),
            output: vec![output.clone()],
            op_type: operator.into(),
            attribute: attributes.iter().map(attribute).collect(),
        });
        output
    }

    pub(super) fn apply(&mut self, operator: &str, inputs: &[&str]) -> Name {
        self.with(operator, inputs, &[])
    }

    /// Each matrix of a batch, transposed.
    pub(super) fn transpose(&mut self, input: &str) -> Name {
        let output = self.apply("Transpose", &[input]);
        let order =
            Attribute { name: "perm".into(), i: None, ints: vec![0, 2, 1], kind: INTS_ATTRIBUTE };
        self.built.node.last_mut().expect("there is a result").attribute.push(order);
        output
    }

    /// Gives the last result the `name` of one of the graph's outputs.
    pub(super) fn call_last(&mut self, name: &str) {
        self.built.node.last_mut().expect("there is a result").output = vec![name.into()];
    }

    fn constant(&mut self, data_type: i32, dimensions: &[usize], raw_data: Vec<u8>) -> Name {
        let name = format!("constant_{}", self.built.initializer.len());
        let dims = dimensions.iter().map(|&size| size as i64).collect();
        self.built.initializer.push(Tensor { dims, data_type, name: name.clone(), raw_data });
        name
    }

    pub(super) fn number(&mut self, number: f32) -> Name {
        self.constant(FLOAT, &[], number.to_le_bytes().into())
    }

    /// A list of one whole number, as axes and bounds are given.
    pub(super) fn index(&mut self, index: usize) -> Name {
        self.constant(INT64, &[1], (index as i64).to_le_bytes().into())
    }

    /// The network's tensor of this `name`.
    pub(super) fn parameter(&mut self, name: &str) -> Name {
        let network = self.network;
        let parameter = network.parameters.iter().find(|parameter| parameter.name == name);
        let parameter = parameter.expect("the graph follows the architecture");
        let bytes =
            network.weights()[parameter.range.clone()].iter().flat_map(|it| it.to_le_bytes());
        self.constant(FLOAT, &parameter.dimensions, bytes.collect())
    }

    /// The result of an `operator` whose second input is a `number`.
    pub(super) fn by(&mut self, operator: &str, input: &str, number: f32) -> Name {
        let number = self.number(number);
        self.apply(operator, &[input, &number])
    }

    /// The result of an `operator` whose second input is an `axis`.
    pub(super) fn along(&mut self, operator: &str, input: &str, axis: usize) -> Name {
        let axis = self.index(axis);
        self.apply(operator, &[input, &axis])
    }

    /// The sum along an `axis`, which is dropped.
    pub(super) fn sum(&mut self, input: &str, axis: usize) -> Name {
        let axis = self.index(axis);
        self.with("ReduceSum", &[input, &axis], &[("keepdims", 0)])
    }

    /// The `columns` of the last of so many `axes`.
    pub(super) fn columns(
        &mut self,
        input: &str,
        axes: usize,
        columns: std::ops::Range<usize>,
    ) -> Name {
        let [start, end, axis] = [columns.start, columns.end, axes - 1].map(|it| self.index(it));
        self.apply("Slice", &[input, &start, &end, &axis])
    }

    pub(super) fn linear(&mut self, layer: &str, input: &str) -> Name {
        let [weight, bias] =
            ["weight", "bias"].map(|part| self.parameter(&format!("{layer}.{part}")));
        let product = self.apply("MatMul", &[input, &weight]);
        self.apply("Add", &[&product, &bias])
    }

    pub(super) fn relu(&mut self, layer: &str, input: &str) -> Name {
        let sums = self.linear(layer, input);
        self.apply("Relu", &[&sums])
    }

    /// 1 for a row that `mask` keeps and 0 for padding, with an axis added at `axis`.
    pub(super) fn weights(&mut self, mask: &str, axis: usize) -> Name {
        let numbers = self.with("Cast", &[mask], &[("to", FLOAT.into())]);
        self.along("Unsqueeze", &numbers, axis)
    }

    /// For each decision, the sum of the `rows` that `mask` keeps, times `scale`.
    pub(super) fn pool(&mut self, rows: &str, mask: &str, scale: f32) -> Name {
        let weights = self.weights(mask, 2);
        let kept = self.apply("Mul", &[rows, &weights]);
        let sum = self.sum(&kept, 1);
        self.by("Mul", &sum, scale)
    }

    /// The softmax over the last axis of the `logits` that `mask` keeps.
    pub(super) fn softmax(&mut self, logits: &str, mask: &str) -> Name {
        let impossible = self.number(-1e30);
        let logits = self.apply("Where", &[mask, logits, &impossible]);
        self.apply("Softmax", &[&logits])
    }
}
