//! A recorded game as text: each turn's orders, what came of them, and the map.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{Chronicle, Event, Scenario, Tactical};
use crate::{Phase, Ratio, Scenario as _, Side};

pub(super) fn story(scenario: &Scenario, phases: &[Phase<Tactical>]) -> String {
    let given = Side::BOTH.into_iter().flat_map(|side| &scenario.forces[side].names);
    let names = scenario.units().zip(given).map(|(unit, name)| {
        (unit.id, name.as_ref().unwrap_or(&scenario.rules()[unit.kind].name).clone())
    });
    let posts = scenario.units().map(|unit| (unit.id, unit.at, unit.domain().is_surface()));
    let mut chronicle = Chronicle::new(&scenario.map, &scenario.objectives, names.collect(), posts);
    tell(&mut chronicle, scenario, phases).expect("a string takes any text");
    chronicle.text
}

fn tell(chronicle: &mut Chronicle, scenario: &Scenario, phases: &[Phase<Tactical>]) -> fmt::Result {
    chronicle.open(&scenario.summary())?;
    for (turn, phase) in (1..).zip(phases) {
        writeln!(chronicle.text, "\nTurn {turn}")?;
        for side in Side::BOTH {
            phase.orders[side].iter().flatten().try_for_each(|order| chronicle.order(order))?;
        }
        tell_fire(chronicle, &phase.events)?;
        phase.events.iter().try_for_each(|&event| chronicle.event(event))?;
        chronicle.draw()?;
    }
    match phases.last().and_then(|phase| phase.events.last()) {
        Some(&Event::Ended { winner, by }) => chronicle.ending(winner, by),
        _ => Ok(()),
    }
}

/// Tells a turn's fire, summed for each attacker and target.
fn tell_fire(chronicle: &mut Chronicle, events: &[Event]) -> fmt::Result {
    let mut totals: BTreeMap<_, (Ratio, Ratio)> = BTreeMap::new();
    for event in events {
        if let Event::Fired { unit, target, damage, returned, .. } = *event {
            let (done, taken) = totals.entry((unit, target)).or_default();
            *done += damage.min(Ratio::ONE);
            *taken += returned.min(Ratio::ONE);
        }
    }
    totals.into_iter().try_for_each(|((unit, target), (done, taken))| {
        let (unit, target) = (chronicle.name(unit), chronicle.name(target));
        let (done, taken) = (done.percent(), taken.percent());
        writeln!(chronicle.text, "  {unit} fires on {target}: does {done:.0}%, takes {taken:.0}%")
    })
}
