//! `sandtable aftermath`.

use std::path::PathBuf;

use sandtable_rules::Dice;
use sandtable_rules::battle::{self, Pursuit, Situation};
use sandtable_rules::file::Source;
use serde_json::{Map, json};

use crate::battle_file::BattleFile;
use crate::failure::{Failure, Result};
use crate::notes;
use crate::options;
use crate::output::Output;
use crate::overwrite::{Overwrite, Target};
use crate::workbook::Workbook;

/// Those of the survivors' roster.
const HEADINGS: [&str; 11] = [
    "force",
    "side",
    "type",
    "name",
    "count",
    "tl",
    "gear",
    "training",
    "fanatic",
    "lost",
    "troop_strength",
];

#[derive(clap::Args)]
pub(crate) struct Aftermath {
    /// The file of a battle that is over
    file: String,
    /// The victor pursues; no Leadership roll is made
    #[arg(long, conflicts_with_all = ["hold", "leadership"])]
    pursue: bool,
    /// The victor holds the field; no Leadership roll is made
    #[arg(long, conflicts_with = "leadership")]
    hold: bool,
    /// The table's own 3d6 against the victor's Leadership [default: rolled from the seed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(3..=18))]
    leadership: Option<i32>,
    /// The table's own 1d6 for the logistics that a pursuit takes [default: rolled from the seed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=6))]
    roll: Option<i32>,
    /// Decides the rolls that are not given [default: a fresh one]
    #[arg(long, value_parser = options::seed)]
    seed: Option<u64>,
    /// Write what is left of every force here, as a roster
    #[arg(long, value_name = "OUT.csv")]
    survivors: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Aftermath {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let file = BattleFile::open(&self.file)?;
        if let Some(path) = &self.survivors {
            let is_earlier_output =
                &|it: &Source| it.text().lines().next() == Some(&HEADINGS.join(","));
            self.overwrite.check(Target {
                flag: "--survivors",
                path,
                inputs: &file.inputs(),
                is_earlier_output,
            })?;
        }
        let situation = file.situation;
        if !situation.is_over() {
            let cause = format!(
                "the battle is not over: both sides are on the field in round {}",
                situation.round()
            );
            return Err(Failure::advising(cause, "fight on with `sandtable resolve --save`"));
        }
        if situation.pursuer().is_none() && (self.pursue || self.hold) {
            notes::add(
                "no loser retreated out of a fight, so there is no pursuit to make or to forgo",
            );
        }
        let seed = self.seed.unwrap_or_else(options::fresh_seed);
        let mut dice = Dice::new(seed);
        let (leadership, logistics) = (dice.roll(3), dice.roll(1));
        let leadership = self.leadership.unwrap_or(leadership);
        let logistics = self.roll.unwrap_or(logistics);
        let given = self.pursue.then_some(Pursuit::Pursue).or(self.hold.then_some(Pursuit::Hold));
        let pursuit = given
            .unwrap_or_else(|| situation.pursuit(situation.best_pursuit(), leadership, &mut dice));
        let aftermath = situation.aftermath(pursuit, logistics);

        let rolled = situation.pursuer().filter(|_| given.is_none()).map(|force| &situation[force]);
        let pursued = (aftermath.pursuit == Some(Pursuit::Pursue)).then_some(logistics);
        let mut text = String::new();
        if let Some(force) = rolled {
            let chooser = if situation.is_obeyed(leadership) {
                "takes the better payoff"
            } else {
                "the dice choose"
            };
            text += &format!(
                "{} rolls {leadership} against Leadership {}, and {chooser}.\n",
                force.name, force.leadership
            );
        }
        text += &situation.tell_aftermath(&aftermath);
        text.extend(pursued.map(|die| format!("The die for logistics was {die}. ")));
        if let Some(path) = &self.survivors {
            self.overwrite.write_editable(path, &survivors(&situation, &aftermath))?;
            if Workbook::named(path).is_some() {
                notes::add(format!("{} is written as CSV, and is no workbook", path.display()));
            }
            text += &format!("The survivors are in {}. ", path.display());
        }

        let forces = aftermath.tallies.iter().map(|tally| {
            let fields = json!({
                "casualties": tally.casualties,
                "logistics_lost": tally.logistics_lost,
                "troop_strength": tally.troop_strength,
            });
            (situation[tally.force].name.to_string(), fields)
        });
        let fields = json!({
            "seed": seed,
            "winner": aftermath.victor,
            "ending": aftermath.ending,
            "pursuit": aftermath.pursuit,
            "leadership_roll": rolled.map(|_| leadership),
            "logistics_roll": pursued,
            "forces": Map::from_iter(forces),
            "payoff": aftermath.payoff,
        });
        output.give(fields, &format!("{text}The seed was {seed}."))
    }
}

/// Every force's entries with their losses made permanent, under the headings of a roster.
fn survivors(situation: &Situation, aftermath: &battle::Aftermath) -> Vec<u8> {
    // The mark tells a spreadsheet that the text is UTF-8.
    let mut sheet = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let mut write = |row: [&str; 11]| sheet.write_record(row).expect("memory takes any row");
    write(HEADINGS);
    for number in situation.forces() {
        let force = &situation[number];
        let tally = aftermath.tallies.iter().find(|tally| tally.force == number);
        for element in force.survivors(tally.map_or(0, |tally| tally.casualties)) {
            write([
                &as_text(&force.name),
                &force.side.to_string(),
                &as_text(&element.kind.name),
                &as_text(element.name.as_deref().unwrap_or_default()),
                &element.count.to_string(),
                &element.tl.to_string(),
                &as_text(element.gear()),
                &as_text(element.training()),
                &element.fanatic.to_string(),
                // Below 1 a bare number could be a share.
                &format!(
                    "{}{}",
                    element.lost(),
                    if 0.0 < element.lost() && element.lost() < 1.0 { "%" } else { "" }
                ),
                &element.troop_strength().to_f64().to_string(),
            ]);
        }
    }
    sheet.into_inner().expect("memory takes any row")
}

/// Keeps a spreadsheet from taking a name for a formula.
fn as_text(name: &str) -> String {
    let shielded = |part: &str| {
        format!(
            "{}{part}",
            if part.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" }
        )
    };
    // Where a spreadsheet splits at semicolons, a new cell begins after each.
    name.split_inclusive(';').map(shielded).collect()
}
