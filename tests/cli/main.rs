//! The built command, driven from outside.

mod bad_input;
mod balance;
mod battle;
#[cfg(unix)]
mod bots;
mod budgets;
mod campaign;
mod commands;
mod format_1;
mod format_2;
mod historical;
mod imitate;
mod import;
mod imports;
mod limits;
mod matches;
mod ordinary_files;
#[cfg(unix)]
mod outside;
mod overwriting;
mod page;
mod rosters;
mod rules_versions;
mod serve;
mod table;
mod tiled;
mod tournament;
mod train;
mod workbooks;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const FORD: &str = r#"game = "tactical"
name = "Gué"
turns = 6
map = """
. . f ~ . .
 . = = b u .
"""
objectives = [{ at = [4, 1], held_by = "red" }]

[blue]
units = [
  { type = "cavalry", at = [0, 0] },
  { type = "armor", at = [1, 1] },
]

[red]
units = [{ type = "infantry", at = [4, 1] }]
"#;

/// An empty folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    /// One with a copy of the files in this `folder` of `tests/`.
    fn with_copy_of(folder: &str) -> Desk {
        fn copy(from: &Path, to: &Path) {
            fs::create_dir_all(to).unwrap();
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                match entry.path().is_dir() {
                    true => copy(&entry.path(), &to.join(entry.file_name())),
                    false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
                }
            }
        }
        let desk = Desk::new();
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder), &desk.path(""));
        desk
    }

    /// The values in a file of JSON, such as one for each line.
    fn values(&self, name: &str) -> Vec<Value> {
        let text = self.read(name);
        serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The `line` is split at its spaces, except between double quotes.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        for (part, is_quoted) in line.split('"').zip([false, true].into_iter().cycle()) {
            command.args(part.split(|c| c == ' ' && !is_quoted).filter(|word| !word.is_empty()));
        }
        command.current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    /// What a command that must succeed prints.
    fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        let json: Value = serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap();
        assert!(json["version"].is_string() && json["rules_version"].is_u64(), "{json}");
        json
    }

    /// The result of a command that must give a note with each of `expected` in it, and no other note.
    #[track_caller]
    fn notes(&self, line: &str, expected: &[&str]) -> Value {
        let output = self.command(&format!("{line} --json")).output().unwrap();
        let told = String::from_utf8_lossy(&output.stderr);
        let result: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{line}: {told}"));
        let notes = Vec::from_iter(
            result["notes"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()),
        );
        assert_eq!(notes.len(), expected.len(), "{line}: {told}");
        for (note, expected) in notes.iter().zip(expected) {
            assert!(note.contains(expected) && told.contains(note), "{line}: {expected}: {told}");
        }
        result
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Asserts that a command is refused as bad input, by a message with all of `expected` in it.
    fn refuses(&self, line: &str, expected: &[&str]) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}: {message}");
        assert!(expected.iter().all(|part| message.contains(part)), "{line}: {message}");
    }
}

/// The limit only keeps a failing test from hanging.
fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never happens that {what}");
        sleep(Duration::from_millis(2));
    }
}
