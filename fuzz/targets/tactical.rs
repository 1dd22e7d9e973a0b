//! Tactical scenarios.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    sandtable_fuzz::scenario::<sandtable_rules::tactical::Tactical>(text);
});
