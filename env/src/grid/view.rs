//! One seat's turn on the grid. It is made from a view alone, so it cannot show what the seat does not know.

use std::sync::Arc;

use sandtable_rules::Dice;
use sandtable_rules::tactical::{Order, UnitId, View};

use super::actions::{KEEP, MASKED, MaskedAction, Offers};
use super::ground::Ground;
use super::observation::GridObservation;
use super::shape::GridShape;

/// What a seat sees in one turn, and the actions of its units.
#[derive(Clone)]
#[doc(hidden)]
pub struct GridView {
    view: View,
    shape: GridShape,
    pub(super) ground: Arc<Ground>,
    /// By the unit's place.
    offers: Vec<Offers>,
}

impl GridView {
    /// In a `shape` that is grown if it cannot hold the `view`.
    pub fn new(view: View, shape: GridShape) -> GridView {
        let shape = shape.holding(&view);
        GridView::on(Arc::new(Ground::of(&view.map, shape)), view, shape)
    }

    /// The same, if its `ground` is known.
    pub(super) fn on(ground: Arc<Ground>, view: View, shape: GridShape) -> GridView {
        let mut offers = vec![Offers::ABSENT; shape.units];
        for unit in &view.units {
            offers[usize::from(unit.id.0 / 2)] = Offers::of(unit, &view, &ground, shape);
        }
        GridView { view, shape, ground, offers }
    }

    /// That of its arrays.
    pub fn shape(&self) -> GridShape {
        self.shape
    }

    /// Writes every number of the `arrays`.
    pub fn observe(&self, arrays: GridObservation) {
        arrays.fill(&self.view, &self.ground, &self.offers, self.shape);
    }

    /// Whether the `unit` in this place may take `action`.
    #[inline]
    pub fn is_open(&self, unit: usize, action: usize) -> bool {
        self.offers.get(unit).is_some_and(|offers| offers.is_open(action))
    }

    /// One of the legal actions of the `unit` in this place, each as likely.
    pub fn sample(&self, unit: usize, dice: &mut Dice) -> u8 {
        let targets = &self.offers[unit].targets;
        // A unit on the map can always defend, and most of its actions are open.
        if targets[KEEP + 1] == MASKED {
            return KEEP as u8;
        }
        loop {
            let action = dice.below(targets.len());
            if targets[action] != MASKED {
                return action as u8;
            }
        }
    }

    /// What an action for each of the first units orders. The rest keep their orders.
    pub fn orders(&self, actions: &[u8]) -> Result<Vec<Order>, MaskedAction> {
        let side = self.view.side;
        let mut orders = Vec::with_capacity(actions.len());
        for (nth, action) in actions.iter().map(|&action| usize::from(action)).enumerate() {
            if !self.is_open(nth, action) {
                return Err(MaskedAction { side, unit: nth, action });
            }
            let unit = UnitId(2 * nth as u16 + side as u16);
            orders
                .extend(self.offers[nth].task(action, self.shape).map(|task| Order { unit, task }));
        }
        Ok(orders)
    }
}
