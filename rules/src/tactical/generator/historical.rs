//! What historical scenarios have, added to a varied one: late units, objectives of every kind, and
//! opportunity fire.

use std::sync::Arc;

use crate::tactical::{Hex, Mobility, Objective, Pathfinder, Rules, Scenario};
use crate::{Dice, Side, derive_seed};

/// It has dice of its own, so that a `seed` draws the same ground and forces with it as without.
pub(in crate::tactical) fn embellish(mut scenario: Scenario, seed: u64) -> Scenario {
    let dice = &mut Dice::new(derive_seed(seed, &[0]));
    if dice.chance(40) {
        return scenario;
    }
    for side in Side::BOTH {
        if dice.chance(40) {
            scenario.delay(side, dice);
        }
    }
    // A share of the points would be too easily won if few objectives were left to count.
    if Side::BOTH.into_iter().all(|side| scenario.forces[side].needs.is_none()) {
        scenario.vary_objectives(dice);
    }
    if dice.chance(35) {
        scenario.open_exits(Side::BOTH[dice.below(2)], dice);
    }
    let mut rules = Rules::clone(scenario.rules());
    rules.opportunity_fire = dice.chance(45);
    let sites = scenario.objectives.iter().map(|objective| objective.at);
    scenario.map = Arc::new(scenario.map.recast(Arc::new(rules), sites));
    scenario
}

impl Scenario {
    /// Holds back some of a side's units, and now and then all, in up to three waves.
    fn delay(&mut self, side: Side, dice: &mut Dice) {
        let percent = if dice.chance(10) { 100 } else { dice.within(20..=60) as usize };
        let latest = if percent == 100 { 3 } else { self.turns as i32 / 2 + 1 };
        let waves = [(); 3].map(|()| dice.within(2..=latest) as u32);
        for unit in &self.forces[side].units {
            if dice.chance(percent) {
                self.timetable.insert(unit.id, waves[dice.below(waves.len())]);
            }
        }
    }

    /// Makes some objectives pay by the turn, and some pay one side only.
    fn vary_objectives(&mut self, dice: &mut Dice) {
        let [per_turn, one_sided] = [(); 2].map(|()| [0, 0, 0, 40, 70, 100][dice.below(6)]);
        for objective in &mut self.objectives {
            objective.per_turn = dice.chance(per_turn);
            objective.only = dice.chance(one_sided).then(|| Side::BOTH[dice.below(2)]);
        }
    }

    /// Gives `side` one or two exits, far from where its first unit starts and within its reach.
    fn open_exits(&mut self, side: Side, dice: &mut Dice) {
        let start = self.forces[side].units[0].at;
        let costs = self.map.costs(Mobility::Land);
        let mut ground = Vec::new();
        Pathfinder::new(self.map.frame()).flood(
            start,
            |_, to| costs.of(to),
            |hex, _| ground.push(hex),
        );
        let points = dice.within(1..=3) as u32;
        for _ in 0..dice.within(1..=2) {
            let is_free = |hex: &Hex| self.objectives.iter().all(|objective| objective.at != *hex);
            let draws = (0..8).map(|_| ground[dice.below(ground.len())]).filter(is_free);
            if let Some(at) = draws.max_by_key(|hex| hex.distance(start)) {
                let exit = Objective { exit: Some(side), ..Objective::ordinary(at, points, None) };
                self.objectives.push(exit);
            }
        }
    }
}
