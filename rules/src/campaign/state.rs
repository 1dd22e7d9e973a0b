//! The true state of a campaign, and how it keeps the [`Game`] contract.

use std::sync::Arc;

use super::{Army, Camp, Engagement, Event, Order, Rules, Scenario, View, imagine, narrate};
use crate::battle::{Amount, Battle, Force, Situation};
use crate::json::ViewForm;
use crate::tactical::{Hex, Objective, Tactical, UnitId};
use crate::{BySide, Game, IllegalOrder, Outcome, Phase, Ratio, Side};

pub(super) type Witness<'a> = dyn FnMut(Event) + 'a;

/// A campaign in progress: at dawn, or in a battle.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub(super) rules: Arc<Rules>,
    /// The map, the day, the dice, and a unit for each army.
    pub(super) board: Tactical,
    pub(super) camps: BySide<Camp>,
    pub(super) incomes: Arc<[Amount]>,
    /// What each side has learnt of the enemy's armies.
    pub(super) fought: BySide<Vec<(UnitId, Force)>>,
    pub(super) pending: BySide<Option<Vec<Order>>>,
    /// The steps played today.
    pub(super) step: u32,
    /// The attackers and targets of this step whose battles are still to come, from the last.
    pub(super) collisions: Vec<(UnitId, UnitId)>,
    /// The armies that have been in a battle in this step.
    pub(super) engaged: Vec<UnitId>,
    pub(super) engagement: Option<Engagement<Battle>>,
}

impl Campaign {
    /// A dawn with the armies of `camps` not yet on the `board`.
    pub(super) fn new(
        rules: Arc<Rules>,
        board: Tactical,
        camps: BySide<Camp>,
        incomes: Arc<[Amount]>,
    ) -> Campaign {
        Campaign {
            rules,
            board,
            camps,
            incomes,
            fought: BySide::default(),
            pending: BySide::default(),
            step: 0,
            collisions: Vec::new(),
            engaged: Vec::new(),
            engagement: None,
        }
    }

    /// All that `side` has.
    pub fn camp(&self, side: Side) -> &Camp {
        &self.camps[side]
    }

    /// The objectives, and who holds them.
    pub fn objectives(&self) -> &[Objective] {
        self.board.objectives()
    }

    /// The battle that is being fought, as its round opened.
    pub fn battle(&self) -> Option<&Situation> {
        self.engagement.as_ref().map(|engagement| engagement.battle.situation())
    }

    pub(super) fn army(&self, id: UnitId) -> &Army {
        self.camps[id.side()].army(id).expect("the army exists")
    }

    #[doc(hidden)]
    pub fn post(&self, id: UnitId) -> Hex {
        self.board.unit(id).expect("an army is on the board").at
    }

    /// Puts `army` in the place of the one of its number, whose unit is on the board.
    pub(super) fn enrol(&mut self, mut army: Army) {
        let (id, pace) = (army.id, army.pace);
        self.board.equip(id, army.outfit(&self.rules));
        let armies = &mut self.camps[id.side()].armies;
        let place = armies.partition_point(|other| other.id < id);
        let old = armies.get(place).is_some_and(|old| old.id == id).then(|| armies.remove(place));
        army.has_attacked |= old.as_ref().is_some_and(|old| old.has_attacked);
        armies.insert(place, army);
        if old.is_none_or(|old| old.pace != pace) {
            self.board.set_costs(id, pace.costs(&self.board.map, &self.rules));
        }
    }

    /// Puts a new `army` on the empty hex `at`.
    pub(super) fn field(&mut self, army: Army, at: Hex, witness: &mut Witness) {
        self.camps[army.id.side()].free.retain(|&free| free != army.id);
        self.put(army.id, at, witness);
        self.enrol(army);
    }

    pub(super) fn put(&mut self, id: UnitId, at: Hex, witness: &mut Witness) {
        self.board.put(id, at, self.step, &mut |event| witness(Event::Board(event)));
    }

    /// Takes off an army whose elements are now those of another, and frees its commander.
    pub(super) fn dissolve(&mut self, id: UnitId, into: UnitId, witness: &mut Witness) {
        self.stand_down(id, into);
        witness(Event::Merged { unit: id, into });
    }

    /// Takes off each army of which less than half of one element is left, and frees its commander.
    pub(super) fn disband_spent_armies(&mut self, side: Side, witness: &mut Witness) {
        let spent = self.camps[side].armies.iter().filter(|a| a.force.is_spent(&self.rules.battle));
        for unit in Vec::from_iter(spent.map(|army| army.id)) {
            self.stand_down(unit, unit);
            witness(Event::Disbanded { step: self.step, unit });
        }
    }

    /// Whoever was attacking `id` goes after its `successor`, or defends if that is `id` itself.
    fn stand_down(&mut self, id: UnitId, successor: UnitId) {
        self.board.lift(id, successor);
        self.camps[id.side()].armies.retain(|army| army.id != id);
        self.camps[id.side()].release(id);
    }

    /// Counts the TS that `side` has lost since it had `before`.
    pub(super) fn count_losses(&mut self, side: Side, before: Amount) {
        let lost = before.less(self.strength(side));
        self.board.losses[side] += firepower(lost);
    }

    pub(super) fn strength(&self, side: Side) -> Amount {
        self.camps[side].armies.iter().map(Army::troop_strength).sum()
    }

    /// Plays on until a battle needs orders, or the day is done.
    fn play_on(&mut self, witness: &mut Witness) {
        while self.engagement.is_none() {
            Side::BOTH.into_iter().for_each(|side| self.disperse_lost_levies(side, witness));
            if let Some((attacker, target)) = self.collisions.pop() {
                self.meet(attacker, target, witness);
            } else if self.step < self.rules.tactical.steps_per_turn() {
                self.march(witness);
            } else {
                return self.dusk(witness);
            }
        }
    }

    fn march(&mut self, witness: &mut Witness) {
        let map = Arc::clone(&self.board.map);
        let orders = self.standing_orders();
        self.step += 1;
        self.board.march(self.step, &mut |event| witness(Event::Board(event)));
        self.report_marches_cut_short(&orders, witness);
        self.engaged.clear();
        self.collisions.extend(self.board.collisions());
        self.board.dice.shuffle(&mut self.collisions);
        if !Arc::ptr_eq(&map, &self.board.map) {
            self.measure_costs();
        }
    }

    /// Works out anew what each hex costs each army.
    pub(super) fn measure_costs(&mut self) {
        for army in self.camps.blue.armies.iter().chain(&self.camps.red.armies) {
            self.board.set_costs(army.id, army.pace.costs(&self.board.map, &self.rules));
        }
    }
}

/// A TS as the board counts it, which only breaks ties.
pub(super) fn firepower(strength: Amount) -> Ratio {
    Ratio::new(strength.to_f64().min(1e9))
}

impl Game for Campaign {
    const NAME: &'static str = "campaign";
    const VIEW_FORM: Option<ViewForm<View>> = Some(super::json::FORM);

    type Scenario = Scenario;
    type View = View;
    type Order = Order;
    type Event = Event;

    fn start(scenario: &Scenario, seed: u64) -> Campaign {
        let Scenario { map, objectives, turns, fog, sides, .. } = scenario;
        let board = Tactical::empty(Arc::clone(map), objectives.clone(), *turns, *fog, seed);
        let camps = BySide::new(|side| Camp { armies: Vec::new(), ..sides[side].camp.clone() });
        let mut game =
            Campaign::new(Arc::clone(&scenario.rules), board, camps, Arc::clone(&scenario.incomes));
        for side in Side::BOTH {
            for (army, &at) in sides[side].camp.armies.iter().zip(&sides[side].posts) {
                game.field(army.clone(), at, &mut drop);
            }
            game.board.needs[side] = sides[side].needs;
            game.board.starting_firepower[side] = firepower(game.strength(side));
        }
        game.board.look_around();
        game
    }

    fn footprint(view: &View) -> usize {
        Tactical::footprint(&view.board)
    }

    fn side_of(view: &View) -> Side {
        view.board.side
    }

    fn imagine(view: &View, seed: u64) -> Campaign {
        imagine::state(view, seed)
    }

    fn turn(&self) -> u32 {
        self.board.turn()
    }

    fn awaits(&self, side: Side) -> bool {
        match &self.engagement {
            Some(engagement) => engagement.battle.awaits(side),
            None => self.outcome().is_none() && self.pending[side].is_none(),
        }
    }

    fn view(&self, side: Side) -> View {
        self.view_of(side)
    }

    fn submit(
        &mut self,
        side: Side,
        orders: &[Order],
        witness: &mut dyn FnMut(Event),
    ) -> Result<(), IllegalOrder> {
        if !self.awaits(side) {
            return Err(IllegalOrder(format!("it is not {side}'s turn to order")));
        }
        if self.engagement.is_some() {
            self.fight(side, orders, witness)?;
        } else {
            let view = self.view(side);
            orders
                .iter()
                .enumerate()
                .try_for_each(|(nth, &order)| view.check(&orders[..nth], order))?;
            self.pending[side] = Some(orders.to_vec());
            if self.awaits(side.enemy()) {
                return Ok(());
            }
            self.dawn(witness);
        }
        self.play_on(witness);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.outcome()
    }

    fn narrate(scenario: &Scenario, phases: &[Phase<Campaign>]) -> String {
        narrate::story(scenario, phases)
    }
}
