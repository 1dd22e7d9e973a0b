//! Views as JSON.

use sandtable_agents::{Wargame, built_in};
use sandtable_protocol::Server;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Dice, Interactive, Scenario, Side, Size, json};
use serde_json::{Value, json};

use crate::{examples, refuses};

/// Each view that `scripted` and `random` meet in the built-in scenarios and some generated ones.
pub(crate) fn each_view<G: Wargame>(generated: u64, mut visit: impl FnMut(G::View)) {
    let agents = ["scripted", "random"].map(|name| built_in::<G>(name).unwrap());
    let read = |&(name, text)| G::Scenario::read(&Source::new(name, text)).unwrap();
    let sizes = [Size::Small, Size::Medium, Size::Large].into_iter().cycle();
    let generated = sizes.zip(0..generated).map(|(size, seed)| G::Scenario::generate(size, seed));
    for (scenario, seed) in G::Scenario::BUILT_IN.iter().map(read).chain(generated).zip(0..) {
        let (mut game, mut phase) = (G::start(&scenario, seed), 0);
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            phase += 1;
            visit(game.view(side));
            let agent = &agents[(side as usize + seed as usize) % 2];
            let plan = agent.decide(game.view(side), seed << 16 | phase).unwrap();
            game.submit(side, &plan.orders, &mut drop).unwrap();
        }
    }
}

fn comes_back<G: Wargame>(view: G::View) {
    let text = json::write_view::<G>(&view).unwrap();
    let read = json::read_view::<G>(&text, &[]).unwrap_or_else(|error| panic!("{error}: {text}"));
    assert!(read == view, "{text}");
}

#[test]
fn every_view_comes_back_the_same() {
    each_view::<Tactical>(6, comes_back::<Tactical>);
    each_view::<Battle>(60, comes_back::<Battle>);
    each_view::<Campaign>(6, comes_back::<Campaign>);
}

#[test]
fn an_impossible_view_is_refused_with_its_place_and_cause() {
    let cases = [
        (0, "/turn", json!(17), "view.turn: expected a whole number from 1 to 16"),
        (0, "/map/1", json!(".=?=b=u."), "unknown map symbol \"?\" at [2, 1]"),
        (0, "/blue/units", json!([]), "view.blue.units: blue has no units"),
        (0, "/blue/units/1/at", json!([8, 0]), "view.blue.units[1].at: [8, 0] is off the map"),
        (0, "/blue/units/1/at", json!([5, 1]), "two units on one hex"),
        (0, "/blue/units/1/at", json!([4, 0]), "cannot stand at [4, 0], which is water"),
        (
            0,
            "/blue/units/1",
            json!({ "id": 0, "type": "air", "at": [0, 0] }),
            "two units have the id 0",
        ),
        (0, "/blue/units/1", json!({ "id": 3, "type": "air", "at": [0, 0] }), "blue's are even"),
        (0, "/blue/units/1", json!({ "id": 1e9, "type": "air", "at": [0, 0] }), "from 0 to 7999"),
        (0, "/blue/units/0/order", json!({ "order": "attack", "target": 3 }), "enemy in sight"),
        (1, "/force/0/pick", json!("attack"), "view.force[0].pick: attack is never shown"),
        (1, "/round", json!(5), "the battle is over"),
        (2, "/red/armies/0/at", json!([2, 1]), "two armies stand at [2, 1]"),
        (2, "/blue/armies/0/commander", json!("Adda"), "did you mean \"Ada\"?"),
    ];
    let server = Server::new();
    for (example, place, value, cause) in cases {
        let mut params = examples()[example].take();
        *params["view"].pointer_mut(place).unwrap() = value;
        refuses(&server, "decide", params, (-32602, cause));
    }
}

/// The place of every value within `value`, but for the rules, which files share with views.
fn places(value: &Value, place: String, found: &mut Vec<String>) {
    let items = value.as_array().into_iter().flatten().zip(0..).map(|(v, n)| (n.to_string(), v));
    let fields = value.as_object().into_iter().flatten().map(|(key, v)| (key.clone(), v));
    for (key, part) in items.chain(fields).filter(|(key, _)| key != "rules") {
        places(part, format!("{place}/{key}"), found);
    }
    found.push(place);
}

/// Changes one value of `view` for another of its kind, or for an extreme.
fn damage(view: &mut Value, dice: &mut Dice) {
    let mut all = Vec::new();
    places(view, String::new(), &mut all);
    let place = &all[dice.below(all.len() - 1)];
    let key = |place: &str| place.rsplit('/').next().map(String::from);
    let alike = dice.pick(all.iter().filter(|other| key(other) == key(place))).unwrap();
    let alike = view.pointer(alike).unwrap().clone();
    let value = view.pointer_mut(place).unwrap();
    match (dice.below(4), &mut *value) {
        (0, _) => *value = Value::Null,
        (1, _) => *value = alike,
        (_, Value::Bool(flag)) => *flag ^= true,
        (_, Value::Array(items)) if !items.is_empty() => {
            drop(items.remove(dice.below(items.len())))
        }
        _ => *value = json!([0, 1, 2, 3, 20, 99, 100, 399, 7_999, 1_000_000][dice.below(10)]),
    }
}

#[test]
fn a_damaged_view_is_refused_or_else_can_be_played_on() {
    fn check<G: Wargame + Interactive>(generated: u64, one_in: usize) {
        let agents = ["scripted", "neural"].map(|name| built_in::<G>(name).unwrap());
        let (mut dice, mut accepted) = (Dice::new(1), 0);
        each_view::<G>(generated, |view| {
            if dice.below(one_in) > 0 {
                return;
            }
            let mut value = serde_json::from_str(&json::write_view::<G>(&view).unwrap()).unwrap();
            (0..=dice.below(3)).for_each(|_| damage(&mut value, &mut dice));
            let Ok(view) = json::read_view::<G>(&value.to_string(), &[]) else { return };
            accepted += 1;
            G::legal(&view, &[]);
            agents[1].decide(view.clone(), 0).unwrap();
            let mut game = G::imagine(&view, accepted);
            for phase in 0..8 {
                let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) else {
                    break;
                };
                let plan = agents[0].decide(game.view(side), phase).unwrap();
                game.submit(side, &plan.orders, &mut drop).unwrap();
            }
        });
        assert!(accepted > 20, "only {accepted} views were played on");
    }
    check::<Tactical>(2, 2);
    check::<Battle>(60, 2);
    check::<Campaign>(6, 1);
}
