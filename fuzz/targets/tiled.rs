//! Tiled's maps.

#![no_main]

use sandtable_rules::file::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A map names its tilesets' files, and the fuzzer is not to wander among those of the machine.
    if !text.contains("source") && !text.contains("template") {
        let checked = sandtable::embed::check_tiled_map(&Source::new("fuzz.tmx", text));
        drop(checked.map_err(|failure| failure.to_string()));
    }
});
