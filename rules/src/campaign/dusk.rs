//! The end of a day: money, recruits and victory.

use super::state::Witness;
use super::{Campaign, Event, Levy};
use crate::battle::Amount;
use crate::tactical::{self, Hex};
use crate::{Game, Side};

impl Campaign {
    pub(super) fn dusk(&mut self, witness: &mut Witness) {
        for side in Side::BOTH {
            self.pay(side, witness);
            let mut levies = std::mem::take(&mut self.camps[side].levies);
            levies.retain(|&levy| !self.muster(side, levy, witness));
            self.camps[side].levies = levies;
            self.camps[side].armies.iter_mut().for_each(|army| army.has_attacked = false);
        }
        self.step = 0;
        self.engaged.clear();
        if let Some((winner, by)) = self.board.end_turn() {
            witness(Event::Board(tactical::Event::Ended { winner, by }));
        }
    }

    fn pay(&mut self, side: Side, witness: &mut Witness) {
        let held = self
            .objectives()
            .iter()
            .zip(self.incomes.iter())
            .filter(|(o, _)| o.held_by == Some(side));
        let income: Amount = held.map(|(_, &income)| income).sum();
        let camp = &mut self.camps[side];
        let funds = camp.treasury + income;
        let upkeep = camp.upkeep(&self.rules);
        camp.treasury = funds.less(upkeep);
        let [income, treasury] = [income, camp.treasury].map(Amount::to_f64);
        witness(Event::Paid {
            side,
            income,
            upkeep: upkeep.to_f64(),
            treasury,
            short: funds < upkeep,
        });

        if funds < upkeep {
            let before = self.strength(side);
            for army in self.camps[side].armies.clone() {
                let left = army.force.survivors(self.rules.numbers.shortfall_percent);
                self.enrol(self.camps[side].muster(army.id, left, &self.rules));
            }
            self.disband_spent_armies(side, witness);
            self.count_losses(side, before);
        }
    }

    /// Recruits are lost as soon as their town is, even if it is taken back that day.
    pub(super) fn disperse_lost_levies(&mut self, side: Side, witness: &mut Witness) {
        let objectives = self.board.objectives();
        let frame = self.board.map.frame();
        let is_held = |at: Hex| {
            objectives.iter().any(|objective| objective.at == at && objective.held_by == Some(side))
        };
        for Levy { at, recruit, .. } in
            self.camps[side].levies.extract_if(.., |levy| !is_held(levy.at))
        {
            witness(Event::Dispersed { side, at: frame.place(at), recruit });
        }
    }

    /// Gives recruits that are ready by tomorrow to the army in their town, or to a free commander,
    /// and says whether it could.
    fn muster(
        &mut self,
        side: Side,
        Levy { at, recruit, ready }: Levy,
        witness: &mut Witness,
    ) -> bool {
        let camp = &self.camps[side];
        let garrison = self.board.occupant(at);
        let Some(unit) =
            garrison.or(camp.spare_commander(&self.rules)).filter(|_| ready <= self.turn() + 1)
        else {
            return false;
        };
        let veterans = camp.army(unit).map_or(&[][..], |army| army.force.elements());
        let army = camp.muster(
            unit,
            veterans.iter().chain([&camp.recruits[recruit]]).cloned(),
            &self.rules,
        );
        if army.is_overloaded() || !army.pace.admitted_to(&self.board.map[at]) {
            return false;
        }
        witness(Event::Mustered { unit, recruit });
        match garrison {
            Some(_) => self.enrol(army),
            None => self.field(army, at, witness),
        }
        true
    }
}
