//! Sight, and each side's memory of the enemy.

use std::sync::mpsc::Sender;

use crate::tactical::setback::Setback;
use crate::tactical::{Contact, Domain, Frame, Grid, Hex, Map, Tactical, Task, Unit, UnitId};
use crate::{BySide, Side};

/// What each side sees and remembers.
#[derive(Clone, Debug)]
pub(crate) struct Sight {
    pub(crate) fog: bool,
    /// For each hex, how many of the side's units would see an enemy in the open there, and how
    /// many a concealed one. Counting makes a move cost the same however many units there are.
    watchers: BySide<Grid<[u16; 2]>>,
    /// By number.
    records: Vec<Record>,
    /// Whether a unit has come, moved or gone since that was last [asked](Sight::take_stale).
    is_stale: bool,
    /// Gets a [glance](Sight::glance) whenever what is seen is brought up to date.
    pub(crate) lookout: Option<Sender<Vec<Unit>>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// Where the unit is counted as watching from, and how far it sees in the open and into cover.
    gaze: Option<(Hex, [u32; 2])>,
    /// What its enemy knows of it.
    contact: Option<Contact>,
}

impl Sight {
    pub(crate) fn new(frame: Frame, fog: bool) -> Sight {
        Sight {
            fog,
            watchers: BySide::new(|_| frame.grid([0; 2])),
            records: Vec::new(),
            is_stale: true,
            lookout: None,
        }
    }

    /// Whether what is seen may have changed since this was last asked.
    pub(super) fn take_stale(&mut self) -> bool {
        std::mem::take(&mut self.is_stale)
    }

    /// Whether the enemy of the unit with this number sees it.
    #[inline]
    pub(crate) fn sees(&self, id: UnitId) -> bool {
        self.contact(id).is_some_and(|contact| contact.in_sight)
    }

    #[inline]
    pub(crate) fn contact(&self, id: UnitId) -> Option<&Contact> {
        self.records.get(usize::from(id.0))?.contact.as_ref()
    }

    pub(crate) fn contacts_of(&self, side: Side) -> impl Iterator<Item = &Contact> {
        let contacts = self.records.iter().filter_map(|record| record.contact.as_ref());
        contacts.filter(move |contact| contact.unit.id.side() != side)
    }

    /// The units of both sides that their enemies see, by number.
    pub(crate) fn glance(&self) -> Vec<Unit> {
        let contacts = self.records.iter().filter_map(|record| record.contact);
        contacts.filter(|contact| contact.in_sight).map(|contact| contact.unit).collect()
    }

    pub(crate) fn note(&mut self, contact: Contact) {
        self.record(contact.unit.id).contact = Some(contact);
    }

    /// Whether `unit` stands where its enemy would see it.
    #[inline]
    pub(crate) fn exposes(&self, map: &Map, unit: &Unit) -> bool {
        self.watches(unit.id.side().enemy(), map, unit.at, unit.domain())
    }

    /// Whether `side` would see an enemy of this `domain` on `hex`.
    #[inline]
    pub(crate) fn watches(&self, side: Side, map: &Map, hex: Hex, domain: Domain) -> bool {
        let [far, near] = self.watchers[side][hex];
        let is_hidden = (domain == Domain::Land) & map[hex].conceals;
        !self.fog | (near > 0) | ((far > 0) & !is_hidden)
    }

    /// Makes `unit` watch from where it now stands.
    pub(crate) fn open_eyes(&mut self, map: &Map, unit: &Unit) {
        let height = if unit.domain().is_surface() { map[unit.at].sight } else { 0 };
        let far = unit.stats.sight + height;
        let near = map.rules().numbers.concealed_sight.of_rounding_up(far).max(1);
        let gaze = (unit.at, [far, near]);
        let side = unit.id.side();
        let old = self.record(unit.id).gaze.replace(gaze);
        let came_from = old.filter(|&(_, radii)| radii == gaze.1).map(|(from, _)| from);
        match came_from
            .and_then(|from| Some((from, from.neighbors().iter().position(|&to| to == unit.at)?)))
        {
            // After one step, only the edges of what it sees change.
            Some((from, direction)) => {
                for (cover, radius) in gaze.1.into_iter().enumerate() {
                    self.watchers[side]
                        .update_arc(from, radius, direction + 3, |count| count[cover] -= 1);
                    self.watchers[side]
                        .update_arc(unit.at, radius, direction, |count| count[cover] += 1);
                }
            }
            None => {
                old.into_iter().for_each(|old| self.count(side, old, -1));
                self.count(side, gaze, 1);
            }
        }
    }

    /// Strikes out a destroyed unit.
    pub(super) fn bury(&mut self, id: UnitId) {
        if let Some(gaze) = std::mem::take(self.record(id)).gaze {
            self.count(id.side(), gaze, -1);
        }
    }

    fn count(&mut self, side: Side, (from, radii): (Hex, [u32; 2]), change: i16) {
        for (cover, radius) in radii.into_iter().enumerate() {
            self.watchers[side].update_disk(from, radius, |watchers| {
                watchers[cover] = watchers[cover].wrapping_add_signed(change);
            });
        }
    }

    fn record(&mut self, id: UnitId) -> &mut Record {
        self.is_stale = true;
        let index = usize::from(id.0);
        if index >= self.records.len() {
            self.records.resize(index + 1, Record::default());
        }
        &mut self.records[index]
    }
}

impl Tactical {
    /// Brings both sides' knowledge up to date between turns.
    pub(crate) fn look_around(&mut self) {
        self.spot();
        self.remember();
    }

    /// Works out who is seen, and turns an attack on a unit that no longer is into a move.
    pub(super) fn spot(&mut self) {
        let mut lost_any = false;
        for piece in self.roster.iter() {
            let unit = &piece.unit;
            let seen = (piece.revealed_until >= self.turn) | self.sight.exposes(&self.map, unit);
            if seen == self.sight.sees(unit.id) {
                continue;
            }
            lost_any |= !seen;
            let contact = &mut self.sight.records[usize::from(unit.id.0)].contact;
            let first = Contact { unit: unit.as_seen(), in_sight: true, turn: self.turn };
            contact.get_or_insert(first).in_sight = seen;
        }
        if lost_any {
            self.follow_lost_targets();
        }
    }

    fn follow_lost_targets(&mut self) {
        for piece in self.roster.iter_mut() {
            if let Task::Attack { target } = piece.unit.task
                && let Some(contact) = self.sight.contact(target).filter(|c| !c.in_sight)
            {
                let to = self.map.frame().place(contact.unit.at);
                piece.give_up(Setback::TargetLost, Task::Move { to });
            }
        }
    }

    /// Records each unit that is seen, or has just given itself away by firing, as it now is.
    pub(super) fn remember(&mut self) {
        for piece in self.roster.iter() {
            let contact = &mut self.sight.records[usize::from(piece.unit.id.0)].contact;
            if piece.revealed_until >= self.turn
                || contact.as_ref().is_some_and(|known| known.in_sight)
            {
                *contact =
                    Some(Contact { unit: piece.unit.as_seen(), in_sight: true, turn: self.turn });
            }
        }
        if let Some(lookout) = &self.sight.lookout {
            lookout.send(self.sight.glance()).expect("whoever posts a lookout listens to it");
        }
    }
}
