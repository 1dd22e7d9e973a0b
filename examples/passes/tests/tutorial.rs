//! The tutorial shows this crate, and its commands do what it says.

use std::process::Command;

use serde_json::Value;

const PAGE: &str = include_str!("../../../docs/own-game.md");

fn blocks(language: &str) -> Vec<&'static str> {
    PAGE.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_page_shows_all_the_code_which_is_under_200_lines() {
    let (main, tests) = (include_str!("../src/main.rs"), include_str!("../src/tests.rs"));
    assert_eq!(blocks("rust").join("\n"), format!("{main}\n{tests}"));
    assert!(main.lines().count() < 200);
}

#[test]
fn its_commands_train_an_opponent_that_beats_the_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| {
        let words = shlex::split(line.strip_prefix("cargo run --release -- ").unwrap()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_passes"));
        let output = command.args(words).arg("--json").current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    let results = Vec::from_iter(blocks("sh")[0].lines().map(run));
    assert!(results[1]["score_interval"][0].as_f64().unwrap() > 0.6, "{}", results[1]);
    assert!(results[4]["text"].as_str().unwrap().contains("\nblue: "));
}
