//! What the rules allow in a scenario's file, and its author is unlikely to mean.

use super::Scenario;
use crate::file::{FileError, Table};
use crate::tactical::{Domain, Grid, Mobility, Objective};
use crate::{BySide, Side};

/// Notes each objective of the `file` that no unit which it is for can get to.
pub(super) fn note(scenario: &Scenario, file: &Table) -> Result<(), FileError> {
    if scenario.objectives.is_empty() {
        return Ok(());
    }
    let reach =
        BySide::new(|side| Mobility::ALL.map(|mobility| within_reach(scenario, side, mobility)));
    for (&Objective { at, exit, held_by, .. }, entry) in
        scenario.objectives.iter().zip(file.list("objectives", usize::MAX)?)
    {
        let gets_there = |side: Side| {
            let ways = Mobility::ALL.iter().zip(&reach[side]);
            ways.into_iter()
                .any(|(way, hexes)| hexes[at] && (exit.is_some() || way.domain().is_surface()))
        };
        let place = scenario.map.frame().place(at);
        match exit {
            Some(side) if !gets_there(side) => {
                entry.error(format!("no {side} unit can get to its exit at {place}")).note()
            }
            None if held_by.is_none() && !Side::BOTH.into_iter().any(gets_there) => {
                entry
                    .error(format!(
                        "no unit that could take the objective at {place} can get to it"
                    ))
                    .note();
            }
            _ => {}
        }
    }
    Ok(())
}

/// The hexes that the units of `side` with this `mobility` could ever get to. Where any engineer
/// goes, it may leave a bridge for the others.
fn within_reach(scenario: &Scenario, side: Side, mobility: Mobility) -> Grid<bool> {
    let map = &scenario.map;
    let mut all = Side::BOTH.into_iter().flat_map(|side| &scenario.forces[side].units);
    let is_bridged =
        mobility.domain() == Domain::Land && all.any(|it| it.mobility == Mobility::Engineer);
    let costs = map.costs(if is_bridged { Mobility::Engineer } else { mobility });
    let units = scenario.forces[side].units.iter().filter(|unit| unit.mobility == mobility);
    let mut frontier = Vec::from_iter(units.map(|unit| unit.at));
    let mut reached = map.frame().grid(false);
    while let Some(hex) = frontier.pop() {
        if !std::mem::replace(&mut reached[hex], true) {
            frontier.extend(
                hex.neighbors()
                    .into_iter()
                    .filter(|&next| costs.of(next).is_some() && !reached[next]),
            );
        }
    }
    reached
}
