//! The end: who holds the field, pursuit, recovery and the payoff.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::force::Presence;
use super::named::named;
use super::rulebook::chance_of_at_most;
use super::{Amount, Class, Ending, Fate, Situation, Tally};
use crate::{Dice, Side};

named! {
    /// What a victor does about an enemy that has retreated out of a fight.
    pub enum Pursuit {
        /// The loser takes more casualties, and loses logistics.
        Pursue = "pursue",
        /// The victor recovers more of its own.
        Hold = "hold",
    }
}

/// A battle's result, after pursuit and recovery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Aftermath {
    /// The side that holds the field, if one does.
    pub victor: Option<Side>,
    /// The rule that ended it. A record of rules version 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// What it did, if there was anyone to pursue.
    pub pursuit: Option<Pursuit>,
    /// One for each force that arrived. Its TS is that of the survivors.
    pub tallies: Vec<Tally>,
    /// Blue's payoff.
    pub payoff: f64,
}

impl Situation {
    /// The side that holds the field, once the battle is over.
    pub fn victor(&self) -> Option<Side> {
        let stands = |side| self.on_field(side).next().is_some();
        Side::BOTH.into_iter().find(|&side| stands(side) && !stands(side.enemy()))
    }

    /// The force whose commander may pursue or hold: the first of the victor's to have arrived.
    pub fn pursuer(&self) -> Option<usize> {
        let victor =
            self.victor().filter(|victor| self.fleeing(victor.enemy()).next().is_some())?;
        self.on_field(victor).min_by_key(|&force| self[force].arrives)
    }

    fn fleeing(&self, side: Side) -> impl Iterator<Item = usize> {
        let flees = move |&f: &usize| self[f].side == side && self[f].presence == Presence::Fleeing;
        self.forces().filter(flees)
    }

    /// Whether the [pursuer](Situation::pursuer) keeps its troops in hand with this 3d6.
    #[doc(hidden)]
    pub fn is_obeyed(&self, leadership_roll: i32) -> bool {
        self.pursuer().is_some_and(|force| leadership_roll <= self[force].leadership)
    }

    /// What the victor's troops do: as it `wishes` if it is obeyed, or else as the `dice` say.
    pub fn pursuit(&self, wishes: Pursuit, leadership_roll: i32, dice: &mut Dice) -> Pursuit {
        let by_chance = Pursuit::ALL[dice.below(2)];
        if self.is_obeyed(leadership_roll) { wishes } else { by_chance }
    }

    /// Blue's mean payoff from a battle that is over, if the victor `wishes` for this.
    #[doc(hidden)]
    pub fn expected_payoff(&self, wishes: Pursuit) -> f64 {
        let payoff = |pursuit| self.aftermath(pursuit, 1).payoff;
        let Some(pursuer) = self.pursuer() else { return payoff(wishes) };
        let obeyed = chance_of_at_most(self[pursuer].leadership);
        let payoffs = Pursuit::ALL.map(payoff);
        obeyed * payoffs[wishes as usize] + (1.0 - obeyed) * (payoffs[0] + payoffs[1]) / 2.0
    }

    /// The wish with the better payoff for the victor. Between equals it pursues, for the spoils.
    #[doc(hidden)]
    pub fn best_pursuit(&self) -> Pursuit {
        let sign = f64::from(self.victor().map_or(0.0, Side::sign));
        let [pursue, hold] = Pursuit::ALL.map(|pursuit| sign * self.aftermath(pursuit, 1).payoff);
        if hold > pursue + 1e-12 { Pursuit::Hold } else { Pursuit::Pursue }
    }

    /// The result of a battle that is over. `pursuit`, and the 1d6 for the logistics that it takes,
    /// count only if there is a [pursuer](Situation::pursuer).
    pub fn aftermath(&self, pursuit: Pursuit, logistics_die: i32) -> Aftermath {
        let victor = self.victor();
        let pursuit = self.pursuer().map(|_| pursuit);
        let rules = &self.setting.rules;
        let mut after = self.clone();
        let arrived = || self.forces().filter(|&force| self.has_arrived(force));
        for number in arrived() {
            let force = &mut after.forces[number];
            if victor != Some(force.side.enemy()) {
                let holds = pursuit == Some(Pursuit::Hold) && self.is_on_field(number);
                force.casualties = rules.recovered(force.casualties, holds);
            } else if pursuit == Some(Pursuit::Pursue) && force.presence == Presence::Fleeing {
                let logistics = logistics_die.clamp(1, 6) * rules.numbers.pursuit_logistics;
                force.suffer(self.pursuit_casualties(number), logistics);
            }
        }

        let tally = |force: usize| {
            let tally = after.tally(force, after[force].casualties - self[force].casualties);
            let fate = match tally.fate {
                _ if self[force].casualties == 100 => Fate::Destroyed,
                fate @ (Fate::Left | Fate::Destroyed) => fate,
                _ => Fate::Stands,
            };
            let troop_strength = after.surviving_strength(force).to_f64();
            Tally { fate, troop_strength, position_bonuses: Vec::new(), ..tally }
        };
        let field = f64::from(victor.map_or(0.0, Side::sign));
        let stakes = self.setting.stakes.to_f64();
        let losses = after.share_lost(Side::Red) - after.share_lost(Side::Blue);
        let payoff = stakes * field + (1.0 - stakes) * losses;
        let tallies = arrived().map(tally).collect();
        Aftermath { victor, ending: self.ending(), pursuit, tallies, payoff }
    }

    /// What pursuit would cost `fleeing`, from the enemy best able to give chase.
    #[doc(hidden)]
    pub fn pursuit_casualties(&self, fleeing: usize) -> i32 {
        let numbers = &self.setting.rules.numbers;
        let superiorities = |pursuer| {
            let has = |&class: &Class| self.superiority(pursuer, fleeing, class) > 0;
            [Class::Cavalry, Class::Air].into_iter().filter(has).count() as i32
        };
        let most = self.on_field(self[fleeing].side.enemy()).map(superiorities).max();
        numbers.pursuit_casualties + most.unwrap_or(0) * numbers.pursuit_superiority_casualties
    }

    fn surviving_strength(&self, force: usize) -> Amount {
        self[force].troop_strength().percent(100 - self[force].casualties)
    }

    /// The share of its TS that `side` has lost, to casualties and for good, over the forces that
    /// have arrived.
    #[doc(hidden)]
    pub fn share_lost(&self, side: Side) -> f64 {
        let forces = self.forces().filter(|&f| self[f].side == side && self.has_arrived(f));
        let raised: Amount = forces.clone().map(|force| self[force].raised_strength()).sum();
        let surviving: Amount = forces.map(|force| self.surviving_strength(force)).sum();
        if raised == Amount::ZERO { 0.0 } else { 1.0 - surviving.to_f64() / raised.to_f64() }
    }
}
