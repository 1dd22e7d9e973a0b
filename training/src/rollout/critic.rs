//! The critic: a second network, which sees the true state and says how a game will end.

use sandtable_agents::{OPPONENT_FEATURES, critic_names, rows};
use sandtable_env::{Mask, Observation};
use sandtable_models::{Names, Policy, Scratch, Shape, Widths};
use sandtable_rules::Side;

use super::environment::{OpponentKind, Position, Spec};
use crate::settings::Settings;

/// The opponent that each of the [`OPPONENT_FEATURES`] stands for.
const OPPONENTS: [OpponentKind; OPPONENT_FEATURES.len()] =
    [OpponentKind::Scripted, OpponentKind::Style, OpponentKind::Other];

/// What a critic expects for one side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    pub(crate) payoff: f32,
    /// The change in potential from here to the end.
    pub(crate) gain: f32,
}

/// The columns that it reads, if the game can have one.
pub(crate) fn names(spec: &Spec) -> Option<Names> {
    spec.privileged.clone().map(critic_names)
}

/// Its size, if the game and the settings call for one.
pub(crate) fn shape(spec: &Spec, settings: &Settings) -> Option<Shape> {
    let inputs = names(spec).filter(|_| settings.alternatives > 0)?.inputs();
    let width = settings.critic_width;
    Some(Shape {
        inputs,
        widths: Widths { unit: width, slot: width.div_ceil(32) * 16, context: width },
    })
}

/// A critic at work, with the memory that it reuses.
pub(super) struct Critic<'a> {
    network: &'a Policy,
    /// What it saw of the last position that was not over.
    pub(super) observation: Observation,
    scratch: Scratch,
}

impl<'a> Critic<'a> {
    pub(super) fn new(network: &'a Policy) -> Self {
        Critic { network, observation: Observation::default(), scratch: Scratch::default() }
    }

    pub(super) fn forecast(
        &mut self,
        position: &dyn Position,
        side: Side,
        opponent: OpponentKind,
    ) -> Forecast {
        if let Some(outcome) = position.outcome() {
            return Forecast { payoff: outcome.payoff_of(side), gain: 0.0 };
        }
        self.observation.begin(0, Mask::default());
        position.observe_privileged(side, &mut self.observation);
        self.observation.global.extend(OPPONENTS.map(|kind| f32::from(kind == opponent)));
        let [odds, gain] = self.network.values(rows(&self.observation), &mut self.scratch);
        Forecast { payoff: odds.tanh(), gain }
    }
}
