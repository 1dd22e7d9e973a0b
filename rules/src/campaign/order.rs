//! Orders, and which of them a side may give together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Army, Pace, Part, View};
use crate::IllegalOrder;
use crate::battle::{self, Amount};
use crate::tactical::{self, Hex, Place, Task, UnitId};

/// One choice of a side. In a battle it gives only the last kind, and at dawn only the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "order", rename_all = "lowercase")]
#[non_exhaustive]
#[schemars(rename = "CampaignOrder")]
pub enum Order {
    /// An army joins a neighbour, on that one's hex and under its standing order.
    Merge {
        /// The army that moves.
        unit: UnitId,
        /// The one that it joins.
        into: UnitId,
    },
    /// An army gives part of itself to the best free commander.
    Detach {
        /// The army.
        unit: UnitId,
        /// What it detaches.
        part: Part,
        /// The neighbouring hex for the fast elements, or for those that land.
        to: Place,
    },
    /// A town begins to raise recruits.
    Raise {
        /// An urban objective that the side holds.
        at: Place,
        /// Their place among the side's recruits, from 0.
        recruit: usize,
    },
    /// An army's standing order is replaced.
    #[serde(untagged)]
    March(tactical::Order),
    /// A choice in the battle that is being fought.
    #[serde(untagged)]
    Battle(battle::Order),
}

impl Order {
    /// The armies that it merges or divides.
    fn reshapes(&self) -> [Option<UnitId>; 2] {
        match *self {
            Order::Merge { unit, into } => [Some(unit), Some(into)],
            Order::Detach { unit, .. } => [Some(unit), None],
            _ => [None; 2],
        }
    }
}

impl View {
    /// Whether the side may give `order` at dawn, after its `earlier` orders of the day.
    #[doc(hidden)]
    pub fn check(&self, earlier: &[Order], order: Order) -> Result<(), IllegalOrder> {
        let is_busy =
            |id: &UnitId| earlier.iter().any(|earlier| earlier.reshapes().contains(&Some(*id)));
        match (order, order.reshapes().into_iter().flatten().find(is_busy)) {
            (_, Some(id)) => Err(format!("army {id} can merge or detach only once a day")),
            (Order::March(order), _) => self.check_march(order),
            (Order::Merge { unit, into }, _) => self.check_merge(unit, into),
            (Order::Detach { unit, part, to }, _) => self.check_detach(earlier, unit, part, to),
            (Order::Raise { at, recruit }, _) => self.check_raise(earlier, at, recruit),
            (Order::Battle(_), _) => Err("no battle is being fought".into()),
        }
        .map_err(IllegalOrder)
    }

    /// Whether the ships of the side's `fleet` have room for its `army`.
    #[doc(hidden)]
    pub fn could_carry(&self, fleet: UnitId, army: UnitId) -> bool {
        let both = self.camp.army(fleet).zip(self.camp.army(army));
        both.is_some_and(|(fleet, army)| {
            !self.camp.merged(army, fleet, &self.rules).is_overloaded()
        })
    }

    fn own(&self, id: UnitId) -> Result<(&Army, Hex), String> {
        self.camp
            .army(id)
            .zip(self.post(id))
            .ok_or_else(|| format!("{} has no army {id}", self.board.side))
    }

    fn on_map(&self, place: Place) -> Result<Hex, String> {
        self.board.map.frame().hex(place).ok_or_else(|| format!("{place} is off the map"))
    }

    fn check_march(&self, tactical::Order { unit, task }: tactical::Order) -> Result<(), String> {
        let (army, _) = self.own(unit)?;
        let is_seen =
            |target| self.board.contacts.iter().any(|c| c.in_sight && c.unit.id == target);
        match task {
            Task::Defend => Ok(()),
            Task::Move { to } => self.on_map(to).map(drop),
            Task::Attack { target } if is_seen(target) => Ok(()),
            Task::Attack { target } => Err(format!(
                "army {unit} cannot attack army {target}, which is not an enemy in sight"
            )),
            Task::Demolish { .. } if !army.pace.engineers => {
                Err(format!("army {unit} has no engineers on land, and cannot demolish"))
            }
            Task::Demolish { at } if self.board.map[self.on_map(at)?].bridge => Ok(()),
            Task::Demolish { at } => Err(format!("there is no bridge at {at}")),
        }
    }

    fn check_merge(&self, unit: UnitId, into: UnitId) -> Result<(), String> {
        let ((army, from), (other, at)) = (self.own(unit)?, self.own(into)?);
        if from.distance(at) != 1 {
            return Err(format!("army {unit} is not next to army {into}"));
        }
        let merged = self.camp.merged(army, other, &self.rules);
        let terrain = &self.board.map[at];
        if merged.is_overloaded() {
            Err(format!("the ships cannot carry all of armies {unit} and {into}"))
        } else if !merged.pace.admitted_to(terrain) {
            Err(format!("together, armies {unit} and {into} cannot stand on {}", terrain.name))
        } else {
            Ok(())
        }
    }

    fn check_detach(
        &self,
        earlier: &[Order],
        unit: UnitId,
        part: Part,
        to: Place,
    ) -> Result<(), String> {
        let (army, from) = self.own(unit)?;
        let hex = self.on_map(to)?;
        let taken = || {
            earlier.iter().filter_map(|order| {
                if let Order::Detach { to, .. } = order { Some(*to) } else { None }
            })
        };
        if taken().count() >= self.camp.free.len() {
            return Err("no commander is free to lead a detachment".into());
        }
        let [detached, rest] = army.split(part, &self.rules).ok_or_else(|| match part {
            Part::Fast => format!("army {unit} has no fast elements to detach"),
            Part::Ships => {
                format!("army {unit} needs both ships and other elements to detach its ships")
            }
        })?;
        let moving = if part == Part::Fast { detached } else { rest };
        let terrain = &self.board.map[hex];
        if from.distance(hex) != 1 {
            Err(format!("{to} is not next to army {unit}"))
        } else if self.is_occupied(hex) || taken().any(|other| other == to) {
            Err(format!("{to} is not empty"))
        } else if !Pace::of(&moving, &self.rules).admitted_to(terrain) {
            Err(format!("those elements cannot stand at {to}, which is {}", terrain.name))
        } else {
            Ok(())
        }
    }

    fn check_raise(&self, earlier: &[Order], at: Place, recruit: usize) -> Result<(), String> {
        let hex = self.on_map(at)?;
        let side = self.board.side;
        if !self.towns().any(|town| town == hex) {
            return Err(format!("{at} is not an urban objective that {side} holds"));
        }
        if earlier.iter().any(|order| matches!(*order, Order::Raise { at: town, .. } if town == at))
        {
            return Err(format!("{at} can raise only one entry a day"));
        }
        let cost = self.cost(recruit).ok_or_else(|| format!("{side} has no recruit {recruit}"))?;
        let funds = self.funds_after(earlier);
        if cost > funds {
            Err(format!("recruit {recruit} costs {cost}, and {side} has {funds} left"))
        } else {
            Ok(())
        }
    }

    /// The cost of raising the entry with this place among the side's recruits.
    #[doc(hidden)]
    pub fn cost(&self, recruit: usize) -> Option<Amount> {
        self.camp.recruits.get(recruit).map(|entry| entry.raise(&self.rules.battle))
    }

    /// What the treasury holds once `orders` are paid for.
    #[doc(hidden)]
    pub fn funds_after(&self, orders: &[Order]) -> Amount {
        let cost = |order: &Order| {
            if let Order::Raise { recruit, .. } = *order { self.cost(recruit) } else { None }
        };
        self.camp.treasury.less(orders.iter().filter_map(cost).sum())
    }
}
