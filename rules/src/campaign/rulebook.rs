//! The numbers of the game: its own, and those of the two games that it joins.

use std::fmt::{self, Write};
use std::sync::{Arc, LazyLock};

use crate::RULES_VERSION;
use crate::battle::{self, Mobility};
use crate::file::{Document, FileError, Source, Table, Value, quoted};
use crate::tactical::{self, Hex, Map};
use numbers::Numbers;

mod numbers {
    use crate::file::numbers;

    numbers! {
        miles_per_hex: u32, whole(1..=1_000);
        sight: u32, whole(1..=100);
        scouting_sight: u32, whole(1..=100);
        ally_hexes: u32, whole(0..=10);
        days_per_month: u32, whole(1..=1_000);
        shortfall_percent: i32, signed(0..=99);
        raising_days: u32, whole(1..=1_000);
    }
}

/// The mobilities that have a row of speeds.
const MARCHING: [Mobility; 5] = [
    Mobility::Foot,
    Mobility::Mounted,
    Mobility::Wheeled,
    Mobility::Motorized,
    Mobility::Mechanized,
];
/// The columns of that table.
pub(super) const GOINGS: [&str; 3] = ["road", "dirt road", "off road"];
pub(super) const OFF_ROAD: usize = 2;

const TABLES: [&str; 4] = ["speeds", "grounds", "tactical", "battle"];

/// Every number of the game: the built-in ones, and whatever a campaign changed or added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) numbers: Numbers,
    /// The version of the rules that it is played by.
    version: u32,
    /// Miles a day, by mobility and going.
    speeds: [[u32; GOINGS.len()]; MARCHING.len()],
    /// By terrain.
    grounds: Vec<Ground>,
    pub(super) tactical: Arc<tactical::Rules>,
    pub(super) battle: Arc<battle::Rules>,
}

/// What a terrain is to an army.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Ground {
    /// The terrain of a battle on it.
    pub battle: battle::Terrain,
    /// The DB of an army that defends it.
    pub defense_bonus: i32,
    /// Whether a battle on it is a siege.
    pub siege: bool,
    /// The margin that leaves the loser of an encounter's first contest confused.
    pub(super) surprise: i32,
    pub(super) going: usize,
}

impl Rules {
    /// The rules of the built-in data files.
    pub fn built_in() -> Arc<Rules> {
        static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            let open = Ground {
                battle: battle::Terrain::Open,
                defense_bonus: 0,
                siege: false,
                surprise: 8,
                going: OFF_ROAD,
            };
            let blank = Rules {
                numbers: Numbers::default(),
                version: RULES_VERSION,
                speeds: Default::default(),
                grounds: vec![open],
                tactical: tactical::Rules::built_in(),
                battle: battle::Rules::built_in(),
            };
            let source = Source::new("campaign.toml", include_str!("../../data/campaign.toml"));
            Arc::new(blank.amended_by(&source).expect("the data file is valid"))
        });
        Arc::clone(&RULES)
    }

    /// These rules with the changes of a rules file.
    pub fn amended_by(&self, source: &Source) -> Result<Rules, FileError> {
        let mut rules = self.clone();
        rules.amend(Some(Document::parse(source)?.root()), None)?;
        Ok(rules)
    }

    /// The keys of a rules file.
    #[doc(hidden)]
    pub fn keys() -> Vec<&'static str> {
        [Numbers::KEYS, &["version"], &TABLES].concat()
    }

    /// Applies `changes`, and the types that a campaign's `file` lists, which the changes may name.
    pub(super) fn amend(
        &mut self,
        changes: Option<Value>,
        file: Option<&Table>,
    ) -> Result<(), FileError> {
        let changes = changes
            .map(|changes| changes.table(&[&Rules::keys()[..], &["format"]].concat()))
            .transpose()?;
        let changed = |key| changes.as_ref().and_then(|changes| changes.get(key));
        let listing = |key| file.filter(|file| file.get(key).is_some());
        if let Some(version) = changed("version") {
            self.go_back_to(version.whole(1..=RULES_VERSION)?);
        }
        changed("tactical")
            .into_iter()
            .try_for_each(|value| Arc::make_mut(&mut self.tactical).amend_board(value))?;
        listing("terrain_type")
            .into_iter()
            .try_for_each(|file| Arc::make_mut(&mut self.tactical).amend_types(file))?;
        changed("battle")
            .into_iter()
            .try_for_each(|value| Arc::make_mut(&mut self.battle).amend(value))?;
        if let Some(version) = changed("version").filter(|_| self.is_version_1())
            && self.battle.broken_percent().is_some()
        {
            let error = version.error("no force breaks under version 1 of the rules");
            return Err(error.with_help("leave out either version or broken_percent"));
        }
        listing("element_type")
            .into_iter()
            .try_for_each(|file| Arc::make_mut(&mut self.battle).amend_types(file))?;

        self.grounds.resize(self.tactical.terrain_names().count(), self.grounds[0]);
        changes.iter().try_for_each(|changes| self.numbers.amend(changes))?;
        changed("speeds").into_iter().try_for_each(|value| self.amend_speeds(value))?;
        changed("grounds").into_iter().try_for_each(|value| self.amend_grounds(value))
    }

    /// Makes them the rules of an earlier `version`.
    pub(super) fn go_back_to(&mut self, version: u32) {
        if version < 2 {
            self.version = 1;
            Arc::make_mut(&mut self.battle).make_unbreakable();
        }
    }

    /// Whether they are those of version 1, in which an order lapses with no event, the leader of a
    /// laden fleet always lands, and troops stand still on the day that they do.
    pub(super) fn is_version_1(&self) -> bool {
        self.version == 1
    }

    fn amend_speeds(&mut self, speeds: Value) -> Result<(), FileError> {
        for (mobility, row) in
            speeds.any_table()?.among("mobility", &MARCHING.map(Mobility::name))?
        {
            let miles = row.list(GOINGS.len())?.into_iter().map(|miles| miles.whole(1..=1_000));
            self.speeds[mobility] = (miles.collect::<Result<Vec<u32>, _>>()?.try_into())
                .map_err(|_| row.error("expected miles a day as [road, dirt road, off road]"))?;
        }
        Ok(())
    }

    fn amend_grounds(&mut self, grounds: Value) -> Result<(), FileError> {
        let terrains = Vec::from_iter(self.tactical.terrain_names());
        for (terrain, value) in grounds.any_table()?.among("terrain", &terrains)? {
            let table = value.table(&["going", "battle", "defense_bonus", "surprise", "siege"])?;
            let ground = &mut self.grounds[terrain];
            table.update("going", &mut ground.going, |value| {
                value.one_of("going", GOINGS.into_iter().zip(0..))
            })?;
            table.update("battle", &mut ground.battle, |value| {
                value.one_of("terrain", battle::Terrain::names())
            })?;
            table.update("defense_bonus", &mut ground.defense_bonus, |value| {
                value.signed(0..=100)
            })?;
            table.update("surprise", &mut ground.surprise, |value| value.signed(1..=100))?;
            table.update("siege", &mut ground.siege, Value::flag)?;
        }
        Ok(())
    }

    /// Writes the `[rules]` table of a campaign that has the `used` entries.
    pub(super) fn write<'a>(
        &self,
        used: impl Iterator<Item = &'a battle::Element>,
        out: &mut String,
    ) -> fmt::Result {
        writeln!(out, "\n[rules]")?;
        if self.version != RULES_VERSION {
            writeln!(out, "version = {}", self.version)?;
        }
        self.numbers.write(out)?;
        for (mobility, miles) in MARCHING.iter().zip(self.speeds) {
            writeln!(out, "speeds.{mobility} = {miles:?}")?;
        }
        for (name, ground) in self.tactical.terrain_names().zip(&self.grounds) {
            let Ground { battle, defense_bonus, siege, surprise, going } = ground;
            write!(
                out,
                "grounds.{} = {{ going = \"{}\", battle = \"{battle}\", ",
                quoted(name),
                GOINGS[*going]
            )?;
            writeln!(
                out,
                "defense_bonus = {defense_bonus}, surprise = {surprise}, siege = {siege} }}"
            )?;
        }
        self.tactical.write("rules.tactical", out)?;
        self.battle.write("rules.battle", used, out)
    }

    /// The rules of its battles.
    pub fn battle(&self) -> &battle::Rules {
        &self.battle
    }

    /// What `hex` is to an army.
    #[doc(hidden)]
    pub fn ground(&self, map: &Map, hex: Hex) -> Ground {
        self.ground_of(map.terrain_id(hex))
    }

    pub(super) fn ground_of(&self, terrain: tactical::TerrainId) -> Ground {
        self.grounds[usize::from(terrain.0)]
    }

    /// The days from ordering recruits to having them.
    #[doc(hidden)]
    pub fn raising_days(&self) -> u32 {
        self.numbers.raising_days
    }

    /// The longest route, in hexes, from which an army joins a battle.
    #[doc(hidden)]
    pub fn ally_hexes(&self) -> u32 {
        self.numbers.ally_hexes
    }

    /// Miles a day at one hex a step.
    pub(super) fn top_speed(&self) -> u32 {
        self.numbers.miles_per_hex * self.tactical.steps_per_turn()
    }

    /// The miles a day of an element on its own.
    pub(super) fn speed(&self, mobility: Mobility, going: usize) -> u32 {
        match MARCHING.iter().position(|&marching| marching == mobility) {
            Some(row) => self.speeds[row][going].min(self.top_speed()),
            None if mobility == Mobility::None => 0,
            None => self.top_speed(),
        }
    }
}
