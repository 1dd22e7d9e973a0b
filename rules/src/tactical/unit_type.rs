//! Unit types, and how they fare against each other.

use crate::Ratio;

/// Where a unit lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Domain {
    /// On dry land and bridges.
    Land,
    /// On water and under bridges.
    Naval,
    /// Above a hex, which it may share with a surface unit.
    Air,
}

impl Domain {
    pub(super) const NAMES: [(&str, Domain); 3] =
        [("land", Domain::Land), ("naval", Domain::Naval), ("air", Domain::Air)];

    /// Whether it is land or naval.
    #[inline]
    pub fn is_surface(self) -> bool {
        self != Domain::Air
    }
}

/// Which hexes a unit may enter, and how fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mobility {
    /// As a land unit.
    Land,
    /// As a land unit that also bridges water next to dry land.
    Engineer,
    /// As a ship.
    Naval,
    /// As an aircraft.
    Air,
}

impl Mobility {
    pub(super) const ALL: [Mobility; 4] =
        [Mobility::Land, Mobility::Engineer, Mobility::Naval, Mobility::Air];

    /// Where a unit that moves this way lives.
    #[inline]
    pub fn domain(self) -> Domain {
        match self {
            Mobility::Land | Mobility::Engineer => Domain::Land,
            Mobility::Naval => Domain::Naval,
            Mobility::Air => Domain::Air,
        }
    }
}

/// The position of a unit type in the rules' list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitTypeId(pub(super) u8);

impl UnitTypeId {
    /// That position, from 0.
    #[inline]
    #[doc(hidden)]
    pub fn number(self) -> u8 {
        self.0
    }
}

/// The built-in types, in the order of the data file.
impl UnitTypeId {
    pub(super) const INFANTRY: UnitTypeId = UnitTypeId(0);
    pub(super) const ENGINEER: UnitTypeId = UnitTypeId(1);
    pub(super) const CAVALRY: UnitTypeId = UnitTypeId(2);
    pub(super) const ARMOR: UnitTypeId = UnitTypeId(3);
    pub(super) const ARTILLERY: UnitTypeId = UnitTypeId(4);
    pub(super) const AIR: UnitTypeId = UnitTypeId(5);
    pub(super) const NAVAL: UnitTypeId = UnitTypeId(6);
    pub(super) const SUPPLY: UnitTypeId = UnitTypeId(7);
}

/// The numbers that a type gives its units, and that a scenario may set on a single unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Its strength when whole, fresh and supplied.
    pub firepower: Ratio,
    /// Open hexes a turn.
    pub speed: Ratio,
    /// How many hexes away it can fire.
    pub range: u32,
    /// How many hexes away it can see.
    pub sight: u32,
    /// How fast it uses supply.
    pub supply_use: Ratio,
}

/// One type's own firepower multipliers against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matchup {
    /// When it attacks, if it can.
    pub attack: Option<Ratio>,
    /// When it is the target.
    pub defense: Ratio,
}

/// A type of unit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitType {
    /// Its name in files.
    pub name: String,
    /// Whether it supplies others. A side with nothing but such units has lost.
    pub supplier: bool,
    /// What multiplies its attack into a town, or out of one.
    pub urban_attack: Ratio,
    pub(super) domain: Domain,
    pub(super) engineer: bool,
    pub(super) stats: Stats,
    /// The earlier type whose row and column stand in for the matchups that this one lacks.
    pub(super) like: Option<UnitTypeId>,
    pub(super) against: std::collections::BTreeMap<UnitTypeId, Matchup>,
}

impl UnitType {
    pub(super) fn mobility(&self) -> Mobility {
        match self.domain {
            Domain::Land if self.engineer => Mobility::Engineer,
            Domain::Land => Mobility::Land,
            Domain::Naval => Mobility::Naval,
            Domain::Air => Mobility::Air,
        }
    }
}
