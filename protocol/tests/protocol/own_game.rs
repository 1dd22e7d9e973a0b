//! A game that is not ours, served with no JSON of its own but what serde derives.

use sandtable_agents::{Decision, Script, Wargame};
use sandtable_env::{DecisionKind, Mask, Menu, Observation, Playable, Schema, conformance};
use sandtable_protocol::{Server, client};
use sandtable_rules::file::{Document, FileError, Include, Source};
use sandtable_rules::json::ViewForm;
use sandtable_rules::{Game, IllegalOrder, Interactive, Outcome, Scenario, Side, Size};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{call, refuses};

#[test]
fn a_game_of_ones_own_gets_decide_and_the_open_games() {
    let (server, heap) = (Server::new().and::<Nim>(), Nim::generate(Size::Small, 0));
    conformance::check::<Nim>(&heap, 0).unwrap();
    let reply = server.answer(client::decide::<Nim>(1, &heap, 0).unwrap().as_bytes()).unwrap();
    assert_eq!(client::read_plan::<Nim>(1, &reply).unwrap().orders, [2]);

    call(&server, "new_game", json!({ "game": "nim", "text": "left = 3" }));
    let take = |side, count| json!({ "id": 1, "side": side, "orders": [count] });
    refuses(&server, "submit", take("red", 1), (-32002, "not red's turn"));
    call(&server, "submit", take("blue", 1));
    let view = call(&server, "view", json!({ "id": 1, "side": "red" }))["view"].take();
    assert_eq!(view, json!({ "left": 2, "to_move": "red" }));
    assert_eq!(call(&Server::of::<Nim>(), "decide", json!({ "view": view }))["orders"], json!([2]));
    assert_eq!(call(&server, "submit", take("red", 2))["outcome"]["winner"], "red");
}

/// The sides take one or two from a heap by turns, and whoever takes the last wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Nim {
    left: u32,
    to_move: Side,
}

impl Scenario for Nim {
    fn generate(_: Size, _: u64) -> Nim {
        Nim { left: 8, to_move: Side::Blue }
    }

    fn read_with(source: &Source, _: &mut Include) -> Result<Nim, FileError> {
        let left = Document::parse(source)?.root().any_table()?.require("left")?.whole(1..=99)?;
        Ok(Nim { left, to_move: Side::Blue })
    }

    fn write(&self) -> String {
        format!("left = {}", self.left)
    }

    fn summary(&self) -> String {
        self.write()
    }
}

impl Game for Nim {
    const NAME: &'static str = "nim";
    const VIEW_FORM: Option<ViewForm<Nim>> = Some(ViewForm::SERDE);
    type Scenario = Nim;
    type View = Nim;
    type Order = u32;
    type Event = ();

    fn start(heap: &Nim, _: u64) -> Nim {
        heap.clone()
    }

    fn side_of(view: &Nim) -> Side {
        view.to_move
    }

    fn imagine(view: &Nim, _: u64) -> Nim {
        view.clone()
    }

    fn turn(&self) -> u32 {
        1
    }

    fn awaits(&self, side: Side) -> bool {
        self.left > 0 && side == self.to_move
    }

    fn view(&self, _: Side) -> Nim {
        self.clone()
    }

    fn submit(
        &mut self,
        side: Side,
        orders: &[u32],
        _: &mut dyn FnMut(()),
    ) -> Result<(), IllegalOrder> {
        let (&[taken @ (1 | 2)], true) = (orders, self.awaits(side)) else {
            return Err(IllegalOrder("take one or two, in turn".into()));
        };
        *self = Nim { left: self.left.saturating_sub(taken), to_move: side.enemy() };
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::won_by(Some(self.to_move.enemy())))
    }
}

impl Interactive for Nim {}

impl Playable for Nim {
    const SCHEMA: Schema = Schema {
        global: &[],
        unit: &[],
        most_units: 0,
        slot: &["taken"],
        kinds: &[DecisionKind { name: "take", slots: &["one", "two"] }],
    };
    type Menu = Hand;
}

impl Wargame for Nim {
    const SCRIPTED: Script<Nim> = Script {
        name: "scripted",
        about: "leaves a multiple of three",
        sparring: 1,
        choose: |hand, _| Decision::certain(usize::from(hand.left % 3 == 2)),
    };
}

#[derive(Clone)]
struct Hand {
    left: u32,
    taken: Vec<u32>,
}

impl Menu<Nim> for Hand {
    fn open(view: Nim) -> Hand {
        Hand { left: view.left, taken: Vec::new() }
    }

    fn mask(&self) -> Mask {
        (0..2).filter(|_| self.taken.is_empty()).collect()
    }

    fn observe(&self, observation: &mut Observation) {
        observation.begin(0, self.mask());
        observation.slots.extend([1.0, 2.0]);
    }

    fn choose(&mut self, slot: usize) {
        self.taken.push(slot as u32 + 1);
    }

    fn orders(&self) -> &[u32] {
        &self.taken
    }
}
