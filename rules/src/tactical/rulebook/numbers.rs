//! The numbers that belong to no unit or terrain type. The data file says what each means.

use std::fmt::{self, Write};

use crate::Ratio;
use crate::file::{FileError, Table};

/// Declares each number once, with its key and the method of `Value` that reads it.
macro_rules! numbers {
    ($($field:ident: $type:ty = $key:literal, $read:ident($($range:expr)?);)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Numbers {
            $(pub(crate) $field: $type,)*
        }

        impl Numbers {
            pub(super) const KEYS: &[&str] = &[$($key),*];

            pub(super) fn amend(&mut self, table: &Table) -> Result<(), FileError> {
                $(table.update($key, &mut self.$field, |value| value.$read($($range)?))?;)*
                Ok(())
            }

            pub(super) fn write(&self, out: &mut String) -> fmt::Result {
                $(writeln!(out, "{} = {}", $key, numbers!(@written $read self.$field))?;)*
                Ok(())
            }
        }
    };
    (@written percent $number:expr) => { $number.percent() };
    (@written $read:ident $number:expr) => { $number };
}

numbers! {
    steps_per_turn: u32 = "steps_per_turn", whole(1..=200);
    detour: Ratio = "detour_hexes", ratio(0.0..=100.0);
    disengage_cost: Ratio = "disengage_cost", ratio(1.0..=100.0);
    bridging_speed: Ratio = "bridging_speed", ratio(0.01..=100.0);
    demolition_steps: u32 = "demolition_steps", whole(1..=10_000);
    damage: Ratio = "damage_percent", percent();
    min_odds: Ratio = "min_odds", ratio(0.0..=1.0);
    max_odds: Ratio = "max_odds", ratio(1.0..=100.0);
    luck: Ratio = "luck_percent", percent();
    attack_fatigue: Ratio = "attack_fatigue_percent", percent();
    move_fatigue: Ratio = "move_fatigue_percent", percent();
    rest: Ratio = "rest_percent", percent();
    max_fatigue: Ratio = "max_fatigue_percent", percent();
    fortify: Ratio = "fortify_percent", percent();
    max_fortification: Ratio = "max_fortification_percent", percent();
    supply_use: Ratio = "supply_use_percent", percent();
    resupply: Ratio = "resupply_percent", percent();
    supply_range: u32 = "supply_range", whole(0..=100);
    unsupplied: Ratio = "unsupplied_percent", percent();
    concealed_sight: Ratio = "concealed_sight_percent", percent();
    revealed_turns: u32 = "revealed_turns", whole(0..=10_000);
}
