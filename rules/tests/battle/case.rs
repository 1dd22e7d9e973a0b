//! Builds a battle from a few words about each force, and fights it.

use sandtable_rules::battle::{Class, Command, Pick, Round, Situation};
use sandtable_rules::file::{FileError, Source};
use sandtable_rules::{Dice, Scenario, Side};

/// The forces' names, in the order in which a case adds them.
const NAMES: [&str; 5] = ["Ada", "Bors", "Cleo", "Dov", "Eir"];

/// A battle's file. Beside the catalogue it has types of TS 1: `foot`, and one named for
/// each class.
#[derive(Clone, Default)]
pub(crate) struct Case {
    keys: String,
    types: String,
    forces: Vec<String>,
}

impl Case {
    /// A battle with these `keys`, which `;` sets apart.
    pub(crate) fn new(keys: &str) -> Case {
        Case { keys: keys.replace(';', "\n"), ..Case::default() }
    }

    /// Adds two forces of TS 100, with these keys.
    pub(crate) fn even(self, blue: &str, red: &str) -> Case {
        self.blue("100 foot").with(blue).red("100 foot").with(red)
    }

    /// Adds a force such as `5 bowmen + 2 ogres, gear = 'fine'`.
    fn force(mut self, side: Side, army: &str) -> Case {
        let entry = |entry: &str| {
            let (count, rest) = entry.split_once(' ').unwrap();
            let (kind, keys) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
            format!("{{ count = {count}, type = '{kind}'{keys} }},")
        };
        let (name, army) =
            (NAMES[self.forces.len()], String::from_iter(army.split(" + ").map(entry)));
        self.forces
            .push(format!("[[force]]\nname = '{name}'\nside = '{side}'\nelements = [{army}]\n"));
        self
    }

    pub(crate) fn blue(self, army: &str) -> Case {
        self.force(Side::Blue, army)
    }

    pub(crate) fn red(self, army: &str) -> Case {
        self.force(Side::Red, army)
    }

    /// Sets `keys` on the force added last.
    pub(crate) fn with(mut self, keys: &str) -> Case {
        *self.forces.last_mut().unwrap() += &format!("{}\n", keys.replace(';', "\n"));
        self
    }

    /// Adds an element type with these keys.
    pub(crate) fn define(mut self, keys: &str) -> Case {
        self.types += &format!("{{ {keys} }},");
        self
    }

    pub(crate) fn text(&self) -> String {
        let plain = Class::ALL
            .map(|c| format!("{{ name = '{c}', troop_strength = 1, classes = ['{c}'] }},"));
        let types =
            format!("{{ name = 'foot', troop_strength = 1 }},{}{}", plain.concat(), self.types);
        format!("{}\nelement_type = [{types}]\n{}", self.keys, self.forces.concat())
    }

    pub(crate) fn start(&self) -> Situation {
        read(&self.text())
    }

    /// The battle after these [rounds](fight).
    pub(crate) fn after(&self, rounds: &[&str]) -> Situation {
        let mut battle = self.start();
        for round in rounds {
            fight(&mut battle, round);
        }
        battle
    }

    pub(crate) fn refusal(&self) -> String {
        try_read(&self.text(), "").unwrap_err().to_string()
    }
}

/// An open, pitched battle of two forces of TS 100, with these keys.
pub(crate) fn even(blue: &str, red: &str) -> Case {
    Case::new("").even(blue, red)
}

/// Reads `text`. Any file that it names holds `other`, but for `missing.csv`.
pub(crate) fn try_read(text: &str, other: &str) -> Result<Situation, FileError> {
    Situation::read_with(&Source::new("battle.toml", text), &mut |path| match path {
        "missing.csv" => Err("no such file".into()),
        _ => Ok(Source::new(path, other)),
    })
}

pub(crate) fn read(text: &str) -> Situation {
    try_read(text, "").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub(crate) fn built_in(name: &str) -> Situation {
    read(Situation::BUILT_IN.iter().find(|battle| battle.0 == name).unwrap().1)
}

pub(crate) fn pick(name: &str) -> Pick {
    name.parse().unwrap()
}

fn on_field(battle: &Situation) -> impl Iterator<Item = usize> {
    battle.forces().filter(|&force| battle.is_on_field(force))
}

/// The commands of `attack 12, defense` for the forces on the field. A roll is 10 unless stated.
pub(crate) fn commands(battle: &Situation, picks: &str) -> Vec<Command> {
    let command = |(force, text): (usize, &str)| {
        let (name, roll) = text.split_once(' ').unwrap_or((text, "10"));
        Command::new(force, pick(name), roll.parse().unwrap())
    };
    on_field(battle).zip(picks.split(", ")).map(command).collect()
}

pub(crate) fn fight(battle: &mut Situation, picks: &str) -> Round {
    battle.fight(&commands(battle, picks)).unwrap()
}

/// Fights with modifiers for the blue forces that make the dice give each of them its margin
/// against the one red force, before any doubling or halving.
pub(crate) fn fight_by(battle: &mut Situation, picks: &str, margins: &[i32]) -> Round {
    let mut commands = commands(battle, picks);
    let trial = battle.clone().fight(&commands).unwrap();
    for (contest, margin) in trial.contests.iter().zip(margins) {
        let blue = commands.iter_mut().find(|c| c.force == contest.forces.blue).unwrap();
        blue.modifier = margin - (contest.skill(Side::Blue) - contest.skill(Side::Red));
    }
    battle.fight(&commands).unwrap()
}

/// Both skills in the first contest of a round with these `picks`.
pub(crate) fn skills(case: &Case, picks: &str) -> [i32; 2] {
    let round = fight(&mut case.start(), picks);
    Side::BOTH.map(|side| round.contests[0].skill(side))
}

pub(crate) fn casualties(battle: &Situation) -> Vec<i32> {
    battle.forces().map(|force| battle[force].casualties).collect()
}

pub(crate) fn strength(battle: &Situation, force: usize) -> f64 {
    battle[force].troop_strength().to_f64()
}

/// Legal commands that seldom retreat and often reorganize, so that battles run long and merge.
pub(crate) fn random_commands(battle: &Situation, dice: &mut Dice) -> Vec<Command> {
    let (regroups, retreats) = (dice.chance(25), dice.chance(15));
    let command = |force| {
        let legal = || battle.legal(force);
        let regroup = legal().find(|&p| regroups && p == pick("reorganize") && dice.chance(80));
        let stay = dice.pick(legal().filter(|p| retreats || !p.to_string().contains("retreat")));
        Command::rolled(force, regroup.or(stay).unwrap(), dice)
    };
    on_field(battle).map(command).collect()
}

#[track_caller]
pub(crate) fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-9, "{got} is not {expected}");
}

#[track_caller]
pub(crate) fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{message:?} does not say {part:?}");
}
