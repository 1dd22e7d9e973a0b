//! Where games come from.

use std::borrow::Cow;

use sandtable_rules::{Game, Scenario, Size, derive_seed};

/// One source of scenarios.
#[derive(Clone, Debug)]
pub enum Origin<S> {
    /// Always this one.
    Fixed(S),
    /// A new one for each seed, of this size, or else small or medium with equal chances.
    Generated(Option<Size>),
}

/// What a game is for. The two purposes never share a map or dice, whatever the seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It may be learnt from.
    Training,
    /// It measures an agent.
    Judging,
}

impl Purpose {
    /// A seed that only this purpose uses, made from any `seed`.
    pub fn claim(self, seed: u64) -> u64 {
        // Judging keeps to 52 bits, which JSON readers hold exactly; training has the next as well.
        const TRAINING: u64 = 1 << 52;
        seed % TRAINING + if self == Purpose::Training { TRAINING } else { 0 }
    }
}

/// Sources of scenarios, which take turns. The default is `generated`.
#[derive(Clone, Debug)]
pub struct Scenarios<G: Game>(Vec<Origin<G::Scenario>>);

impl<G: Game> Default for Scenarios<G> {
    fn default() -> Self {
        Scenarios::new(Vec::new())
    }
}

impl<G: Game> Scenarios<G> {
    /// Draws from `origins`, or as the default does if there are none.
    pub fn new(origins: Vec<Origin<G::Scenario>>) -> Self {
        Scenarios(if origins.is_empty() { vec![Origin::Generated(None)] } else { origins })
    }

    /// The sources.
    pub fn origins(&self) -> &[Origin<G::Scenario>] {
        &self.0
    }

    /// The scenario of game `number` in the series of `seed`, and the seed of its dice.
    pub fn draw(&self, purpose: Purpose, seed: u64, number: u64) -> (Cow<'_, G::Scenario>, u64) {
        let [size, map, dice] = [0, 1, 2].map(|part| derive_seed(seed, &[number, part]));
        let scenario = match &self.0[(number % self.0.len() as u64) as usize] {
            Origin::Fixed(scenario) => Cow::Borrowed(scenario),
            Origin::Generated(wanted) => {
                let size = wanted.unwrap_or(if size % 2 == 0 { Size::Small } else { Size::Medium });
                Cow::Owned(G::Scenario::generate(size, purpose.claim(map)))
            }
        };
        (scenario, purpose.claim(dice))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_judging_seed_is_below_every_training_seed() {
        let seeds = [0, 1, (1 << 52) - 1, 1 << 52, 1 << 63, u64::MAX];
        let judging = seeds.map(|seed| Purpose::Judging.claim(seed));
        let training = seeds.map(|seed| Purpose::Training.claim(seed));
        assert!(judging.iter().max() < training.iter().min());
        assert!(training.iter().all(|&seed| seed < 1 << 53));
    }
}
