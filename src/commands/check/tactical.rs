//! What `check` shows of a tactical scenario.

use sandtable_rules::tactical::{Scenario, Tactical};
use sandtable_rules::{Game, Side};
use serde_json::{Value, json};

/// How many units each side starts with, and its timetable, as JSON; and the outline as text.
pub(super) fn forces(scenario: &Scenario) -> (Value, String) {
    let game = Tactical::start(scenario, 0);
    let mut fields = json!({});
    for side in Side::BOTH {
        let view = game.view(side);
        let frame = view.map.frame();
        let rules = view.map.rules();
        let due = view.arrivals.iter().filter(|arrival| arrival.unit.id.side() == side);
        let arrivals = due.map(|arrival| {
            let unit = &arrival.unit;
            let kind = &rules[arrival.unit.kind].name;
            json!({ "id": unit.id, "type": kind, "at": frame.place(unit.at), "arrives": arrival.turn })
        });
        fields[side.name()] =
            json!({ "units": view.units.len(), "arrivals": Vec::from_iter(arrivals) });
    }
    (fields, scenario.outline())
}
