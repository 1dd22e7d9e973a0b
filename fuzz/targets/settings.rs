//! Training configs, and the rules files of the three games.

#![no_main]

use sandtable_rules::file::Source;
use sandtable_rules::{battle, campaign, tactical};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz.toml", text);
    let errors = [
        sandtable_training::Settings::default().amended_by(&source).err(),
        tactical::Rules::built_in().amended_by(&source).err(),
        battle::Rules::built_in().amended_by(&source).err(),
        campaign::Rules::built_in().amended_by(&source).err(),
    ];
    errors.iter().flatten().for_each(|error| drop(error.to_string()));
});
