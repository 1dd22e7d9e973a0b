//! Campaigns.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    sandtable_fuzz::scenario::<sandtable_rules::campaign::Campaign>(text);
});
