//! `match --sprt` and `match --only-game`.

use std::fs;

use serde_json::json;

use crate::Desk;

#[test]
fn a_sequential_test_stops_at_the_same_pair_on_any_number_of_threads() {
    let desk = Desk::new();
    let test = |threads| {
        desk.json(&format!("match scripted random --game battle --sprt=0,50 --threads {threads} --replays {threads}"))
    };
    let report = test(1);
    assert_eq!((&report["sprt"]["verdict"], &test(8)), (&json!("better"), &report));
    let games = report["games"].as_u64().unwrap();
    assert_eq!(fs::read_dir(desk.path("8")).unwrap().count() as u64, games);

    let plain = desk.json(&format!("match scripted random --game battle --games {games}"));
    assert_eq!(plain["digest"], report["digest"]);
    let shorter = desk
        .json(&format!("match scripted random --game battle --sprt=0,50 --games {}", games - 2));
    assert_eq!(shorter["sprt"]["verdict"], "undecided");
}

#[test]
fn an_agent_is_not_better_than_itself() {
    let report = Desk::new().json("match --sprt idle idle --game battle");
    assert_eq!(
        json!([report["sprt"]["verdict"], report["sprt"]["elo"]]),
        json!(["not better", [0.0, 10.0]])
    );
    assert!(report["sprt"]["llr"].as_f64() <= report["sprt"]["bounds"][0].as_f64(), "{report}");
}

#[test]
fn a_game_played_alone_is_that_game_of_the_match() {
    let (desk, line) =
        (Desk::new(), "match scripted random --seed 4 --scenario generated:small --scenario coast");
    desk.run(&format!("{line} --games 6 --replays all"));
    for number in [3, 4] {
        let report = desk.json(&format!("{line} --only-game {number} --replays alone"));
        assert_eq!(
            json!([report["only_game"], report["games"], report["score"]]),
            json!([number, 1, 1.0])
        );
        let file = format!("game-000{number}.json");
        assert_eq!(desk.read(&format!("alone/{file}")), desk.read(&format!("all/{file}")));
    }
    assert_eq!(fs::read_dir(desk.path("alone")).unwrap().count(), 2);
}

#[test]
fn hypotheses_out_of_order_and_a_game_past_the_end_are_refused() {
    let desk = Desk::new();
    desk.refuses("match idle idle --sprt=5,-5", &["the lower first"]);
    desk.refuses("match idle idle --games 6 --only-game 6", &["has no game 6", "from 0"]);
}

#[test]
fn the_score_in_each_seat_is_given() {
    let desk = Desk::new();
    // Blue stands on the only objective, and nobody moves.
    let text = "turns = 1\nmap = 'u . . . .'\nobjectives = [{at=[0,0]}]
        blue.units = [{type='infantry', at=[0,0]}]\nred.units = [{type='infantry', at=[4,0]}]";
    desk.write("held.toml", text);
    let seats = &desk.json("match idle idle --scenario held.toml --games 20")["seats"];
    assert_eq!([&seats["blue"]["score"], &seats["red"]["score"]], [1.0, 0.0]);
    // Wilson's interval of 0 in 10 ends at 1.96² / (10 + 1.96²).
    assert!((seats["red"]["score_interval"][1].as_f64().unwrap() - 0.2775).abs() < 1e-3);
    let one = desk.json("match idle idle --scenario held.toml --only-game 0");
    assert_eq!(one["seats"]["red"], json!({ "score": null, "score_interval": [0.0, 1.0] }));
}

#[test]
fn a_model_file_takes_a_level_and_a_style_and_a_label_that_looks_like_one_gets_a_note() {
    let desk = Desk::new();
    desk.write("mine.safetensors", sandtable_models::pretrained::TACTICAL);
    let digest =
        |agent: &str| desk.json(&format!("match {agent} scripted --games 2"))["digest"].take();
    for manner in ["cautious:easy", "level:7", "expert:200"] {
        assert_eq!(
            digest(&format!("mine.safetensors:{manner}")),
            digest(&format!("neural:{manner}"))
        );
    }
    desk.refuses("match mine.safetensors:esy idle", &["\"easy\""]);
    let notes = |agent: &str| {
        desk.command(&format!("match {agent} idle --games 2")).output().unwrap().stderr
    };
    assert!(
        String::from_utf8(notes("easy=mine.safetensors"))
            .unwrap()
            .contains("mine.safetensors:easy")
    );
    for misleading in ["easy=neural", "expert=cautious", "easy=mine.safetensors:hard"] {
        assert!(String::from_utf8(notes(misleading)).unwrap().contains("only a label"));
    }
    let fitting = ["easy=mine.safetensors:easy", "mine=mine.safetensors", "hard=neural", "easy"];
    for agent in fitting.into_iter().chain(["easy=cautious:easy", "expert=expert:50"]) {
        assert!(notes(agent).is_empty(), "{agent}");
    }
    desk.refuses("match scripted:flank:easy idle", &["scripted:flank takes no level or style"]);

    // A tournament plays its own copy of the file in the same manner, and so does one that resumes.
    let line = "tournament mine.safetensors:easy scripted --games 4";
    let whole = desk.json(line)["table"].take();
    assert_eq!(desk.json(&format!("{line} --out league"))["table"], whole);
    desk.write("league/games.jsonl", "");
    assert_eq!(desk.json("tournament --resume --out league")["table"], whole);
}
