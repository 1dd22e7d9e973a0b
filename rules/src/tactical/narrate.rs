//! A recorded game as text: each turn's orders, what came of them, and the map.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::briefing::printable;
use super::chronicle::figure;
use super::tally::Tally;
use super::turn::Fate;
use super::{Chronicle, Ending, Event, Objective, Scenario, Tactical};
use crate::{BySide, Phase, Ratio, Scenario as _, Side};

pub(super) fn story(scenario: &Scenario, phases: &[Phase<Tactical>]) -> String {
    let names = scenario.units().map(|unit| (unit.id, scenario.unit_name(unit).to_owned()));
    let posts =
        scenario.units_at_start().map(|unit| (unit.id, unit.at, unit.domain().is_surface()));
    let mut chronicle = Chronicle::new(&scenario.map, &scenario.objectives, names.collect(), posts);
    chronicle.briefing = scenario.briefing.clone();
    let mut narrator = Narrator { scenario, chronicle, tally: Tally::new(scenario) };
    narrator.tell(phases).expect("a string takes any text");
    printable(&narrator.chronicle.text)
}

struct Narrator<'a> {
    scenario: &'a Scenario,
    chronicle: Chronicle<'a>,
    tally: Tally<'a>,
}

impl Narrator<'_> {
    fn tell(&mut self, phases: &[Phase<Tactical>]) -> fmt::Result {
        let mut heading = self.scenario.summary() + "\n";
        self.scenario.tell_briefing(&mut heading)?;
        self.chronicle.open(heading.trim_end())?;
        for (turn, phase) in (1..).zip(phases) {
            writeln!(self.chronicle.text, "\nTurn {turn}")?;
            for side in Side::BOTH {
                let mut orders = phase.orders[side].iter().flatten();
                orders.try_for_each(|order| self.chronicle.order(order))?;
            }
            tell_fire(&mut self.chronicle, &phase.events)?;
            phase.events.iter().try_for_each(|&event| self.event(event))?;
            if self.keeps_score() {
                let BySide { blue, red } = BySide::new(|side| figure(self.tally.points(side)));
                writeln!(self.chronicle.text, "  the points stand at blue {blue}, red {red}")?;
            }
            self.chronicle.draw()?;
        }
        match phases.last().and_then(|phase| phase.events.last()) {
            Some(&Event::Ended { winner, by }) => self.ending(winner, by),
            _ => Ok(()),
        }
    }

    fn event(&mut self, event: Event) -> fmt::Result {
        if let Event::Arrived { unit, at } = event {
            let is_surface = self.scenario.unit(unit).is_none_or(|unit| unit.domain().is_surface());
            self.chronicle.post(unit, at, is_surface);
        }
        self.tally.follow(event);
        self.chronicle.event(event)
    }

    /// Whether there is more to the points than who holds what.
    fn keeps_score(&self) -> bool {
        !self.scenario.objectives.iter().all(Objective::is_ordinary)
    }

    fn ending(&mut self, winner: Option<Side>, by: Ending) -> fmt::Result {
        let is_scored = matches!(by, Ending::Points | Ending::Losses);
        for side in Side::BOTH.into_iter().filter(|_| is_scored) {
            let gone = match self.tally.fates[side] {
                Fate::Fighting => continue,
                Fate::Withdrawn => "has left the map",
                Fate::Destroyed => "is destroyed",
            };
            let line = format!("The last fighting unit of {side} {gone}, and the game is scored.");
            writeln!(self.chronicle.text, "\n{line}")?;
        }
        if !is_scored || !self.keeps_score() {
            return self.chronicle.ending(winner, by);
        }
        writeln!(self.chronicle.text)?;
        for side in Side::BOTH {
            let tally = &self.tally;
            let points = figure(tally.points(side));
            writeln!(
                self.chronicle.text,
                "Points for {side}: {points} ({} held at the end, {} by the turn, {} for exits).",
                Objective::final_points(side, &tally.objectives),
                tally.by_turn[side],
                figure(tally.for_exits[side]),
            )?;
        }
        match winner.filter(|_| by == Ending::Points) {
            Some(side) => {
                writeln!(self.chronicle.text, "\nThe winner is {side}: it has more points.")
            }
            None => self.chronicle.ending(winner, by),
        }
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
