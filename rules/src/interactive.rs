//! What a front end asks of a game, beyond its rules.

use std::collections::{BTreeMap, BTreeSet};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::Value;

use crate::tactical::Unit;
use crate::{Game, IllegalOrder, Side};

/// A game that a front end can show. Each part has a default, so an empty `impl` is enough to play.
///
/// Nothing that it gives a side may tell what that side's views do not.
pub trait Interactive: Game {
    /// What the side, which must be awaited, may order beside the orders that it has `chosen`.
    fn legal(_view: &Self::View, _chosen: &[Self::Order]) -> Value {
        Value::Null
    }

    /// The same within a `scope`. There is none if it would list more than that allows.
    #[doc(hidden)]
    fn legal_within(view: &Self::View, chosen: &[Self::Order], _scope: Scope) -> Option<Value> {
        Some(Self::legal(view, chosen))
    }

    /// What a person is shown beside a view, and an agent has no use for.
    fn display(_scenario: &Self::Scenario, _view: &Self::View) -> Value {
        Value::Null
    }

    /// The way that `order` would take its unit, as far as the side knows.
    fn route(_view: &Self::View, _order: &Self::Order) -> Result<Value, IllegalOrder> {
        Err(IllegalOrder(format!("the {} game has no routes", Self::NAME)))
    }

    /// [Submits](Game::submit) `orders`, and tells each side what it sees happen, in order. By
    /// default it tells nothing, since any event may be a secret.
    fn submit_watched(
        &mut self,
        side: Side,
        orders: &[Self::Order],
        _tell: &mut dyn FnMut(Side, Value),
    ) -> Result<(), IllegalOrder> {
        self.submit(side, orders, &mut drop)
    }

    /// The JSON Schema of each kind of value that it describes.
    #[doc(hidden)]
    fn shapes(_generator: &mut SchemaGenerator) -> Vec<(Shape, Schema)> {
        Vec::new()
    }
}

/// How much of what is legal is asked for.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Scope<'a> {
    /// The ids of the units, if not all.
    pub units: Option<&'a [u32]>,
    /// The most places and targets that may be listed.
    pub most: usize,
}

impl Scope<'_> {
    pub(crate) const WHOLE: Self = Scope { units: None, most: usize::MAX };

    /// The `options` of each of the `units` that it takes in, unless their `size` is too much.
    pub(crate) fn list<T>(
        self,
        units: &[Unit],
        mut options: impl FnMut(&Unit) -> T,
        size: fn(&T) -> usize,
    ) -> Option<Vec<T>> {
        let asked = self.units.map(BTreeSet::from_iter);
        let is_asked =
            |unit: &&Unit| asked.as_ref().is_none_or(|ids| ids.contains(&u32::from(unit.id.0)));
        let mut room = self.most;
        let within = |unit| {
            let options = options(unit);
            room = room.checked_sub(size(&options))?;
            Some(options)
        };
        units.iter().filter(is_asked).map(within).collect()
    }
}

/// A kind of value whose JSON differs from game to game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Shape {
    /// A [view](Game::View).
    View,
    /// An [order](Game::Order).
    Order,
    /// What [`Interactive::submit_watched`] tells.
    Event,
    /// What [`Interactive::legal`] gives.
    Legal,
    /// What [`Interactive::route`] gives.
    Route,
    /// What [`Interactive::display`] gives.
    Display,
}

/// What a person is shown beside a view.
#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "Captions")]
pub(crate) struct Display<'a> {
    /// The scenario's name.
    pub(crate) title: &'a str,
    /// The names of those units in the view that have one, by id.
    pub(crate) names: BTreeMap<String, &'a str>,
    /// A row for each of the map's: `.` where the side would see a land unit, and `?` elsewhere.
    pub(crate) sight: Vec<String>,
    /// The TS with which each of the side's fleets would fight, by id. What it carries is only cargo.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) fleets: BTreeMap<String, f64>,
}

impl Shape {
    pub(crate) fn of<T: JsonSchema>(self, generator: &mut SchemaGenerator) -> (Shape, Schema) {
        (self, generator.subschema_for::<T>())
    }
}

pub(crate) fn to_value(value: impl Serialize) -> Value {
    serde_json::to_value(value).expect("what a front end is told is JSON")
}
