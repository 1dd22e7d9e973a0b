//! One turn, played out for both sides at once.

mod arrivals;
mod condition;
mod engineering;
mod exits;
mod fire;
mod intent;
mod movement;
mod opportunity;
mod sight;
mod supply;
mod victory;

pub(super) use sight::Sight;
pub(super) use victory::Fate;

use super::roster::Piece;
use super::{Event, Order, Tactical, Task, UnitId};
use crate::Side;

/// A turn in progress.
pub(super) struct Turn<'a> {
    game: &'a mut Tactical,
    witness: &'a mut dyn FnMut(Event),
    step: u32,
    marchers: Vec<UnitId>,
    attacks: Vec<fire::Attack>,
}

impl<'a> Turn<'a> {
    /// Takes all the memory that its steps need, so that none of them does.
    fn new(game: &'a mut Tactical, witness: &'a mut dyn FnMut(Event), step: u32) -> Self {
        let units = game.roster.capacity();
        Turn {
            game,
            witness,
            step,
            marchers: Vec::with_capacity(units),
            attacks: Vec::with_capacity(units),
        }
    }

    /// Plays the orders that both sides have submitted.
    pub(super) fn play(game: &mut Tactical, witness: &mut dyn FnMut(Event)) {
        let steps = game.map.rules().numbers.steps_per_turn;
        let mut turn = Turn::new(game, witness, 0);
        turn.hand_out_orders();
        let has_demolitions =
            turn.game.units().any(|unit| matches!(unit.task, Task::Demolish { .. }));
        for step in 1..=steps {
            turn.step = step;
            turn.march();
            if has_demolitions {
                turn.demolish();
            }
            if turn.game.sight.take_stale() {
                turn.game.spot();
            }
            turn.fire();
            turn.game.wear_and_rest();
            turn.game.remember();
        }
        turn.game.resupply();
        turn.conclude();
    }

    /// Plays one step without fire, wear or supply.
    pub(super) fn march_only(game: &mut Tactical, step: u32, witness: &mut dyn FnMut(Event)) {
        let mut turn = Turn::new(game, witness, step);
        turn.march();
        turn.demolish();
        turn.game.look_around();
    }

    fn hand_out_orders(&mut self) {
        self.game.roster.iter_mut().for_each(|piece| piece.dropped = None);
        for side in Side::BOTH {
            for Order { unit, task } in self.game.pending[side].take().into_iter().flatten() {
                self.game.roster[unit].assign(task);
            }
        }
    }

    fn conclude(&mut self) {
        self.game.pay_holders(self.witness);
        let ending = self.game.advance();
        if ending.is_none() {
            self.game.bring_on(self.witness);
        }
        self.game.look_around();
        if let Some((winner, by)) = ending {
            (self.witness)(Event::Ended { winner, by });
        }
    }
}

impl Piece {
    /// Replaces the standing order. Giving the same one again changes nothing.
    pub(crate) fn assign(&mut self, task: Task) {
        if self.unit.task != task {
            self.unit.task = task;
            self.unit.demolition = 0;
            self.blocker = None;
            self.forget_route();
        }
    }

    pub(crate) fn forget_route(&mut self) {
        self.reroute();
        self.heading = None;
    }

    /// Has it plan anew in its next step. Until then it keeps its heading, and fires on an enemy there.
    pub(crate) fn reroute(&mut self) {
        self.route.discard();
        self.intent = None;
    }
}
