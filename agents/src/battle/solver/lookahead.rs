//! Any battle that is no duel: one round by the real rules, and then the value of a rough duel.

use sandtable_rules::battle::{Command, Duel, DuelState, Pick, Situation, Strategy};
use sandtable_rules::{Dice, Side};

use super::Picks;
use super::induction::{Unsolved, Values, Watch, final_payoff};
use super::matrix::Matrix;

/// How many throws of the dice stand for them all when there are more than two forces.
const THROWS: usize = 27;

/// A roll for each force on the field, a roll against Leadership, and how likely they are.
struct Throw {
    chance: f64,
    rolls: Vec<i32>,
    leadership_roll: i32,
}

/// Blue's value: that of a state of the rough duel, unless the battle is over, and an offset.
struct Estimate {
    state: Option<DuelState>,
    offset: f64,
}

/// The rough duel between the strongest force of each side.
pub(super) fn rough_duel(situation: &Situation) -> Duel {
    let [blue, red] = Side::BOTH.map(|side| strongest(situation, situation.on_field(side)));
    Duel::rough(situation, blue, red)
}

fn strongest(situation: &Situation, forces: impl Iterator<Item = usize>) -> usize {
    forces.max_by_key(|&force| situation[force].troop_strength()).unwrap_or(0)
}

/// What a side tries when each of its forces has these `options`. With allies there are too many
/// combinations, so they all pick alike, or the strongest picks while the others bide their time.
pub(super) fn combinations(situation: &Situation, options: &[(usize, Vec<Pick>)]) -> Vec<Picks> {
    let leader = strongest(situation, options.iter().map(|&(force, _)| force));
    let biding = [Strategy::Skirmish, Strategy::Defense, Strategy::Rally].map(Pick::new);
    let mut combinations = Vec::new();
    for all_alike in [true, false] {
        for pick in
            Pick::ALL.into_iter().filter(|pick| options.iter().any(|(_, open)| open.contains(pick)))
        {
            let nearest = |(force, open): &(usize, Vec<Pick>)| {
                let wanted = [pick, Pick::new(pick.strategy)]
                    .into_iter()
                    .filter(|_| all_alike || *force == leader);
                (*force, wanted.chain(biding).find(|pick| open.contains(pick)).unwrap_or(open[0]))
            };
            let picks: Picks = options.iter().map(nearest).collect();
            if !combinations.contains(&picks) {
                combinations.push(picks);
            }
        }
    }
    combinations
}

pub(super) fn matrix(
    situation: &Situation,
    [blue, red]: &[Vec<Picks>; 2],
    duel: &Duel,
    values: &mut Values,
    watch: Watch,
) -> Result<Matrix, Unsolved> {
    let throws = throws(blue[0].len() + red[0].len());
    let pairs = blue.iter().flat_map(|blue| red.iter().map(move |red| [&blue[..], red].concat()));
    let cells = pairs.map(|picks| results(situation, &picks, &throws, duel, watch));
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    let states = cells.iter().flatten().filter_map(|(_, estimate)| estimate.state);
    values.solve(duel, &Vec::from_iter(states), watch)?;
    let mut value = |&Estimate { state, offset }: &Estimate| {
        state.map_or(offset, |state| (values.of(duel, state) + offset).clamp(-1.0, 1.0))
    };
    let mean =
        |cell: &Vec<(f64, Estimate)>| cell.iter().map(|(chance, it)| chance * value(it)).sum();
    Ok(Matrix { columns: red.len(), payoffs: cells.iter().map(mean).collect() })
}

/// What can come of a round with these `picks`, each with its chance.
fn results(
    situation: &Situation,
    picks: &Picks,
    throws: &[Throw],
    duel: &Duel,
    watch: Watch,
) -> Result<Vec<(f64, Estimate)>, Unsolved> {
    let rallies = picks.iter().any(|(_, pick)| pick.strategy == Strategy::Rally);
    let mut results = Vec::new();
    for throw in throws {
        if !watch(0, 0) {
            return Err(Unsolved::Stopped);
        }
        let command = |(&(force, pick), &roll)| {
            let mut command = Command::new(force, pick, roll);
            command.leadership_roll = throw.leadership_roll;
            command
        };
        let mut after = situation.clone();
        let round = after.fight(&Vec::from_iter(picks.iter().zip(&throw.rolls).map(command)));
        if round.expect("the options are legal").contests.is_empty() && !rallies {
            return Ok(vec![(1.0, estimate(&after, duel))]);
        }
        results.push((throw.chance, estimate(&after, duel)));
    }
    Ok(results)
}

/// For two forces, every difference of their rolls. For more, a sample in which each force's rolls
/// are spread as 3d6 are.
fn throws(forces: usize) -> Vec<Throw> {
    let mut sums = Vec::from_iter((0..216).map(|throw| 3 + throw % 6 + throw / 6 % 6 + throw / 36));
    sums.sort_unstable();
    let mut dice = Dice::new(0);
    let mut spread = |count: usize| {
        let mut rolls = Vec::from_iter((0..count).map(|nth| sums[(2 * nth + 1) * 108 / count]));
        dice.shuffle(&mut rolls);
        rolls
    };
    if forces > 2 {
        let rolls = Vec::from_iter((0..=forces).map(|_| spread(THROWS)));
        let throw = |nth| Throw {
            chance: 1.0 / THROWS as f64,
            rolls: rolls[1..].iter().map(|rolls: &Vec<i32>| rolls[nth]).collect(),
            leadership_roll: rolls[0][nth],
        };
        return (0..THROWS).map(throw).collect();
    }
    let ways = |sum: i32| {
        (sums.partition_point(|&s| s <= sum) - sums.partition_point(|&s| s < sum)) as f64
    };
    let throw = |(difference, leadership_roll): (i32, i32)| Throw {
        chance: (3..=18).map(|red| ways(red) * ways(red + difference)).sum::<f64>()
            / (216.0 * 216.0),
        rolls: vec![3 + difference.max(0), 3 + (-difference).max(0)],
        leadership_roll,
    };
    (-15..=15).zip(spread(31)).map(throw).collect()
}

/// Each side is taken for one force, with the means of its own by their TS.
fn estimate(situation: &Situation, duel: &Duel) -> Estimate {
    if situation.is_over() {
        return Estimate { state: None, offset: final_payoff(situation) };
    }
    let mean = |side: Side, of: &dyn Fn(usize) -> f64| {
        let weight = |force: usize| situation[force].troop_strength().to_f64() + 1e-9;
        let forces = || situation.on_field(side);
        forces().map(|force| weight(force) * of(force)).sum::<f64>()
            / forces().map(weight).sum::<f64>()
    };
    let lead = mean(Side::Blue, &|blue| mean(Side::Red, &|red| situation.lead(blue, red).into()));
    let casualties = Side::BOTH.map(|side| {
        let fifths = mean(side, &|force| f64::from(situation[force].casualties) / 5.0);
        5 * (fifths.round() as i32).min(19)
    });
    let setting = situation.setting();
    let state =
        duel.rough_state(setting.rounds + 1 - situation.round(), casualties, lead.round() as i32);
    // The duel knows nothing of losses for good, or of forces that are off the field.
    let [blue, red] = Side::BOTH
        .map(|side| situation.share_lost(side) - f64::from(casualties[side as usize]) / 100.0);
    Estimate { state: Some(state), offset: (1.0 - setting.stakes.to_f64()) * (red - blue) }
}
