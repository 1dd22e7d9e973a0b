//! The JSON Schema of the messages, put together from their types.

use schemars::SchemaGenerator;
use serde_json::{Value, json};

use crate::error::Error;
use crate::host::AnyHost;
use crate::methods::{self, METHODS};
use crate::shapes::SHAPES;
use crate::version::PROTOCOL;

pub(crate) fn of(hosts: &[Box<dyn AnyHost>]) -> Value {
    let mut generator = SchemaGenerator::default();
    let (mut calls, mut results) = (Vec::new(), Vec::new());
    for (method, [params, result]) in METHODS.iter().zip(methods::shapes(&mut generator)) {
        calls.push(
            json!({ "properties": { "method": { "const": method.name }, "params": params } }),
        );
        results.push(result);
    }
    let error = generator.subschema_for::<Error>();
    let games = Vec::from_iter(hosts.iter().map(|host| host.shapes(&mut generator)));

    let mut definitions = generator.take_definitions(true);
    // A game that describes nothing may send anything.
    if games.iter().all(|shapes| !shapes.is_empty()) {
        for &(name, shape) in SHAPES {
            let shapes = games.iter().flatten().filter(|(own, _)| *own == shape);
            let mut any = Vec::from_iter(shapes.map(|(_, schema)| schema));
            any.dedup();
            definitions.extend((!any.is_empty()).then(|| (name.into(), json!({ "anyOf": any }))));
        }
    }
    let version = json!({ "const": "2.0" });
    let id = json!({ "type": ["number", "string", "null"] });
    let request = json!({
        "type": "object",
        "properties": { "jsonrpc": version, "id": id },
        "required": ["jsonrpc", "method"],
        "oneOf": calls,
    });
    let response = json!({
        "type": "object",
        "properties": { "jsonrpc": version, "id": id, "result": { "anyOf": results }, "error": error },
        "required": ["jsonrpc", "id"],
        "oneOf": [{ "required": ["result"] }, { "required": ["error"] }],
    });
    definitions.extend([("Request".into(), request), ("Response".into(), response)]);
    let one = json!({ "anyOf": [{ "$ref": "#/$defs/Request" }, { "$ref": "#/$defs/Response" }] });
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("A message of the sandtable protocol, version {PROTOCOL}"),
        "anyOf": [one, { "type": "array", "items": one }],
        "$defs": definitions,
    })
}
