//! `balance`.

use serde_json::{Value, json};

use crate::Desk;

/// Blue's armor needs three turns to reach the town, in which nobody stands. Red's one unit cannot move.
const RACE: &str = r#"# A race for the town.
turns = 6 # enough, and to spare
map = ". . . . . . u . . . ~ ."
objectives = [{ at = [6, 0], held_by = "red", name = "Town" }]
blue.units = [{ type = "armor", at = [0, 0], speed = 2, name = "Spearhead" }]
red.units = [{ type = "post", at = [11, 0] }]

[[unit_type]]
name = "post" # it stays where it is
like = "infantry"
speed = 0
"#;

const DUEL: &str = r#"# Two alike, but for the modifier.
rules = "house.toml"
[[force]]
name = "Ada"
side = "blue"
modifier = 6 # the high ground
elements = [{ type = "pikemen", count = 9 }]
[[force]]
name = "Bors"
side = "red"
elements = [{ type = "pikemen", count = 9 }]
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("race.toml", RACE);
    desk.write("duel.toml", DUEL);
    desk.write("house.toml", "allies_modifier = -2");
    desk
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn total(list: &Value, key: &str) -> f64 {
    items(list).map(|item| item[key].as_f64().unwrap()).sum()
}

#[test]
fn it_tells_who_wins_how_and_when_and_warns_if_that_depends_on_the_agent() {
    let result = desk().json("balance race.toml --agent scripted --agent idle --games 21");
    let [scripted, idle] = [0, 1].map(|nth| &result["agents"][nth]);
    assert_eq!(
        [&scripted["games"], &scripted["blue_score"], &idle["blue_score"]],
        [&json!(21), &json!(1.0), &json!(0.0)]
    );
    assert_eq!(
        (&result["endings"], &result["median_length"]),
        (&json!({ "points": 42 }), &json!(6))
    );
    assert_eq!(
        [scripted, idle, &result].map(|it| it["objectives"][0]["changes_hands"].as_f64()),
        [1.0, 0.0, 0.5].map(Some)
    );
    assert_eq!(result["depends_on_agent"], true);
    assert!(result["verdict"].as_str().unwrap().starts_with("It is one-sided, for blue"));
    assert!(result["advice"].to_string().contains("less time: --tune turns=2..6"), "{result}");
    assert_eq!(
        desk().json("balance race.toml --agent scripted --agent hard --games 21")["depends_on_agent"],
        false
    );
}

#[test]
fn in_each_game_its_games_are_a_matchs_without_the_twins_and_damage_adds_up() {
    let desk = Desk::new();
    for scenario in ["crossroads", "waterloo", "forced-march"] {
        let result = desk.json(&format!("balance {scenario} --agent normal --games 24 --seed 3"));
        let mirror =
            desk.json(&format!("match normal normal --scenario {scenario} --games 48 --seed 3"));
        assert_eq!(result["agents"][0]["blue_score"], mirror["blue_score"]);
        let [dealt, taken] =
            ["damage_dealt", "damage_taken"].map(|key| total(&result["units"], key));
        assert!(dealt > 0.1 && (dealt - taken).abs() < 1e-9, "{scenario}: {dealt} {taken}");
        assert_eq!(
            ["blue", "red", "draws"].map(|key| total(&result["lengths"], key)).iter().sum::<f64>(),
            24.0
        );
        assert!(result["endings"].get("forfeit").is_none());
        let alone = desk
            .json(&format!("balance {scenario} --agent normal --games 24 --seed 3 --threads 1"));
        assert_eq!(alone, result);
    }
}

#[test]
fn vary_plays_every_combination_also_of_keys_that_the_file_leaves_out() {
    let desk = desk();
    let line = "balance race.toml --agent scripted --games 4 --vary turns=2,4 --vary blue.units.0.arrives=1,2";
    desk.refuses(&line.replace("1,2", "1,3"), &["with turns = 2, blue.units.0.arrives = 3"]);
    let result = desk.json(&line.replace("2,4", "3,4"));
    let scores =
        items(&result["variants"]).map(|it| it["agents"][0]["blue_score"].as_f64().unwrap());
    assert_eq!(Vec::from_iter(scores), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(result["variants"][1]["values"], json!({ "turns": 3, "blue.units.0.arrives": 2 }));

    for (vary, scores) in [
        ("blue.units.spearhead.speed=0.5,3", [0.0, 1.0]),
        ("terrain_type.open.speed=0.25,1", [0.0, 1.0]),
        ("objectives.Town.at=[11,0],[1,0]", [0.0, 1.0]),
        ("blue.units.0.type=supply,cavalry", [0.0, 1.0]),
    ] {
        let result =
            desk.json(&format!("balance race.toml --agent scripted --games 2 --vary {vary}"));
        assert_eq!(
            [0, 1].map(|nth| result["variants"][nth]["agents"][0]["blue_score"].as_f64().unwrap()),
            scores,
            "{vary}"
        );
    }
}

#[test]
fn a_key_that_names_nothing_gets_the_nearest_that_does() {
    let desk = desk();
    for (key, meant) in [
        ("turn", "turns"),
        ("unit_type.pots.firepower", "unit_type.post.firepower"),
        ("unit_type.post.firepowr", "unit_type.post.firepower"),
        ("unit_types.post.speed", "unit_type.post.speed"),
        ("post.firepower", "unit_type.post.firepower"),
        ("red.units.3.arrives", "red.units.0.arrives"),
        ("red.units.0.arives", "red.units.0.arrives"),
        ("red.units[0].arrives", "red.units.0.arrives"),
    ] {
        desk.refuses(
            &format!("balance race.toml --tune {key}=1..4"),
            &[&format!("did you mean \"{meant}\"?")],
        );
    }
    desk.refuses("balance race.toml --vary unit_type.bunker.speed=1", &["unit_type has: air, "]);
    desk.refuses("balance race.toml --tune turns=9..2", &["LOW..HIGH"]);
    desk.refuses("balance race.toml --vary turns", &["KEY=V1,V2"]);
    desk.refuses(
        "balance duel.toml --vary rules.allies_modifier=0,1",
        &["is not in duel.toml itself"],
    );
}

#[test]
fn a_key_that_lacks_its_tables_gets_them_even_if_no_file_writes_it() {
    let desk = desk();
    for (scenario, key, meant) in [
        ("race.toml", "opportunity_fire", "rules.opportunity_fire"),
        ("race.toml", "oportunity_fire", "rules.opportunity_fire"),
        ("race.toml", "arrives", "blue.units.0.arrives"),
        ("race.toml", "unit.spearhed.arives", "blue.units.Spearhead.arrives"),
        ("race.toml", "Town.per_turn", "objectives.Town.per_turn"),
        ("even-duel", "round5", "rounds"),
        ("waterloo", "broken_percent", "rules.broken_percent"),
        ("waterloo", "Wellington.secret", "force.Wellington.secret"),
        ("forced-march", "broken_percent", "rules.battle.broken_percent"),
    ] {
        desk.refuses(
            &format!("balance {scenario} --vary {key}=1"),
            &[&format!("did you mean \"{meant}\"?")],
        );
    }
    for scenario in ["race.toml", "waterloo", "forced-march"] {
        desk.refuses(&format!("balance {scenario} --vary zeppelins=1"), &["the file has: "]);
    }
}

#[test]
fn tune_keeps_the_line_ends_and_whatever_was_written_into_an_earlier_result() {
    let desk = desk();
    desk.write("duel.toml", DUEL.replace('\n', "\r\n"));
    let line = "balance duel.toml --agent scripted --tune force.ada.modifier=-5..9 --out .";
    desk.run(line);
    desk.notes(line, &[]);
    let text = desk.text("tuned.toml");
    assert_eq!(text.matches("\r\n").count(), text.lines().count());
    let edited = text + "# My own idea.";
    desk.write("tuned.toml", &edited);
    desk.notes(line, &["tuned.toml.1.bak"]);
    assert_eq!(desk.text("tuned.toml.1.bak"), edited);
}

#[test]
fn tune_writes_the_even_scenario_with_its_comments_where_it_still_opens() {
    let desk = desk();
    let line = "balance duel.toml --agent scripted --tune force.ada.modifier=-5..9 --out study";
    let tuned = &desk.json(line)["tuned"];
    assert_eq!((&tuned["key"], &tuned["value"]), (&json!("force.ada.modifier"), &json!(0)));
    let text = desk.text("study/tuned.toml");
    assert!(
        text.contains("# Two alike") && text.contains("modifier = 0 # the high ground"),
        "{text}"
    );
    let result =
        desk.json("match scripted scripted --scenario study/tuned.toml --games 800 --seed 9");
    assert!((result["blue_score"].as_f64().unwrap() - 0.5).abs() < 0.08);

    let result = desk.notes(&line.replace("-5..9", "5..9"), &["tuned.toml is from an earlier run"]);
    assert!(
        result["tuned"].is_null()
            && result["advice"][0].as_str().unwrap().contains("holds no value")
    );
    desk.refuses(&line.replace("duel.toml", "study/tuned.toml"), &["which it reads"]);
    desk.write("study/balance.html", "<p>My own page");
    desk.refuses(line, &["balance.html already exists"]);
}

#[test]
fn train_adds_an_agent_and_keeps_its_model() {
    let desk = desk();
    let result = desk.json("balance race.toml --agent idle --games 4 --train 0.001 --out study");
    assert_eq!(result["agents"][1]["agent"], "trained");
    assert!(result["verdict"].as_str().unwrap().contains("when trained plays"));
    assert_ne!(
        desk.read("study/trained.safetensors"),
        include_bytes!("../../models/pretrained/tactical.safetensors")
    );
    assert_eq!(desk.json("check study/trained.safetensors")["game"], "tactical");
}

#[test]
fn the_even_and_the_historical_scenarios_are_fair_under_hard() {
    let desk = Desk::new();
    for scenario in
        ["river-crossing-even", "siege-even", "mountain-pass-even", "omaha", "quatre-bras"]
    {
        let result = desk.json(&format!("balance {scenario} --agent hard --games 200"));
        let score = result["agents"][0]["blue_score"].as_f64().unwrap();
        assert!((0.3..=0.7).contains(&score), "{scenario}: {score}");
    }
}

#[test]
fn a_built_in_type_keeps_its_other_numbers_and_passes_the_change_on() {
    let desk = desk();
    let score = |line: &str| {
        let result = desk.json(&format!("balance {line} --agent scripted --games 60"));
        [&result["agents"][0], &result["variants"][0]["agents"][0]]
            .map(|it| it["blue_score"].clone())
    };
    for key in ["element_type.heavy-cavalry.troop_strength=4", "element_type.bowmen.raise=1"] {
        let [before, after] = score(&format!("waterloo --vary {key}"));
        assert_eq!(before, after, "{key}");
    }
    let scout = RACE.replace("\"armor\", at = [0, 0], speed = 2", "\"scout\", at = [0, 0]");
    let listed =
        scout.replace("turns =", "Turns =") + "[[unit_type]]\nname = 'scout'\nlike = 'armor'";
    desk.write("scout.toml", listed);
    for keys in [
        "unit_type.armor.speed=0.1",
        "turns=1",
        "unit_type.armor.sight=3 --vary unit_type.1.speed=0",
    ] {
        assert_eq!(score(&format!("scout.toml --vary {keys}")), [1.0, 0.0], "{keys}");
    }
    desk.refuses("balance race.toml --vary turns=3 --vary TURNS=4", &["varied twice"]);
    desk.refuses("balance race.toml --vary red.units.-0.arrives=2", &["has no key"]);
    let flat =
        desk.json("balance race.toml --agent idle --games 2 --tune unit_type.air.speed=1..9");
    assert!(flat["advice"][0].as_str().unwrap().contains("no difference at all"));
}
