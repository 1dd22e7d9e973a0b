//! Campaign files and rules files.

use sandtable_rules::campaign::Scenario;
use sandtable_rules::file::Source;
use sandtable_rules::{Scenario as _, Side, Size};

use crate::case::{Case, Play, assert_says, attack, go, read, refusal};

fn shore() -> Case {
    Case::new(". . . . ~").red("1 foot", [3, 0])
}

#[test]
fn an_army_that_could_not_be_played_is_refused() {
    for (army, at, reason) in [
        ("1 foot", [4, 0], "cannot stand"),
        ("1 ship", [0, 0], "cannot stand"),
        ("1 ship + 21 foot", [4, 0], "cannot carry"),
        ("1 foot", [3, 0], "two armies stand"),
        ("1 foot", [5, 0], "off the map"),
        ("0 foot", [0, 0], "has no elements"),
        ("1 fooot", [0, 0], "did you mean \"foot\""),
    ] {
        assert_says(&shore().blue(army, at).refusal(), reason);
    }
    assert_says(&shore().refusal(), "blue has no commanders");
    let idle = shore().text().replace("commanders = []", "commanders = [{ name = 'idle' }]");
    assert_says(&refusal(&idle), "blue has no armies");
}

#[test]
fn an_error_says_where_and_what() {
    let case = shore().blue("1 foot", [0, 0]).blue("1 foot", [1, 0]);
    let edited = |from, to| refusal(&case.text().replace(from, to));
    assert_says(&edited("turns", "turnz"), "campaign.toml:1:1");
    assert_says(&edited("commander = 'blue 1'", "commander = 'blue 0'"), "commands two armies");
    assert_says(&edited("commander = 'blue 1'", "commander = 'Zed'"), "unknown commander");
    assert_says(&edited("'red 0'", "'blue 0'"), "a name that no other has");
    let many = format!("recruits = [{}]", "{ type = 'foot' },".repeat(32));
    for (keys, reason) in [
        ("treasury = -1", "treasury"),
        ("recruits = [{ type = 'ship' }]", "no ships"),
        (&many, "31"),
    ] {
        assert_says(&case.clone().having(keys).refusal(), reason);
    }
    for (keys, reason) in [
        ("game = 'battle'", "campaign"),
        ("rules.speeds.foot = [1, 2]", "[road, dirt road, off road]"),
    ] {
        assert_says(&case.clone().with(keys).refusal(), reason);
    }
}

const HOUSE_RULES: &str = "speeds.foot = [20, 20, 15]\ngrounds.open.defense_bonus = 3\nbattle.desperate_gap = 20\ntactical.demolition_steps = 3";

fn with_house_rules() -> Scenario {
    let text = shore().with("rules = 'house.toml'").blue("1 foot", [0, 0]).text();
    Scenario::read_with(&Source::new("campaign.toml", &text), &mut |path| {
        Ok(Source::new(path, HOUSE_RULES))
    })
    .unwrap()
}

#[test]
fn a_rules_file_changes_only_what_it_lists() {
    let play = Play::new(&with_house_rules(), 0);
    assert_eq!(play.clone().day(&[attack(0, 1)], &[]).battle()[1].defense_bonus, 3);
    assert_eq!(play.army(0).pace.miles, [20, 20, 15]);
    assert_eq!(with_house_rules().rules().raising_days(), 5);
}

#[test]
fn a_new_terrain_takes_its_ground_from_the_rules() {
    let case = Case::new(". r r r r r r .").with(
        "terrain_type = [{ name = 'rail', symbol = 'r' }]; rules.grounds.rail.going = 'road'",
    );
    let case = case.blue("1 wheeled", [0, 0]).red("1 foot", [7, 0]);
    assert_eq!(case.start().day(&[go(0, [6, 0])], &[]).at(0), Some([6, 0]));
    let scenario = read(&case.text());
    assert!(read(&scenario.write()) == scenario);
}

#[test]
fn a_written_campaign_reads_back_the_same() {
    let built_in = Scenario::BUILT_IN.iter().map(|(_, text)| read(text));
    let generated = (0..6).map(|seed| Scenario::generate(Size::Small, seed));
    for scenario in built_in.chain(generated).chain([with_house_rules()]) {
        assert!(read(&scenario.write()) == scenario, "{}", scenario.summary());
    }
}

#[test]
fn the_example_in_the_docs_is_a_campaign() {
    let page = include_str!("../../../docs/campaign-files.md");
    let example = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next());
    assert_eq!(read(example.unwrap()).camp(Side::Blue).free.len(), 1);
}
