//! Rosters on their own.

#![no_main]

use sandtable_rules::battle::{Force, Rules};
use sandtable_rules::file::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Force::of_roster("fuzz", None, &[], &Source::new("fuzz.csv", text), &Rules::built_in()) {
        Ok(forces) => drop(Vec::from_iter(forces.iter().map(Force::troop_strength))),
        Err(error) => drop(error.to_string()),
    }
});
