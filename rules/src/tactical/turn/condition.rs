//! What a step does to a unit's fatigue, fortification and supply.

use crate::tactical::roster::Piece;
use crate::tactical::{Domain, Tactical, Task};

impl Tactical {
    pub(super) fn wear_and_rest(&mut self) {
        let numbers = &self.map.rules().numbers;
        for Piece { unit, step, .. } in self.roster.iter_mut() {
            unit.fatigue = if step.attacked {
                (unit.fatigue + numbers.attack_fatigue).min(numbers.max_fatigue)
            } else if step.moved {
                (unit.fatigue + numbers.move_fatigue).min(numbers.max_fatigue)
            } else if step.under_fire {
                unit.fatigue
            } else {
                unit.fatigue - numbers.rest
            };

            let defended = unit.task == Task::Defend && !step.moved && !step.attacked;
            if defended && unit.domain() == Domain::Land {
                unit.fortification =
                    (unit.fortification + numbers.fortify).min(numbers.max_fortification);
            }

            if self.uses_supply && (step.moved || step.attacked || step.fires_back_at > 0) {
                unit.supply = unit.supply - numbers.supply_use * unit.stats.supply_use;
            }
        }
    }
}
