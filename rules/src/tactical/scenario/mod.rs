//! How a game begins.

mod doubts;
pub(super) mod objectives;
mod outline;
pub(super) mod read;
mod theater;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use theater::{Theater, read_hex, read_needs};

use super::briefing::printable;
use super::{Briefing, Map, Objective, Rules, Unit, UnitId, generator};
use crate::file::{FileError, Include, Source};
use crate::{BySide, Ratio, Size};

/// A map, its objectives and two forces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub(super) name: String,
    pub(super) turns: u32,
    pub(super) fog: bool,
    pub(super) map: Arc<Map>,
    pub(super) objectives: Vec<Objective>,
    pub(super) forces: BySide<Force>,
    /// The turn in which each unit arrives, for those that are not there at the start.
    pub(super) timetable: BTreeMap<UnitId, u32>,
    pub(super) briefing: Briefing,
    pub(super) varied_seed: VariedSeed,
}

/// One side at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Force {
    /// The share of the ordinary objectives' points with which it wins at once.
    pub(super) needs: Option<Ratio>,
    pub(super) units: Vec<Unit>,
    /// The name of each of `units`, if it has one.
    pub(super) names: Vec<Option<String>>,
}

/// The seed from which the varied generator drew a scenario. It is no part of what the scenario
/// is, so any two are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct VariedSeed(pub(super) Option<u64>);

impl PartialEq for VariedSeed {
    fn eq(&self, _: &VariedSeed) -> bool {
        true
    }
}

impl Scenario {
    /// One that has no briefing, and whose units are all there at the start.
    pub(super) fn new(theater: Theater, forces: BySide<Force>) -> Scenario {
        let Theater { name, turns, fog, map, objectives } = theater;
        Scenario {
            name,
            turns,
            fog,
            map,
            objectives,
            forces,
            timetable: BTreeMap::new(),
            briefing: Briefing::default(),
            varied_seed: VariedSeed::default(),
        }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        self.map.rules()
    }

    pub(super) fn units(&self) -> impl Iterator<Item = &Unit> {
        self.forces.blue.units.iter().chain(&self.forces.red.units)
    }

    pub(super) fn units_at_start(&self) -> impl Iterator<Item = &Unit> {
        self.units().filter(|unit| !self.timetable.contains_key(&unit.id))
    }

    pub(super) fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.forces[id.side()].units.get(id.nth())
    }

    /// The name of one of its units, or else that of the unit's type.
    pub(super) fn unit_name(&self, unit: &Unit) -> &str {
        let given = &self.forces[unit.id.side()].names[unit.id.nth()];
        given.as_ref().unwrap_or(&self.rules()[unit.kind].name)
    }
}

impl crate::Scenario for Scenario {
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        ("crossroads", include_str!("../../../data/scenarios/crossroads.toml")),
        ("river-crossing", include_str!("../../../data/scenarios/river-crossing.toml")),
        ("siege", include_str!("../../../data/scenarios/siege.toml")),
        ("coast", include_str!("../../../data/scenarios/coast.toml")),
        ("mountain-pass", include_str!("../../../data/scenarios/mountain-pass.toml")),
        ("omaha", include_str!("../../../data/scenarios/omaha.toml")),
        ("quatre-bras", include_str!("../../../data/scenarios/quatre-bras.toml")),
        ("river-crossing-even", include_str!("../../../data/scenarios/river-crossing-even.toml")),
        ("siege-even", include_str!("../../../data/scenarios/siege-even.toml")),
        ("mountain-pass-even", include_str!("../../../data/scenarios/mountain-pass-even.toml")),
    ];

    fn generate(size: Size, seed: u64) -> Scenario {
        generator::generate(size, seed)
    }

    fn generate_varied(seed: u64) -> Scenario {
        let scenario = generator::historical::embellish(generator::varied::generate(seed), seed);
        Scenario { varied_seed: VariedSeed(Some(seed)), ..scenario }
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
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let objectives = self.objectives.len();
        let turns = self.turns as usize;
        let late = match self.timetable.len() {
            0 => String::new(),
            late => format!(" ({late} arriving later)"),
        };
        format!(
            "{}: {columns}×{rows} hexes, {} blue and {} red units{late}, {objectives} objective{}, {turns} turn{}",
            printable(&self.name),
            self.forces.blue.units.len(),
            self.forces.red.units.len(),
            plural(objectives),
            plural(turns),
        )
    }

    /// Every rule since the first version applies only where a scenario asks for it, so all that
    /// has changed is what the varied generator asks for.
    fn under(self, rules_version: u32) -> Scenario {
        match self.varied_seed {
            VariedSeed(Some(seed)) if rules_version < 2 => generator::varied::generate(seed),
            _ => self,
        }
    }
}
