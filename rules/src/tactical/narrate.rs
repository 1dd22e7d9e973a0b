//! A recorded game as text: each turn's orders, what came of them, and the map.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::terrain::TerrainId;
use super::{Ending, Event, Map, Order, Place, Scenario, Tactical, Task, Unit, UnitId};
use crate::{Phase, Ratio, Scenario as _, Side};

pub(super) fn story(scenario: &Scenario, phases: &[Phase<Tactical>]) -> String {
    let mut narrator = Narrator {
        scenario,
        map: Map::clone(&scenario.map),
        units: scenario.units().map(|unit| (unit.id, *unit)).collect(),
        text: String::new(),
    };
    narrator.tell(phases).expect("a string takes any text");
    narrator.text
}

/// Follows the events of a record, and trusts none of them to be possible.
struct Narrator<'a> {
    scenario: &'a Scenario,
    map: Map,
    units: BTreeMap<UnitId, Unit>,
    text: String,
}

impl Narrator<'_> {
    fn tell(&mut self, phases: &[Phase<Tactical>]) -> fmt::Result {
        writeln!(self.text, "{}", self.scenario.summary())?;
        writeln!(
            self.text,
            "A unit shows as its side's letter and its number; * marks an objective."
        )?;
        for objective in &self.scenario.objectives {
            let (at, points) = (self.map.frame().place(objective.at), objective.points);
            let holder = objective.held_by.map_or("nobody", Side::name);
            writeln!(self.text, "Objective {at} is worth {points}, and is held by {holder}.")?;
        }
        self.draw()?;
        for (turn, phase) in (1..).zip(phases) {
            writeln!(self.text, "\nTurn {turn}")?;
            for side in Side::BOTH {
                phase.orders[side].iter().flatten().try_for_each(|order| self.order(order))?;
            }
            self.fire(&phase.events)?;
            phase.events.iter().try_for_each(|&event| self.event(event))?;
            self.draw()?;
        }
        match phases.last().and_then(|phase| phase.events.last()) {
            Some(&Event::Ended { winner, by }) => self.ending(winner, by),
            _ => Ok(()),
        }
    }

    /// Tells an order, unless it is to defend.
    fn order(&mut self, order: &Order) -> fmt::Result {
        let task = match order.task {
            Task::Defend => return Ok(()),
            Task::Move { to } => format!("move to {to}"),
            Task::Attack { target } => format!("attack {}", self.name(target)),
            Task::Demolish { at } => format!("demolish the bridge at {at}"),
        };
        writeln!(self.text, "  {} is ordered to {task}", self.name(order.unit))
    }

    /// Tells a turn's fire, summed for each attacker and target.
    fn fire(&mut self, events: &[Event]) -> fmt::Result {
        let mut totals: BTreeMap<_, (Ratio, Ratio)> = BTreeMap::new();
        for event in events {
            if let Event::Fired { unit, target, damage, returned, .. } = *event {
                let (done, taken) = totals.entry((unit, target)).or_default();
                *done += damage.min(Ratio::ONE);
                *taken += returned.min(Ratio::ONE);
            }
        }
        totals.into_iter().try_for_each(|((unit, target), (done, taken))| {
            let (unit, target) = (self.name(unit), self.name(target));
            let (done, taken) = (done.percent(), taken.percent());
            writeln!(self.text, "  {unit} fires on {target}: does {done:.0}%, takes {taken:.0}%")
        })
    }

    fn event(&mut self, event: Event) -> fmt::Result {
        let (step, unit, deed) = match event {
            Event::Moved { unit, to, .. } => {
                let to = self.map.frame().nearest_hex(to);
                self.units.entry(unit).and_modify(|unit| unit.at = to);
                return Ok(());
            }
            Event::Fired { .. } | Event::Ended { .. } => return Ok(()),
            Event::Captured { step, unit, at } => {
                (step, unit, format!("takes the objective at {at}"))
            }
            Event::Destroyed { step, unit } => {
                self.units.remove(&unit);
                (step, unit, "is destroyed".into())
            }
            Event::Bridged { step, unit, at } => {
                self.reshape(at, TerrainId::BRIDGE);
                (step, unit, format!("bridges {at}"))
            }
            Event::Demolished { step, unit, at } => {
                self.reshape(at, TerrainId::WATER);
                (step, unit, format!("demolishes the bridge at {at}"))
            }
        };
        writeln!(self.text, "  step {step}: {} {deed}", self.name(unit))
    }

    fn reshape(&mut self, at: Place, terrain: TerrainId) {
        self.map = self.map.with(self.map.frame().nearest_hex(at), terrain);
    }

    fn ending(&mut self, winner: Option<Side>, by: Ending) -> fmt::Result {
        let Some(winner) = winner else {
            return writeln!(self.text, "\nA draw: points and losses are equal.");
        };
        let reason = match by {
            Ending::Rout => "the enemy has nothing left to fight with",
            Ending::Share => "it holds the share of the points that it needs",
            Ending::Points => "it holds more points",
            Ending::Losses => "the points are equal, and it lost less",
        };
        writeln!(self.text, "\nThe winner is {winner}: {reason}.")
    }

    /// Draws the map. A surface unit hides an aircraft on the same hex.
    fn draw(&mut self) -> fmt::Result {
        let frame = self.map.frame();
        let mut marks = frame.grid(None);
        for objective in &self.scenario.objectives {
            marks[objective.at] = Some(format!("{}*", self.map[objective.at].symbol()));
        }
        for surface in [false, true] {
            for unit in self.units.values().filter(|unit| unit.domain().is_surface() == surface) {
                marks[unit.at] = Some(tag(unit.id));
            }
        }
        let width = self.scenario.units().map(|unit| tag(unit.id).len()).fold(3, usize::max);
        let picture = frame.draw(|hex| {
            let mark = marks[hex].clone().unwrap_or_else(|| self.map[hex].symbol().into());
            format!("{mark:width$}")
        });
        writeln!(self.text)?;
        picture.lines().try_for_each(|line| writeln!(self.text, "    {line}"))
    }

    fn name(&self, id: UnitId) -> String {
        let force = &self.scenario.forces[id.side()];
        match (force.units.get(id.nth()), force.names.get(id.nth())) {
            (_, Some(Some(name))) => format!("{} {name}", tag(id)),
            (Some(unit), _) => format!("{} {}", tag(id), self.map.rules()[unit.kind].name),
            (None, _) => tag(id),
        }
    }
}

fn tag(id: UnitId) -> String {
    format!("{}{id}", if id.side() == Side::Blue { 'B' } else { 'R' })
}
