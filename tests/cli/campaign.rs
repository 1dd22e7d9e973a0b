//! The commands take a campaign as they take the other games.

use serde_json::json;

use crate::Desk;

const RAID: &str = r#"game = "campaign"
turns = 7
map = "u = = - . u"
objectives = [{ at = [0, 0], held_by = "blue", income = 10 }, { at = [5, 0], points = 2 }]

[blue]
treasury = 100
commanders = [{ name = "Ada", strategy = 13 }]
recruits = [{ type = "bowmen", count = 2 }]
armies = [{ commander = "Ada", at = [0, 0], roster = "host.csv" }]

[red]
commanders = [{ name = "Bors" }]
armies = [{ commander = "Bors", at = [4, 0], elements = [{ type = "ogres", count = 2 }] }]
"#;

fn raid() -> Desk {
    let desk = Desk::new();
    desk.write("raid.toml", RAID);
    desk.write("host.csv", "type,count\nheavy infantry,5\nheavy artillery,2\n");
    desk
}

#[test]
fn check_gives_each_armys_strength_costs_and_speeds() {
    let desk = raid();
    let ada = &desk.json("check raid.toml")["forces"]["Ada"];
    assert_eq!([&ada["troop_strength"], &ada["raise"], &ada["maintain"]], [20.5, 400.0, 60.0]);
    assert_eq!((&ada["miles_a_day"], &ada["at"]), (&json!([20, 15, 5]), &json!([0, 0])));
    desk.write("mine.toml", "raising_days = 3");
    assert_eq!(desk.json("check mine.toml")["game"], "campaign");
    desk.write("raid.toml", RAID.replace("commander = \"Bors\"", "commander = \"Boris\""));
    desk.refuses("check raid.toml", &["raid.toml:14", "did you mean \"Bors\""]);
}

#[test]
fn advice_covers_marches_and_recruits() {
    let advice = raid().json("advise raid.toml --side blue");
    let subjects = Vec::from_iter(
        advice["decisions"].as_array().unwrap().iter().map(|decision| &decision["subject"]),
    );
    assert_eq!(subjects, ["Ada at [0, 0]", "the town at [0, 0]"]);
    assert!(advice["decisions"][1]["probabilities"]["raise recruit 0: 2 bowmen"].is_f64());
}

#[test]
fn a_campaign_is_trained_matched_and_replayed() {
    let desk = raid();
    desk.write("quick.toml", "batch = 1000\nimitation = 1000\nnew_lessons = 2");
    let train =
        |rest: &str| desk.json(&format!("train --scenario raid.toml --config quick.toml {rest}"));
    assert_eq!(train("--decisions 3500 --out whole --threads 2")["game"], "campaign");
    train("--decisions 1500 --out halves --threads 1");
    train("--decisions 3500 --out halves --resume");
    assert_eq!(desk.read("whole/model.safetensors"), desk.read("halves/model.safetensors"));

    let report = desk.json(
        "match whole/model.safetensors scripted --scenario forced-march --games 2 --replays games",
    );
    assert_eq!(report["faults"], json!([]));
    assert!(desk.run("replay games/game-0000.json").contains("Day 2"));
    assert_eq!(desk.json("replay games/game-0001.json --verify")["game"], "campaign");
}
