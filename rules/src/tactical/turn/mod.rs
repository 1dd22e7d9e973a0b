//! One turn, played out for both sides at once.

mod condition;
mod engineering;
mod fire;
mod movement;
mod sight;
mod supply;
mod victory;

pub(super) use sight::Sight;

use super::roster::Piece;
use super::{Event, Order, Tactical, Task, UnitId};
use crate::{Outcome, Side};

/// A turn in progress.
pub(super) struct Turn<'a> {
    game: &'a mut Tactical,
    witness: &'a mut dyn FnMut(Event),
    step: u32,
    marchers: Vec<UnitId>,
    attacks: Vec<fire::Attack>,
}

impl Turn<'_> {
    /// Plays the orders that both sides have submitted.
    pub(super) fn play(game: &mut Tactical, witness: &mut dyn FnMut(Event)) {
        let steps = game.map.rules().numbers.steps_per_turn;
        let mut turn = Turn { game, witness, step: 0, marchers: Vec::new(), attacks: Vec::new() };
        turn.hand_out_orders();
        for step in 1..=steps {
            turn.step = step;
            turn.march();
            turn.demolish();
            turn.game.spot();
            turn.fire();
            turn.game.wear_and_rest();
            turn.game.remember();
        }
        turn.game.resupply();
        turn.conclude();
    }

    fn hand_out_orders(&mut self) {
        for side in Side::BOTH {
            for Order { unit, task } in self.game.pending[side].take().into_iter().flatten() {
                self.game.roster[unit].assign(task);
            }
        }
    }

    fn conclude(&mut self) {
        match self.game.judge() {
            Some((winner, by)) => {
                self.game.outcome = Some(Outcome::won_by(winner));
                (self.witness)(Event::Ended { winner, by });
            }
            None => self.game.turn += 1,
        }
        self.game.look_around();
    }
}

impl Piece {
    /// Replaces the standing order. Giving the same one again changes nothing.
    fn assign(&mut self, task: Task) {
        if self.unit.task != task {
            self.unit.task = task;
            self.unit.demolition = 0;
            self.blocker = None;
            self.forget_route();
        }
    }

    fn forget_route(&mut self) {
        self.route.discard();
        self.heading = None;
    }
}
