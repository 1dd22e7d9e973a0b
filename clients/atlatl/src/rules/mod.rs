//! Atlatl's land game. A phase of ours is one of its actions, or one side's whole set-up.

mod action;
mod field;
mod generator;
mod hex;
mod json;
mod position;
mod scn;
#[cfg(test)]
mod tests;
mod unit;

use sandtable_rules::json::ViewForm;
use sandtable_rules::{Dice, Game, IllegalOrder, Interactive, Outcome, Side};
use serde::{Deserialize, Serialize};

pub(crate) use self::action::{Action, Deed};
pub(crate) use self::field::{Field, Terrain};
pub(crate) use self::hex::Hex;
pub(crate) use self::json::Observation;
pub(crate) use self::position::Position;
pub(crate) use self::scn::Scn;
pub(crate) use self::unit::{BREAKS_BELOW, FULL, Place, Unit};

#[derive(Clone)]
pub(crate) struct Atlatl(pub(crate) Position);

/// A position in which the enemies that `side` cannot see are [hidden](Place::Hidden).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "json::ViewJson", into = "json::ViewJson")]
pub(crate) struct View {
    pub(crate) side: Side,
    pub(crate) position: Position,
}

impl Game for Atlatl {
    const NAME: &'static str = "atlatl";
    const VIEW_FORM: Option<ViewForm<View>> = Some(ViewForm::SERDE);

    type Scenario = Position;
    type View = View;
    type Order = Action;
    type Event = ();

    fn start(scenario: &Position, _: u64) -> Atlatl {
        Atlatl(scenario.clone())
    }

    fn side_of(view: &View) -> Side {
        view.side
    }

    fn imagine(View { side, position }: &View, seed: u64) -> Atlatl {
        let mut position = position.clone();
        let mut dice = Dice::new(seed);
        for nth in 0..position.units.len() {
            let unit = position.units[nth];
            if unit.place == Place::Hidden {
                let unseen = position.field.hexes().filter(|&hex| !position.sees(*side, hex));
                let likely = unseen.clone().filter(|&hex| position.may_enter(&unit, hex));
                let hex = dice.pick(likely).or_else(|| dice.pick(unseen));
                position.units[nth].place = hex.map_or(Place::Hidden, Place::At);
            }
        }
        Atlatl(position)
    }

    fn turn(&self) -> u32 {
        1 + self.0.phase / 2
    }

    fn awaits(&self, side: Side) -> bool {
        !self.0.is_over() && self.0.on_move == side
    }

    fn view(&self, side: Side) -> View {
        View { side, position: self.0.seen_by(side) }
    }

    fn submit(
        &mut self,
        side: Side,
        orders: &[Action],
        _: &mut dyn FnMut(()),
    ) -> Result<(), IllegalOrder> {
        let first_pass = orders.iter().position(|order| *order == Action::Pass);
        if !self.awaits(side) {
            return Err(IllegalOrder(format!("it is not {side}'s move")));
        } else if self.0.is_setup && first_pass.is_none_or(|nth| nth + 1 < orders.len()) {
            return Err(IllegalOrder("a set-up's actions end with one pass".into()));
        } else if !self.0.is_setup && orders.len() != 1 {
            return Err(IllegalOrder("give one action at a time".into()));
        }
        let mut position = self.0.clone();
        for order in orders {
            let deed = order.deed(&position.field).map_err(IllegalOrder)?;
            if !position.allows(deed) {
                return Err(IllegalOrder(format!("{side} may not {order} now")));
            }
            position.apply(deed);
        }
        self.0 = position;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner =
            Side::BOTH.into_iter().find(|side| self.0.score * f64::from(side.sign()) > 0.0);
        self.0.is_over().then(|| Outcome { winner, payoff: self.0.payoff() })
    }
}

impl Interactive for Atlatl {
    fn legal(View { position, .. }: &View, _: &[Action]) -> serde_json::Value {
        let actions = position.deeds().into_iter().map(|deed| Action::of(deed, &position.field));
        serde_json::json!({ "actions": Vec::from_iter(actions) })
    }
}
