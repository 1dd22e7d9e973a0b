//! Writing a campaign as a file that needs no other.

use std::fmt::{self, Write};

use super::{Deployment, Scenario};
use crate::battle::{self, Element, Force};
use crate::campaign::Campaign;
use crate::file::quoted;
use crate::tactical::Theater;
use crate::{Game, Side};

pub(super) fn scenario(scenario: &Scenario, out: &mut String) -> fmt::Result {
    let Scenario { name, turns, fog, map, objectives, incomes, rules, sides } = scenario.clone();
    let income = |objective: usize| format!(", income = {:?}", incomes[objective].to_f64());
    Theater { name, turns, fog, map, objectives }.write(Campaign::NAME, income, out)?;
    for side in Side::BOTH {
        let Deployment { camp, needs, .. } = &sides[side];
        let nation = &camp.commanders[0];
        let entries = |elements: &[Element], out: &mut String| {
            elements.iter().try_for_each(|e| {
                writeln!(out, "  {},", battle::write_entry(e, nation, &rules.battle))
            })
        };
        writeln!(out, "\n[{side}]\ntreasury = {:?}", camp.treasury.to_f64())?;
        needs.iter().try_for_each(|needs| writeln!(out, "needs_percent = {}", needs.percent()))?;
        battle::write_tl(nation, out)?;
        writeln!(out, "commanders = [")?;
        for Force { name, strategy, leadership, .. } in camp.commanders.iter() {
            writeln!(
                out,
                "  {{ name = {}, strategy = {strategy}, leadership = {leadership} }},",
                quoted(name)
            )?;
        }
        writeln!(out, "]\nrecruits = [")?;
        entries(&camp.recruits, out)?;
        writeln!(out, "]")?;
        for (army, at) in camp.armies.iter().zip(scenario.places(side)) {
            writeln!(
                out,
                "\n[[{side}.armies]]\ncommander = {}\nat = {at}\nelements = [",
                quoted(&army.force.name)
            )?;
            entries(army.force.elements(), out)?;
            writeln!(out, "]")?;
        }
    }
    rules.write(Side::BOTH.into_iter().flat_map(|side| sides[side].camp.elements()), out)
}
