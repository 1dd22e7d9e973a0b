//! A battle between two rounds.

use std::ops::Index;
use std::sync::Arc;

use super::edge::Edge;
use super::named::named;
use super::{Class, Element, Force, Rules};
use crate::name::{self, Unknown};
use crate::{Ratio, Side};

named! {
    /// How the forces came to meet.
    #[non_exhaustive]
    pub enum Kind {
        Pitched = "pitched",
        /// They ran into each other.
        Encounter = "encounter",
        Siege = "siege",
    }
}

named! {
    /// The ground.
    #[non_exhaustive]
    pub enum Terrain {
        Open = "open",
        Forest = "forest",
        Elevated = "elevated",
        Urban = "urban",
        Coast = "coast",
        Sea = "sea",
    }
}

/// What no round changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The battle's name.
    pub name: String,
    /// Its kind.
    pub kind: Kind,
    /// Its ground.
    pub terrain: Terrain,
    /// The part of the payoff that rides on holding the field; the rest rides on losses.
    pub stakes: Ratio,
    /// The last round.
    pub rounds: u32,
    /// Whether forces may reorganize.
    pub reorganize: bool,
    /// Its numbers.
    pub rules: Arc<Rules>,
}

impl Default for Setting {
    fn default() -> Setting {
        Setting {
            name: "unnamed".into(),
            kind: Kind::Pitched,
            terrain: Terrain::Open,
            stakes: Ratio::new(0.5),
            rounds: 20,
            reorganize: true,
            rules: Rules::built_in(),
        }
    }
}

/// A battle before it starts, between two rounds, or once it is over: the battle game's scenario.
///
/// A force is known by its number, which indexes this. That is its place in the file from 0, but
/// secret forces come after all the others, in the order in which they arrive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub(super) setting: Arc<Setting>,
    pub(super) round: u32,
    pub(super) over: bool,
    pub(super) forces: Vec<Force>,
    /// Each force's PB against each other, less the other's against it.
    positions: Vec<i32>,
    edges: Arc<[Edge]>,
}

impl Situation {
    /// The opening of `round`, with no position bonuses.
    pub(crate) fn new(setting: Setting, round: u32, forces: Vec<Force>) -> Situation {
        let positions = vec![0; forces.len().pow(2)];
        let setting = Arc::new(setting);
        let edges = Arc::from([]);
        let mut situation = Situation { setting, round, over: false, forces, positions, edges };
        situation.compare_forces();
        situation.over = situation.is_decided() || round > situation.setting.rounds;
        situation
    }

    /// Works out what each force's elements give it over each enemy's.
    pub(super) fn compare_forces(&mut self) {
        let edge = |own: &Force, other: &Force| match own.side == other.side {
            true => Edge::default(),
            false => Edge::between(own, other, &self.setting),
        };
        let rows =
            self.forces.iter().flat_map(|own| self.forces.iter().map(|other| edge(own, other)));
        self.edges = rows.collect();
    }

    /// This battle without the forces that are not `kept`, which must not have arrived.
    pub(super) fn only(mut self, kept: impl Fn(usize) -> bool) -> Situation {
        let kept = Vec::from_iter((0..self.count()).filter(|&force| kept(force)));
        if kept.len() < self.count() {
            let pairs = kept.iter().flat_map(|&own| kept.iter().map(move |&other| (own, other)));
            let (positions, edges): (Vec<i32>, Vec<Edge>) = pairs
                .map(|(own, other)| (self.position(own, other), *self.edge(own, other)))
                .unzip();
            (self.positions, self.edges) = (positions, edges.into());
            self.forces = kept.iter().map(|&force| self[force].clone()).collect();
        }
        self
    }

    /// This battle as `side` knows it: without the enemy's secret forces that have yet to arrive.
    pub(super) fn known_to(self, side: Side) -> Situation {
        let hidden = Vec::from_iter(self.forces().filter(|&force| self.is_hidden(force, side)));
        if hidden.is_empty() { self } else { self.only(|force| !hidden.contains(&force)) }
    }

    /// Whether `side` knows nothing of `force`.
    #[doc(hidden)]
    pub fn is_hidden(&self, force: usize, side: Side) -> bool {
        self[force].secret && self[force].side != side && !self.has_arrived(force)
    }

    /// How many forces have a number.
    pub(crate) fn count(&self) -> usize {
        self.forces.len()
    }

    /// The entries of all its forces.
    pub(crate) fn elements(&self) -> impl Iterator<Item = &Element> {
        self.forces.iter().flat_map(Force::elements)
    }

    /// Has `force` begin the battle confused.
    pub(crate) fn confuse(&mut self, force: usize) {
        (self.forces[force].confused, self.forces[force].began_confused) = (true, true);
    }

    /// Whether a side has no force on the field.
    pub(super) fn is_decided(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.on_field(side).next().is_none())
    }

    /// What no round changes.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The round about to be fought, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Whether only the [aftermath](Situation::aftermath) is left.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The number of each force, but for those that have merged into another.
    pub fn forces(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.forces.len()).filter(|&force| !self[force].is_absorbed())
    }

    /// The number of the force called `name`.
    pub fn force_named(&self, name: &str) -> Result<usize, Unknown> {
        name::find("force", name, self.forces().map(|force| (&*self[force].name, force)))
    }

    /// Whether `force` has come to the field. One that is due after the last round never does.
    pub fn has_arrived(&self, force: usize) -> bool {
        self[force].arrives <= (self.round - u32::from(self.over)).max(1)
    }

    /// Whether `force` has arrived, and has not left, merged or been destroyed.
    pub fn is_on_field(&self, force: usize) -> bool {
        self[force].can_fight() && self.has_arrived(force)
    }

    /// The forces that `side` has on the field.
    pub fn on_field(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        self.forces().filter(move |&force| self[force].side == side && self.is_on_field(force))
    }

    /// The PB of `own` against `enemy`. It is negative when the enemy has the bonus.
    pub fn position(&self, own: usize, enemy: usize) -> i32 {
        self.positions[own * self.forces.len() + enemy]
    }

    pub(super) fn set_position(&mut self, own: usize, enemy: usize, position: i32) {
        self.positions[own * self.forces.len() + enemy] = position;
        self.positions[enemy * self.forces.len() + own] = -position;
    }

    pub(super) fn edge(&self, own: usize, enemy: usize) -> &Edge {
        &self.edges[own * self.forces.len() + enemy]
    }

    /// The superiority of `own` over `enemy` in `class`: 0 if that does not count here.
    pub fn superiority(&self, own: usize, enemy: usize, class: Class) -> i32 {
        self.edge(own, enemy).superiority[class as usize]
    }
}

impl Index<usize> for Situation {
    type Output = Force;

    fn index(&self, force: usize) -> &Force {
        &self.forces[force]
    }
}
