//! Rounds and results as text. Nothing here trusts a record to be possible.

use super::ledger::Ledger;
use super::{Aftermath, Battle, Contest, Event, Fate, Pursuit, Round, Situation, Tally};
use crate::{BySide, Phase, Scenario, Side};

pub(super) fn story(situation: &Situation, phases: &[Phase<Battle>]) -> String {
    let mut text = format!("{}\n", situation.summary());
    let mut situation = situation.clone();
    for event in phases.iter().flat_map(|phase| &phase.events) {
        text += &match event {
            Event::Shown { force, strategy } => {
                format!("\n{} is seen to prepare {strategy}.\n", situation.name_of(*force))
            }
            Event::Round(round) => {
                let told = format!("\n{}", situation.tell_round(round));
                // The rules that bite depend on how the forces stand. A refusal leaves them as they were.
                let _ = situation.fight(&round.commands);
                told
            }
            Event::Ended(aftermath) => format!("\n{}", situation.tell_aftermath(aftermath)),
        };
    }
    text
}

impl Situation {
    /// The `round` that opens as this battle stands, with every modifier.
    #[doc(hidden)]
    pub fn tell_round(&self, round: &Round) -> String {
        let mut text = format!("Round {}\n", round.number);
        for command in &round.commands {
            text += &format!("  {} picks {}\n", self.name_of(command.force), command.strategy);
        }
        text.extend(round.contests.iter().filter_map(|contest| self.tell_contest(contest, round)));
        text += if round.contests.is_empty() { "\n  Nobody fights.\n\n" } else { "\n" };
        for (tally, command) in round.tallies.iter().zip(&round.commands) {
            let roll = command.leadership_roll;
            text += &self.tell_toll(tally, round);
            let fate = match tally.fate {
                Fate::Stands => String::new(),
                Fate::Confused => format!(" It rolls {roll} for Leadership, and stays confused."),
                Fate::Rallied => format!(" It rolls {roll} for Leadership, and rallies."),
                Fate::Reorganized => format!(
                    " It reorganizes (a house rule): any PB that it has falls by {}, and its losses so far are for good. It is left with TS {}.",
                    self.setting.rules.numbers.reorganize_position,
                    rounded(tally)
                ),
                Fate::MergedInto(ally) => {
                    let name = self.name_of(tally.force);
                    let ally = self.name_of(ally);
                    text += &format!(
                        "  {name} takes {}%, and merges into {ally} (a house rule for allies that reorganize together).\n",
                        tally.taken
                    );
                    continue;
                }
                Fate::Left => " It leaves the field.".into(),
                Fate::Destroyed if tally.broken => format!(
                    " Reorganizing leaves it TS {}, which is too little to go on. It breaks, and is destroyed.",
                    rounded(tally)
                ),
                Fate::Destroyed => " It is destroyed.".into(),
            };
            let name = self.name_of(tally.force);
            let totals = self.totals(tally);
            text += &format!("  {name} takes {}%: {totals}.{fate}\n", tally.taken);
        }
        text
    }

    fn tell_contest(&self, contest: &Contest, round: &Round) -> Option<String> {
        let command = |side| round.commands.iter().find(|c| c.force == contest.forces[side]);
        let commands = BySide { blue: command(Side::Blue)?, red: command(Side::Red)? };
        Some(Ledger { before: self, contest, commands }.text())
    }

    /// Why the force of `tally` takes what it does, if that is not what its one contest says.
    fn tell_toll(&self, tally: &Tally, round: &Round) -> String {
        let name = self.name_of(tally.force);
        let seats =
            round.contests.iter().flat_map(|contest| Side::BOTH.map(|side| (contest, side)));
        let own = seats.filter(|(contest, side)| contest.forces[*side] == tally.force);
        let tolls = Vec::from_iter(own.map(|(contest, side)| contest.casualties[side]));
        let mut text = String::new();
        if tolls.len() > 1 {
            let tolls = Vec::from_iter(tolls.iter().map(|toll| format!("{toll}%"))).join(" and ");
            text += &format!(
                "  House rule: {name} fights each enemy, and takes only the worst of {tolls}.\n"
            );
        }
        if let Some(worst) = tolls.into_iter().max().filter(|&worst| worst > tally.taken) {
            text +=
                &format!("  Casualties stop at 100%, so {name} cannot take all of its {worst}%.\n");
        }
        text
    }

    /// The result of this battle.
    #[doc(hidden)]
    pub fn tell_aftermath(&self, aftermath: &Aftermath) -> String {
        let why = aftermath.why();
        let mut text = match (aftermath.victor, aftermath.pursuit) {
            (None, _) => format!("Nobody holds the field{why}. It is a draw.\n"),
            (Some(side), None) => {
                format!("The field is {side}'s{why}. There is nobody to pursue.\n")
            }
            (Some(side), Some(Pursuit::Pursue)) => {
                format!("The field is {side}'s{why}. The victor pursues.\n")
            }
            (Some(side), Some(Pursuit::Hold)) => {
                format!("The field is {side}'s{why}. The victor holds.\n")
            }
        };
        for tally in &aftermath.tallies {
            let name = self.name_of(tally.force);
            let totals = self.totals(tally);
            text += &format!("  {name} ends with {totals}; TS {} is left.\n", rounded(tally));
        }
        text + &format!("Blue's payoff is {:+.3}.\n", aftermath.payoff)
    }

    fn totals(&self, tally: &Tally) -> String {
        let mut totals = vec![format!("{}% casualties", tally.casualties)];
        if tally.logistics_lost > 0 {
            totals.push(format!("{}% of logistics lost", tally.logistics_lost));
        }
        let bonus =
            |&(enemy, bonus): &(usize, i32)| format!("PB {bonus} against {}", self.name_of(enemy));
        totals.extend(tally.position_bonuses.iter().map(bonus));
        totals.join(", ")
    }

    pub(super) fn name_of(&self, force: usize) -> &str {
        self.forces.get(force).map_or("an unknown force", |force| &force.name)
    }
}

impl Aftermath {
    /// The end of a sentence that says who holds the field.
    #[doc(hidden)]
    pub fn why(&self) -> String {
        self.ending.map_or(String::new(), |ending| format!(", since {}", ending.tell(self.victor)))
    }
}

fn rounded(tally: &Tally) -> f64 {
    (tally.troop_strength * 100.0).round() / 100.0
}
