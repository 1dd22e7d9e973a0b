//! A model as an ONNX file. Each architecture is written out again here as a graph, and a test holds
//! what ONNX Runtime makes of that to the model's own probabilities.

mod graph;
mod messages;

use prost::Message;

use self::graph::{Graph, Name};
use self::messages::{
    BOOL, Dimension, Entry, FLOAT, OperatorSet, Shape, TensorType, Type, ValueInfo,
};
use crate::model::Model;
use crate::native::{self, ACTION_POOL, UNIT_POOL};
use crate::network::ModelError;
use crate::shape::Inputs;

/// Old enough for the runtimes of game engines.
const OPSET: i64 = 13;
const IR_VERSION: i64 = 7;

impl Model {
    /// Its policy and its value as an ONNX file, with its card as the metadata `sandtable`.
    #[doc(hidden)]
    pub fn to_onnx(&self) -> Result<Vec<u8>, ModelError> {
        let mut graph = Graph { network: self.network(), built: messages::Graph::default() };
        let units = graph.relu("unit", "units");
        let (actions, unit_pool) = match self.architecture() {
            native::NAME => (graph.relu("slot", "actions"), UNIT_POOL),
            "attention" => (attend(&mut graph, &units), ACTION_POOL),
            other => {
                return Err(ModelError(format!("the architecture \"{other}\" has no ONNX form")));
            }
        };
        let units = graph.pool(&units, "unit_mask", unit_pool);
        let pooled = graph.pool(&actions, "action_mask", ACTION_POOL);
        let joined = graph.with("Concat", &["global", &units, &pooled], &[("axis", 1)]);
        let hidden = graph.relu("join", &joined);
        let context = graph.relu("context", &hidden);
        heads(&mut graph, &actions, &context);

        let Inputs { global, unit, slot } = self.network().shape().inputs;
        let built = messages::Graph {
            name: self.card().game.clone(),
            input: vec![
                declared("global", FLOAT, &["batch"], Some(global)),
                declared("units", FLOAT, &["batch", "unit"], Some(unit)),
                declared("unit_mask", BOOL, &["batch", "unit"], None),
                declared("actions", FLOAT, &["batch", "action"], Some(slot)),
                declared("action_mask", BOOL, &["batch", "action"], None),
            ],
            output: vec![
                declared("probabilities", FLOAT, &["batch", "action"], None),
                declared("value", FLOAT, &["batch"], None),
            ],
            ..graph.built
        };
        let card = serde_json::to_string(self.card()).expect("a card is JSON");
        let file = messages::Model {
            ir_version: IR_VERSION,
            producer_name: "sandtable".into(),
            graph: Some(built),
            opset_import: vec![OperatorSet { version: OPSET }],
            metadata_props: vec![Entry { key: "sandtable".into(), value: card }],
        };
        Ok(file.encode_to_vec())
    }
}

/// The outputs, from the actions' last layer and the context.
fn heads(graph: &mut Graph, actions: &str, context: &str) {
    let query = graph.linear("query", context);
    let query = graph.along("Unsqueeze", &query, 1);
    let products = graph.apply("Mul", &[actions, &query]);
    let logits = graph.sum(&products, 2);
    graph.softmax(&logits, "action_mask");
    graph.call_last("probabilities");

    let values = graph.linear("value", context);
    let payoff = graph.columns(&values, 2, 0..1);
    let payoff = graph.sum(&payoff, 1);
    let [least, most] = [-1.0, 1.0].map(|bound| graph.number(bound));
    graph.apply("Clip", &[&payoff, &least, &most]);
    graph.call_last("value");
}

/// The actions' rows of `attention`, once they have attended to the `units`.
fn attend(graph: &mut Graph, units: &str) -> Name {
    const HEADS: usize = 2;
    let width = graph.network.shape().widths.slot;
    let actions = graph.relu("action", "actions");
    let widened = graph.linear("widen", units);
    let parts = [("query", &actions), ("key", &widened), ("value", &widened)];
    let parts = parts.map(|(layer, input)| graph.linear(&format!("attention.{layer}"), input));
    let is_unit = graph.along("Unsqueeze", "unit_mask", 1);

    let found = [0, 1].map(|head| {
        let own = head * width / HEADS..(head + 1) * width / HEADS;
        let [queries, keys, values] = parts.each_ref().map(|it| graph.columns(it, 3, own.clone()));
        let keys = graph.transpose(&keys);
        let scores = graph.apply("MatMul", &[&queries, &keys]);
        let scores = graph.by("Div", &scores, (own.len() as f32).sqrt());
        let shares = graph.softmax(&scores, &is_unit);
        graph.apply("MatMul", &[&shares, &values])
    });
    let found = graph.with("Concat", &[&found[0], &found[1]], &[("axis", 2)]);
    let found = graph.linear("attention.output", &found);

    let weights = graph.weights("unit_mask", 2);
    let count = graph.along("ReduceSum", &weights, 1);
    let has_units = graph.by("Min", &count, 1.0);
    let found = graph.apply("Mul", &[&found, &has_units]);
    let sums = graph.apply("Add", &[&actions, &found]);
    layer_norm(graph, &sums, width)
}

fn layer_norm(graph: &mut Graph, rows: &str, width: usize) -> Name {
    const EPSILON: f32 = 1e-5;
    let mean = |graph: &mut Graph, rows: &str| {
        let sum = graph.along("ReduceSum", rows, 2);
        graph.by("Div", &sum, width as f32)
    };
    let middle = mean(graph, rows);
    let centred = graph.apply("Sub", &[rows, &middle]);
    let squares = graph.apply("Mul", &[&centred, &centred]);
    let variance = mean(graph, &squares);
    let variance = graph.by("Add", &variance, EPSILON);
    let deviation = graph.apply("Sqrt", &[&variance]);
    let normal = graph.apply("Div", &[&centred, &deviation]);
    let [gamma, beta] = ["norm.gamma", "norm.beta"].map(|name| graph.parameter(name));
    let scaled = graph.apply("Mul", &[&normal, &gamma]);
    graph.apply("Add", &[&scaled, &beta])
}

/// An input or an output, with the axes that are `varying` and then any of so many `features`.
fn declared(name: &str, elem_type: i32, varying: &[&str], features: Option<usize>) -> ValueInfo {
    let varying = varying.iter().map(|&axis| Dimension { dim_value: 0, dim_param: axis.into() });
    let fixed =
        features.map(|count| Dimension { dim_value: count as i64, dim_param: String::new() });
    let shape = Some(Shape { dim: varying.chain(fixed).collect() });
    ValueInfo {
        name: name.into(),
        kind: Some(Type { tensor_type: Some(TensorType { elem_type, shape }) }),
    }
}
