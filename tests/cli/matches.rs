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
