//! `sandtable resolve`.

mod picks;

use std::path::PathBuf;

use sandtable_rules::battle::{Command, Fate, Round, Situation, Strategy};
use sandtable_rules::{Dice, Scenario, Side, derive_seed, name};
use serde_json::{Map, Value, json};

use crate::agent_spec::AgentSpec;
use crate::battle_file::{BattleFile, by_force, file_among};
use crate::failure::{Failure, Result};
use crate::notes;
use crate::options;
use crate::output::Output;
use crate::overwrite::Overwrite;

#[derive(clap::Args)]
#[command(override_usage = "sandtable resolve <FILE> --choose <FORCE=STRATEGY>... [OPTIONS]")]
pub(crate) struct Resolve {
    /// A battle's file, or a built-in battle
    file: Option<String>,
    /// One for each force on the field: a strategy such as attack or attack+desperate, or agent:NAME
    #[arg(long, value_name = "FORCE=STRATEGY", num_args = 1..)]
    choose: Vec<String>,
    /// The table's own 3d6, or FORCE.leadership=N for a rally [default: rolled from the seed]
    #[arg(long, value_name = "FORCE=N", num_args = 1..)]
    roll: Vec<String>,
    /// Add this to a force's skill, in this round only
    #[arg(long, value_name = "FORCE=N", num_args = 1..)]
    modifier: Vec<String>,
    /// Decides the rolls that are not given, and the agents' choices [default: a fresh one]
    #[arg(long, value_parser = options::seed)]
    seed: Option<u64>,
    /// Write the next round's file here; it may be FILE itself
    #[arg(long, value_name = "OUT")]
    save: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Resolve {
    pub(super) fn run(mut self, output: Output) -> Result<()> {
        let spelling =
            file_among(self.file.take(), [&mut self.choose, &mut self.roll, &mut self.modifier])?;
        let file = BattleFile::open(&spelling)?;
        if file.situation.is_over() {
            let help = format!("see its result with: sandtable aftermath {spelling}");
            return Err(Failure::advising(
                format!("the battle is over ({})", file.situation.summary()),
                help,
            ));
        }
        let agents = self.choose.iter().filter_map(|choice| choice.split_once("agent:"));
        let models = Vec::from_iter(agents.filter_map(|(_, agent)| AgentSpec::new(agent).path()));
        self.save.iter().try_for_each(|path| file.check_save(path, &models, self.overwrite))?;
        let seed = self.seed.unwrap_or_else(options::fresh_seed);
        let commands = self.commands(&file, seed)?;
        if commands.iter().all(|command| command.strategy.strategy != Strategy::Rally)
            && self.roll.iter().any(|roll| leadership(roll).is_some())
        {
            notes::add(
                "only a rally rolls Leadership here; a pursuit's roll is `aftermath --leadership`",
            );
        }
        let mut after = file.situation.clone();
        let round = after.fight(&commands)?;

        let mut text = file.situation.tell_round(&round) + "\n";
        if let Some(ending) = after.ending() {
            let holder = after.victor().map_or("nobody", Side::name);
            let why = ending.tell(after.victor());
            text += &format!("The battle is over, and {holder} holds the field, since {why}.\n");
        }
        match &self.save {
            Some(path) => {
                file.save(&after, path, self.overwrite)?;
                let next = if after.is_over() { "`sandtable aftermath`" } else { "the next round" };
                text += &format!("Saved {} for {next}.", path.display());
            }
            None => text += "Nothing was saved; add --save to keep this round.",
        }
        output.give(fields(&after, &round, seed), &format!("{text} The seed was {seed}."))
    }

    fn commands(&self, file: &BattleFile, seed: u64) -> Result<Vec<Command>> {
        let situation = &file.situation;
        let picks = picks::picks(file, &self.choose, seed)?;
        // A force's dice are its own, so giving one roll changes no other.
        let rolled = |(force, pick)| {
            Command::rolled(force, pick, &mut Dice::new(derive_seed(seed, &[0, force as u64])))
        };
        let mut commands: Vec<Command> = picks.into_iter().map(rolled).collect();

        let (mut rolls, mut leadership_rolls) = (Vec::new(), Vec::new());
        for argument in &self.roll {
            match leadership(argument) {
                Some(argument) => leadership_rolls.push(argument),
                None => rolls.push(argument.clone()),
            }
        }
        let mut set = |arguments: &[String], flag, field: fn(&mut Command) -> &mut i32| {
            for (force, text) in by_force(situation, arguments, flag, "FORCE=N")? {
                let number = whole_number(text).ok_or_else(|| {
                    Failure::input(format!(
                        "{flag} needs a whole number for {}, and not \"{text}\"",
                        situation[force].name
                    ))
                })?;
                commands.iter_mut().filter(|c| c.force == force).for_each(|c| *field(c) = number);
            }
            Ok::<(), Failure>(())
        };
        set(&rolls, "--roll", |command| &mut command.roll)?;
        set(&leadership_rolls, "--roll", |command| &mut command.leadership_roll)?;
        set(&self.modifier, "--modifier", |command| &mut command.modifier)?;
        Ok(commands)
    }
}

/// `FORCE=N`, if the `argument` is `FORCE.leadership=N`.
fn leadership(argument: &str) -> Option<String> {
    let (key, roll) = argument.rsplit_once('=')?;
    let (force, _) = key.rsplit_once('.').filter(|(_, skill)| name::same(skill, "leadership"))?;
    Some(format!("{force}={roll}"))
}

/// It may be spelled `+2`, `−2` or `2.0`.
fn whole_number(text: &str) -> Option<i32> {
    let number: f64 = text.replace('−', "-").parse().ok()?;
    (number.fract() == 0.0 && number.abs() < 1e9).then_some(number as i32)
}

fn fields(after: &Situation, round: &Round, seed: u64) -> Value {
    let name = |force: usize| &*after[force].name;
    let contests = round.contests.iter().map(|contest| {
        let mut fields = json!({ "margin": contest.margin });
        for side in Side::BOTH {
            let modifiers = contest.modifiers[side]
                .iter()
                .map(|m| json!({ "cause": m.cause.to_string(), "value": m.value }));
            fields[side.to_string()] = json!(name(contest.forces[side]));
            fields[format!("{side}_skill")] = json!(contest.skill(side));
            fields[format!("{side}_strategy")] = json!(contest.strategies[side]);
            fields[format!("{side}_modifiers")] = modifiers.collect();
        }
        fields
    });

    let remaining = || {
        round
            .commands
            .iter()
            .zip(&round.tallies)
            .filter(|(_, t)| !matches!(t.fate, Fate::MergedInto(_)))
    };
    let forces = remaining().map(|(command, tally)| {
        let force = &after[tally.force];
        let enemies = remaining()
            .map(|(enemy, _)| enemy.force)
            .filter(|&enemy| after[enemy].side != force.side);
        let bonuses = enemies.map(|enemy| (name(enemy), after.position(tally.force, enemy).max(0)));
        let fields = json!({
            "strategy": command.strategy,
            "roll": command.roll,
            "casualties": tally.casualties,
            "logistics_lost": tally.logistics_lost,
            "troop_strength": tally.troop_strength,
            "position_bonus": Value::from_iter(bonuses),
            "confused": force.confused,
            "left": force.has_left(),
            "broken": tally.broken,
        });
        (name(tally.force).to_owned(), fields)
    });
    json!({
        "round": round.number,
        "seed": seed,
        "contests": Value::from_iter(contests),
        "forces": Map::from_iter(forces),
        "over": after.is_over(),
        "winner": after.victor(),
        "ending": after.ending(),
    })
}
