//! A scenario in words: its briefings, its objectives and its timetable.

use std::fmt::{self, Write};

use super::Scenario;
use crate::Side;
use crate::tactical::briefing::printable;
use crate::tactical::chronicle::{tag, terms};

impl Scenario {
    /// What its [summary](crate::Scenario::summary) leaves out, as lines that are safe to print.
    #[doc(hidden)]
    pub fn outline(&self) -> String {
        let mut text = String::new();
        self.tell_briefing(&mut text).expect("a string takes any text");
        for (nth, objective) in self.objectives.iter().enumerate() {
            let site = self.briefing.site(nth, self.map.frame().place(objective.at));
            text += &format!("Objective {site} {}.\n", terms(objective));
        }
        printable(&text)
    }

    /// Tells who the sides are, what they are told, who is due when, and whether defenders fire.
    pub(in crate::tactical) fn tell_briefing(&self, out: &mut String) -> fmt::Result {
        let briefing = &self.briefing;
        briefing.general.iter().try_for_each(|text| writeln!(out, "\n{text}\n"))?;
        for side in Side::BOTH {
            let name = &briefing.side_names[side];
            name.iter().try_for_each(|name| writeln!(out, "The {side} side is {name}."))?;
            let private = &briefing.private[side];
            private
                .iter()
                .try_for_each(|text| writeln!(out, "The briefing for {side}:\n{text}\n"))?;
        }
        let due = self.units().filter_map(|unit| Some((*self.timetable.get(&unit.id)?, unit)));
        let mut due = Vec::from_iter(due);
        due.sort_by_key(|&(turn, _)| turn);
        for (turn, unit) in due {
            let at = self.map.frame().place(unit.at);
            let terrain = &self.map[unit.at];
            write!(out, "{} {} is due in turn {turn} at {at}", tag(unit.id), self.unit_name(unit))?;
            if !terrain.admits(unit.domain()) {
                write!(
                    out,
                    ", which is {}, so it takes the nearest hex that it may enter",
                    terrain.name
                )?;
            }
            writeln!(out, ".")?;
        }
        if self.rules().opportunity_fire() {
            writeln!(
                out,
                "Opportunity fire: a defender that nobody attacks fires on an enemy in range."
            )?;
        }
        Ok(())
    }
}
