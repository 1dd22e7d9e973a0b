//! A battle on the map: how it is set up, and what it leaves behind.

use std::sync::Arc;

use super::pace::is_seaworthy;
use super::state::Witness;
use super::{Army, Campaign, Engagement, Event, Lapse, Order};
use crate::battle::{
    self, Aftermath, Battle, Class, Element, Force, Kind, Setting, Situation, Terrain,
};
use crate::tactical::{self, Hex, Task, UnitId};
use crate::{BySide, Game, IllegalOrder, Side};

/// As many forces as a battle's file may have.
const MAX_FORCES: usize = 32;

impl Army {
    /// Its force as it enters a battle, in which what a fleet carries is only cargo.
    #[doc(hidden)]
    pub fn arrayed(&self, rules: &battle::Rules) -> Force {
        let mut force = self.force.clone();
        if self.pace.is_fleet() {
            let stowed = |element: &Element| element.as_cargo(!is_seaworthy(element));
            force.set_elements(force.elements().iter().map(stowed).collect(), rules);
        }
        force
    }
}

impl Campaign {
    /// Begins a battle, if the attacker may still start this one.
    pub(super) fn meet(&mut self, attacker: UnitId, target: UnitId, witness: &mut Witness) {
        let still_collide = self.board.collisions().any(|pair| pair == (attacker, target));
        if !still_collide || self.engaged.contains(&attacker) || self.army(attacker).has_attacked {
            return;
        }
        if self.army(attacker).pace.is_fleet() != self.army(target).pace.is_fleet() {
            return self.stand_off(attacker, target, witness);
        }
        let at = self.post(target);
        let allies = self.allies(attacker, target);
        let arrivals =
            Vec::from_iter([(1, attacker), (1, target)].into_iter().chain(allies).take(MAX_FORCES));
        let situation = self.array(&arrivals);
        // A seed has 52 bits, so that a JSON number can carry it.
        let seed = (0..2).fold(0, |seed, _| seed << 26 | self.board.dice.below(1 << 26) as u64);
        let armies = Vec::from_iter(arrivals.iter().map(|&(_, id)| id));
        let step = self.step;
        let place = self.board.map.frame().place(at);
        let kind = situation.setting().kind;
        witness(Event::Met { step, at: place, kind, seed, armies: armies.clone() });

        self.enrol(Army { has_attacked: true, ..self.army(attacker).clone() });
        self.engagement =
            Some(Engagement { battle: Battle::start(&situation, seed), armies, at, step });
        self.reveal_arrivals();
    }

    /// An army finds its way barred by an enemy that it cannot fight. An attack on that enemy is
    /// called off, and any other march waits for it to go, and says so at the end of each day.
    fn stand_off(&mut self, id: UnitId, enemy: UnitId, witness: &mut Witness) {
        if self.task(id) == (Task::Attack { target: enemy }) && !self.rules.is_version_1() {
            self.halt(id, Lapse::CannotFight, witness);
        } else if self.step == self.rules.tactical.steps_per_turn() {
            self.report(id, Lapse::Barred, witness);
        }
    }

    /// Each other army that is near enough, with the round in which it arrives, from the first.
    fn allies(&self, attacker: UnitId, target: UnitId) -> Vec<(u32, UnitId)> {
        let at = self.post(target);
        let at_sea = self.army(target).pace.is_fleet();
        let armies = self.camps.blue.armies.iter().chain(&self.camps.red.armies);
        let is_free = |army: &&Army| {
            ![attacker, target].contains(&army.id) && !self.engaged.contains(&army.id)
        };
        let able = armies
            .filter(is_free)
            .filter(|army| army.pace.is_fleet() == at_sea && army.pace.moves());
        let mut allies = Vec::from_iter(
            able.filter_map(|army| Some((1 + self.hexes_to(army.id, at)?, army.id))),
        );
        allies.sort_unstable();
        allies
    }

    /// The length of an army's shortest route to `to`, if that is within an ally's reach.
    fn hexes_to(&self, id: UnitId, to: Hex) -> Option<u32> {
        let mut reached = vec![self.post(id)];
        let most = self.rules.numbers.ally_hexes;
        (1..=most).find(|hexes| {
            let onward = reached
                .iter()
                .flat_map(|hex| hex.neighbors())
                .filter(|hex| hex.distance(to) <= most - hexes);
            reached = onward.filter(|&hex| self.board.can_stand(id, hex)).collect();
            reached.sort_unstable();
            reached.dedup();
            reached.contains(&to)
        })
    }

    /// The battle of the armies that arrive in these rounds. The attacker and the target come first.
    fn array(&mut self, arrivals: &[(u32, UnitId)]) -> Situation {
        let (attacker, target) = (arrivals[0].1, arrivals[1].1);
        let at = self.post(target);
        let task = self.task(target);
        let ground = self.rules.ground(&self.board.map, at);
        let frame = self.board.map.frame();
        let is_moving = self.army(target).pace.moves()
            && match task {
                Task::Defend => false,
                Task::Demolish { at: bridge } => frame.nearest_hex(bridge).distance(at) != 1,
                Task::Move { to } => frame.nearest_hex(to) != at,
                Task::Attack { .. } => true,
            };
        let kind = if ground.siege {
            Kind::Siege
        } else if is_moving {
            Kind::Encounter
        } else {
            Kind::Pitched
        };
        let setting = Setting {
            name: format!("Day {} at {}", self.turn(), frame.place(at)),
            kind,
            terrain: if self.army(target).pace.is_fleet() { Terrain::Sea } else { ground.battle },
            rules: Arc::clone(&self.rules.battle),
            ..Setting::default()
        };
        let force = |&(round, id): &(u32, UnitId)| {
            let mut force = self.army(id).arrayed(&self.rules.battle);
            force.arrives = round;
            force.assaulting = kind != Kind::Encounter && id.side() == attacker.side();
            force.besieged = kind == Kind::Siege && id == target;
            force.defense_bonus =
                if id == target && task == Task::Defend { ground.defense_bonus } else { 0 };
            force
        };
        let mut situation = Situation::new(setting, 1, arrivals.iter().map(force).collect());

        if kind == Kind::Encounter {
            let [first, second] = [(0, 1), (1, 0)].map(|(own, enemy)| {
                situation[own].strategy + situation.superiority(own, enemy, Class::Rec)
                    - self.board.dice.roll(3)
            });
            if (first - second).abs() >= ground.surprise {
                situation.confuse(usize::from(first > second));
            }
        }
        situation
    }

    fn reveal_arrivals(&mut self) {
        let Some(Engagement { battle, armies, .. }) = &self.engagement else { return };
        let arrived = (0..).zip(armies).filter(|&(force, _)| battle.situation().has_arrived(force));
        arrived.for_each(|(_, &id)| self.board.reveal(id));
        self.board.look_around();
    }

    /// Passes a side's orders to the battle, and settles it if they end it.
    pub(super) fn fight(
        &mut self,
        side: Side,
        orders: &[Order],
        witness: &mut Witness,
    ) -> Result<(), IllegalOrder> {
        let Some(Engagement { battle, .. }) = &mut self.engagement else { return Ok(()) };
        let in_battle = |order: &Order| match *order {
            Order::Battle(order) => Ok(order),
            _ => {
                Err(IllegalOrder("a battle is being fought, and takes only its own orders".into()))
            }
        };
        let orders = orders.iter().map(in_battle).collect::<Result<Vec<_>, _>>()?;
        // Forces that have arrived come first. To speak of any other would tell that it is coming.
        let has_arrived =
            |force| force < battle.situation().count() && battle.situation().has_arrived(force);
        if orders
            .iter()
            .any(|order| matches!(*order, battle::Order::Pick { force, .. } if !has_arrived(force)))
        {
            return Err(IllegalOrder(
                "only a force that has arrived can be given a strategy".into(),
            ));
        }
        let mut ending = None;
        battle.submit(side, &orders, &mut |event| {
            if let battle::Event::Ended(aftermath) = &event {
                ending = Some(aftermath.clone());
            }
            witness(Event::Fought { battle: event });
        })?;
        self.reveal_arrivals();
        if let Some((aftermath, engagement)) =
            ending.and_then(|ending| Some((ending, self.engagement.take()?)))
        {
            self.settle(&engagement, &aftermath, witness);
        }
        Ok(())
    }

    fn settle(
        &mut self,
        engagement: &Engagement<Battle>,
        aftermath: &Aftermath,
        witness: &mut Witness,
    ) {
        let situation = engagement.battle.situation();
        let armies = &engagement.armies;
        let before = BySide::new(|side| self.strength(side));
        self.engaged.extend(armies);
        for (force, &id) in armies.iter().enumerate() {
            let Some(ally) = situation[force].merged_into() else { continue };
            let joining = self.army(id).commands;
            let into = armies[ally];
            if let Some(army) = self.camps[id.side()].armies.iter_mut().find(|a| a.id == into) {
                army.commands = army.commands.joined_by(joining);
            }
            self.dissolve(id, into, witness);
        }
        for tally in &aftermath.tallies {
            let id = armies[tally.force];
            let force = &situation[tally.force];
            let camp = &mut self.camps[id.side()];
            let army = |casualties| camp.muster(id, force.survivors(casualties), &self.rules);
            let whole = army(0);
            let left = army(tally.casualties);
            camp.treasury = camp.treasury.less(whole.maintenance().percent(tally.logistics_lost));
            self.fought[id.side().enemy()].retain(|&(known, _)| known != id);
            self.fought[id.side().enemy()].push((id, left.force.clone()));
            if tally.casualties == 100 { self.destroy(id, witness) } else { self.enrol(left) }
        }
        Side::BOTH.into_iter().for_each(|side| self.disband_spent_armies(side, witness));

        let (attacker, target) = (armies[0], armies[1]);
        if situation[1].has_left() && self.board.unit(target).is_some() {
            self.fall_back(target, attacker, witness);
        }
        if let Some(task) = self.board.unit(attacker).map(|unit| unit.task) {
            let has_won = aftermath.victor == Some(attacker.side()) && situation.is_on_field(0);
            if has_won
                && self.board.occupant(engagement.at).is_none()
                && self.board.can_stand(attacker, engagement.at)
            {
                self.put(attacker, engagement.at, witness);
            }
            if situation[0].has_left() {
                self.halt(attacker, Lapse::Retreated, witness);
            } else if has_won && task == (Task::Attack { target }) {
                self.board.command(attacker, Task::Defend);
            }
        }
        Side::BOTH.into_iter().for_each(|side| self.count_losses(side, before[side]));
        self.board.look_around();
    }

    /// Moves `id` to a neighbouring hex as far from `attacker` as there is one, or destroys it.
    fn fall_back(&mut self, id: UnitId, attacker: UnitId, witness: &mut Witness) {
        let at = self.post(id);
        let moves = self.army(id).pace.moves();
        let threat = self.board.unit(attacker).map_or(at, |unit| unit.at);
        let is_open = |&hex: &Hex| {
            moves && self.board.can_stand(id, hex) && self.board.occupant(hex).is_none()
        };
        let open = Vec::from_iter(at.neighbors().into_iter().filter(is_open));
        let farthest = open.iter().map(|hex| hex.distance(threat)).max();
        match self
            .board
            .dice
            .pick(open.into_iter().filter(|hex| Some(hex.distance(threat)) == farthest))
        {
            Some(refuge) => {
                self.put(id, refuge, witness);
                self.halt(id, Lapse::Retreated, witness);
            }
            None => self.destroy(id, witness),
        }
    }

    /// Its commander is lost with it.
    fn destroy(&mut self, id: UnitId, witness: &mut Witness) {
        self.board.destroy(id);
        self.camps[id.side()].armies.retain(|army| army.id != id);
        self.fought[id.side().enemy()].retain(|&(known, _)| known != id);
        witness(Event::Board(tactical::Event::Destroyed { step: self.step, unit: id }));
    }
}
