//! Battles, with their rosters, and saving them over their own text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(battle) = sandtable_fuzz::scenario::<sandtable_rules::battle::Battle>(text) {
        let own = text.split('\0').next().unwrap_or_default();
        let _ = battle.rewrite(&battle, own, &str::to_owned);
    }
});
