//! Opportunity fire: a defender that nobody attacks picks a target of its own.

use std::cmp::Ordering;

use super::fire::Attack;
use crate::tactical::roster::Piece;
use crate::tactical::{Tactical, Task};
use crate::{BySide, Ratio};

impl Tactical {
    /// Adds the defenders' attacks to the ordered ones, whose targets are known to be under fire.
    /// All choose from the same snapshot, so two defenders may fire on each other.
    pub(super) fn take_opportunities(&mut self, attacks: &mut Vec<Attack>) {
        let in_sight = BySide::new(|side| {
            let seen = self.roster.units_of(side).filter(|unit| self.sight.sees(unit.id));
            let mut seen = Vec::from_iter(seen);
            seen.sort_by_key(|unit| unit.at);
            seen
        });
        let is_free = |Piece { unit, step, .. }: &&Piece| {
            unit.task == Task::Defend && !step.moved && !step.under_fire
        };
        let mut options = Vec::new();
        for Piece { unit, .. } in self.roster.iter().filter(is_free) {
            // Enemies are sorted by row, so only those in the rows within range are weighed.
            let enemies = &in_sight[unit.id.side().enemy()];
            let range = unit.stats.range as i16;
            let first = enemies.partition_point(|enemy| enemy.at.r < unit.at.r - range);
            let near = enemies[first..].iter().take_while(|enemy| enemy.at.r <= unit.at.r + range);
            options.clear();
            options.extend(near.filter_map(|enemy| self.plan_attack(unit, enemy)));
            if let Some(best) = options.iter().max_by(|a, b| a.compare_odds(b)) {
                let equals = options.iter().filter(|option| option.compare_odds(best).is_eq());
                attacks.extend(self.dice.pick(equals));
            }
        }
    }
}

impl Attack {
    /// Compares by cross-multiplying, so that nothing is rounded or clamped.
    fn compare_odds(&self, other: &Attack) -> Ordering {
        let terms = |attack: &Attack| match (attack.attack, attack.defense) {
            (Ratio::ZERO, Ratio::ZERO) => [1, 1],
            (attack, defense) => [attack, defense].map(|term| u128::from(term.millionths())),
        };
        let [attack, defense] = terms(self);
        let [other_attack, other_defense] = terms(other);
        (attack * other_defense).cmp(&(other_attack * defense))
    }
}
