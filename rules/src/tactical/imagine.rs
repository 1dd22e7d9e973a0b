//! Making up a true state that fits a view.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Hex, Tactical, Unit, UnitId, View};
use crate::{BySide, Ratio};

pub(super) fn state(view: &View, seed: u64) -> Tactical {
    let mut game = Tactical {
        needs: view.needs,
        uses_supply: view.uses_supply,
        turn: view.turn,
        starting_firepower: BySide::new(|_| view.starting_firepower),
        losses: view.losses,
        arrivals: view.arrivals.clone(),
        scored: view.scored,
        briefings: BySide::new(|side| view.briefing.clone().filter(|_| side == view.side)),
        ..Tactical::empty(
            Arc::clone(&view.map),
            view.objectives.clone(),
            view.turns,
            view.fog,
            seed,
        )
    };
    view.units.iter().for_each(|&unit| game.place(unit));
    for contact in view.contacts.iter().filter(|contact| contact.in_sight) {
        game.place(contact.unit);
        if !game.sight.exposes(&view.map, &contact.unit) {
            game.roster[contact.unit.id].revealed_until = view.turn;
        }
    }
    for contact in view.contacts.iter().filter(|contact| !contact.in_sight) {
        let turns_unseen = u64::from(view.turn.saturating_sub(contact.turn) + 1);
        game.hide(contact.unit, contact.unit.stats.speed.of(turns_unseen) as u32);
    }
    game.add_strangers(view);

    let enemy = view.side.enemy();
    let standing: Ratio =
        game.roster.units_of(enemy).chain(view.to_come(enemy)).map(Unit::worth).sum();
    game.starting_firepower[enemy] = standing + view.losses[enemy];
    game.look_around();
    view.contacts.iter().for_each(|&contact| game.sight.note(contact));
    game
}

impl Tactical {
    /// Supposes that the enemy began as strong as the viewer, and hides the units that this
    /// leaves unaccounted for. They are modelled on the viewer's own.
    fn add_strangers(&mut self, view: &View) {
        let enemy = view.side.enemy();
        let known = || view.contacts.iter().map(|contact| &contact.unit).chain(view.to_come(enemy));
        let mut missing =
            view.starting_firepower - view.losses[enemy] - known().map(Unit::worth).sum();
        let taken = BTreeSet::from_iter(known().map(|unit| unit.id));
        let ids = (0..).map(|nth| UnitId::new(enemy, nth)).filter(|id| !taken.contains(id));
        for (id, own) in ids.zip(view.units.iter().chain(view.to_come(view.side))) {
            if missing >= own.stats.firepower {
                missing = missing - own.stats.firepower;
                self.hide(Unit::new(view.map.rules(), id, own.kind, own.at), u32::MAX);
            }
        }
    }

    /// Places `unit` out of sight within `radius` of where it was, if there is such a hex.
    fn hide(&mut self, unit: Unit, radius: u32) {
        let fits = |&at: &Hex| {
            at.distance(unit.at) <= radius
                && self.map[at].admits(unit.domain())
                && self.roster.occupant(at, unit.domain()).is_none()
                && !self.sight.exposes(&self.map, &Unit { at, ..unit })
                && self.objectives.iter().all(|o| o.at != at || o.held_by == Some(unit.id.side()))
        };
        if let Some(at) = self.dice.pick(self.map.frame().hexes().filter(fits)) {
            self.place(Unit { at, ..unit });
        }
    }
}
