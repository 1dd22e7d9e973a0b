//! Who the learner plays against.

use sandtable_agents::{Agent, Neural, Script, Wargame};
use sandtable_models::Network;
use sandtable_rules::Dice;

use crate::{Recipe, Settings, Stage};

/// The opponent in one game, with its name in the metrics. None is the learner itself.
pub(crate) type Opponent<'a, G> = Option<(&'a str, &'a dyn Agent<G>)>;

/// What a critic is told of the opponent, on whom the worth of a position depends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rival {
    Learner,
    Scripted,
    Style,
    Other,
}

impl Rival {
    pub(crate) const FEATURES: [&str; 3] = ["against_scripted", "against_style", "against_other"];

    pub(crate) fn of<G: Wargame>(opponent: Opponent<G>) -> Rival {
        match opponent {
            None => Rival::Learner,
            Some((name, _)) if name == G::SCRIPTED.name => Rival::Scripted,
            Some((name, _)) if G::STYLES.iter().any(|style| style.name == name) => Rival::Style,
            Some(_) => Rival::Other,
        }
    }

    pub(crate) fn features(self) -> [f32; 3] {
        [Rival::Scripted, Rival::Style, Rival::Other].map(|rival| (self == rival).into())
    }
}

/// Past selves and scripts. Self-play alone learns to beat only what it plays itself.
pub(crate) struct Opponents<G: Wargame> {
    pub(crate) pool: Vec<Neural<G>>,
    /// Each script, as many times as its share.
    scripts: Vec<Script<G>>,
}

impl<G: Wargame> Opponents<G> {
    pub(crate) fn new(pool: Vec<Network>) -> Self {
        Opponents {
            pool: pool.into_iter().map(Neural::of_network).collect(),
            scripts: G::scripts().flat_map(|script| vec![script; script.sparring]).collect(),
        }
    }

    /// Adds a past self. When the pool is full a random one leaves, so that a few grow old.
    pub(crate) fn enrol(&mut self, network: Network, settings: &Settings, dice: &mut Dice) {
        if self.pool.len() >= settings.pool_size {
            self.pool.remove(dice.below(self.pool.len()));
        }
        self.pool.push(Neural::of_network(network));
    }

    pub(crate) fn draw<'a>(
        &'a self,
        recipe: &'a Recipe<G>,
        stage: Stage,
        dice: &mut Dice,
    ) -> Opponent<'a, G> {
        if let Some((name, agent)) = &recipe.opponent {
            return Some((name, &**agent));
        }
        let mut happens = |share: f64| f64::from(dice.fraction()) < share;
        if stage == Stage::Imitation || happens(recipe.settings.self_play) {
            None
        } else if happens(recipe.settings.pool_share) {
            dice.pick(&self.pool).map(|past| ("past selves", past as &dyn Agent<G>))
        } else {
            dice.pick(&self.scripts).map(|script| (script.name, script as &dyn Agent<G>))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use sandtable_rules::tactical::Tactical;

    use super::*;

    #[test]
    fn the_flanking_script_is_never_trained_against() {
        let (opponents, recipe) = (Opponents::<Tactical>::new(Vec::new()), Recipe::default());
        let mut dice = Dice::new(0);
        let draws = (0..5000).filter_map(|_| opponents.draw(&recipe, Stage::SelfPlay, &mut dice));
        let names: BTreeSet<&str> = draws.map(|(name, _)| name).collect();
        assert_eq!(Vec::from_iter(names), ["scripted", "scripted:hold", "scripted:rush"]);
    }
}
