//! A tournament's standings, from games whose results are made up.

use sandtable_arena::{Standings, Tournament};
use serde_json::json;

/// `wins` says how many of their 100 games the first of two agents wins.
fn standings(names: &[&str], wins: impl Fn([usize; 2]) -> u64) -> Standings {
    let mut tournament = Tournament::round_robin(names, 50).unwrap();
    for (pairing, number) in Vec::from_iter(tournament.unplayed()).into_iter().rev() {
        assert!(tournament.standings().is_none());
        let blue_wins = (number < wins(pairing)) == (number % 2 == 0);
        let (winner, payoff) = if blue_wins { ("blue", 1) } else { ("red", -1) };
        let outcome = json!({ "winner": winner, "payoff": payoff });
        let game = json!({ "pairing": pairing, "number": number, "outcome": outcome, "decisions": 1, "digest": "0" });
        tournament.record(serde_json::from_value(game).unwrap()).unwrap();
    }
    tournament.standings().unwrap()
}

fn cycles(standings: &Standings) -> Vec<String> {
    standings.cycles.iter().map(ToString::to_string).collect()
}

#[test]
fn a_cycle_is_sure_only_if_every_lead_in_it_is() {
    let with_last = |last: u64| {
        cycles(&standings(&["rock", "scissors", "paper"], |pairing| match pairing {
            [0, 1] => 90,
            [1, 2] => 80,
            _ => 100 - last,
        }))
    };
    let ring = "rock beats scissors beats paper beats rock";
    assert_eq!(
        with_last(70),
        [format!("{ring} (90.0%, 80.0%, 70.0%): every lead holds with 95% confidence")]
    );
    assert_eq!(with_last(54), [format!("{ring} (90.0%, 80.0%, 54.0%): this may be chance")]);
    assert!(with_last(50).is_empty());
}

#[test]
fn a_sure_cycle_of_four_comes_before_the_doubtful_ones_within_it() {
    let standings = standings(&["a", "b", "c", "d"], |pairing| match pairing {
        [0, 2] | [1, 3] => 52,
        [0, 3] => 20,
        _ => 90,
    });
    let found =
        Vec::from_iter(standings.cycles.iter().map(|cycle| (cycle.agents.len(), cycle.sure)));
    assert_eq!(found[..2], [(4, true), (3, false)]);
}

#[test]
fn markup_in_a_name_stays_text() {
    let names = ["<img src=x>", "\" onclick=\"x", "<!-- table -->"];
    let standings = standings(&names, |[a, b]| if b == a + 1 { 90 } else { 10 });
    let page = standings.page(&[("Scenario", "<script>".into())]);
    assert_eq!(standings.cycles.len(), 1);
    assert!(["<img", "\" onclick", "<!--", "<script"].iter().all(|markup| !page.contains(markup)));
    assert!(page.contains("&lt;img src=x> beats"));
}
