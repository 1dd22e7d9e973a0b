//! Files as people type them, and as Windows saves them.

use serde_json::Value;

use crate::{Desk, FORD};

const BATTLE: &str = r#"game = "battle"
reorganize = false

[[force]]
name = "Blücher"
side = "blue"
defense_bonus = 2
elements = [{ type = "heavy infantry", count = 20 }]

[[force]]
name = "René"
side = "red"
roster = "host.csv"
"#;
const ROSTER: &str = "type,count,lost,name\npikemen,15,2.5,\nbowmen,10,,René";

/// One text in each of the ways that it may be saved.
fn saved(text: &str) -> [Vec<u8>; 6] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        crlf.chars().map(|c| c as u8).collect(),
        format!("\n{}", text.replace('\n', " \t\n\n\t").replace(" = ", "\t=  ")).into(),
        text.to_uppercase()
            .replace("ARMOR", "ARMOUR")
            .replace("DEFENSE", "DEFENCE")
            .replace("HOST.CSV", "host.csv")
            .into(),
    ]
}

/// Asserts that `command` gives the same `result` however the file called `name` is saved.
fn assert_same(desk: &Desk, (name, text): (&str, &str), command: &str, result: fn(Value) -> Value) {
    desk.write(name, text);
    let expected = result(desk.json(command));
    assert!(!expected.is_null());
    for (nth, bytes) in saved(text).into_iter().enumerate() {
        desk.write(name, bytes);
        assert_eq!(result(desk.json(command)), expected, "{name}, saved in way {nth}");
    }
}

#[test]
fn every_kind_of_file_gives_the_same_result_however_it_is_saved() {
    let (desk, digest) = (Desk::new(), |mut result: Value| result["digest"].take());
    let play = |file| format!("match scripted random --games 4 --scenario {file}");
    assert_same(&desk, ("ford.toml", FORD), &play("ford.toml"), digest);
    desk.write("host.csv", ROSTER);
    assert_same(&desk, ("battle.toml", BATTLE), &play("battle.toml"), digest);
    assert_same(&desk, ("host.csv", ROSTER), &play("battle.toml"), digest);
    let config = ("config.toml", "batch = 300 # café\nshards = 2");
    let train = "train --config config.toml --decisions 1 --overwrite";
    assert_same(&desk, config, train, |mut result| result["match"]["digest"].take());
}

#[test]
fn a_battle_in_capitals_takes_its_names_in_any_spelling_and_is_saved() {
    let desk = Desk::new();
    desk.write("host.csv", ROSTER);
    desk.write("battle.toml", &saved(BATTLE)[5]);
    desk.run(
        "resolve battle.toml --choose blu\u{308}cher=Defence rené=attack --seed 1 --save next.toml",
    );
    assert!(desk.run("check next.toml").contains("BLÜCHER"));
}

#[test]
fn a_last_letter_in_windows_1252_is_not_taken_for_cut_off_utf_8() {
    let desk = Desk::new();
    desk.write("host.csv", b"type,force\nbowmen,Ren\xe9");
    assert!(desk.json("check host.csv")["forces"]["René"].is_object());
}

#[test]
fn what_a_word_processor_or_a_locale_does_to_toml_is_named() {
    let desk = Desk::new();
    for (line, expected) in [
        ("name = “Ford”", ["f.toml:2:8", "curly quote"]),
        ("turns\u{a0}= 3", ["f.toml:2:6", "no-break space"]),
        ("defense bonus = 2", ["f.toml:2:", "with _ in place of its spaces"]),
        ("stakes = 0,5", ["f.toml:2:", "a fraction with a point"]),
    ] {
        desk.write("f.toml", format!("game = 'battle'\n{line}\nround = 1"));
        desk.refuses("check f.toml", &expected);
    }
}
