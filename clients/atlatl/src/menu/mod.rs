//! Atlatl's actions as menus.
//!
//! Which unit acts first matters, so a menu offers the actions of all the units that are ready, as
//! far as they fit. Its slots are only numbered: a network knows an action by its features.

mod features;
mod standing;

use std::collections::VecDeque;

use sandtable_env::{DecisionKind, Mask, Menu, Observation, Oversight, Playable, Schema};
use sandtable_rules::Side;

use crate::rules::{Action, Atlatl, Deed, Hex, Position, View};

/// The slot that takes none of the offers. It goes on to the next units, or passes after the last.
pub(crate) const DECLINE: usize = 0;
const OFFERS: usize = Mask::SLOTS - 1;
const SLOTS: &[&str] = &[
    "decline", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15",
    "16", "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31",
];

impl Playable for Atlatl {
    const SCHEMA: Schema = Schema {
        global: features::GLOBAL,
        unit: standing::NAMES,
        most_units: features::MOST_UNITS,
        slot: features::SLOT,
        kinds: &[
            DecisionKind { name: "action", slots: SLOTS },
            DecisionKind { name: "setup", slots: SLOTS },
        ],
    };

    const OVERSIGHT: Option<Oversight<Atlatl>> = Some(features::OVERSIGHT);

    type Menu = AtlatlMenu;

    fn potential(&self) -> f32 {
        3.0 * self.0.payoff()
    }

    fn appraisal(&self) -> f32 {
        self.0.payoff()
    }
}

#[derive(Clone)]
pub(crate) struct AtlatlMenu {
    pub(crate) side: Side,
    /// With the set-up so far carried out.
    pub(crate) position: Position,
    /// Those of slots 1 and up.
    pub(crate) offers: Vec<Deed>,
    /// The units that have yet to be offered.
    waiting: VecDeque<usize>,
    orders: Vec<Action>,
    is_done: bool,
}

impl AtlatlMenu {
    /// What `slot` does, unless it only goes on to other units.
    fn deed(&self, slot: usize) -> Option<Deed> {
        match slot {
            DECLINE => (self.waiting.is_empty() && !self.position.is_setup).then_some(Deed::Pass),
            _ => self.offers.get(slot - 1).copied(),
        }
    }

    fn offer_next(&mut self) {
        self.offers.clear();
        if self.position.is_setup {
            self.offers = self.waiting.pop_front().map(|nth| self.posts(nth)).unwrap_or_default();
            return;
        }
        while let Some(&nth) = self.waiting.front() {
            let deeds = self.position.deeds_of(nth);
            if self.offers.len() + deeds.len() > OFFERS && !self.offers.is_empty() {
                break;
            }
            self.offers.extend(deeds.into_iter().take(OFFERS));
            self.waiting.pop_front();
        }
    }

    /// Where a unit might be set up: the free hexes that are nearest to a city or to the enemy.
    fn posts(&self, nth: usize) -> Vec<Deed> {
        let position = &self.position;
        let unit = &self.position.units[nth];
        let is_free =
            |&hex: &Hex| position.allows(Deed::Deploy(nth, hex)) && position.may_enter(unit, hex);
        let mut posts = Vec::from_iter(position.field.hexes().filter(is_free));
        posts.sort_by_cached_key(|&hex| standing::to_goal(position, self.side, hex));
        posts.into_iter().take(OFFERS).map(|hex| Deed::Deploy(nth, hex)).collect()
    }

    fn give(&mut self, deed: Deed) {
        self.orders.push(Action::of(deed, &self.position.field));
    }
}

impl Menu<Atlatl> for AtlatlMenu {
    fn open(View { side, position }: View) -> AtlatlMenu {
        let ready = (0..position.units.len()).filter(|&nth| position.units[nth].is_ready);
        let mut ready = Vec::from_iter(ready);
        ready.sort_by_cached_key(|&nth| {
            position.units[nth].hex().map(|hex| standing::to_goal(&position, side, hex))
        });
        let offers = Vec::new();
        let orders = Vec::new();
        let waiting = ready.into();
        let mut menu = AtlatlMenu { side, position, offers, waiting, orders, is_done: false };
        menu.offer_next();
        menu
    }

    fn mask(&self) -> Mask {
        (0..=self.offers.len()).filter(|_| !self.is_done).collect()
    }

    fn observe(&self, observation: &mut Observation) {
        observation.begin(self.position.is_setup.into(), self.mask());
        features::describe(self, observation);
    }

    fn choose(&mut self, slot: usize) {
        let deed = self.deed(slot);
        if let Some(deed) = deed {
            self.give(deed);
            self.position.act(deed);
        }
        self.is_done =
            if self.position.is_setup { self.waiting.is_empty() } else { deed.is_some() };
        if !self.is_done {
            self.offer_next();
        } else if self.position.is_setup {
            self.give(Deed::Pass);
        }
    }

    fn orders(&self) -> &[Action] {
        &self.orders
    }

    fn order(&self, slot: usize) -> Option<Action> {
        let deed = self.deed(slot).filter(|_| !self.position.is_setup)?;
        Some(Action::of(deed, &self.position.field))
    }

    fn subject(&self) -> String {
        format!("{}'s {}", self.side, if self.position.is_setup { "set-up" } else { "action" })
    }

    fn label(&self, slot: usize) -> String {
        let action = self.deed(slot).map(|deed| Action::of(deed, &self.position.field));
        action.map_or("none of these".into(), |action| action.to_string())
    }
}
