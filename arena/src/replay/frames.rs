//! A replay as a viewer needs it: what each side knows after each phase.

use sandtable_rules::{BySide, Interactive, Side, json};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use super::Replay;
use super::changes::changes;

impl<G: Interactive> Replay<G> {
    /// A frame for the start, and one for each phase as far as the record follows the rules. They stop
    /// early once they have taken `most_bytes`.
    ///
    /// A frame has the `turn`, the `outcome` and, for each side, the protocol's `view`, `display`
    /// and `events`, with the `orders` that led to them. The first two hold only what has
    /// changed since the frame before.
    #[doc(hidden)]
    pub fn frames(&self, most_bytes: usize) -> Vec<Box<RawValue>> {
        let mut game = G::start(&self.scenario, self.file.seed);
        let mut known = BySide::<[Map<String, Value>; 2]>::default();
        let mut frame = |game: &G, orders: &BySide<_>, events: BySide<Vec<Value>>| {
            let mut frame = json!({ "turn": game.turn(), "outcome": game.outcome() });
            for side in Side::BOTH {
                let view = game.view(side);
                let written = json::write_view::<G>(&view).and_then(|text| json::read(&text));
                let display = serde_json::from_value(G::display(&self.scenario, &view));
                frame[side.name()] = json!({
                    "view": changes(&mut known[side][0], written.unwrap_or_default()),
                    "display": changes(&mut known[side][1], display.unwrap_or_default()),
                    "orders": orders[side],
                    "events": events[side],
                });
            }
            to_raw_value(&frame).expect("a frame is JSON")
        };
        let mut frames = vec![frame(&game, &BySide::default(), BySide::default())];
        let mut bytes = 0;
        for phase in &self.file.phases {
            bytes += frames.last().map_or(0, |frame| frame.get().len());
            if bytes >= most_bytes || self.follow(&mut game.clone(), phase).is_err() {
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
