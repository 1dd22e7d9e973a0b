//! Weighing a decision by playing its phase again with another order in its place.
//!
//! A phase's result is the work of every unit on both sides, and of the dice. Changing one order
//! and keeping all the rest leaves only what that order did.

use sandtable_env::{Menu, Playable};
use sandtable_models::sample;
use sandtable_rules::{BySide, Dice, Side};

use crate::experience::{Sample, Try};

/// The most alternatives that are played in a phase, since each costs more in a larger game.
const MOST_ALTERNATIVES: usize = 24;

/// One phase, kept so that it can be played again.
pub(crate) struct Trial<G: Playable> {
    before: G,
    pub(crate) submissions: Vec<(Side, Vec<G::Order>)>,
    alternatives: Vec<Alternative<G>>,
}

/// A slot that the policy might have drawn, and did not.
struct Alternative<G: Playable> {
    side: Side,
    /// The number of its decision's sample, and its own among that sample's tries.
    sample: usize,
    nth: usize,
    /// The order that it would have given, and that order's position.
    order: G::Order,
    position: usize,
}

impl<G: Playable> Trial<G> {
    pub(crate) fn new(before: G) -> Self {
        Trial { before, submissions: Vec::new(), alternatives: Vec::new() }
    }

    /// Draws `count` more times for the present decision of a side's menu, and adds what is new to
    /// the tries of its `decision`, which is to be the sample of that `number`.
    pub(crate) fn draw(
        &mut self,
        (side, menu, probabilities): (Side, &G::Menu, &[f32]),
        (number, decision): (usize, &mut Sample),
        count: usize,
        dice: &mut Dice,
    ) {
        let (order_of, position) =
            (|row| menu.order(menu.mask().slot_of(row)), menu.orders().len());
        let taken = order_of(decision.tries[0].row);
        for _ in 0..count {
            let row = sample(probabilities, dice.fraction());
            if let Some(tried) = decision.tries.iter_mut().find(|t| t.draws > 0 && t.row == row) {
                tried.draws += 1;
                continue;
            }
            let nth = decision.tried().len();
            decision.tries[nth] = Try::of(row, probabilities);
            if let Some(order) = order_of(row).filter(|order| Some(order) != taken.as_ref()) {
                self.alternatives.push(Alternative { side, sample: number, nth, order, position });
            }
        }
    }

    /// Gives each alternative's try what its result is `worth`, less what the `actual` one is.
    pub(crate) fn weigh(
        mut self,
        actual: &G,
        mut worth: impl FnMut(&G, Side) -> f32,
        samples: &mut [Sample],
        dice: &mut Dice,
    ) {
        if self.alternatives.len() > MOST_ALTERNATIVES {
            dice.shuffle(&mut self.alternatives);
        }
        let mut known = BySide::<Option<f32>>::default();
        for alternative in self.alternatives.iter().take(MOST_ALTERNATIVES) {
            let Alternative { side, sample, nth, .. } = *alternative;
            if let Some(after) = self.play(alternative) {
                let actual = *known[side].get_or_insert_with(|| worth(actual, side));
                samples[sample].tries[nth].advantage = worth(&after, side) - actual;
            }
        }
    }

    /// Plays the phase as it was played, but for the order of `alternative`.
    fn play(&self, alternative: &Alternative<G>) -> Option<G> {
        let mut game = self.before.clone();
        for (side, orders) in &self.submissions {
            let mut orders = orders.clone();
            if *side == alternative.side {
                orders[alternative.position] = alternative.order.clone();
            }
            game.submit(*side, &orders, &mut drop).ok()?;
        }
        Some(game)
    }
}

/// How many alternatives to draw: the `most` in an even game, and a fifth of that in one whose
/// `expected` payoff leaves nothing at stake.
pub(crate) fn count(most: usize, expected: f32, dice: &mut Dice) -> usize {
    ((most as f32 * (1.0 - 0.8 * expected * expected) + dice.fraction()) as usize).min(most)
}

/// Turns what each try gains over the one taken into its advantage over the other draws.
pub(crate) fn center(decision: &mut Sample) {
    let draws: f32 = decision.tried().iter().map(|tried| f32::from(tried.draws)).sum();
    let mean =
        decision.tried().iter().map(|t| f32::from(t.draws) * t.advantage).sum::<f32>() / draws;
    for tried in &mut decision.tries {
        tried.advantage =
            f32::from(tried.draws) * (tried.advantage - mean) / (draws - 1.0).max(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_draw_is_measured_against_the_mean_of_the_others() {
        let mut decision = Sample::default();
        decision.tries[0] = Try { draws: 2, ..Try::default() };
        decision.tries[1] = Try { draws: 1, advantage: 0.6, ..Try::default() };
        center(&mut decision);
        // Each of the first two draws is 0.3 below the mean of the others, and all three are averaged.
        let found = [0, 1].map(|nth| decision.tries[nth].advantage);
        assert!((found[0] + 0.2).abs() < 1e-6 && (found[1] - 0.2).abs() < 1e-6, "{found:?}");
    }
}
