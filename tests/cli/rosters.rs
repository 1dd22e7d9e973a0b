//! Rosters as people lay them out: whatever is not read is told.

use serde_json::{Value, json};

use crate::Desk;

fn desk() -> Desk {
    Desk::with_copy_of("inputs/rosters")
}

fn strengths(result: &Value) -> Vec<f64> {
    let forces = result["forces"].as_object().unwrap().values();
    forces.map(|force| force["troop_strength"].as_f64().unwrap()).collect()
}

#[test]
fn rows_that_no_force_takes_are_noted_with_the_nearest_force() {
    let desk = desk();
    let note = r#"typo.csv:3:1: no force takes what is listed for "Adda": the row of 60 pikemen (did you mean "Ada"?)"#;
    desk.notes("check typo.toml", &[note]);
    desk.notes("resolve typo.toml --choose Ada=attack Bors=attack", &[note]);
    desk.notes("advise typo.toml --side red", &[note]);
    desk.notes("match idle idle --games 2 --scenario typo.toml", &[note]);
    desk.notes("check typo.csv", &["\"Adda\" is taken for a force of its own"]);
    desk.write("typo.csv", "Type,Count,Force\nogres,2,\nogres,3,Ada\nogres,4,Bors");
    desk.notes("check typo.toml", &["no force takes the row of 2 ogres"]);
}

#[test]
fn a_column_can_be_named_and_its_sides_stand_for_forces() {
    let desk = desk();
    desk.notes("check side.toml", &["the column \"Side\" is ignored", "Ada and Bors each take"]);
    let named = desk.text("side.toml").replace(".csv\"", ".csv\"\ncolumns = { force = 'Side' }");
    desk.write("named.toml", &named);
    assert_eq!(strengths(&desk.notes("check named.toml", &[])), [160.0, 24.0]);
    desk.run("resolve named.toml --choose Ada=reorganize Bors=attack --save next.toml");
    assert_eq!(desk.text("next.toml").matches("columns =").count(), 1);
    desk.run("check next.toml");
    desk.write("named.toml", named.replace("'Side'", "'Sied'"));
    desk.refuses("check named.toml", &["no column is headed \"Sied\"", "did you mean \"Side\""]);
    desk.refuses("check side.csv --column cuont=Side", &["did you mean \"count\""]);
    desk.refuses("check side.csv --column name=Side --column force=Side", &["both name and force"]);
}

#[test]
fn doubtful_counts_are_noted_until_their_column_is_named() {
    let desk = desk();
    desk.notes(
        "check number.csv",
        &["the counts are those of \"Number\"", "looks like row numbers"],
    );
    let named = desk.notes("check number.csv --column count=Elements", &["\"Number\" is ignored"]);
    assert_eq!(strengths(&named), [212.0]);
    desk.notes("check countdirty3.csv", &["\"Elements\" is ignored", "no column gives counts"]);
    desk.refuses("check countdirty3.csv --column count=Elements", &["countdirty3.csv:4:9"]);
    desk.write("a.csv", "type,count,lost\nogres,1,050\nbowmen,,\n");
    desk.notes("check a.csv", &["3:1: this row has no count", "if it is 1,050, put quotes"]);
}

#[test]
fn each_ignored_column_and_row_is_noted() {
    let desk = desk();
    desk.notes(
        "check quality-in-features.csv",
        &["\"Features\" is ignored, with its \"Fine Equipment"],
    );
    desk.notes("check own-ts.csv", &["\"TS\" is ignored", "\"class\" is ignored"]);
    desk.write("a.csv", "sep=,\nogres,4\nType,Count,,Empty\nbowmen,2,elite,\nTotal TS,4\n");
    desk.notes(
        "check a.csv",
        &["2:1: the row above the header", "5:1: this row is taken for a total", "column 3"],
    );
    desk.write("a.csv", "Type,Qty\nlight artillery,2\nline infantry,9\n");
    desk.notes("check a.csv", &["light artillery is taken for TL2"]);
    desk.notes("check a.csv --tl 5", &[]);
}

#[test]
fn a_total_must_add_up() {
    let desk = desk();
    desk.refuses(
        "check spilltotal.csv",
        &["does not add up: it is 1215, and the counts come to 16"],
    );
    let sheet = "Force,Type,Count\n,Total,19\nAda,ogres,4\n,bowmen,5\n,Subtotal,9\nBors,ogres,10\n,Subtotal,10\n\
                 Ada,Total,9\n,Grand total,19\n";
    desk.write("a.csv", sheet);
    assert_eq!(strengths(&desk.notes("check a.csv", &[])), [42.0, 80.0]);
    desk.write("a.csv", sheet.replace("Subtotal,10", "Subtotal,11"));
    desk.refuses("check a.csv", &["a.csv:7:11", "does not add up"]);
}

#[test]
fn singular_and_plural_are_alike_and_unknown_names_come_together() {
    let desk = desk();
    assert_eq!(strengths(&desk.json("check plural.csv")), [15.0 + 2.0 + 0.0 + 2.0]);
    assert_eq!(strengths(&desk.notes("check plural-heading.csv --tl 5", &[])), [20.0]);
    desk.write("a.csv", "type,gear\nPikman,\nzeppelin,superb\nPikman,\nogre,");
    desk.refuses(
        "check a.csv",
        &["3 names are unknown", "did you mean \"pikemen\"", "\"zeppelin\"", "gear \"superb\""],
    );
}

#[test]
fn a_layout_that_is_refused_says_what_to_change() {
    let desk = desk();
    desk.refuses("check count-in-name.csv", &["leave only \"pikemen\" here, and give 5 as"]);
    desk.refuses(
        "check unit-and-element.csv",
        &["\"Unit\" and \"Element\"", "--column \"type=Element\""],
    );
    let result =
        desk.notes("check unit-and-element.csv --column type=Element --column name=Unit", &[]);
    assert_eq!(strengths(&result), [32.0]);
}

#[test]
fn the_further_types_are_known_and_are_written_only_when_used() {
    let desk = desk();
    assert_eq!(strengths(&desk.notes("check longship.csv --tl 5", &[])), [6.0]);
    let battle = desk
        .text("side.toml")
        .replacen("side.csv", "longship.csv", 1)
        .replace("side.csv", "plural-heading.csv");
    desk.write("sea.toml", format!("terrain = 'coast'\n{battle}"));
    desk.run("match idle idle --games 2 --scenario sea.toml --replays .");
    let written = desk.values("game-0000.json")[0]["scenario"].to_string();
    assert!(
        written.contains(r#"name = \"longship\""#) && !written.contains("leviathan"),
        "{written}"
    );
    desk.run("replay game-0000.json --verify");
}

#[test]
fn a_type_that_is_like_another_changes_only_what_it_says() {
    let desk = desk();
    let types = "[[element_type]]\nname = 'knights'\nlike = 'heavy cavalry'\ntroop_strength = 6\n";
    desk.write("side.csv", "type,count\nknight,10");
    desk.write("own.toml", desk.text("side.toml") + types);
    let ada = desk.json("check own.toml")["forces"]["Ada"].take();
    assert_eq!([&ada["classes"], &ada["raise"]], [&json!({ "cavalry": 60.0 }), &json!(1600.0)]);
    desk.write("own.toml", desk.text("side.toml") + &types.replace("cavalry", "calvary"));
    desk.refuses("check own.toml", &["did you mean \"heavy cavalry\""]);
}

#[test]
fn units_in_headings_serial_numbers_and_a_last_row_with_no_type_are_noted() {
    let desk = Desk::new();
    for (sheet, notes) in [
        ("Type,Number (men),Lost (elements)\nbowmen,200,5", &["not as men", "as percent"][..]),
        ("Type,Number (elements),Lost (%)\nbowmen,200,5", &[]),
        ("Number,Type\n101,bowmen\n102,pikemen\n103,ogres", &["looks like row numbers"]),
        ("Type,Count,Gear\nbowmen,10,good\n,10,fine", &["3:1: the last row has no type"]),
    ] {
        desk.write("a.csv", sheet);
        desk.notes("check a.csv --tl 5", notes);
    }
}
