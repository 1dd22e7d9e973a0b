//! One commander's force.

use std::sync::Arc;

use super::rulebook::TlPhase;
use super::{Amount, Class, Element, Rules, Strategy};
use crate::Side;

/// Where the count of indirect attacks stops, in a file and in play.
pub(super) const MAX_INDIRECT_ATTACKS: u32 = 1_000_000;

/// A commander, the elements under them, and what the battle has done to them so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Force {
    /// What it is called. No two forces of a battle share a name.
    pub name: Arc<str>,
    /// Its side.
    pub side: Side,
    /// The commander's Strategy.
    pub strategy: i32,
    /// The commander's Leadership.
    pub leadership: i32,
    /// What the game master adds to its skill in every round.
    pub modifier: i32,
    /// Its DB.
    pub defense_bonus: i32,
    /// Its first round.
    pub arrives: u32,
    /// Whether the enemy knows nothing of it until then.
    pub(super) secret: bool,
    /// Whether it has only defences and raids.
    pub besieged: bool,
    /// Whether it has no defences but rally and reorganize.
    pub assaulting: bool,
    /// Whether it has only rally and full-retreat.
    pub confused: bool,
    /// Whether it was confused when the battle began.
    pub began_confused: bool,
    /// Its casualties since it last reorganized, in percent. At 100 it is destroyed.
    pub casualties: i32,
    /// The percentage of its logistics that it has lost.
    pub logistics_lost: i32,
    /// How many indirect attacks it has made.
    pub indirect_attacks: u32,
    /// What it picked in the last round.
    pub last_strategy: Option<Strategy>,
    pub(super) presence: Presence,
    pub(super) tl: Option<u32>,
    pub(super) tl_phase: Option<TlPhase>,
    /// The TS with which it entered the battle, and that of the allies that have merged into it.
    pub(super) brought: Amount,
    elements: Arc<[Element]>,
    troop_strength: Amount,
    raised_strength: Amount,
}

/// Whether a force is still its own, and still there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// It is on its way, on the field, or destroyed there.
    Present,
    /// It has just retreated out of a fight, and can be pursued.
    Fleeing,
    /// It left without a fight, or in an earlier round.
    Gone,
    /// Its elements are now those of this other force.
    MergedInto(usize),
}

impl Force {
    /// A fresh force with no elements, under an ordinary commander.
    pub(crate) fn new(name: &str, side: Side) -> Force {
        Force {
            name: name.into(),
            side,
            strategy: 10,
            leadership: 10,
            modifier: 0,
            defense_bonus: 0,
            arrives: 1,
            secret: false,
            besieged: false,
            assaulting: false,
            confused: false,
            began_confused: false,
            casualties: 0,
            logistics_lost: 0,
            indirect_attacks: 0,
            last_strategy: None,
            presence: Presence::Present,
            tl: None,
            tl_phase: None,
            brought: Amount::ZERO,
            elements: Arc::new([]),
            troop_strength: Amount::ZERO,
            raised_strength: Amount::ZERO,
        }
    }

    pub(crate) fn tl(&self) -> Option<u32> {
        self.tl
    }

    pub(crate) fn phase_name(&self) -> Option<&'static str> {
        self.tl_phase.map(TlPhase::name)
    }

    /// Its roster.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// Gives it the roster that it brings to a battle.
    pub(crate) fn set_elements(&mut self, elements: Vec<Element>, rules: &Rules) {
        let total = |strength: fn(&Element) -> Amount| {
            elements.iter().map(|e| strength(e).percent(e.percent_of_total(rules))).sum()
        };
        self.troop_strength = total(Element::troop_strength);
        self.brought = self.troop_strength;
        self.raised_strength = total(Element::raised_strength);
        self.elements = elements.into();
    }

    /// Its total TS. Casualties lower it only once they are made permanent.
    pub fn troop_strength(&self) -> Amount {
        self.troop_strength
    }

    /// Its total TS with nothing lost.
    #[doc(hidden)]
    pub fn raised_strength(&self) -> Amount {
        self.raised_strength
    }

    /// Its TS in each class that it has, before terrain and neutralizers.
    pub fn classes(&self) -> impl Iterator<Item = (Class, Amount)> {
        let strength = |class| {
            let elements = self.elements.iter().filter(|e| e.kind.classes.has(class));
            (class, elements.map(Element::troop_strength).sum())
        };
        Class::ALL.into_iter().map(strength).filter(|&(_, strength)| strength > Amount::ZERO)
    }

    /// Its elements once `casualties` percent of them are gone for good.
    pub fn survivors(&self, casualties: i32) -> impl Iterator<Item = Element> {
        self.elements.iter().map(move |element| element.shrunk(casualties.clamp(0, 100)))
    }

    /// Whether it has retreated from the field.
    pub fn has_left(&self) -> bool {
        matches!(self.presence, Presence::Fleeing | Presence::Gone)
    }

    /// The ally that its elements have joined, if they have.
    pub(crate) fn merged_into(&self) -> Option<usize> {
        if let Presence::MergedInto(ally) = self.presence { Some(ally) } else { None }
    }

    pub(super) fn is_absorbed(&self) -> bool {
        self.merged_into().is_some()
    }

    /// Secret forces are numbered last, as they arrive, so that no gap in the numbers tells of one.
    pub(super) fn rank(&self) -> u32 {
        if self.secret { self.arrives } else { 0 }
    }

    /// Whether it is on the field, or will be.
    pub(super) fn can_fight(&self) -> bool {
        self.presence == Presence::Present && self.casualties < 100
    }

    /// Adds to its losses. A destroyed force loses all its logistics.
    pub(super) fn suffer(&mut self, casualties: i32, logistics: i32) {
        self.casualties = (self.casualties + casualties).min(100);
        self.logistics_lost =
            if self.casualties == 100 { 100 } else { (self.logistics_lost + logistics).min(100) };
    }
}
