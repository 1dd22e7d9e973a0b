//! Fighting one round.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clash::as_fought;
use super::force::{MAX_INDIRECT_ATTACKS, Presence};
use super::{Clash, Modifier, Pick, Situation, Strategy};
use crate::{BySide, Dice, IllegalOrder, Side};

/// One force's pick and dice in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Command {
    /// The force's number.
    pub force: usize,
    /// Its final pick.
    pub strategy: Pick,
    /// Its 3d6 for the contests.
    pub roll: i32,
    /// Its 3d6 against Leadership, which only a rally uses.
    pub leadership_roll: i32,
    /// What the game master adds to its skill in this round.
    pub modifier: i32,
}

impl Command {
    /// A command whose rolls are both `roll`.
    pub fn new(force: usize, strategy: Pick, roll: i32) -> Command {
        Command { force, strategy, roll, leadership_roll: roll, modifier: 0 }
    }

    /// A command whose rolls come from `dice`.
    pub fn rolled(force: usize, strategy: Pick, dice: &mut Dice) -> Command {
        let command = Command::new(force, strategy, dice.roll(3));
        Command { leadership_roll: dice.roll(3), ..command }
    }
}

/// The record of a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Round {
    /// Its number.
    pub number: u32,
    /// One for each force on the field, in the file's order.
    pub commands: Vec<Command>,
    /// The pairs that fought, by blue force and then by red.
    pub contests: Vec<Contest>,
    /// One for each command.
    pub tallies: Vec<Tally>,
}

/// One pair's fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Contest {
    /// The two forces' numbers.
    pub forces: BySide<usize>,
    /// The picks as they were fought: two defences skirmish.
    pub strategies: BySide<Pick>,
    /// The terms of each skill.
    pub modifiers: BySide<Vec<Modifier>>,
    /// The margin after any doubling or halving. It is positive when blue wins.
    pub margin: i32,
    /// What this contest would cost each. A force takes only its worst.
    pub casualties: BySide<i32>,
}

impl Contest {
    /// The skill of the force of `side`.
    pub fn skill(&self, side: Side) -> i32 {
        self.modifiers[side].iter().map(|modifier| modifier.value).sum()
    }
}

/// How a force stands after a round, or after the battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tally {
    /// The force's number.
    pub force: usize,
    /// What became of it.
    pub fate: Fate,
    /// Whether it was destroyed because Reorganize left too little of it in this round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub broken: bool,
    /// What its casualties rose by.
    pub taken: i32,
    /// Its casualties now.
    pub casualties: i32,
    /// The percentage of its logistics lost so far.
    pub logistics_lost: i32,
    /// Its total TS.
    pub troop_strength: f64,
    /// Each enemy against which it has a PB, and that bonus.
    pub position_bonuses: Vec<(usize, i32)>,
}

/// What became of a force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It is on the field.
    Stands,
    /// It is on the field, and still confused.
    Confused,
    /// It is no longer confused.
    Rallied,
    /// Its casualties have become permanent.
    Reorganized,
    /// It is now part of the force with this number.
    MergedInto(usize),
    /// It has retreated.
    Left,
    /// It is at 100% casualties.
    Destroyed,
}

/// The worst that a force's contests do to it.
#[derive(Clone, Copy, Default)]
struct Toll {
    casualties: i32,
    logistics: i32,
    stays: bool,
    fought: bool,
}

impl Toll {
    fn add(&mut self, clash: &Clash, seat: usize) {
        self.casualties = self.casualties.max(clash.casualties[seat]);
        self.logistics = self.logistics.max(clash.logistics[seat]);
        self.stays |= !clash.leaves[seat];
        self.fought |= clash.fought;
    }
}

impl Situation {
    /// Fights a round, with one command for each force on the field. A refusal changes nothing.
    pub fn fight(&mut self, commands: &[Command]) -> Result<Round, IllegalOrder> {
        self.check_commands(commands)?;
        let mut commands = commands.to_vec();
        commands.sort_by_key(|command| command.force);
        let number = self.round;
        let before = Vec::from_iter(self.forces.iter().map(|f| f.casualties));

        let (contests, tolls) = self.hold_contests(&commands);
        for force in self.forces.iter_mut().filter(|force| force.presence == Presence::Fleeing) {
            force.presence = Presence::Gone;
        }
        commands.iter().for_each(|command| self.carry_out(command, tolls[command.force]));
        let taken =
            Vec::from_iter(self.forces.iter().zip(before).map(|(f, was)| f.casualties - was));
        let picked = |strategy| commands.iter().filter(move |c| c.strategy.strategy == strategy);
        let reorganizing = picked(Strategy::Reorganize).map(|command| command.force);
        self.reorganize(reorganizing.clone());
        let broken = self.break_up(reorganizing);
        self.over = self.is_decided()
            || picked(Strategy::Parley).count() == commands.len()
            || number == self.setting.rounds;
        self.round += 1;

        let tally = |&Command { force, .. }: &Command| Tally {
            broken: broken.contains(&force),
            ..self.tally(force, taken[force])
        };
        let tallies = commands.iter().map(tally).collect();
        Ok(Round { number, commands, contests, tallies })
    }

    fn check_commands(&self, commands: &[Command]) -> Result<(), IllegalOrder> {
        let picks = commands.iter().map(|command| (command.force, command.strategy));
        self.check_picks(picks, self.forces().filter(|&force| self.is_on_field(force)))?;
        commands.iter().try_for_each(
            |&Command { force, roll, leadership_roll, modifier, .. }| {
                let name = &self[force].name;
                match [roll, leadership_roll].into_iter().find(|roll| !(3..=18).contains(roll)) {
                    Some(roll) => Err(format!("{name} cannot roll {roll}: 3d6 gives 3 to 18")),
                    None if (-1000..=1000).contains(&modifier) => Ok(()),
                    None => Err(format!("the modifier for {name} is not from -1000 to 1000")),
                }
                .map_err(IllegalOrder)
            },
        )
    }

    /// Refuses `picks` unless they are legal, and there is one for each force that is `due`.
    pub(super) fn check_picks(
        &self,
        picks: impl Iterator<Item = (usize, Pick)> + Clone,
        mut due: impl Iterator<Item = usize>,
    ) -> Result<(), IllegalOrder> {
        if self.over {
            return Err(IllegalOrder("the battle is over".into()));
        }
        picks.clone().try_for_each(|(force, pick)| self.check(force, pick))?;
        due.try_for_each(|due| match picks.clone().filter(|&(force, _)| force == due).count() {
            1 => Ok(()),
            0 => Err(IllegalOrder(format!("{} needs a strategy", self[due].name))),
            _ => Err(IllegalOrder(format!("{} is given more than one strategy", self[due].name))),
        })
    }

    /// Settles every pair, and shifts their positions. The tolls are by force.
    fn hold_contests(&mut self, commands: &[Command]) -> (Vec<Contest>, Vec<Toll>) {
        let (mut contests, mut tolls) = (Vec::new(), vec![Toll::default(); self.forces.len()]);
        let of = |side| Vec::from_iter(commands.iter().filter(|c| self[c.force].side == side));
        let commands = BySide::new(of);
        for blue in &commands.blue {
            for red in &commands.red {
                let (contest, clash) = self.contest(blue, red);
                contests.extend(contest);
                tolls[blue.force].add(&clash, 0);
                tolls[red.force].add(&clash, 1);
                let position = clash.position_after(self.position(blue.force, red.force));
                self.set_position(blue.force, red.force, position);
            }
        }
        (contests, tolls)
    }

    fn contest(&self, blue: &Command, red: &Command) -> (Option<Contest>, Clash) {
        let rules = &self.setting.rules;
        let picks = [blue.strategy, red.strategy];
        let stances = self.stances(blue.force, red.force, picks);
        let Some([blues, reds]) = as_fought(picks) else {
            return (None, rules.clash(stances, 0).1);
        };
        let mut contest = Contest {
            forces: BySide { blue: blue.force, red: red.force },
            strategies: BySide { blue: blues, red: reds },
            modifiers: BySide {
                blue: self.modifiers(blue.force, red.force, [blues, reds], blue.modifier),
                red: self.modifiers(red.force, blue.force, [reds, blues], red.modifier),
            },
            margin: 0,
            casualties: BySide::default(),
        };
        let rolled =
            (contest.skill(Side::Blue) - blue.roll) - (contest.skill(Side::Red) - red.roll);
        let (margin, clash) = rules.clash(stances, rolled);
        contest.margin = margin;
        contest.casualties = BySide::new(|side| clash.casualties[side as usize]);
        (Some(contest), clash)
    }

    fn carry_out(&mut self, command: &Command, toll: Toll) {
        let force = &mut self.forces[command.force];
        let strategy = command.strategy.strategy;
        force.suffer(toll.casualties, toll.logistics);
        force.last_strategy = Some(strategy);
        if strategy == Strategy::IndirectAttack && force.indirect_attacks < MAX_INDIRECT_ATTACKS {
            force.indirect_attacks += 1;
        }
        let rallies_on = force.leadership + self.setting.rules.numbers.rally_leadership;
        if strategy == Strategy::Rally && command.leadership_roll <= rallies_on {
            force.confused = false;
        }
        if !toll.stays && force.casualties < 100 {
            force.presence = if toll.fought { Presence::Fleeing } else { Presence::Gone };
        }
    }

    pub(super) fn tally(&self, number: usize, taken: i32) -> Tally {
        let force = &self[number];
        let fate = match (force.presence, force.last_strategy) {
            (Presence::MergedInto(ally), _) => Fate::MergedInto(ally),
            _ if force.casualties == 100 => Fate::Destroyed,
            (Presence::Fleeing | Presence::Gone, _) => Fate::Left,
            _ if force.confused => Fate::Confused,
            (_, Some(Strategy::Rally)) => Fate::Rallied,
            (_, Some(Strategy::Reorganize)) => Fate::Reorganized,
            _ => Fate::Stands,
        };
        let bonuses = self.forces().map(|enemy| (enemy, self.position(number, enemy)));
        Tally {
            force: number,
            fate,
            broken: false,
            taken,
            casualties: force.casualties,
            logistics_lost: force.logistics_lost,
            troop_strength: force.troop_strength().to_f64(),
            position_bonuses: bonuses.filter(|&(_, bonus)| bonus > 0).collect(),
        }
    }
}
