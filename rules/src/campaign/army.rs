//! An army, and all that one side has.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::command::Commands;
use super::pace::{can_carry, is_seaworthy};
use super::rulebook::OFF_ROAD;
use super::{Pace, Rules};
use crate::battle::{Amount, Class, Element, Force, Mobility};
use crate::tactical::{Domain, Hex, Outfit, UnitId};
use crate::{Ratio, Side};

/// A force of the battle game, on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Army {
    /// The number of its commander, which is that of its unit on the board.
    pub id: UnitId,
    /// Its commander and its elements.
    pub force: Force,
    /// How it moves.
    #[doc(hidden)]
    pub pace: Pace,
    /// Whether it has started a battle today.
    pub has_attacked: bool,
    pub(super) commands: Commands,
}

/// What an army can detach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Part {
    /// All but its slowest elements off road and its unarmed carriers. They move off.
    Fast,
    /// Its ships. They stay, and the rest lands.
    Ships,
}

/// All that one side has, but for where its armies stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Camp {
    /// Its armies, by number.
    pub armies: Vec<Army>,
    /// Its commanders that have no army, from the best strategist.
    pub free: Vec<UnitId>,
    /// Its money, in $1,000.
    pub treasury: Amount,
    /// What it can raise.
    pub recruits: Arc<[Element]>,
    /// What it has paid for and not yet received.
    pub levies: Vec<Levy>,
    /// Each of its commanders, as a force with no elements.
    pub(super) commanders: Arc<[Force]>,
}

/// Recruits in training.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Levy {
    /// The town.
    pub at: Hex,
    /// Their place among the side's recruits.
    pub recruit: usize,
    /// The day on which they are ready.
    pub ready: u32,
}

impl Army {
    /// The `elements` under `commander`. Entries that are alike become one.
    pub(super) fn new(
        id: UnitId,
        commander: &Force,
        elements: impl IntoIterator<Item = Element>,
        rules: &Rules,
    ) -> Army {
        let mut force = commander.clone();
        let elements = elements.into_iter().map(|element| element.as_cargo(false));
        force.set_elements(Element::gathered(elements), &rules.battle);
        let pace = Pace::of(force.elements(), rules);
        Army { id, pace, commands: Commands::of(id, force.elements()), force, has_attacked: false }
    }

    /// Its total TS, cargo included.
    pub fn troop_strength(&self) -> Amount {
        self.force.troop_strength()
    }

    /// The cost of maintaining what is left of it for a month.
    pub(super) fn maintenance(&self) -> Amount {
        self.force
            .elements()
            .iter()
            .map(|element| element.of_what_is_left(element.maintain()))
            .sum()
    }

    /// Whether it has ships, and they and its aircraft cannot carry the rest.
    pub(super) fn is_overloaded(&self) -> bool {
        self.pace.is_fleet() && !can_carry(self.force.elements(), is_seaworthy)
    }

    /// What it is as a unit of the board.
    pub(super) fn outfit(&self, rules: &Rules) -> Outfit {
        let mobility = self.pace.mobility();
        let speed = self.pace.speed(rules);
        Outfit { mobility, firepower: self.size(), speed, sight: self.sight(rules) }
    }

    /// Its TS to the nearest power of two, which is what the enemy sees.
    pub(super) fn size(&self) -> Ratio {
        // The board adds up the sizes of all a side's armies, and the sum has to fit a `Ratio`.
        const LARGEST: f64 = 1e10;
        let strength = self.troop_strength().to_f64();
        let mut size = 1.0;
        while 1.5 * size <= strength.min(LARGEST) {
            size *= 2.0;
        }
        Ratio::new(size)
    }

    pub(super) fn sight(&self, rules: &Rules) -> u32 {
        let scouts = |element: &Element| {
            let has_eyes =
                element.kind.classes().any(|class| matches!(class, Class::Rec | Class::Air));
            element.count > 0 && (has_eyes || element.kind.mobility == Mobility::Air)
        };
        if self.force.elements().iter().any(scouts) {
            rules.numbers.scouting_sight
        } else {
            rules.numbers.sight
        }
    }

    /// The elements of `part`, and the rest, if it has both.
    #[doc(hidden)]
    pub fn split(&self, part: Part, rules: &Rules) -> Option<[Vec<Element>; 2]> {
        let elements = self.force.elements().iter().filter(|element| element.count > 0);
        let speed = |element: &Element| rules.speed(element.kind.mobility, OFF_ROAD);
        let slowest = elements.clone().map(speed).min()?;
        let (detached, rest): (Vec<Element>, Vec<Element>) =
            elements.cloned().partition(|element| match part {
                Part::Ships => element.kind.mobility == Mobility::Water,
                Part::Fast => {
                    let fights =
                        element.kind.carries.is_none() || element.kind.troop_strength > Ratio::ZERO;
                    self.pace.domain == Domain::Land && speed(element) > slowest && fights
                }
            });
        (!detached.is_empty() && !rest.is_empty()).then_some([detached, rest])
    }
}

impl Camp {
    /// The entries of its armies, and those that it can raise.
    pub(super) fn elements(&self) -> impl Iterator<Item = &Element> {
        self.armies.iter().flat_map(|army| army.force.elements()).chain(self.recruits.iter())
    }

    /// The army with this number, if the side has it.
    pub fn army(&self, id: UnitId) -> Option<&Army> {
        self.armies.iter().find(|army| army.id == id)
    }

    /// What its armies cost for a day.
    pub fn upkeep(&self, rules: &Rules) -> Amount {
        self.armies
            .iter()
            .map(Army::maintenance)
            .sum::<Amount>()
            .share(1, rules.numbers.days_per_month.into())
    }

    /// An army of `elements` under the commander with this number.
    pub(super) fn muster(
        &self,
        id: UnitId,
        elements: impl IntoIterator<Item = Element>,
        rules: &Rules,
    ) -> Army {
        let army = Army::new(id, &self.commanders[id.nth()], elements, rules);
        let before = self.army(id).filter(|_| army.is_laden());
        Army { commands: before.map_or(army.commands, |before| before.commands), ..army }
    }

    /// The one army that two would make, under the better strategist, or else that of `into`.
    pub(super) fn merged(&self, army: &Army, into: &Army, rules: &Rules) -> Army {
        let [leader, other] =
            if army.force.strategy > into.force.strategy { [army, into] } else { [into, army] };
        let elements = [into.force.elements(), army.force.elements()].concat();
        let commands = leader.commands.joined_by(other.commands);
        Army { commands, ..self.muster(leader.id, elements, rules) }
    }

    /// Frees each commander that has no army.
    pub(super) fn release_the_rest(&mut self, side: Side) {
        for id in (0..self.commanders.len()).map(|nth| UnitId::new(side, nth)) {
            if self.army(id).is_none() {
                self.release(id);
            }
        }
    }

    pub(super) fn release(&mut self, id: UnitId) {
        self.free.push(id);
        self.free.sort_by_key(|&id| (-self.commanders[id.nth()].strategy, id));
    }
}
