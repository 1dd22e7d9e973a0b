//! `train --imitate` and `--keep-every`.

use std::fs;

use sandtable_agents::{Agent, Neural, built_in};
use sandtable_env::{Purpose, Scenarios};
use sandtable_models::Model;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Game, Side};
use serde_json::{Value, json};

use crate::{Desk, FORD};

/// Of the orders on which the two `teachers` differ in new games, the share that `model` gives as each does.
fn agreement(model: &[u8], teachers: [&str; 2]) -> [f32; 2] {
    let model = Neural::<Tactical>::new(&Model::from_bytes(model).unwrap()).unwrap();
    let teachers = teachers.map(|name| built_in::<Tactical>(name).unwrap());
    let scenarios = Scenarios::<Tactical>::default();
    let (mut same, mut all) = ([0.0; 2], 0.0);
    for number in 0..100 {
        let (scenario, dice) = scenarios.draw(Purpose::Judging, 99, number);
        let mut game = Tactical::start(&scenario, dice);
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            let orders =
                |agent: &dyn Agent<Tactical>| agent.decide(game.view(side), 0).unwrap().orders;
            let (own, [first, second]) =
                (orders(&model), teachers.each_ref().map(|it| orders(&**it)));
            for nth in (0..own.len()).filter(|&nth| first[nth] != second[nth]) {
                all += 1.0;
                same[0] += f32::from(own[nth] == first[nth]);
                same[1] += f32::from(own[nth] == second[nth]);
            }
            game.submit(side, [&first, &second][number as usize % 2], &mut drop).unwrap();
        }
    }
    same.map(|count| count / all)
}

#[test]
fn a_model_agrees_with_whoever_it_has_imitated() {
    let desk = Desk::new();
    desk.run("match scripted:flank scripted --games 200 --replays games");
    desk.notes(
        "train --imitate games --decisions 60000 --out flank",
        &["\"scripted:flank\" is imitated"],
    );
    desk.notes("train --imitate games --imitate-agent scripted --decisions 60000 --out plain", &[]);
    let [flank, plain] = ["flank", "plain"].map(|run| {
        agreement(&desk.read(&format!("{run}/model.safetensors")), ["scripted:flank", "scripted"])
    });
    println!("{flank:?} {plain:?}");
    assert!(flank[0] > flank[1] && plain[0] < plain[1], "{flank:?} {plain:?}");
}

#[test]
fn a_run_resumes_without_its_replays_in_any_game() {
    let quick = "--set batch=400 --set imitation=400 --set warm_up=400 --set lessons=0 --scenario generated:small";
    for game in ["tactical", "battle", "campaign"] {
        let desk = Desk::new();
        desk.run(&format!("match scripted scripted --game {game} --games 4 --replays games"));
        let train = format!("train --game {game} --imitate games {quick}");
        desk.notes(&format!("{train} --decisions 6000 --out whole"), &[]);
        desk.run(&format!("{train} --decisions 1 --out halves"));
        fs::remove_dir_all(desk.path("games")).unwrap();
        desk.run(&format!("{train} --decisions 6000 --out halves --resume"));
        assert!(
            desk.read("whole/model.safetensors") == desk.read("halves/model.safetensors"),
            "{game}"
        );
        let stages = Vec::from_iter(
            desk.values("whole/metrics.jsonl").into_iter().map(|mut it| it["stage"].take()),
        );
        assert_eq!(
            json!([stages.first(), stages.last()]),
            json!(["imitation", "self-play"]),
            "{game}"
        );
    }
}

#[test]
fn a_persons_orders_are_followed_as_nearly_as_the_menu_can() {
    let desk = Desk::new();
    desk.write("ford.toml", FORD);
    desk.run("match you=idle idle --scenario ford.toml --only-game 0 --replays games");
    let mut replay: Value = desk.values("games/game-0000.json").remove(0);
    let with = |replay: &mut Value, order: Value| {
        replay["phases"] = json!([{ "orders": { "blue": [order], "red": [] }, "events": [] }]);
        desk.write("games/game-0000.json", replay.to_string());
    };
    let train = "train --imitate games --set batch=64 --set shards=1 --set imitation=2000 --decisions 2000 --overwrite";
    with(&mut replay, json!({ "unit": 0, "order": "move", "to": [1, 0] }));
    desk.notes(train, &["\"you\" is imitated"]);
    let advice = desk.json("advise ford.toml --side blue --agent run/model.safetensors");
    let orders = advice["orders"].as_array().unwrap();
    let kind_of = |unit: u32| &orders.iter().find(|it| it["unit"] == unit).unwrap()["order"];
    assert_eq!([kind_of(0), kind_of(2)], ["move", "defend"]);

    with(&mut replay, json!({ "unit": 1, "order": "defend" }));
    desk.refuses(train, &["game-0000.json cannot be imitated"]);
    desk.refuses(&format!("{train} --imitate-agent yuo"), &["did you mean \"you\""]);
    desk.refuses(&format!("{train} --game battle"), &["of the tactical game"]);
    desk.refuses("train --imitate nowhere --overwrite", &["cannot read the folder nowhere"]);
}

#[test]
fn models_are_kept_along_the_way() {
    let desk = Desk::new();
    let train = "train --game battle --set batch=500 --set lessons=0 --scenario even-duel";
    desk.run(&format!("{train} --decisions 4000 --keep-every 2000"));
    let kept = || {
        Vec::from_iter(fs::read_dir(desk.path("run/models")).unwrap().map(|it| it.unwrap().path()))
    };
    assert_eq!(kept().len(), 2);
    assert!(fs::read(kept().iter().max().unwrap()).unwrap() == desk.read("run/model.safetensors"));
    desk.run(&format!("{train} --decisions 1 --overwrite"));
    assert!(kept().is_empty());
}
