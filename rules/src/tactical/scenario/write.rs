//! Writing a scenario as a file that needs no other.

use std::fmt::{self, Write};

use super::{Scenario, Theater};
use crate::file::quoted;
use crate::tactical::rulebook::write_stats;
use crate::tactical::{Tactical, Unit};
use crate::{Game, Ratio, Side};

pub(super) fn scenario(scenario: &Scenario, out: &mut String) -> fmt::Result {
    let Scenario { name, turns, fog, map, objectives, forces, briefing, .. } = scenario.clone();
    let named = |nth| {
        let name = briefing.objective_name(nth);
        name.map(|name| format!(", name = {}", quoted(name))).unwrap_or_default()
    };
    Theater { name, turns, fog, map, objectives }.write(Tactical::NAME, named, out)?;
    text("briefing", briefing.general.as_deref(), out)?;
    for side in Side::BOTH {
        writeln!(out, "\n[{side}]")?;
        text("name", briefing.side_names[side].as_deref(), out)?;
        text("briefing", briefing.private[side].as_deref(), out)?;
        if let Some(needs) = forces[side].needs {
            writeln!(out, "needs_percent = {}", needs.percent())?;
        }
        writeln!(out, "units = [")?;
        for (unit, name) in forces[side].units.iter().zip(&forces[side].names) {
            writeln!(out, "  {{ {} }},", unit_keys(scenario, unit, name.as_deref()).join(", "))?;
        }
        writeln!(out, "]")?;
    }
    scenario.rules().write("rules", out)
}

fn text(key: &str, text: Option<&str>, out: &mut String) -> fmt::Result {
    text.into_iter().try_for_each(|text| writeln!(out, "{key} = {}", quoted(text)))
}

/// What sets `unit` apart from a fresh one of its type, each as `key = value`.
fn unit_keys(scenario: &Scenario, unit: &Unit, name: Option<&str>) -> Vec<String> {
    let unit_type = &scenario.rules()[unit.kind];
    let mut keys = vec![
        format!("type = {}", quoted(&unit_type.name)),
        format!("at = {}", scenario.map.frame().place(unit.at)),
    ];
    keys.extend(name.map(|name| format!("name = {}", quoted(name))));
    keys.extend(scenario.timetable.get(&unit.id).map(|turn| format!("arrives = {turn}")));
    let usual = write_stats(&unit_type.stats);
    keys.extend(write_stats(&unit.stats).into_iter().filter(|stat| !usual.contains(stat)));
    let condition = [
        ("damage", unit.damage, Ratio::ZERO),
        ("fatigue", unit.fatigue, Ratio::ZERO),
        ("fortification", unit.fortification, Ratio::ZERO),
        ("supply", unit.supply, Ratio::ONE),
    ];
    let worn = condition.into_iter().filter(|(_, value, fresh)| value != fresh);
    keys.extend(worn.map(|(key, value, _)| format!("{key} = {}", value.percent())));
    keys
}
