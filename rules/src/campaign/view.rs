//! What one side knows.

use std::sync::Arc;

use super::{Camp, Campaign, Rules};
use crate::battle::{self, Amount, Force};
use crate::tactical::{self, Hex, Map, Mobility, Unit, UnitId};
use crate::{Game, Ratio, Side};

/// Everything that one side knows, and nothing else.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The map, the day, the objectives, where its armies stand, and the enemies that it has seen.
    /// A unit's firepower is its army's TS to the nearest power of two.
    pub board: tactical::View,
    /// Its armies, commanders and money.
    pub camp: Camp,
    /// What each objective pays its holder a day.
    pub incomes: Arc<[Amount]>,
    /// Each enemy army that it has fought, as that battle left it.
    pub fought: Vec<(UnitId, Force)>,
    /// The battle that is being fought. With none, it is dawn.
    pub battle: Option<Engagement<battle::View>>,
    /// The numbers of the game.
    pub rules: Arc<Rules>,
}

/// A battle, and its place in the campaign.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Engagement<B> {
    /// The battle. A view of it leaves out the enemy's allies that have yet to arrive.
    pub battle: B,
    /// The army that each of its forces is: first the attacker, and then the target.
    pub armies: Vec<UnitId>,
    /// The target's hex.
    pub at: Hex,
    /// The step of the day.
    pub step: u32,
}

impl View {
    /// Where one of the side's armies stands.
    #[doc(hidden)]
    pub fn post(&self, id: UnitId) -> Option<Hex> {
        self.board.units.iter().find(|unit| unit.id == id).map(|unit| unit.at)
    }

    /// Whether the side sees an army on `hex`.
    #[doc(hidden)]
    pub fn is_occupied(&self, hex: Hex) -> bool {
        let seen = self
            .board
            .contacts
            .iter()
            .filter(|contact| contact.in_sight)
            .map(|contact| &contact.unit);
        self.board.units.iter().chain(seen).any(|unit| unit.at == hex)
    }

    /// The urban objectives that the side holds, where it can raise recruits.
    #[doc(hidden)]
    pub fn towns(&self) -> impl Iterator<Item = Hex> {
        let held = self
            .board
            .objectives
            .iter()
            .filter(|objective| objective.held_by == Some(self.board.side));
        held.map(|objective| objective.at).filter(|&hex| self.board.map[hex].is_urban())
    }
}

/// All that is seen of an enemy of this `size`. How it moves and sees would tell what it is made of.
pub(super) fn glimpse(map: &Map, id: UnitId, at: Hex, size: Ratio) -> Unit {
    let mut unit = Unit::marker(map, id, at);
    unit.stats.firepower = size;
    unit.mobility = if map[at].is_water() { Mobility::Naval } else { Mobility::Land };
    unit
}

impl Campaign {
    pub(super) fn view_of(&self, side: Side) -> View {
        let mut board = self.board.view(side);
        for tactical::Contact { unit, .. } in &mut board.contacts {
            *unit = glimpse(&board.map, unit.id, unit.at, unit.stats.firepower);
        }
        board.losses[side.enemy()] = Ratio::ZERO;
        View {
            board,
            camp: self.camps[side].clone(),
            incomes: Arc::clone(&self.incomes),
            fought: self.fought[side].clone(),
            battle: self.engagement.as_ref().map(|engagement| engagement.view(side)),
            rules: Arc::clone(&self.rules),
        }
    }
}

impl Engagement<battle::Battle> {
    fn view(&self, side: Side) -> Engagement<battle::View> {
        let situation = self.battle.situation();
        let is_known = |force: usize| situation[force].side == side || situation.has_arrived(force);
        let armies =
            (0..).zip(&self.armies).filter(|&(force, _)| is_known(force)).map(|(_, &id)| id);
        Engagement {
            battle: self.battle.view(side).only(is_known),
            armies: armies.collect(),
            at: self.at,
            step: self.step,
        }
    }
}
