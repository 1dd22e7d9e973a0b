//! No command destroys work unasked, or mixes its own with another's.

use std::fs::{self, File};

use sandtable_agents::Wargame;
use sandtable_rules::battle::Battle;
use serde_json::{Value, json};

use crate::Desk;
use crate::serve::converse;

#[test]
fn a_file_is_replaced_only_if_it_is_empty_or_an_earlier_output_or_on_request() {
    let desk = Desk::with_copy_of("format-1");
    desk.run("resolve even-duel --choose North=attack South=full-retreat --save over.toml");
    let other_battle = desk.text("battle.toml");
    for (command, earlier_is_replaced) in [
        ("replay battle-replay.json --html", true),
        ("resolve even-duel --choose North=attack South=attack --save", true),
        ("aftermath over.toml --survivors", true),
        ("import map.tmx --out", false),
    ] {
        let line = format!("{command} out");
        for precious in ["my novel", "<html>my page</html>", "type,count\nogres,3", &other_battle] {
            desk.write("out", precious);
            desk.refuses(&line, &["out already exists", "--overwrite"]);
            assert_eq!(desk.text("out"), precious);
        }
        desk.run(&format!("{line} --overwrite"));
        assert_eq!(
            desk.command(&line).output().unwrap().status.success(),
            earlier_is_replaced,
            "{line}"
        );
        desk.write("out", "");
        desk.run(&line);
        assert!(!desk.read("out").is_empty());
    }
    desk.run("resolve battle.toml --choose Ada=attack Bors=attack --save battle.toml");
    desk.refuses("aftermath over.toml --survivors over.toml --overwrite", &["is read from"]);
    desk.refuses(
        "import map.tmx --rules rules.toml --out rules.toml --overwrite",
        &["the import reads"],
    );
    desk.write("tiles.tsx", "<tileset/>");
    desk.refuses("import map.tmx --out tiles.tsx --overwrite", &["the map may need"]);
    desk.write("m.safetensors", Battle::SHIPPED_MODEL.unwrap());
    desk.refuses(
        "resolve even-duel --choose North=attack South=agent:m.safetensors --save m.safetensors --overwrite",
        &["commands a force"],
    );
}

#[test]
fn another_battle_is_not_saved_over_in_any_round() {
    let desk = Desk::new();
    let line = "resolve even-duel --choose North=attack South=attack --save out.toml";
    desk.run(line);
    let saved = desk.text("out.toml");
    for other in [saved.replace("South", "East"), saved.replacen("name = \"", "name = \"2nd ", 1)] {
        desk.write("out.toml", &other);
        desk.run("check out.toml");
        desk.refuses(line, &["out.toml already exists"]);
        assert_eq!(desk.text("out.toml"), other);
    }
}

#[test]
fn an_earlier_output_that_may_have_been_edited_is_kept() {
    let desk = Desk::new();
    desk.run("resolve even-duel --choose North=attack South=full-retreat --save over.toml");
    for (command, out) in [
        ("resolve even-duel --choose North=attack South=attack --seed 1 --save", "next.toml"),
        ("aftermath over.toml --seed 1 --survivors", "left.csv"),
    ] {
        let line = format!("{command} {out}");
        desk.run(&line);
        desk.notes(&line, &[]);
        let written = desk.text(out);
        let copies = [1, 2].map(|number| format!("{out}.{number}.bak"));
        for copy in &copies {
            desk.write(out, format!("{written}# for {copy}"));
            desk.notes(&line, &[copy]);
            assert_eq!(desk.text(out), written);
        }
        assert!(copies.iter().all(|copy| desk.text(copy) == format!("{written}# for {copy}")));
        desk.write(out, format!("{written}# for nobody"));
        desk.notes(&format!("{line} --overwrite"), &[]);
    }
    desk.notes("resolve next.toml --choose North=attack South=attack --save next.toml", &[]);
    assert!(!desk.path("next.toml.3.bak").exists() && !desk.path("left.csv.3.bak").exists());
}

#[test]
fn only_a_run_is_resumed() {
    let desk = Desk::with_copy_of("format-1");
    fs::create_dir(desk.path("bare")).unwrap();
    for folder in ["bare", "league"] {
        desk.write(&format!("{folder}/.lock"), "");
        desk.refuses(
            &format!("train --resume --out {folder} --decisions 10"),
            &["there is no run to resume"],
        );
    }
}

#[cfg(unix)]
#[test]
fn a_folder_takes_the_replays_of_one_match_at_a_time() {
    let desk = Desk::new();
    let first = File::open(desk.path("")).unwrap();
    first.lock().unwrap();
    desk.refuses("match idle idle --games 2 --replays .", &["another match is saving its games"]);
    drop(first);
    desk.run("match idle idle --games 2 --replays .");
}

#[test]
fn a_tensor_that_a_model_does_not_use_is_noted() {
    let model = Battle::SHIPPED_MODEL.unwrap();
    let (header, weights) =
        model[8..].split_at(u64::from_le_bytes(*model.first_chunk().unwrap()) as usize);
    let mut header: Value = serde_json::from_slice(header).unwrap();
    header["extra.bias"] =
        json!({ "dtype": "F32", "shape": [1], "data_offsets": [weights.len(), weights.len() + 4] });
    let header = header.to_string();
    let desk = Desk::new();
    desk.write(
        "extra.safetensors",
        [&(header.len() as u64).to_le_bytes(), header.as_bytes(), weights, &[0; 4]].concat(),
    );
    desk.write("plain.safetensors", model);
    desk.notes("check extra.safetensors", &["the tensor \"extra.bias\" is ignored"]);
    desk.notes(
        "match extra.safetensors plain.safetensors --game battle --games 2",
        &["extra.bias"],
    );
}

#[test]
fn load_takes_a_replay_and_plays_the_same_game() {
    let desk = Desk::with_copy_of("format-1");
    for game in ["tactical", "battle", "campaign"] {
        let mut replay = desk.values(&format!("{game}-replay.json")).remove(0);
        let load = |saved: &Value| {
            let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "load", "params": { "saved": saved } });
            converse(&desk, "serve", request.to_string().into()).remove(0)
        };
        assert_eq!(load(&replay)["result"]["outcome"], replay["outcome"]);
        replay["outcome"]["payoff"] = json!(0.123);
        assert!(load(&replay)["error"]["message"].as_str().unwrap().contains("saved.outcome"));
    }
}

#[test]
fn export_replaces_only_its_own_files() {
    let desk = Desk::with_copy_of("format-2");
    desk.run("export neural --game battle --onnx a.onnx");
    assert_eq!(desk.json("export with-critic.safetensors --onnx a.onnx")["game"], "tactical");
    desk.refuses("export neural --onnx probabilities.json", &["already exists"]);
    desk.refuses(
        "export with-critic.safetensors --onnx with-critic.safetensors --overwrite",
        &["the model itself"],
    );
}
