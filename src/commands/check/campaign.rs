//! The armies and money of a campaign.

use sandtable_rules::Side;
use sandtable_rules::battle::Element;
use sandtable_rules::campaign::Scenario;
use serde_json::{Value, json};

use super::battle::roster;
use crate::output;

/// The armies as JSON, by their commanders' names, and as text.
pub(super) fn forces(scenario: &Scenario) -> (Value, String) {
    let mut fields = json!({});
    let mut text = String::new();
    let rules = scenario.rules();
    for side in Side::BOTH {
        let camp = scenario.camp(side);
        let treasury = camp.treasury;
        let upkeep = camp.upkeep(rules);
        let free = camp.free.len();
        text += &format!(
            "\n{side}: a treasury of {treasury}, an upkeep of {upkeep} a day, free commanders: {free}\n"
        );
        let recruit = |entry: &Element| {
            format!("{} {} for {}", entry.count, entry.kind.name, entry.raise(rules.battle()))
        };
        let recruits = Vec::from_iter(camp.recruits.iter().map(recruit));
        text.extend((!recruits.is_empty()).then(|| output::listed("Recruits", &recruits)));
        for (army, at) in camp.armies.iter().zip(scenario.places(side)) {
            let force = &army.force;
            let [road, dirt, off] = army.pace.miles;
            let (mut totals, table) = roster(force, rules.battle());
            text += &format!(
                "\n{} ({side}) at {at}: Strategy {}, Leadership {}\n{table}",
                force.name, force.strategy, force.leadership
            );
            text += &format!(
                "  Miles a day: {road} on a road, {dirt} on a dirt road, {off} off road\n"
            );
            (totals["side"], totals["at"], totals["miles_a_day"]) =
                (json!(side), json!(at), json!(army.pace.miles));
            fields[&*force.name] = totals;
        }
    }
    (fields, text)
}
