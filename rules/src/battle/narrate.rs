//! Rounds and results as text. Nothing here trusts a record to be possible.

use std::fmt::Write;

use super::{Aftermath, Battle, Contest, Event, Fate, Pursuit, Round, Situation, Tally};
use crate::{Phase, Scenario, Side};

pub(super) fn story(situation: &Situation, phases: &[Phase<Battle>]) -> String {
    let mut text = format!("{}\n", situation.summary());
    for event in phases.iter().flat_map(|phase| &phase.events) {
        text += &match event {
            Event::Shown { force, strategy } => {
                format!("\n{} is seen to prepare {strategy}.\n", situation.name_of(*force))
            }
            Event::Round(round) => format!("\n{}", situation.tell_round(round)),
            Event::Ended(aftermath) => format!("\n{}", situation.tell_aftermath(aftermath)),
        };
    }
    text
}

impl Situation {
    /// A round of this battle, with every modifier.
    #[doc(hidden)]
    pub fn tell_round(&self, round: &Round) -> String {
        let mut text = format!("Round {}\n", round.number);
        for command in &round.commands {
            text += &format!("  {} picks {}\n", self.name_of(command.force), command.strategy);
        }
        round.contests.iter().for_each(|contest| text += &self.tell_contest(contest, round));
        text += if round.contests.is_empty() { "\n  Nobody fights.\n\n" } else { "\n" };
        for (tally, command) in round.tallies.iter().zip(&round.commands) {
            let roll = command.leadership_roll;
            let fate = match tally.fate {
                Fate::Stands => String::new(),
                Fate::Confused => format!(" It rolls {roll} for Leadership, and stays confused."),
                Fate::Rallied => format!(" It rolls {roll} for Leadership, and rallies."),
                Fate::Reorganized => format!(
                    " It reorganizes: its losses so far are for good, and leave it TS {}.",
                    rounded(tally)
                ),
                Fate::MergedInto(ally) => {
                    let name = self.name_of(tally.force);
                    let ally = self.name_of(ally);
                    text += &format!("  {name} takes {}%, and merges into {ally}.\n", tally.taken);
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

    /// The two skills side by side, and the result.
    fn tell_contest(&self, contest: &Contest, round: &Round) -> String {
        let command = |side| round.commands.iter().find(|c| c.force == contest.forces[side]);
        let terms = contest.modifiers.blue.len().max(contest.modifiers.red.len());
        let [blue, red] = Side::BOTH.map(|side| {
            let line = |label: String, value: String| format!("{label:<28}{value:>4}");
            let mut lines = vec![format!("{} ({side})", self.name_of(contest.forces[side]))];
            lines.extend(contest.modifiers[side].iter().map(|modifier| {
                line(format!("  {}", modifier.cause), format!("{:+}", modifier.value))
            }));
            lines.resize(terms + 1, String::new());
            let skill: i64 = contest.modifiers[side].iter().map(|m| i64::from(m.value)).sum();
            lines.push(line("  skill".into(), skill.to_string()));
            lines.extend(command(side).map(|c| line("  roll".into(), c.roll.to_string())));
            lines
        });
        let mut text = String::from("\n");
        for (blue, red) in blue.iter().zip(&red) {
            let _ = writeln!(text, "{}", format!("  {blue:<32}    {red}").trim_end());
        }

        if command(Side::Blue).is_some_and(|c| c.strategy != contest.strategies.blue) {
            text += "  Both defend, so both skirmish.\n";
        }
        let [blue, red] = Side::BOTH.map(|side| self.name_of(contest.forces[side]));
        let result = match contest.margin {
            0 => "A tie".into(),
            1.. => format!("{blue} wins by {}", contest.margin),
            _ => format!("{red} wins by {}", contest.margin.unsigned_abs()),
        };
        let casualties = contest.casualties;
        text + &format!(
            "  {result}: {}% for {blue}, {}% for {red}.\n",
            casualties.blue, casualties.red
        )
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

    fn name_of(&self, force: usize) -> &str {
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
