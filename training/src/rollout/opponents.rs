//! Who the learner plays against. Self-play alone learns to beat only what it plays itself, so it
//! also meets its past selves and the game's bots.

use sandtable_models::Network;
use sandtable_rules::Dice;

use super::environment::{OpponentKind, Spec};
use crate::metrics::Stage;
use crate::settings::Settings;

/// The opponent in one game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opponent {
    /// The learner has both seats.
    Learner,
    /// The past self with this place in the pool.
    Past(usize),
    /// This one of the game's bots.
    Bot(usize),
}

impl Opponent {
    /// Draws one, when the pool holds so many `past_selves`.
    pub(super) fn draw(
        spec: &Spec,
        past_selves: usize,
        stage: Stage,
        settings: &Settings,
        dice: &mut Dice,
    ) -> Opponent {
        if let Some(bot) = spec.sole_opponent {
            return Opponent::Bot(bot);
        }
        let mut happens = |share: f64| f64::from(dice.fraction()) < share;
        let drawn = if stage == Stage::Imitation || happens(settings.self_play) {
            None
        } else if happens(settings.pool_share) {
            dice.pick(0..past_selves).map(Opponent::Past)
        } else {
            let shares = spec.bots.iter().enumerate();
            let shares = shares.flat_map(|(nth, bot)| std::iter::repeat_n(nth, bot.sparring));
            dice.pick(shares).map(Opponent::Bot)
        };
        drawn.unwrap_or(Opponent::Learner)
    }

    /// What the metrics call it.
    pub(super) fn name(self, spec: &Spec) -> Option<&str> {
        match self {
            Opponent::Learner => None,
            Opponent::Past(_) => Some("past selves"),
            Opponent::Bot(bot) => Some(&spec.bots[bot].name),
        }
    }

    pub(super) fn kind(self, spec: &Spec) -> OpponentKind {
        match self {
            Opponent::Learner => OpponentKind::Learner,
            Opponent::Past(_) => OpponentKind::Other,
            Opponent::Bot(bot) => spec.bots[bot].kind,
        }
    }
}

/// Adds a past self to the `pool`. When that is full a random one leaves, so that a few grow old.
pub(crate) fn enrol(pool: &mut Vec<Network>, past: Network, settings: &Settings, dice: &mut Dice) {
    if pool.len() >= settings.pool_size {
        pool.remove(dice.below(pool.len()));
    }
    pool.push(past);
}
