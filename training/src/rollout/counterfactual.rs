//! Counterfactual advantages, after Foerster and others, "Counterfactual Multi-Agent Policy
//! Gradients" (2018), but found by playing a phase again with another action in one's place.
//!
//! A phase's result is the work of every unit on both sides, and of the dice. Changing one action
//! and keeping all the rest leaves only what that action did.

use sandtable_models::sample;
use sandtable_rules::{BySide, Dice, Side};

use super::buffer::{Draw, Sample};
use super::environment::{Environments, Position};

/// The most branches that are played in a phase, since each costs more in a larger game.
const MOST_BRANCHES: usize = 24;

/// An action that the policy might have drawn, and did not.
pub(super) struct Alternative {
    pub(super) side: Side,
    /// The number of its decision's sample, and its own among that sample's draws.
    pub(super) sample: usize,
    pub(super) draw: usize,
    /// The environment's number for it.
    pub(super) branch: usize,
}

/// Draws more actions for `decision`: the `most` in an even game, and a fifth of that in one whose
/// `expected` payoff leaves nothing at stake. Those that differ are added to its draws.
pub(super) fn draw(
    decision: &mut Sample,
    probabilities: &[f32],
    most: usize,
    expected: f32,
    dice: &mut Dice,
) {
    let count = most as f32 * (1.0 - 0.8 * expected * expected) + dice.fraction();
    for _ in 0..(count as usize).min(most) {
        let action = sample(probabilities, dice.fraction());
        let next = decision.drawn().len();
        match decision.draws[..next].iter_mut().find(|draw| draw.action == action) {
            Some(draw) => draw.count += 1,
            None => decision.draws[next] = Draw::of(action, probabilities),
        }
    }
}

/// Adds to each alternative, in the phase that `game` has just played, the `worth` of its result less
/// that of the actual one.
pub(super) fn evaluate(
    alternatives: &mut [Alternative],
    envs: &dyn Environments,
    game: usize,
    mut worth: impl FnMut(&dyn Position, Side) -> f32,
    decisions: &mut [Sample],
    dice: &mut Dice,
) {
    if alternatives.len() > MOST_BRANCHES {
        dice.shuffle(alternatives);
    }
    let mut known = BySide::<Option<f32>>::default();
    for &Alternative { side, sample, draw, branch } in alternatives.iter().take(MOST_BRANCHES) {
        if let Some(after) = envs.replay(game, branch) {
            let actual = *known[side].get_or_insert_with(|| worth(envs.position(game), side));
            decisions[sample].draws[draw].advantage += worth(&*after, side) - actual;
        }
    }
}

/// Turns what each draw gains over the action taken into its advantage over the other draws.
pub(super) fn center(decision: &mut Sample) {
    let drawn = || decision.drawn().iter();
    let total: f32 = drawn().map(|draw| f32::from(draw.count)).sum();
    let mean = drawn().map(|draw| f32::from(draw.count) * draw.advantage).sum::<f32>() / total;
    for draw in &mut decision.draws {
        draw.advantage = f32::from(draw.count) * (draw.advantage - mean) / (total - 1.0).max(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_draw_is_measured_against_the_mean_of_the_others() {
        let mut decision = Sample::default();
        decision.draws[0] = Draw { count: 2, ..Draw::default() };
        decision.draws[1] = Draw { count: 1, advantage: 0.6, ..Draw::default() };
        center(&mut decision);
        // Each of the first two draws is 0.3 below the mean of the others, and all three are averaged.
        let found = [0, 1].map(|nth| decision.draws[nth].advantage);
        assert!((found[0] + 0.2).abs() < 1e-6 && (found[1] - 0.2).abs() < 1e-6, "{found:?}");
    }
}
