//! Orders as people and game engines write them.

use sandtable_rules::{Game, json};
use serde_json::Value;

use crate::limits::MAX_ORDERS;

/// Reads `orders`. An error begins with the place of the one at fault.
pub(crate) fn read<G: Game>(orders: &[Value]) -> Result<Vec<G::Order>, String> {
    if orders.len() > MAX_ORDERS {
        return Err(format!("orders: there are more than {MAX_ORDERS}"));
    }
    let read =
        |(nth, order)| read_one::<G>(order).map_err(|cause| format!("orders[{nth}]: {cause}"));
    orders.iter().enumerate().map(read).collect()
}

/// Reads an `order`, whose names may be in any letter case.
pub(crate) fn read_one<G: Game>(order: &Value) -> Result<G::Order, String> {
    let text = order.to_string();
    // As it is written comes first, since another game's orders may need their capitals.
    json::read(&text).or_else(|error| {
        json::read(&text.to_lowercase()).map_err(|_| {
            // This is all that serde can say of a type that has several shapes.
            let is_vague = error.cause.starts_with("data did not match");
            let cause = if is_vague { "a key or a name is missing or wrong" } else { &error.cause };
            format!("not an order of the {} game: {cause}", G::NAME)
        })
    })
}
