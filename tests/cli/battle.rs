//! A game master's commands.

use serde_json::{Value, json};

use crate::{Desk, FORD};

const RIDGE: &str = r#"# The autumn campaign.
game = "battle"
reorganize = false

[[force]] # the players
name = "Ada"
side = "blue"
commander = { strategy = 12, leadership = 12 }
elements = [{ type = "heavy infantry", count = 5 }]

[[force]]
name = "Bors"
side = "red"
commander = { strategy = 12, leadership = 12 }
roster = "host.csv"
"#;

const HOST: &str =
    "\u{feff}The host;;\r\nType;Count;Notes\r\nHeavy Infantry;5;\"old; tired\"\r\n;;\r\n";

fn ridge(changes: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write(
        "ridge.toml",
        changes.iter().fold(RIDGE.to_owned(), |text, (old, new)| text.replace(old, new)),
    );
    desk.write("host.csv", HOST);
    desk
}

fn text(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
}

fn of_forces(json: &Value, key: &str) -> Value {
    json["forces"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, force)| (name, force[key].clone()))
        .collect()
}

#[test]
fn waterloo_plays_out_from_round_3_to_the_opening_of_round_5() {
    let desk = Desk::new();
    let picks = "--choose Napoleon=skirmish --choose Wellington=defense --choose Blücher=raid";
    let rolls = "--roll Napoleon=15 --roll Wellington=7 --roll Blücher=5";
    let third = desk.json(&format!("resolve waterloo {picks} {rolls} --save w.toml"));
    assert_eq!([&third["contests"][0]["margin"], &third["contests"][1]["margin"]], [10, 2]);
    assert_eq!(
        of_forces(&third, "casualties"),
        json!({ "Napoleon": 45, "Wellington": 20, "Blücher": 10 })
    );
    assert_eq!(
        third["forces"]["Napoleon"]["position_bonus"],
        json!({ "Wellington": 0, "Blücher": 0 })
    );

    let picks = "--choose Napoleon=defense Wellington=reorganize Blücher=reorganize";
    let fourth = desk.json(&format!("resolve w.toml {picks} --save w.toml"));
    assert_eq!((&fourth["contests"], &fourth["over"]), (&json!([]), &json!(false)));

    let (fifth, strength) = (desk.json("check w.toml"), |name| {
        third["forces"][name]["troop_strength"].as_f64().unwrap()
    });
    assert_eq!(of_forces(&fifth, "casualties"), json!({ "Napoleon": 45, "Wellington": 0 }));
    let merged = fifth["forces"]["Wellington"]["troop_strength"].as_f64().unwrap();
    assert!((merged - (0.8 * strength("Wellington") + 0.9 * strength("Blücher"))).abs() < 1e-9);
    let saved = text(&desk, "w.toml");
    assert!(
        ["round = 5", "position_bonus = 0", "# the ridge and its farms"]
            .iter()
            .all(|part| saved.contains(part))
    );
}

#[test]
fn a_round_is_told_with_every_modifier_and_saves_nothing_unasked() {
    let desk = ridge(&[]);
    let line = "resolve ridge.toml --choose ada=All_Out_Attack --choose Bors=all-out-attack --roll Ada=12 --roll Bors=11 --modifier Bors=+1";
    let told = desk.run(line);
    assert!(
        [
            "all-out-attack                +2",
            "modifier                      +1",
            "Bors wins by 2: 35% for Ada, 20% for Bors"
        ]
        .iter()
        .all(|part| told.contains(part)),
        "{told}"
    );
    let contest = &desk.json(line)["contests"][0];
    assert_eq!([&contest["blue_skill"], &contest["red_skill"], &contest["margin"]], [14, 15, -2]);
    assert_eq!(text(&desk, "ridge.toml"), RIDGE);
}

#[test]
fn a_fresh_seed_is_printed_and_repeats_the_round() {
    let (desk, line) =
        (ridge(&[]), "resolve ridge.toml --choose Ada=agent:neural --choose Bors=agent:random");
    let [first, second] = [0, 1].map(|_| desk.json(line));
    assert_ne!(first["seed"], second["seed"]);
    assert_eq!(desk.json(&format!("{line} --seed {}", first["seed"])), first);
}

#[test]
fn a_rally_takes_the_tables_leadership_roll() {
    let desk = ridge(&[("side = \"blue\"", "side = \"blue\"\nconfused = true")]);
    let rally = |roll| {
        desk.json(&format!(
            "resolve ridge.toml --choose Ada=rally Bors=defense --roll Ada.leadership={roll}"
        ))
    };
    assert_eq!(
        [10, 11].map(|roll| rally(roll)["forces"]["Ada"]["confused"].clone()),
        [false, true]
    );
}

#[test]
fn bad_choices_are_refused_and_change_nothing() {
    let desk = ridge(&[]);
    let refuses = |rest: &str, expected: &[&str]| {
        desk.refuses(
            &format!("resolve ridge.toml --save ridge.toml --choose Bors=attack {rest}"),
            expected,
        )
    };
    refuses(
        "--choose Ada=rally",
        &["only a confused force may rally", "attack, all-out-attack,", "full-retreat"],
    );
    refuses("--choose Ada=attack+desperate", &["25 more casualties", "skirmish"]);
    refuses("--choose Ada=reorganize", &["reorganize = false"]);
    refuses("--choose Ada=atack", &["did you mean \"attack\""]);
    refuses("--choose Bros=attack", &["did you mean \"Bors\""]);
    refuses("--seed 1", &["Ada needs a strategy", "skirmish"]);
    refuses("--choose Ada", &["FORCE=STRATEGY"]);
    refuses("--choose Bors=raid", &["twice for Bors"]);
    refuses("--choose Ada=raid --roll Ada=19", &["3 to 18"]);
    refuses("--choose Ada=raid --roll Ada=ten", &["whole number"]);
    assert_eq!(text(&desk, "ridge.toml"), RIDGE);
    desk.write("ford.toml", FORD);
    desk.refuses("resolve ford.toml", &["ford.toml", "takes a battle"]);
    desk.refuses("aftermath ridge.toml", &["not over"]);
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole() {
    let desk = ridge(&[]);
    // A folder stands where the new text would be written first.
    std::fs::create_dir(desk.path("ridge.toml.partial")).unwrap();
    let output = desk
        .command("resolve ridge.toml --choose Ada=attack Bors=attack --save ridge.toml")
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write ridge.toml"));
    assert_eq!(text(&desk, "ridge.toml"), RIDGE);
}

#[test]
fn a_battle_saved_in_another_folder_still_finds_its_roster() {
    let desk = ridge(&[]);
    std::fs::create_dir(desk.path("later")).unwrap();
    desk.run("resolve ridge.toml --choose Ada=defense Bors=defense --save later/ridge.toml");
    assert_eq!(desk.json("check later/ridge.toml")["forces"]["Bors"]["troop_strength"], 20.0);
    assert!(
        ["# The autumn campaign.", "# the players"].iter().all(|part| text(
            &desk,
            "later/ridge.toml"
        )
        .contains(part))
    );
}

#[test]
fn the_aftermath_follows_a_saved_retreat_and_lists_the_survivors() {
    let desk = ridge(&[("name = \"Ada\"", "name = \"=Ada\"\ncasualties = 30")]);
    // Skills 6 and 20 make the rolls a tie, which a full retreat turns into no casualties at all.
    let picks = "--choose =Ada=attack Bors=full-retreat --roll =Ada=3 Bors=17";
    assert_eq!(desk.json(&format!("resolve ridge.toml {picks} --save ridge.toml"))["over"], true);
    desk.refuses("resolve ridge.toml", &["the battle is over", "aftermath"]);

    let held = desk.json("aftermath ridge.toml --hold");
    assert_eq!(
        (&held["winner"], of_forces(&held, "casualties")),
        (&json!("blue"), json!({ "=Ada": 10, "Bors": 0 }))
    );
    let pursued = desk.json("aftermath ridge.toml --pursue --roll 4 --survivors left.csv");
    assert_eq!(of_forces(&pursued, "casualties"), json!({ "=Ada": 15, "Bors": 5 }));
    assert_eq!(pursued["forces"]["Bors"]["logistics_lost"], 20);
    assert!(
        text(&desk, "left.csv")
            .contains("\n'=Ada,blue,heavy infantry,,5,2,basic,average,false,15,17")
    );
    assert_eq!(
        of_forces(&desk.json("check left.csv"), "troop_strength"),
        json!({ "=Ada": 17.0, "Bors": 19.0 })
    );
    desk.write("again.toml", RIDGE.replace("host.csv", "left.csv"));
    assert_eq!(desk.json("check again.toml")["forces"]["Bors"]["troop_strength"], 19.0);
    desk.write("again.toml", RIDGE.replace("host.csv", "left.csv").replace("Bors", "Cleo"));
    desk.refuses("check again.toml", &["several forces", "Cleo"]);
    desk.refuses("aftermath ridge.toml --hold --survivors ridge.toml", &["would replace"]);
    desk.refuses("aftermath ridge.toml --hold --survivors ./host.csv", &["would replace"]);

    let pursuits = |roll| {
        Vec::from_iter((0..12).map(|seed| desk.json(&format!("aftermath ridge.toml --leadership {roll} --seed {seed}"))["pursuit"].clone()))
    };
    assert!(!pursuits(12).contains(&json!("hold")) && pursuits(13).contains(&json!("hold")));
}

#[test]
fn check_gives_strength_classes_and_costs() {
    let desk = ridge(&[(
        "count = 5 }",
        "count = 5, gear = \"good\" }, { type = \"light artillery\", tl = 5 }",
    )]);
    let ada = &desk.json("check ridge.toml")["forces"]["Ada"];
    assert_eq!([&ada["troop_strength"], &ada["raise"], &ada["maintain"]], [26.8, 300.0, 60.0]);
    assert_eq!(ada["classes"], json!({ "artillery": 8.0 }));
    desk.write("guns.csv", "type\nlight artillery\n");
    assert_eq!(desk.json("check guns.csv --tl 4")["forces"]["guns"]["classes"]["artillery"], 4.0);
    desk.write("mine.toml", "[[element_type]]\nname = 'guard'\ntroop_strength = 6");
    assert_eq!(desk.json("check mine.toml")["kind"], "rules");
    desk.write("host.csv", "type,count\nbowmen,2\nheavy infantri,5\n");
    desk.refuses("check ridge.toml", &["host.csv:3:1", "did you mean \"heavy infantry\""]);
}

#[test]
fn solve_gives_the_value_the_strategies_and_the_exploitability() {
    let desk = ridge(&[("reorganize = false", "reorganize = false\nrounds = 3")]);
    let solved = desk.json("solve ridge.toml --exploit solver");
    assert_eq!((&solved["value"], &solved["exact"]), (&json!(0.0), &json!(true)));
    assert!(solved["exploitability"].as_f64().unwrap() < 0.001);
    let chances = solved["strategies"]["Ada"].as_object().unwrap().values();
    assert!((chances.map(|chance| chance.as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-6);
    assert!(
        desk.json("solve ridge.toml --exploit idle")["exploitability"].as_f64().unwrap() > 0.02
    );
    assert_eq!(desk.json("solve waterloo")["exact"], false);
    desk.refuses("solve waterloo --exploit scripted", &["one force a side"]);
}

#[test]
fn advice_comes_with_probabilities_and_a_value_in_both_games() {
    let desk = ridge(&[]);
    desk.write("ford.toml", FORD);
    for (file, decisions) in [("ridge.toml", 1), ("waterloo", 2), ("ford.toml", 2)] {
        let advice = desk.json(&format!("advise {file} --side blue"));
        assert!(advice["value"].as_f64().unwrap().abs() <= 1.0);
        assert_eq!(advice["orders"].as_array().unwrap().len(), decisions);
        for decision in advice["decisions"].as_array().unwrap() {
            let chances = decision["probabilities"].as_object().unwrap();
            assert!(chances.contains_key(decision["choice"].as_str().unwrap()));
            assert!(
                (chances.values().map(|p| p.as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-4
            );
        }
    }
    let value = |rest| {
        desk.json(&format!("advise ridge.toml --side red --agent solver{rest}"))["value"]
            .as_f64()
            .unwrap()
    };
    assert!(value("").abs() < 1e-6 && value(" --shown Ada=deliberate-attack") > 0.01);
    desk.refuses("advise ridge.toml --side red --shown Ada=attack", &["never shown"]);
    desk.refuses("advise ford.toml --side red --shown Ada=parley", &["for battles"]);
}

#[test]
fn battles_are_trained_matched_and_replayed_like_any_game() {
    let desk = Desk::new();
    desk.write("quick.toml", "batch = 800\nimitation = 800\nkept_lessons = 2");
    let train = |rest: &str| desk.json(&format!("train --game battle --config quick.toml {rest}"));
    train("--decisions 3000 --out whole --threads 2");
    train("--decisions 1500 --out halves --threads 1");
    train("--decisions 3000 --out halves --resume");
    assert_eq!(desk.read("whole/model.safetensors"), desk.read("halves/model.safetensors"));
    let report = desk
        .json("match whole/model.safetensors solver --scenario waterloo --games 2 --replays games");
    assert_eq!(report["faults"], json!([]));
    assert!(desk.run("replay games/game-0000.json").contains("Round 3"));
    assert_eq!(desk.json("replay games/game-0001.json --verify")["game"], "battle");
    desk.refuses("match whole/model.safetensors scripted", &["battle", "tactical"]);
}

#[test]
fn the_walkthrough_prints_what_the_manual_shows() {
    let (desk, manual) = (Desk::new(), include_str!("../../docs/game-master.md"));
    let blocks = |kind| manual.split("```").filter_map(move |block| block.strip_prefix(kind));
    desk.write("ford.toml", blocks("toml\n").next().unwrap());
    desk.write("militia.csv", blocks("csv\n").next().unwrap());
    assert_eq!(blocks("console\n$ sandtable ").count(), 6);
    for (line, shown) in blocks("console\n$ sandtable ").filter_map(|block| block.split_once('\n'))
    {
        let output = desk.command(line).output().unwrap();
        assert_eq!(String::from_utf8([output.stderr, output.stdout].concat()).unwrap(), shown);
    }
}

#[test]
fn the_file_may_follow_the_flags() {
    let desk = ridge(&[]);
    assert_eq!(
        desk.json("resolve --choose Ada=raid --choose Bors=raid --roll Ada=9 ridge.toml")["round"],
        1
    );
    assert_eq!(desk.json("advise --side red --shown Ada=parley ridge.toml")["side"], "red");
    desk.refuses("resolve --choose Ada=raid Bors=raid", &["no FILE"]);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_permissions_and_line_endings_and_spares_the_roster() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (desk, round) = (ridge(&[("\n", "\r\n")]), "--choose Ada=defense Bors=defense");
    let set_mode = |mode| {
        std::fs::set_permissions(desk.path("ridge.toml"), PermissionsExt::from_mode(mode)).unwrap()
    };
    std::fs::create_dir(desk.path("links")).unwrap();
    symlink("../ridge.toml", desk.path("links/now.toml")).unwrap();
    set_mode(0o600);
    desk.run(&format!("resolve links/now.toml {round} --save links/now.toml"));
    assert!(
        desk.path("links/now.toml").is_symlink()
            && text(&desk, "ridge.toml").contains("round = 2\r\n")
    );
    assert_eq!(desk.path("ridge.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    desk.refuses(
        &format!("resolve ridge.toml {round} --save host.csv"),
        &["would replace host.csv"],
    );
    set_mode(0o444);
    let status = desk
        .command(&format!("resolve ridge.toml {round} --save ridge.toml"))
        .output()
        .unwrap()
        .status;
    assert!(status.code() == Some(1) && text(&desk, "ridge.toml").contains("round = 2"));
}

#[test]
fn a_roster_loses_no_row_and_no_column_in_silence() {
    let desk = Desk::new();
    let strength = |sheet: &str| {
        desk.write("r.csv", sheet);
        desk.json("check r.csv")["forces"]["r"]["troop_strength"].clone()
    };
    assert_eq!(
        strength("Unit,Count,Gear Quality,Troop Quality\nbowmen,10,fine,elite\n,10,,"),
        62.0
    );
    assert_eq!(strength("Name,Type,Count\nTotal,bowmen,3\nTotal cost,,3"), 6.0);
    desk.write("r.csv", "Type,No.\nbowmen,10");
    desk.refuses("check r.csv", &["\"No.\" may or may not be the counts"]);
    desk.write("r.xlsx", "PK\u{3}\u{4}");
    desk.refuses("check r.xlsx", &["workbook"]);
}

const LAST_MAN: &str = r#"force = [
  { name = "Host", side = "blue", elements = [{ type = "heavy infantry", count = 100 }] },
  { name = "Picket", side = "red", elements = [{ type = "heavy infantry", count = 1 }] },
]"#;

#[test]
fn a_picket_that_reorganizes_for_ever_has_lost_the_field_by_round_3() {
    for host in ["attack", "agent:scripted", "agent:neural"] {
        let desk = Desk::new();
        desk.write("last.toml", LAST_MAN);
        let fight = |seed| {
            let picks = format!("--choose Host={host} Picket=reorganize --seed {seed}");
            desk.json(&format!("resolve last.toml {picks} --save last.toml"))
        };
        let last = (1..=3).map(fight).find(|round| round["over"] == true).expect(host);
        assert_eq!((&last["winner"], &last["ending"]), (&json!("blue"), &json!("destruction")));
        assert_eq!(last["forces"]["Picket"]["broken"], true);
        assert!(text(&desk, "last.toml").contains("brought = 4"));
        assert!(
            desk.run("aftermath last.toml").contains("since all that red had there is destroyed")
        );
    }
}

#[test]
fn advice_and_an_agents_pick_know_nothing_of_the_enemys_secret_force() {
    let desk = Desk::new();
    let open = "force = [
        { name = 'Bait', side = 'blue', elements = [{ type = 'medium infantry', count = 10 }] },
        { name = 'Orcs', side = 'red', elements = [{ type = 'medium infantry', count = 15 }] }]";
    let with_ambush = |secret: bool| {
        let keys = format!("name = 'Ambush', side = 'blue', arrives = 2, secret = {secret}");
        open.replacen(
            '[',
            &format!("[{{ {keys}, elements = [{{ type = 'ogres', count = 99 }}] }},"),
            1,
        )
    };
    let [none, secret, known] = [open.into(), with_ambush(true), with_ambush(false)].map(|file| {
        desk.write("b.toml", &file);
        assert_eq!(desk.run("check b.toml").contains("secret"), file.contains("secret = true"));
        ["solver", "neural", "search"].map(|agent| {
            let picks = format!("--choose Bait=defense Orcs=agent:{agent} --seed 1");
            let picked =
                desk.json(&format!("resolve b.toml {picks}"))["forces"]["Orcs"]["strategy"].clone();
            (desk.run(&format!("advise b.toml --side red --agent {agent}")), picked)
        })
    });
    assert_eq!(secret, none);
    assert_ne!(known[0].1, none[0].1);
}
