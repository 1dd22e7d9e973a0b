//! Objectives, and winning.

use std::cmp::Ordering;

use crate::tactical::{Ending, Objective, Tactical, Unit};
use crate::{BySide, Side};

impl Tactical {
    /// Gives `unit`'s side the objective on which it stands, and says whether that changed hands.
    pub(crate) fn capture(&mut self, unit: &Unit) -> bool {
        let side = Some(unit.id.side());
        let objective = self.objectives.iter_mut().find(|objective| objective.at == unit.at);
        objective
            .filter(|objective| unit.domain().is_surface() && objective.held_by != side)
            .map(|objective| objective.held_by = side)
            .is_some()
    }

    /// The winner and the rule that decides, if the turn just played ends the game.
    pub(crate) fn judge(&self) -> Option<(Option<Side>, Ending)> {
        let rules = self.map.rules();
        let fights =
            BySide::new(|side| self.roster.units_of(side).any(|u| !rules[u.kind].supplier));
        if let Some(survivor) = only(fights) {
            return Some((Some(survivor), Ending::Rout));
        }
        let anyone_fights = fights.blue;
        if anyone_fights && let Some(side) = only(BySide::new(|side| self.has_its_share(side))) {
            return Some((Some(side), Ending::Share));
        }
        (!anyone_fights || self.turn >= self.turns).then(|| self.score())
    }

    fn has_its_share(&self, side: Side) -> bool {
        let total = Objective::total_points(&self.objectives);
        let held = Objective::points_of(side, &self.objectives);
        self.needs[side].is_some_and(|share| held >= share.of_rounding_up(total))
    }

    fn score(&self) -> (Option<Side>, Ending) {
        if let Some(side) = greater(|side| Objective::points_of(side, &self.objectives)) {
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

/// The side of which something is true, if it is true of just one.
fn only(truth: BySide<bool>) -> Option<Side> {
    greater(|side| truth[side])
}

fn greater<T: Ord>(measure: impl Fn(Side) -> T) -> Option<Side> {
    match measure(Side::Blue).cmp(&measure(Side::Red)) {
        Ordering::Greater => Some(Side::Blue),
        Ordering::Less => Some(Side::Red),
        Ordering::Equal => None,
    }
}
