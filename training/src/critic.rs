//! A second network, which sees the true state and says how a game will end. It is never exported.

use std::collections::BTreeMap;

use sandtable_agents::{Wargame, rows};
use sandtable_env::{Mask, Observation};
use sandtable_models::{Names, Network, Scratch, Shape, Widths};
use sandtable_rules::{Dice, Side};

use crate::Settings;
use crate::descent::Learner;
use crate::experience::Sample;
use crate::opponents::Rival;

/// What a critic expects for one side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    pub(crate) payoff: f32,
    /// The change in potential from here to the end.
    pub(crate) gain: f32,
}

/// The columns that a critic of `G` reads, if it can have one.
pub(crate) fn names<G: Wargame>() -> Option<Names> {
    let [mut global, unit, slot] = (G::OVERSIGHT?.columns)();
    global.extend(Rival::FEATURES.map(String::from));
    Some(Names::new([global, unit, slot], BTreeMap::new()))
}

/// The size of the critic, if the game and the settings call for one.
pub(crate) fn shape<G: Wargame>(settings: &Settings) -> Option<Shape> {
    let (inputs, width) =
        (names::<G>().filter(|_| settings.alternatives > 0)?.inputs(), settings.critic_width);
    let widths = Widths { unit: width, slot: width.div_ceil(32) * 16, context: width };
    Some(Shape { inputs, widths })
}

/// An untrained one.
pub(crate) fn new<G: Wargame>(settings: &Settings, dice: &mut Dice) -> Option<Learner> {
    Some(Learner::new(Network::new(shape::<G>(settings)?, || dice.fraction())))
}

/// Looks at a game and, unless that is over, leaves what it saw in `observation`.
pub(crate) fn forecast<G: Wargame>(
    critic: &Network,
    (game, side, rival): (&G, Side, Rival),
    (observation, scratch): (&mut Observation, &mut Scratch),
) -> Forecast {
    if let Some(outcome) = game.outcome() {
        return Forecast { payoff: outcome.payoff_of(side), gain: 0.0 };
    }
    observation.begin(0, Mask::default());
    G::OVERSIGHT.into_iter().for_each(|oversight| (oversight.observe)(game, side, observation));
    observation.global.extend(rival.features());
    let [odds, gain] = critic.values(rows(observation), scratch);
    Forecast { payoff: odds.tanh(), gain }
}

/// The [loss](sandtable_models::Loss) that fits the payoff by logistic regression, so that small
/// leads add up as odds do, and the gain by least squares.
pub(crate) fn loss(state: &Sample, logits: &mut [f32], values: &mut [f32; 2]) {
    logits.fill(0.0);
    *values = [values[0].tanh() - state.payoff, 2.0 * (values[1] - state.target)];
}
