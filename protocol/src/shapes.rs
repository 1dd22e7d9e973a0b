//! Stand-ins, in the schema, for the values whose shape is up to the game.

use std::borrow::Cow;

use sandtable_rules::Shape;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

/// Declares a type for each kind of value whose shape is up to the game, and so up to the server.
macro_rules! any_game {
    ($($name:ident = $shape:ident,)*) => {
        pub(crate) const SHAPES: &[(&str, Shape)] = &[$((stringify!($shape), Shape::$shape)),*];

        $(pub(crate) enum $name {}

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($shape).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({})
            }
        })*
    };
}

any_game! {
    AnyView = View,
    AnyOrder = Order,
    AnyEvent = Event,
    AnyLegal = Legal,
    AnyRoute = Route,
    AnyDisplay = Display,
}
