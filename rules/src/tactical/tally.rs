//! The score of a recorded game, kept from its events alone.

use super::objective::MAX_SCORE;
use super::turn::Fate;
use super::{Event, Hex, Objective, Scenario, Unit, UnitId};
use crate::{BySide, Ratio, Side};

/// Follows the events of a record, and trusts none of them to be possible.
pub(super) struct Tally<'a> {
    scenario: &'a Scenario,
    /// As they are now held.
    pub(super) objectives: Vec<Objective>,
    pub(super) by_turn: BySide<Ratio>,
    pub(super) for_exits: BySide<Ratio>,
    pub(super) fates: BySide<Fate>,
    /// The fighting units on the map or still to come.
    fighters: BySide<usize>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        let fights = |unit: &&Unit| !scenario.rules()[unit.kind].supplier;
        let fighters =
            BySide::new(|side| scenario.forces[side].units.iter().filter(fights).count());
        let fate = |side| if fighters[side] > 0 { Fate::Fighting } else { Fate::Destroyed };
        let mut tally = Tally {
            scenario,
            objectives: scenario.objectives.clone(),
            by_turn: BySide::default(),
            for_exits: BySide::default(),
            fates: BySide::new(fate),
            fighters,
        };
        for unit in scenario.units_at_start().filter(|unit| unit.domain().is_surface()) {
            tally.capture(unit.at, unit.id.side());
        }
        tally
    }

    pub(super) fn follow(&mut self, event: Event) {
        let add =
            |sum: &mut Ratio, points: Ratio| *sum = (*sum + points.min(MAX_SCORE)).min(MAX_SCORE);
        match event {
            Event::Captured { unit, at, .. } => {
                self.capture(self.scenario.map.frame().nearest_hex(at), unit.side());
            }
            Event::Scored { side, points } => add(&mut self.by_turn[side], points),
            Event::Exited { unit, points, .. } => {
                add(&mut self.for_exits[unit.side()], points);
                self.strike_off(unit, Fate::Withdrawn);
            }
            Event::Destroyed { unit, .. } => self.strike_off(unit, Fate::Destroyed),
            _ => {}
        }
    }

    /// The points with which `side` would end the game now.
    pub(super) fn points(&self, side: Side) -> Ratio {
        Objective::final_points(side, &self.objectives) + self.by_turn[side] + self.for_exits[side]
    }

    fn capture(&mut self, hex: Hex, side: Side) {
        let taken = self.objectives.iter_mut().filter(|o| o.at == hex && o.exit.is_none());
        taken.for_each(|objective| objective.held_by = Some(side));
    }

    fn strike_off(&mut self, id: UnitId, fate: Fate) {
        let rules = self.scenario.rules();
        if self.scenario.unit(id).is_some_and(|unit| !rules[unit.kind].supplier) {
            let fighters = &mut self.fighters[id.side()];
            *fighters = fighters.saturating_sub(1);
            if *fighters == 0 {
                self.fates[id.side()] = fate;
            }
        }
    }
}
