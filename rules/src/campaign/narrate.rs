//! A recorded campaign as text: each day's orders, its battles, and the map.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{Campaign, Event, Order, Part, Scenario};
use crate::battle::{self, Fate, Tally};
use crate::tactical::{self, Chronicle, UnitId};
use crate::{Phase, Scenario as _, Side};

pub(super) fn story(scenario: &Scenario, phases: &[Phase<Campaign>]) -> String {
    let mut names = BTreeMap::new();
    let mut posts = Vec::new();
    for side in Side::BOTH {
        let camp = &scenario.sides[side].camp;
        let places = &scenario.sides[side].posts;
        names.extend(
            (0..)
                .zip(camp.commanders.iter())
                .map(|(nth, force)| (UnitId::new(side, nth), force.name.to_string())),
        );
        posts.extend(camp.armies.iter().zip(places).map(|(army, &at)| (army.id, at, true)));
    }
    let chronicle = Chronicle::new(&scenario.map, &scenario.objectives, names, posts);
    let mut narrator = Narrator { scenario, chronicle, armies: Vec::new() };
    narrator.tell(phases).expect("a string takes any text");
    narrator.chronicle.text
}

/// Follows the events of a record, and trusts none of them to be possible.
struct Narrator<'a> {
    scenario: &'a Scenario,
    chronicle: Chronicle<'a>,
    /// Those of the battle being told.
    armies: Vec<UnitId>,
}

impl Narrator<'_> {
    fn tell(&mut self, phases: &[Phase<Campaign>]) -> fmt::Result {
        self.chronicle.open(&self.scenario.summary())?;
        let (mut day, mut is_dawn) = (0, true);
        for phase in phases {
            if is_dawn {
                day += 1;
                writeln!(self.chronicle.text, "\nDay {day}")?;
            }
            for side in Side::BOTH {
                phase.orders[side]
                    .iter()
                    .flatten()
                    .try_for_each(|order| self.order(side, order))?;
            }
            phase.events.iter().try_for_each(|event| self.event(event))?;
            is_dawn = phase.events.iter().any(|event| matches!(event, Event::Paid { .. }));
            if is_dawn {
                self.chronicle.draw()?;
            }
        }
        match phases.last().and_then(|phase| phase.events.last()) {
            Some(&Event::Board(tactical::Event::Ended { winner, by })) => {
                self.chronicle.ending(winner, by)
            }
            _ => Ok(()),
        }
    }

    fn order(&mut self, side: Side, order: &Order) -> fmt::Result {
        let line = match *order {
            Order::March(order) => return self.chronicle.order(&order),
            Order::Raise { at, recruit } => {
                format!("{side} begins to raise {} at {at}", self.recruit(side, recruit))
            }
            Order::Detach { unit, part: Part::Ships, to } => {
                format!("{} is ordered to land at {to}", self.chronicle.name(unit))
            }
            Order::Merge { .. } | Order::Detach { .. } | Order::Battle(_) => return Ok(()),
        };
        writeln!(self.chronicle.text, "  {line}")
    }

    fn event(&mut self, event: &Event) -> fmt::Result {
        let name = |id| self.chronicle.name(id);
        let line = match *event {
            Event::Board(event) => return self.chronicle.event(event),
            Event::Fought { ref battle } => return self.battle(battle),
            Event::Merged { unit, into } => {
                let line = format!("{} hands over to {}", name(unit), name(into));
                self.chronicle.forget(unit);
                line
            }
            Event::Lapsed { unit, why, .. } => {
                format!("the order of {} comes to nothing: {why}", name(unit))
            }
            Event::Disbanded { unit, .. } => {
                let line = format!("{} disbands: less than half an element is left", name(unit));
                self.chronicle.forget(unit);
                line
            }
            Event::Detached { unit, from } => {
                format!("{} takes a detachment from {}", name(unit), name(from))
            }
            Event::Mustered { unit, recruit } => {
                format!("{} receives {}", name(unit), self.recruit(unit.side(), recruit))
            }
            Event::Dispersed { side, at, recruit } => {
                format!("{side} loses {} with {at}", self.recruit(side, recruit))
            }
            Event::Met { step, at, kind, ref armies, .. } => {
                self.armies = armies.clone();
                format!("step {step}: {} attacks {} at {at} ({kind})", self.force(0), self.force(1))
            }
            Event::Paid { side, income, upkeep, treasury, short } => {
                let rest = if short { "falls short".into() } else { format!("has {treasury:.0}") };
                format!("{side} takes in {income:.0}, pays {upkeep:.0}, and {rest}")
            }
        };
        writeln!(self.chronicle.text, "  {line}")
    }

    fn battle(&mut self, event: &battle::Event) -> fmt::Result {
        let fate = |tally: &Tally| match tally.fate {
            Fate::Left => ", and leaves",
            Fate::Destroyed if tally.broken => ", and breaks",
            Fate::Destroyed => ", and is destroyed",
            _ => "",
        };
        let line = match event {
            battle::Event::Shown { .. } => return Ok(()),
            battle::Event::Round(round) => {
                let told = round.commands.iter().zip(&round.tallies).map(|(command, tally)| {
                    format!(
                        "{} picks {}, takes {}%{}",
                        self.force(command.force),
                        command.strategy,
                        tally.taken,
                        fate(tally)
                    )
                });
                format!("round {}: {}", round.number, Vec::from_iter(told).join("; "))
            }
            battle::Event::Ended(aftermath) => {
                let left = aftermath
                    .tallies
                    .iter()
                    .map(|t| format!("{} has TS {:.0}", self.force(t.force), t.troop_strength));
                let holder = aftermath.victor.map_or("nobody", Side::name);
                let left = Vec::from_iter(left).join("; ");
                format!("{holder} holds the field{}: {left}", aftermath.why())
            }
        };
        writeln!(self.chronicle.text, "    {line}")
    }

    fn force(&self, force: usize) -> String {
        self.armies.get(force).map_or("an unknown army".into(), |&id| self.chronicle.name(id))
    }

    fn recruit(&self, side: Side, recruit: usize) -> String {
        let entry = self.scenario.sides[side].camp.recruits.get(recruit);
        entry.map_or("unknown recruits".into(), |entry| {
            format!("{} {}", entry.count, entry.kind.name)
        })
    }
}
