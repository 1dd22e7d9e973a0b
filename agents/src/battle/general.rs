//! The rule-based generals. They read the menu's forecasts, and give their probabilities.

use sandtable_env::Menu;
use sandtable_env::battle::{BattleMenu, Choice, REPLIES};
use sandtable_rules::Dice;
use sandtable_rules::battle::{Pick, Pursuit, Strategy};

use crate::Decision;

/// The enemy is thought a third as likely to pick a reply that is this much worse for it.
const ENEMY_SLACK: f32 = 0.1;
/// Strategies within this of the best are played too, the more often the closer they are.
const OWN_SLACK: f32 = 0.04;
/// What a preferred strategy counts for.
const PREFERENCE_BONUS: f32 = 0.05;

/// Takes what looks best against the replies that look best for the enemy, leaning to `preferred`.
pub(super) fn best_response(
    preferred: &[Strategy],
    menu: &BattleMenu,
    dice: &mut Dice,
) -> Decision {
    let bonus = |strategy| if preferred.contains(&strategy) { PREFERENCE_BONUS } else { 0.0 };
    choose(menu, dice, |strategy| Some(bonus(strategy)))
}

/// The same among its `habits` alone, unless none of them is open.
pub(super) fn keep_to(habits: &[Strategy], menu: &BattleMenu, dice: &mut Dice) -> Decision {
    let is_free = menu.choices().iter().all(|choice| !habits.contains(&choice.pick.strategy));
    choose(menu, dice, |strategy| (is_free || habits.contains(&strategy)).then_some(0.0))
}

/// The first of `habits` that is open. It holds the field rather than pursue.
pub(super) fn first_of(habits: &[Strategy], menu: &BattleMenu) -> Decision {
    if menu.choices().is_empty() {
        return Decision::certain(Pursuit::Hold as usize);
    }
    let slots = habits.iter().filter_map(|&habit| BattleMenu::slot_of(Pick::new(habit)));
    let open = slots.chain(menu.mask().slots()).find(|&slot| menu.mask().contains(slot));
    Decision::certain(open.unwrap_or(0))
}

/// `liking` gives what the general adds to a strategy's merit, if it plays that strategy at all.
fn choose(
    menu: &BattleMenu,
    dice: &mut Dice,
    liking: impl Fn(Strategy) -> Option<f32>,
) -> Decision {
    if menu.choices().is_empty() {
        return Decision::certain(menu.view().situation.best_pursuit() as usize);
    }
    let expected = expected_replies(menu.choices());
    let merit = |choice: &Choice| {
        let outlooks = choice.outlooks.iter().zip(expected);
        let mean: f32 = outlooks.map(|(outlook, chance)| chance * outlook.unwrap_or(0.0)).sum();
        let strategy = choice.pick.strategy;
        Some(mean + liking(strategy)? + solidarity(menu, strategy))
    };
    let merits =
        menu.mask().slots().zip(menu.choices()).filter_map(|(slot, c)| Some((slot, merit(c)?)));
    let merits: Vec<(usize, f32)> = merits.collect();
    let best = merits.iter().map(|&(_, merit)| merit).fold(f32::MIN, f32::max);
    Decision::draw(
        merits.iter().map(|&(slot, merit)| (slot, (merit - best + OWN_SLACK).max(0.0))),
        dice,
    )
}

/// How likely each reply is, if the enemy expects to meet a good answer to it.
fn expected_replies(choices: &[Choice]) -> [f32; REPLIES.len()] {
    let answered: [Option<f32>; REPLIES.len()] = std::array::from_fn(|reply| {
        choices.iter().filter_map(|c| c.outlooks[reply]).reduce(f32::max)
    });
    let least = answered.into_iter().flatten().fold(f32::MAX, f32::min);
    let weight = |outlook: f32| 1.0 / (1.0 + 2.0 * ((outlook - least) / ENEMY_SLACK).powi(2));
    let weights = answered.map(|outlook| outlook.map_or(0.0, weight));
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

/// Allies merge only if they reorganize together, and the forecast of a reorganization supposes
/// that they do. So a force follows the ally that has picked before it.
fn solidarity(menu: &BattleMenu, strategy: Strategy) -> f32 {
    let view = menu.view();
    let mut picks = view.situation.on_field(view.side).filter_map(|ally| view.pick_of(ally));
    match (strategy, picks.next().map(|pick| pick.strategy)) {
        (Strategy::Reorganize, Some(Strategy::Reorganize)) => 0.1,
        (Strategy::Reorganize, Some(_)) => -0.2,
        _ => 0.0,
    }
}
