//! Where games come from.

use std::borrow::Cow;

use sandtable_rules::{Game, RULES_VERSION, Scenario, Size, derive_seed};

/// One source of scenarios.
#[derive(Clone, Debug)]
pub enum Origin<S> {
    /// Always this one.
    Fixed(S),
    /// A new one for each seed.
    Generated(Generator),
}

/// What makes a new scenario for each seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// Small or medium ones, with equal chances.
    #[default]
    Usual,
    /// Those of one size.
    Sized(Size),
    /// Those of [every kind](Scenario::generate_varied).
    Varied,
    /// Small ones that each turn on one idea, such as a way round or a deadline.
    Situations,
}

impl Generator {
    /// Each one's name, and what it makes.
    #[doc(hidden)]
    pub const ALL: &[(&str, Generator, &str)] = &[
        ("generated", Generator::Usual, "a new small or medium one for each seed"),
        ("generated:small", Generator::Sized(Size::Small), "a new small one for each seed"),
        ("generated:medium", Generator::Sized(Size::Medium), "a new medium one for each seed"),
        ("generated:large", Generator::Sized(Size::Large), "a new large one for each seed"),
        ("generated:varied", Generator::Varied, "a new one of any size and kind, fair or not"),
        ("generated:situations", Generator::Situations, "a new small one that turns on one idea"),
    ];
}

/// What a game is for. The two purposes never share a map or dice, whatever the seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// It may be learnt from.
    Training,
    /// It measures an agent.
    #[doc(alias("evaluation"))]
    Judging,
}

impl Purpose {
    /// A seed that only this purpose uses, made from any `seed`.
    #[doc(hidden)]
    pub fn claim(self, seed: u64) -> u64 {
        // Judging keeps to 52 bits, which JSON readers hold exactly; training has the next as well.
        const TRAINING: u64 = 1 << 52;
        seed % TRAINING + if self == Purpose::Training { TRAINING } else { 0 }
    }
}

/// Sources of scenarios, which take turns. The default is `generated`.
#[derive(Clone, Debug)]
pub struct Scenarios<G: Game> {
    origins: Vec<Origin<G::Scenario>>,
    rules_version: u32,
}

impl<G: Game> Default for Scenarios<G> {
    fn default() -> Self {
        Scenarios::new(Vec::new())
    }
}

impl<G: Game> Scenarios<G> {
    /// Draws from `origins`, or as the default does if there are none.
    pub fn new(mut origins: Vec<Origin<G::Scenario>>) -> Self {
        if origins.is_empty() {
            origins.push(Origin::Generated(Generator::Usual));
        }
        Scenarios { origins, rules_version: RULES_VERSION }
    }

    /// The same sources, with every scenario played [under](Scenario::under) `rules_version`.
    #[doc(hidden)]
    pub fn under(self, rules_version: u32) -> Self {
        let under = |origin| match origin {
            Origin::Fixed(scenario) => Origin::Fixed(G::Scenario::under(scenario, rules_version)),
            generated => generated,
        };
        Scenarios { origins: self.origins.into_iter().map(under).collect(), rules_version }
    }

    /// The version of the rules that its scenarios are played by.
    #[doc(hidden)]
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// The sources.
    pub fn origins(&self) -> &[Origin<G::Scenario>] {
        &self.origins
    }

    /// The scenario of game `number` in the series of `seed`, and the seed of its dice.
    pub fn draw(&self, purpose: Purpose, seed: u64, number: u64) -> (Cow<'_, G::Scenario>, u64) {
        let [size, map, dice] = [0, 1, 2].map(|part| derive_seed(seed, &[number, part]));
        let map = purpose.claim(map);
        let scenario = match &self.origins[(number % self.origins.len() as u64) as usize] {
            Origin::Fixed(scenario) => Cow::Borrowed(scenario),
            Origin::Generated(generator) => {
                let generated = match *generator {
                    Generator::Usual if size % 2 == 0 => G::Scenario::generate(Size::Small, map),
                    Generator::Usual => G::Scenario::generate(Size::Medium, map),
                    Generator::Sized(size) => G::Scenario::generate(size, map),
                    Generator::Varied => G::Scenario::generate_varied(map),
                    Generator::Situations => G::Scenario::generate_situation(map),
                };
                Cow::Owned(generated.under(self.rules_version))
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
