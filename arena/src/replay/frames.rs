//! A replay as a viewer needs it: what each side knows after each phase.

use sandtable_rules::{BySide, Interactive, Side, json};
use serde_json::{Map, Value, json};

use super::Replay;

impl<G: Interactive> Replay<G> {
    /// A frame for the start, and one for each phase as far as the record follows the rules.
    ///
    /// A frame has the `turn`, the `outcome` and, for each side, the protocol's `view`, `display`
    /// and `events`, with the `orders` that led to them. A view leaves out what is as it was in the
    /// frame before, and has `null` for what is gone.
    #[doc(hidden)]
    pub fn frames(&self) -> Vec<Value> {
        let mut game = G::start(&self.scenario, self.file.seed);
        let mut views = BySide::<Map<String, Value>>::default();
        let mut frame = |game: &G, orders: &BySide<_>, events: BySide<Vec<Value>>| {
            let mut frame = json!({ "turn": game.turn(), "outcome": game.outcome() });
            for side in Side::BOTH {
                let view = game.view(side);
                let written = json::write_view::<G>(&view).and_then(|text| json::read(&text));
                frame[side.name()] = json!({
                    "view": changes(&mut views[side], written.unwrap_or_default()),
                    "display": G::display(&self.scenario, &view),
                    "orders": orders[side],
                    "events": events[side],
                });
            }
            frame
        };
        let mut frames = vec![frame(&game, &BySide::default(), BySide::default())];
        for phase in &self.file.phases {
            if self.follow(&mut game.clone(), phase).is_err() {
                break;
            }
            let mut events = BySide::<Vec<Value>>::default();
            for side in Side::BOTH {
                let Some(orders) = &phase.orders[side] else { continue };
                game.submit_watched(side, orders, &mut |side, event| events[side].push(event))
                    .expect("these orders have just been played");
            }
            frames.push(frame(&game, &phase.orders, events));
        }
        frames
    }
}

/// Replaces the `last` view by the `next`, and gives the keys that differ.
fn changes(last: &mut Map<String, Value>, next: Map<String, Value>) -> Map<String, Value> {
    let gone = last.keys().filter(|key| !next.contains_key(*key)).map(|key| (key, &Value::Null));
    let new = next.iter().filter(|(key, value)| last.get(*key) != Some(value));
    let changes = gone.chain(new).map(|(key, value)| (key.clone(), value.clone())).collect();
    *last = next;
    changes
}
