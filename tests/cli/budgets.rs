//! Small inputs that ask for much.

use crate::Desk;
use crate::serve::converse;

#[test]
fn a_duel_with_too_many_states_is_refused_and_the_server_goes_on() {
    let desk = Desk::with_copy_of("inputs/load");
    let gentle = desk.text("duel-gentle.json").replace("\"time_ms\": 100, ", "");
    let replies = converse(
        &desk,
        "serve",
        format!("{}\n{}", gentle.trim(), desk.text("duel-skirm3.json")).into(),
    );
    assert!(replies[0]["error"]["message"].as_str().unwrap().contains("more than 10000000 states"));
    assert_eq!(replies[1]["result"]["orders"].as_array().unwrap().len(), 1);
}

#[test]
fn a_search_ends_with_the_servers_time_whatever_it_asks_for() {
    let desk = Desk::with_copy_of("inputs/load");
    let request =
        desk.text("duel-skirm3.json").replace("100", "1e9").replace("solver", "search:100000");
    let batch = format!("[{0}, {0}]", request.trim());
    let replies = converse(&desk, "serve --max-time 0.000001", batch.into()).remove(0);
    assert!(
        replies[0]["result"]["orders"].is_array() && replies[1]["error"]["code"] == -32003,
        "{replies}"
    );
}

#[test]
fn a_page_is_in_proportion_to_its_replay() {
    let desk = Desk::new();
    let units = |column| format!("units = [{{ type = 'armor', at = [{column}, 9] }}]");
    let map = vec![".".repeat(200); 200];
    desk.write(
        "wide.toml",
        format!("turns = 60\nmap = {map:?}\nblue.{}\nred.{}", units(0), units(199)),
    );
    desk.run("match random random --games 2 --scenario wide.toml --replays .");
    desk.run("match idle idle --only-game 2 --scenario even-duel --replays .");
    desk.notes("replay game-0000.json --html wide.html", &[]);
    desk.run("replay game-0002.json --html small.html");
    let bytes = |name| desk.read(name).len();
    assert!(
        bytes("wide.html") - bytes("small.html") < 20 * bytes("game-0000.json"),
        "{}",
        bytes("wide.html")
    );
}

#[test]
fn escape_codes_in_names_are_shown_as_text() {
    let desk = Desk::with_copy_of("inputs/load");
    desk.write("escape.toml", desk.text("escape.toml").replace("\\u0007", "\\u009b"));
    desk.write("a.csv", "type,count,x\x1b[2J\nogres,1,\x1b[2J\nogres\x1b[2J,1,");
    desk.run("match scripted idle --games 2 --scenario escape.toml --replays .");
    for line in [
        "check escape.toml",
        "check escape.toml --json",
        "replay game-0000.json",
        "advise escape.toml --side blue",
        "check a.csv",
        "odds x y --scenario escape.toml",
    ] {
        let output = desk.command(line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("[2J") && !text.contains(['\x1b', '\u{9b}']), "{line}: {text:?}");
    }
}
