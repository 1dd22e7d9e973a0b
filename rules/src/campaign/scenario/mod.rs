//! How a campaign begins.

pub(super) mod read;
mod write;

use std::sync::Arc;

use super::{Camp, Rules, generator};
use crate::battle::Amount;
use crate::file::{FileError, Include, Source};
use crate::tactical::{Hex, Map, Objective, Place};
use crate::{BySide, RULES_VERSION, Ratio, Side, Size};

/// A map, its objectives, and both sides' armies and money.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub(super) name: String,
    pub(super) turns: u32,
    pub(super) fog: bool,
    pub(super) rules: Arc<Rules>,
    pub(super) map: Arc<Map>,
    pub(super) objectives: Vec<Objective>,
    /// By objective.
    pub(super) incomes: Arc<[Amount]>,
    pub(super) sides: BySide<Deployment>,
}

/// One side at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deployment {
    pub(super) camp: Camp,
    /// Where each of its armies stands.
    pub(super) posts: Vec<Hex>,
    /// The share of all points with which it wins at once.
    pub(super) needs: Option<Ratio>,
}

impl Scenario {
    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// All that `side` has at the start.
    pub fn camp(&self, side: Side) -> &Camp {
        &self.sides[side].camp
    }

    /// Where each of those armies stands.
    #[doc(hidden)]
    pub fn places(&self, side: Side) -> impl Iterator<Item = Place> {
        self.sides[side].posts.iter().map(|&hex| self.map.frame().place(hex))
    }
}

impl crate::Scenario for Scenario {
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        ("siege-train", include_str!("../../../data/campaigns/siege-train.toml")),
        ("narrow-sea", include_str!("../../../data/campaigns/narrow-sea.toml")),
        ("forced-march", include_str!("../../../data/campaigns/forced-march.toml")),
    ];

    fn generate(size: Size, seed: u64) -> Scenario {
        generator::generate(size, seed)
    }

    fn generate_situation(seed: u64) -> Scenario {
        generator::situations::generate(seed)
    }

    fn read_with(source: &Source, include: &mut Include) -> Result<Scenario, FileError> {
        read::scenario(source, include)
    }

    fn write(&self) -> String {
        let mut text = String::new();
        write::scenario(self, &mut text).expect("a string takes any text");
        text
    }

    fn summary(&self) -> String {
        let (columns, rows) = self.map.frame().size();
        let [blue, red] = Side::BOTH.map(|side| self.camp(side).armies.len());
        let count = |count: usize, what: &str| {
            format!("{count} {what}{}", if count == 1 { "" } else { "s" })
        };
        let objectives = count(self.objectives.len(), "objective");
        let days = count(self.turns as usize, "day");
        format!(
            "{}: {columns}×{rows} hexes, {blue} blue and {red} red armies, {objectives}, {days}",
            self.name
        )
    }

    fn under(mut self, rules_version: u32) -> Scenario {
        if rules_version < RULES_VERSION {
            Arc::make_mut(&mut self.rules).go_back_to(rules_version);
        }
        self
    }
}
