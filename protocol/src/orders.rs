//! Orders as people and game engines write them.

use sandtable_rules::{Game, json};
use serde_json::Value;

/// Reads `orders`, whose names may be in any letter case.
pub(crate) fn read<G: Game>(orders: Vec<Value>) -> Result<Vec<G::Order>, String> {
    let order = |(nth, order): (usize, Value)| {
        let text = order.to_string();
        // As it is written comes first, since another game's orders may need their capitals.
        json::read(&text).or_else(|error| {
            json::read(&text.to_lowercase()).map_err(|_| {
                // This is all that serde can say of a type that has several shapes.
                let is_vague = error.cause.starts_with("data did not match");
                let cause = if is_vague { "a key is missing or wrong" } else { &error.cause };
                format!("orders[{nth}] is not an order of the {} game: {cause}", G::NAME)
            })
        })
    };
    orders.into_iter().enumerate().map(order).collect()
}
