//! The numbers of the game, and the formulas that turn them into strength and odds.

mod numbers;
mod terrain_types;
mod unit_types;

use std::fmt::{self, Write};
use std::iter::successors;
use std::ops::Index;
use std::sync::{Arc, LazyLock};

use numbers::Numbers;
pub(super) use unit_types::{STATS_KEYS, read_stats, write_stats};

use super::terrain::TerrainId;
use super::{Matchup, Terrain, Unit, UnitType, UnitTypeId};
use crate::file::{Document, FileError, Source, Table, Value};
use crate::{Ratio, name};

/// The most unit types, and the most terrain types, built-in ones included.
const MAX_TYPES: usize = 200;

/// The keys that hold a file's own types.
pub(super) const TYPE_KEYS: [&str; 2] = ["unit_type", "terrain_type"];

/// Every number of the game: the built-in ones, and whatever a scenario changed or added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(super) numbers: Numbers,
    pub(super) opportunity_fire: bool,
    unit_types: Vec<UnitType>,
    terrains: Vec<Terrain>,
    /// Row by row, with every `like` followed.
    matchups: Vec<Matchup>,
}

/// The products of the fixed multipliers in one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// The attacker's matchup and urban penalty, if it can attack this target.
    pub attack: Option<Ratio>,
    /// The target's matchup and cover.
    pub defense: Ratio,
}

impl Rules {
    /// The rules of the built-in data file.
    pub fn built_in() -> Arc<Rules> {
        static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            let source = Source::new("tactical.toml", include_str!("../../../data/tactical.toml"));
            Arc::new(Rules::default().amended_by(&source).expect("the data file is valid"))
        });
        Arc::clone(&RULES)
    }

    /// These rules with the changes of a rules file.
    pub fn amended_by(&self, source: &Source) -> Result<Rules, FileError> {
        let mut rules = self.clone();
        rules.amend(Document::parse(source)?.root())?;
        Ok(rules)
    }

    /// The keys of a rules file.
    #[doc(hidden)]
    pub fn keys() -> Vec<&'static str> {
        [Numbers::KEYS, &["opportunity_fire"], &TYPE_KEYS].concat()
    }

    pub(crate) fn amend(&mut self, changes: Value) -> Result<(), FileError> {
        let table = changes.table(&[&Rules::keys()[..], &["format"]].concat())?;
        self.numbers.amend(&table)?;
        table.update("opportunity_fire", &mut self.opportunity_fire, Value::flag)?;
        self.amend_types(&table)
    }

    /// The same for a game that uses this one as its board, where nobody fires.
    pub(crate) fn amend_board(&mut self, changes: Value) -> Result<(), FileError> {
        self.amend(changes)?;
        if self.opportunity_fire {
            let cause = "\"opportunity_fire\" is a rule of the tactical game only";
            let error = changes.any_table()?.error("opportunity_fire", cause);
            return Err(error.with_help("leave it out: armies fight only in battles"));
        }
        Ok(())
    }

    /// Adds the types that `table` lists, or changes those of the same name.
    pub(crate) fn amend_types(&mut self, table: &Table) -> Result<(), FileError> {
        unit_types::amend(&mut self.unit_types, &table.list("unit_type", MAX_TYPES)?)?;
        terrain_types::amend(&mut self.terrains, &table.list("terrain_type", MAX_TYPES)?)?;
        let kinds = || self.kinds().map(|(_, kind)| kind);
        let cells = kinds().flat_map(|row| kinds().map(move |column| (row, column)));
        self.matchups = cells.map(|(row, column)| self.inherited(row, column)).collect();
        Ok(())
    }

    /// The matchup stated nearest to `row` and `column` among the types that they are like.
    fn inherited(&self, row: UnitTypeId, column: UnitTypeId) -> Matchup {
        let lineage = |kind| successors(Some(kind), |&kind| self[kind].like);
        lineage(row)
            .find_map(|row| lineage(column).find_map(|column| self[row].against.get(&column)))
            .copied()
            .unwrap_or(Matchup { attack: Some(Ratio::ONE), defense: Ratio::ONE })
    }

    /// Writes them as the table `key` of a scenario.
    pub(crate) fn write(&self, key: &str, out: &mut String) -> fmt::Result {
        writeln!(out, "\n[{key}]")?;
        self.numbers.write(out)?;
        if self.opportunity_fire {
            writeln!(out, "opportunity_fire = true")?;
        }
        unit_types::write(&self.unit_types, key, out)?;
        terrain_types::write(&self.terrains, key, out)
    }

    /// Whether a defender that nobody attacks fires on an enemy in range.
    #[inline]
    pub fn opportunity_fire(&self) -> bool {
        self.opportunity_fire
    }

    pub(crate) fn steps_per_turn(&self) -> u32 {
        self.numbers.steps_per_turn
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = (&str, UnitTypeId)> + Clone {
        self.unit_types.iter().enumerate().map(|(i, t)| (t.name.as_str(), UnitTypeId(i as u8)))
    }

    pub(super) fn terrains(&self) -> impl Iterator<Item = (TerrainId, &Terrain)> + Clone {
        self.terrains.iter().enumerate().map(|(i, terrain)| (TerrainId(i as u8), terrain))
    }

    #[inline]
    pub(super) fn terrain(&self, id: TerrainId) -> &Terrain {
        &self.terrains[usize::from(id.0)]
    }

    /// The name of each unit type.
    pub fn unit_type_names(&self) -> impl Iterator<Item = &str> {
        self.kinds().map(|(name, _)| name)
    }

    /// The name of each terrain.
    pub fn terrain_names(&self) -> impl Iterator<Item = &str> {
        self.terrains.iter().map(|terrain| terrain.name.as_str())
    }

    /// The unit type called `name`.
    pub fn unit_type_named(&self, name: &str) -> Result<UnitTypeId, name::Unknown> {
        name::find("unit type", name, self.kinds())
    }

    /// The terrain called `name`.
    pub fn terrain_named(&self, name: &str) -> Result<&Terrain, name::Unknown> {
        name::find("terrain", name, self.terrains.iter().map(|t| (t.name.as_str(), t)))
    }

    /// The firepower multipliers of `own` against `other`.
    #[inline]
    pub fn matchup(&self, own: UnitTypeId, other: UnitTypeId) -> Matchup {
        self.matchups[usize::from(own.0) * self.unit_types.len() + usize::from(other.0)]
    }

    /// The fixed multipliers when `attacker`, standing in `from`, fires on `target` in `into`.
    #[inline]
    pub fn odds(
        &self,
        attacker: UnitTypeId,
        from: &Terrain,
        target: UnitTypeId,
        into: &Terrain,
    ) -> Odds {
        let streets =
            if from.urban || into.urban { self[attacker].urban_attack } else { Ratio::ONE };
        Odds {
            attack: self.matchup(attacker, target).attack.map(|attack| attack * streets),
            defense: self.matchup(target, attacker).defense * into.cover_for(self[target].domain),
        }
    }

    /// The firepower of `unit` after supply, damage and fatigue.
    #[inline]
    #[doc(hidden)]
    pub fn strength(&self, unit: &Unit) -> Ratio {
        unit.worth() * self.supply_factor(unit) * (Ratio::ONE - unit.fatigue)
    }

    /// The open hexes that `unit` covers in a turn, at its present supply.
    #[inline]
    #[doc(hidden)]
    pub fn speed(&self, unit: &Unit) -> Ratio {
        unit.stats.speed * self.supply_factor(unit)
    }

    #[inline]
    fn supply_factor(&self, unit: &Unit) -> Ratio {
        let least = self.numbers.unsupplied;
        least + (Ratio::ONE - least) * unit.supply
    }

    /// The damage of a whole turn of fire at even odds.
    #[doc(hidden)]
    pub fn damage_per_turn(&self) -> Ratio {
        self.numbers.damage * Ratio::new(f64::from(self.numbers.steps_per_turn))
    }

    /// The least and the most that odds count for.
    #[doc(hidden)]
    pub fn odds_limits(&self) -> (Ratio, Ratio) {
        (self.numbers.min_odds, self.numbers.max_odds)
    }

    /// What multiplies the cost of leaving a hex next to an enemy surface unit.
    #[doc(hidden)]
    pub fn disengage_cost(&self) -> Ratio {
        self.numbers.disengage_cost
    }

    /// How many hexes supply travels.
    #[doc(hidden)]
    pub fn supply_range(&self) -> u32 {
        self.numbers.supply_range
    }
}

impl Index<UnitTypeId> for Rules {
    type Output = UnitType;

    #[inline]
    fn index(&self, kind: UnitTypeId) -> &UnitType {
        &self.unit_types[usize::from(kind.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_name_the_types_of_the_data_file() {
        use {TerrainId as T, UnitTypeId as K};
        let rules = Rules::built_in();
        let kinds = [
            K::INFANTRY,
            K::ENGINEER,
            K::CAVALRY,
            K::ARMOR,
            K::ARTILLERY,
            K::AIR,
            K::NAVAL,
            K::SUPPLY,
        ];
        assert_eq!(
            kinds.map(|kind| rules[kind].name.as_str()).join(" "),
            "infantry engineer cavalry armor artillery air naval supply"
        );
        let terrains = [
            T::OPEN,
            T::FOREST,
            T::ELEVATED,
            T::ROAD,
            T::WATER,
            T::BRIDGE,
            T::IMPASSABLE,
            T::URBAN,
            T::FORTRESS,
        ];
        assert_eq!(String::from_iter(terrains.map(|id| rules.terrain(id).symbol())), ".f^=~b#u@");
    }
}
