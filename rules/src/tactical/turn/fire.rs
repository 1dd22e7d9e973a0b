//! Fire. Every attack is weighed against the same snapshot; only then is any damage done.

use super::Turn;
use crate::Ratio;
use crate::tactical::roster::Piece;
use crate::tactical::{Event, Tactical, Task, Unit, UnitId};

/// One unit firing on another in one step.
#[derive(Clone, Copy)]
pub(in crate::tactical) struct Attack {
    attacker: UnitId,
    target: UnitId,
    /// The firepower that the attacker brings to bear.
    pub(in crate::tactical) attack: Ratio,
    /// The firepower that the target brings to bear.
    pub(in crate::tactical) defense: Ratio,
    /// Whether the attacker is within the target's range.
    answered: bool,
}

impl Turn<'_> {
    pub(super) fn fire(&mut self) {
        let game = &mut *self.game;
        self.attacks.clear();
        self.attacks.extend(game.roster.iter().filter_map(|piece| game.attack_by(piece)));
        for attack in &self.attacks {
            game.engage(attack);
        }
        if game.map.rules().opportunity_fire() {
            let ordered = self.attacks.len();
            game.take_opportunities(&mut self.attacks);
            self.attacks[ordered..].iter().for_each(|attack| game.engage(attack));
        }
        for attack in &self.attacks {
            let (damage, returned) = game.exchange(attack);
            let (unit, target) = (attack.attacker, attack.target);
            (self.witness)(Event::Fired { step: self.step, unit, target, damage, returned });
        }
        for unit in self.attacks.iter().flat_map(|attack| [attack.target, attack.attacker]) {
            if game.roster.get(unit).is_some_and(|piece| piece.unit.damage >= Ratio::ONE) {
                game.destroy(unit);
                (self.witness)(Event::Destroyed { step: self.step, unit });
            }
        }
    }
}

impl Tactical {
    /// The attack that `piece` makes on the target of its order, or else on an enemy in its way.
    fn attack_by(&self, piece: &Piece) -> Option<Attack> {
        let ordered = match piece.unit.task {
            Task::Attack { target } => Some(target),
            _ => None,
        };
        let in_the_way = piece.blocker.filter(|&id| Some(self.roster[id].unit.at) == piece.heading);
        let plan = |target| self.plan_attack(&piece.unit, &self.roster[target].unit);
        ordered.and_then(plan).or_else(|| in_the_way.and_then(plan))
    }

    #[inline(always)]
    pub(in crate::tactical) fn plan_attack(
        &self,
        attacker: &Unit,
        target: &Unit,
    ) -> Option<Attack> {
        let distance = attacker.at.distance(target.at);
        if distance > attacker.stats.range {
            return None;
        }
        let map = &self.map;
        let rules = self.map.rules();
        let odds = rules.odds(attacker.kind, &map[attacker.at], target.kind, &map[target.at]);
        Some(Attack {
            attacker: attacker.id,
            target: target.id,
            attack: rules.strength(attacker) * odds.attack?,
            defense: rules.strength(target) * odds.defense * (Ratio::ONE + target.fortification),
            answered: distance <= target.stats.range,
        })
    }

    /// Notes who fires and who is fired on. Whoever fires gives itself away.
    fn engage(&mut self, attack: &Attack) {
        let revealed_until = self.turn + self.map.rules().numbers.revealed_turns;
        let attacker = &mut self.roster[attack.attacker];
        attacker.step.attacked = true;
        attacker.revealed_until = revealed_until;
        let target = &mut self.roster[attack.target];
        target.step.under_fire = true;
        if attack.answered {
            target.step.fires_back_at += 1;
            target.revealed_until = revealed_until;
        }
    }

    /// Does the damage of an attack and of the answer to it.
    fn exchange(&mut self, attack: &Attack) -> (Ratio, Ratio) {
        let damage = self.roll_damage(attack.attack, attack.defense);
        let returned = match attack.answered {
            true => {
                let attackers = self.roster[attack.target].step.fires_back_at;
                self.roll_damage(attack.defense, attack.attack) / attackers
            }
            false => Ratio::ZERO,
        };
        (self.hurt(attack.target, damage), self.hurt(attack.attacker, returned))
    }

    /// The damage that `firepower` does in one step against `resistance`.
    fn roll_damage(&mut self, firepower: Ratio, resistance: Ratio) -> Ratio {
        let numbers = &self.map.rules().numbers;
        let odds = match resistance {
            Ratio::ZERO if firepower == Ratio::ZERO => Ratio::ONE,
            Ratio::ZERO => numbers.max_odds,
            _ => (firepower / resistance).clamp(numbers.min_odds, numbers.max_odds),
        };
        let roll = self.dice.below(2 * numbers.luck.millionths() as usize + 1);
        let luck = Ratio::ONE - numbers.luck + Ratio::from_millionths(roll as u64);
        numbers.damage * odds * luck
    }

    /// Adds as much of `damage` as the unit can take, and returns that much.
    fn hurt(&mut self, id: UnitId, damage: Ratio) -> Ratio {
        let unit = &mut self.roster[id].unit;
        let worth = unit.worth();
        let damage = damage.min(Ratio::ONE - unit.damage);
        unit.damage += damage;
        self.losses[id.side()] += worth - unit.worth();
        damage
    }

    pub(crate) fn destroy(&mut self, id: UnitId) {
        self.last_withdrew[id.side()] &= self.map.rules()[self.roster[id].unit.kind].supplier;
        self.roster.remove(id);
        self.sight.bury(id);
        for piece in self.roster.iter_mut() {
            piece.blocker.take_if(|blocker| *blocker == id);
            if piece.unit.task == (Task::Attack { target: id }) {
                piece.assign(Task::Defend);
            }
        }
    }

    /// Takes a unit off the map. An enemy that does not see it go remembers it still.
    pub(in crate::tactical) fn take_off(&mut self, id: UnitId) {
        let remembered = self.sight.contact(id).copied().filter(|contact| !contact.in_sight);
        self.destroy(id);
        remembered.into_iter().for_each(|contact| self.sight.note(contact));
    }
}
