//! Bridging and demolition.

use std::sync::Arc;

use super::Turn;
use crate::tactical::roster::Piece;
use crate::tactical::terrain::TerrainId;
use crate::tactical::{Domain, Event, Hex, Mobility, Place, Tactical, Task, UnitId};

impl Turn<'_> {
    /// Leaves a bridge under an engineer that has entered water.
    pub(super) fn bridge(&mut self, id: UnitId) {
        let unit = self.game.roster[id].unit;
        if unit.mobility == Mobility::Engineer && self.game.map[unit.at].is_water() {
            self.game.reshape(unit.at, TerrainId::BRIDGE);
            let at = self.game.map.frame().place(unit.at);
            (self.witness)(Event::Bridged { step: self.step, unit: id, at });
        }
    }

    /// Counts a step for each engineer at work, and drops the bridges whose time has come.
    pub(super) fn demolish(&mut self) {
        let game = &mut *self.game;
        let mut finished = Vec::new();
        for id in game.roster.ids() {
            let Some((at, bridge)) = game.roster.get(id).and_then(|piece| game.worksite(piece))
            else {
                continue;
            };
            let engineer = &mut game.roster[id].unit;
            engineer.demolition += 1;
            if engineer.demolition >= game.map.rules().numbers.demolition_steps {
                finished.push((id, at, bridge));
            }
        }
        // Of two engineers that finish one bridge together, the dice say which brings it down.
        game.dice.shuffle(&mut finished);
        for (id, at, bridge) in finished {
            if game.map[bridge].bridge {
                game.reshape(bridge, TerrainId::WATER);
                let ordered =
                    game.roster.iter_mut().filter(|p| p.unit.task == Task::Demolish { at });
                ordered.for_each(|piece| piece.assign(Task::Defend));
                (self.witness)(Event::Demolished { step: self.step, unit: id, at });
            }
        }
    }
}

impl Tactical {
    /// The bridge on which `piece` works in this step: next to it, with no land unit on it.
    pub(in crate::tactical) fn worksite(&self, piece: &Piece) -> Option<(Place, Hex)> {
        let Task::Demolish { at } = piece.unit.task else { return None };
        let bridge = self.map.frame().hex(at)?;
        let occupant = self.roster.occupant(bridge, Domain::Land);
        let in_use = occupant.is_some_and(|id| self.roster[id].unit.domain() == Domain::Land);
        (!piece.step.moved && piece.unit.at.distance(bridge) == 1 && !in_use)
            .then_some((at, bridge))
    }

    /// Changes the ground, and with it every route.
    fn reshape(&mut self, hex: Hex, terrain: TerrainId) {
        self.map = Arc::new(self.map.with(hex, terrain));
        self.roster.iter_mut().for_each(Piece::reroute);
    }
}
