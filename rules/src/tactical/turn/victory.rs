//! Objectives, and winning.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::Serialize;

use crate::tactical::{Ending, Event, Objective, Tactical, Unit};
use crate::{Ratio, Side};

/// What has become of a side's fighting units, which are all but its supply units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "SideFate")]
pub(in crate::tactical) enum Fate {
    /// One is on the map, or still to come.
    Fighting,
    /// The last left by an exit.
    Withdrawn,
    /// The last was destroyed.
    Destroyed,
}

impl Tactical {
    /// Gives `unit`'s side the objective on which it stands, and says whether that changed hands.
    pub(crate) fn capture(&mut self, unit: &Unit) -> bool {
        let side = Some(unit.id.side());
        let objective = self.objectives.iter_mut().find(|objective| objective.at == unit.at);
        objective
            .filter(|objective| objective.exit.is_none())
            .filter(|objective| unit.domain().is_surface() && objective.held_by != side)
            .map(|objective| objective.held_by = side)
            .is_some()
    }

    /// Pays each side for the objectives that pay by the turn.
    pub(super) fn pay_holders(&mut self, witness: &mut dyn FnMut(Event)) {
        for side in Side::BOTH {
            let points = Objective::turn_points(side, &self.objectives);
            if points > Ratio::ZERO {
                self.scored[side] += points;
                witness(Event::Scored { side, points });
            }
        }
    }

    /// The points with which `side` would end the game now.
    pub(in crate::tactical) fn points(&self, side: Side) -> Ratio {
        self.scored[side] + Objective::final_points(side, &self.objectives)
    }

    pub(in crate::tactical) fn fate(&self, side: Side) -> Fate {
        let to_come = self.arrivals.iter().map(|arrival| &arrival.unit);
        let mut own = self.units().chain(to_come).filter(|unit| unit.id.side() == side);
        if own.any(|unit| !self.map.rules()[unit.kind].supplier) {
            Fate::Fighting
        } else if self.last_withdrew[side] {
            Fate::Withdrawn
        } else {
            Fate::Destroyed
        }
    }

    /// The winner and the rule that decides, if the turn just played ends the game.
    pub(crate) fn check_victory(&self) -> Option<(Option<Side>, Ending)> {
        match (self.fate(Side::Blue), self.fate(Side::Red)) {
            (Fate::Fighting, Fate::Destroyed) => Some((Some(Side::Blue), Ending::Rout)),
            (Fate::Destroyed, Fate::Fighting) => Some((Some(Side::Red), Ending::Rout)),
            (Fate::Fighting, Fate::Fighting) => match greater(|side| self.has_its_share(side)) {
                Some(side) => Some((Some(side), Ending::Share)),
                None => (self.turn >= self.turns).then(|| self.score()),
            },
            _ => Some(self.score()),
        }
    }

    fn has_its_share(&self, side: Side) -> bool {
        let ordinary = || self.objectives.iter().filter(|objective| objective.is_ordinary());
        self.needs[side].is_some_and(|share| {
            let needed = share.of_rounding_up(Objective::total_points(ordinary()));
            Objective::points_of(side, ordinary()) >= needed
        })
    }

    fn score(&self) -> (Option<Side>, Ending) {
        if let Some(side) = greater(|side| self.points(side)) {
            return (Some(side), Ending::Points);
        }
        // The shares lost are compared by cross-multiplying, so that nothing is rounded.
        let enemy_lost = |side: Side| {
            u128::from(self.losses[side.enemy()].millionths())
                * u128::from(self.starting_firepower[side].millionths())
        };
        (greater(enemy_lost), Ending::Losses)
    }
}

fn greater<T: Ord>(measure: impl Fn(Side) -> T) -> Option<Side> {
    match measure(Side::Blue).cmp(&measure(Side::Red)) {
        Ordering::Greater => Some(Side::Blue),
        Ordering::Less => Some(Side::Red),
        Ordering::Equal => None,
    }
}
