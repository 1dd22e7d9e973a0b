//! Who commands what, as troops board ships and land from them.

use super::{Army, Camp, Rules};
use crate::battle::{Element, Mobility};
use crate::tactical::UnitId;

/// The commanders of an army's ships and of its troops. One of them is its leader, and any other is
/// a free commander who sails with it, and gets that command back when the troops land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Commands {
    pub(super) admiral: Option<UnitId>,
    pub(super) general: Option<UnitId>,
}

impl Commands {
    /// Those of an army that nobody has joined. Its `leader` goes with its troops, if it has any.
    pub(super) fn of(leader: UnitId, elements: &[Element]) -> Commands {
        let is_troops = |e: &Element| e.count > 0 && e.kind.mobility != Mobility::Water;
        match elements.iter().any(is_troops) {
            true => Commands { admiral: None, general: Some(leader) },
            false => Commands { admiral: Some(leader), general: None },
        }
    }

    /// Those of the army under these commands, once the `other` has been handed over to it.
    pub(super) fn joined_by(self, other: Commands) -> Commands {
        Commands {
            admiral: self.admiral.or(other.admiral),
            general: self.general.or(other.general),
        }
    }
}

impl Army {
    /// Whether it is a fleet with troops aboard.
    pub(super) fn is_laden(&self) -> bool {
        self.pace.is_fleet() && Commands::of(self.id, self.force.elements()).general.is_some()
    }

    /// The commander who handed over a command when its troops boarded.
    fn passenger(&self) -> Option<UnitId> {
        let Commands { admiral, general } = self.commands;
        [admiral, general].into_iter().flatten().find(|&commander| commander != self.id)
    }
}

impl Camp {
    /// The best free commander who is not at sea, waiting to get a command back.
    pub(super) fn spare_commander(&self, rules: &Rules) -> Option<UnitId> {
        let is_at_sea = |id: UnitId| {
            !rules.is_version_1() && self.armies.iter().any(|army| army.passenger() == Some(id))
        };
        self.free.iter().copied().find(|&id| !is_at_sea(id))
    }

    /// The free commander who takes a part of `army`, if there is one.
    pub(super) fn second_to(&self, army: &Army, rules: &Rules) -> Option<UnitId> {
        let aboard = army.passenger().filter(|id| !rules.is_version_1() && self.free.contains(id));
        aboard.or(self.spare_commander(rules)).or(self.free.first().copied())
    }
}
