//! What is noted of one game, as its events go by.

use std::collections::BTreeMap;

use sandtable_rules::tactical::Place;
use sandtable_rules::{BySide, Outcome, Side};
use serde::Serialize;

/// What has happened to one side on one hex.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Heat {
    /// How often a unit entered it.
    pub(super) movement: f64,
    /// The damage that its units took there, in whole units.
    pub(super) fire: f64,
    /// How many were destroyed there.
    pub(super) losses: f64,
}

/// What one combatant has done, and what has been done to it. Damage is in whole units.
#[derive(Clone, Copy)]
pub(super) struct Service {
    pub(super) side: Side,
    pub(super) at: Option<Place>,
    pub(super) dealt: f64,
    pub(super) taken: f64,
    pub(super) is_dead: bool,
}

#[derive(Clone, Default)]
pub(super) struct Sheet {
    /// By id.
    pub(super) services: BTreeMap<usize, Service>,
    /// By column and row.
    pub(super) heat: BTreeMap<(i32, i32), BySide<Heat>>,
    /// Each objective that has changed hands: who holds it now, and how often it did.
    pub(super) captures: BTreeMap<(i32, i32), (Side, u32)>,
    pub(super) has_bridged: bool,
    pub(super) has_demolished: bool,
    /// In a campaign, the army that each force of the present battle is, and where that is fought.
    pub(super) engaged: Vec<usize>,
    pub(super) battlefield: Option<Place>,
    /// How well blue stood as each turn began.
    pub(super) appraisals: Vec<f32>,
    /// The rule that ended the game.
    pub(super) ending: String,
    pub(super) winner: Option<Side>,
}

impl Sheet {
    pub(super) fn blue_score(&self) -> f64 {
        Outcome::won_by(self.winner).score_of(Side::Blue).into()
    }

    pub(super) fn enter(&mut self, id: usize, to: Place) {
        self.serve(id, |service| service.at = Some(to));
        self.warm(id, None, |heat| heat.movement += 1.0);
    }

    pub(super) fn hit(&mut self, by: usize, target: usize, damage: f64) {
        self.serve(by, |service| service.dealt += damage);
        self.serve(target, |service| service.taken += damage);
        self.warm(target, self.battlefield, |heat| heat.fire += damage);
    }

    pub(super) fn destroy(&mut self, id: usize) {
        self.serve(id, |service| service.is_dead = true);
        self.warm(id, self.battlefield, |heat| heat.losses += 1.0);
    }

    pub(super) fn capture(&mut self, Place(column, row): Place, side: Side) {
        let (holder, times) = self.captures.entry((column, row)).or_insert((side, 0));
        *holder = side;
        *times += 1;
    }

    fn serve(&mut self, id: usize, change: impl FnOnce(&mut Service)) {
        self.services.entry(id).and_modify(change);
    }

    /// Changes the heat of the side of `id` at this `place`, or else where it stands.
    fn warm(&mut self, id: usize, place: Option<Place>, change: impl FnOnce(&mut Heat)) {
        if let Some(service) = self.services.get(&id)
            && let Some(Place(column, row)) = place.or(service.at)
        {
            change(&mut self.heat.entry((column, row)).or_default()[service.side]);
        }
    }
}
