//! The living units, found by number or by hex.

use std::ops::{Index, IndexMut};

use super::hex::directions;
use super::route::Route;
use super::setback::Setback;
use super::{Domain, Frame, Grid, Hex, Task, Unit, UnitId};
use crate::{BySide, Side};

/// A unit, with what the rules track about it and no view shows.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) unit: Unit,
    pub(super) route: Route,
    /// Nothing, once its order, its hex, its speed or the ground has changed.
    pub(super) intent: Option<Intent>,
    /// The hex that it is paying to enter.
    pub(super) heading: Option<Hex>,
    /// What that hex costs.
    pub(super) cost: u64,
    /// The enemy that stands in its way.
    pub(super) blocker: Option<UnitId>,
    /// The last turn in which it is seen for having fired.
    pub(super) revealed_until: u32,
    /// Its side's [count of changes](Roster::changes) when it last found no detour.
    pub(super) stuck_at: Option<u64>,
    /// The order that it has had to give up in this turn, and why.
    pub(super) dropped: Option<(Task, Setback)>,
    pub(super) step: Activity,
}

/// What a unit's order asks of it where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    /// The hex of the unit that it attacks. The intent holds only while that stays there.
    pub(super) target: Option<Hex>,
    pub(super) marching: bool,
    /// It will stay on its hex, whether or not an enemy holds it up.
    pub(super) standing: bool,
}

/// What a unit does and suffers in the present step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    /// Its order takes it somewhere.
    pub(super) marching: bool,
    /// It began the step where its order wants it, or held up by an enemy.
    pub(super) standing: bool,
    pub(super) moved: bool,
    /// The price of its heading, once it has gained that much.
    pub(super) paid: Option<u64>,
    pub(super) attacked: bool,
    pub(super) under_fire: bool,
    /// The attackers within its range, among which its return fire is divided.
    pub(super) fires_back_at: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Roster {
    /// Indexed by number.
    pieces: Vec<Option<Piece>>,
    /// The surface unit and the air unit of each hex.
    occupants: Grid<[Option<UnitId>; 2]>,
    /// How often the hexes on which each side's units stand still have changed. Until they do
    /// again, a search for a way round them finds what it found before.
    pub(super) changes: BySide<u64>,
}

fn layer(domain: Domain) -> usize {
    usize::from(domain == Domain::Air)
}

impl Roster {
    pub(super) fn new(frame: Frame) -> Roster {
        Roster { pieces: Vec::new(), occupants: frame.grid([None; 2]), changes: BySide::default() }
    }

    pub(super) fn add(&mut self, unit: Unit) {
        let index = usize::from(unit.id.0);
        if index >= self.pieces.len() {
            self.pieces.resize(index + 1, None);
        }
        self.occupants[unit.at][layer(unit.domain())] = Some(unit.id);
        self.pieces[index] = Some(Piece {
            unit,
            route: Route::default(),
            intent: None,
            heading: None,
            cost: 0,
            blocker: None,
            revealed_until: 0,
            stuck_at: None,
            dropped: None,
            step: Activity::default(),
        });
    }

    pub(super) fn remove(&mut self, id: UnitId) {
        self.vacate(id);
        self.pieces[usize::from(id.0)] = None;
    }

    /// Puts a unit on `to`, whose occupant, if any, must be about to leave.
    pub(super) fn relocate(&mut self, id: UnitId, to: Hex) {
        self.vacate(id);
        let piece = &mut self[id];
        piece.unit.at = to;
        (piece.intent, piece.stuck_at) = (None, None);
        let layer = layer(piece.unit.domain());
        self.occupants[to][layer] = Some(id);
    }

    fn vacate(&mut self, id: UnitId) {
        let Piece { unit, step, .. } = &self[id];
        let at = unit.at;
        let layer = layer(unit.domain());
        let stood = step.standing;
        self.occupants[at][layer].take_if(|occupant| *occupant == id);
        self.changes[id.side()] += u64::from(stood);
    }

    #[inline]
    pub(super) fn get(&self, id: UnitId) -> Option<&Piece> {
        self.pieces.get(usize::from(id.0))?.as_ref()
    }

    /// Who has the room that a unit of `domain` would need on `hex`.
    #[inline]
    pub(super) fn occupant(&self, hex: Hex, domain: Domain) -> Option<UnitId> {
        self.occupants[hex][layer(domain)]
    }

    #[inline]
    pub(super) fn has_surface_unit(&self, hex: Hex, side: Side) -> bool {
        self.occupant(hex, Domain::Land).is_some_and(|id| id.side() == side)
    }

    #[inline]
    pub(super) fn has_surface_unit_around(&self, hex: Hex, side: Side) -> bool {
        let around = self.occupants.around(hex);
        directions(|d| around[d][0].map(UnitId::side) == Some(side)) != 0
    }

    /// Every number that a living unit may have. It borrows nothing, so a loop may change units.
    pub(super) fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.pieces.len() as u16).map(UnitId)
    }

    /// The number of units that it has had.
    pub(super) fn capacity(&self) -> usize {
        self.pieces.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flatten()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.pieces.iter_mut().flatten()
    }

    pub(super) fn units_of(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.iter().map(|piece| &piece.unit).filter(move |unit| unit.id.side() == side)
    }
}

impl Index<UnitId> for Roster {
    type Output = Piece;

    #[inline]
    fn index(&self, id: UnitId) -> &Piece {
        self.get(id).expect("the unit is alive")
    }
}

impl IndexMut<UnitId> for Roster {
    #[inline]
    fn index_mut(&mut self, id: UnitId) -> &mut Piece {
        self.pieces[usize::from(id.0)].as_mut().expect("the unit is alive")
    }
}
