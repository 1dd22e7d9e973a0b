//! The contract that every game keeps.

use std::fmt::Debug;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::file::{FileError, Include, Source, no_include};
use crate::json::{self, ViewForm};
use crate::{BySide, Side};

/// The true state of a game for two sides.
///
/// A game is a series of phases. In each, it [awaits](Game::awaits) orders from one side or both;
/// when the last of them has [submitted](Game::submit), it runs on to the next choice. It ends in
/// a zero-sum [`Outcome`].
///
/// An implementation promises, and `sandtable_env::conformance` checks, that:
///
/// - the scenario, the seed and the orders decide everything;
/// - it awaits at least one side until it has an outcome, and none afterwards;
/// - it ends, whatever the orders;
/// - a refused submission changes nothing;
/// - a [view](Game::view) holds nothing hidden from its side, such as orders that the enemy has
///   submitted in this phase;
/// - the view of an awaited side comes back the same from its [JSON form](Game::VIEW_FORM).
pub trait Game: Clone + Send + Sync + 'static {
    /// The game's name in files and on the command line.
    const NAME: &'static str;
    /// How its views cross to bots and front ends in other languages, if they do. For a view that
    /// derives `Serialize` and `Deserialize`, it is `Some(ViewForm::SERDE)`.
    const VIEW_FORM: Option<ViewForm<Self::View>> = None;

    /// How a game begins.
    type Scenario: Scenario;
    /// Everything that one side knows.
    type View: Clone + Debug + PartialEq + Send + Sync;
    /// One choice of one side.
    type Order: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// One thing that happened.
    type Event: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// Sets up `scenario`, with dice seeded by `seed`.
    fn start(scenario: &Self::Scenario, seed: u64) -> Self;

    /// A state that gives `view` back, with whatever the view hides made up from `seed`.
    #[doc(alias("determinize", "determinization"))]
    fn imagine(view: &Self::View, seed: u64) -> Self;

    /// Whose `view` it is. It is asked only of a side that is awaited.
    fn side_of(view: &Self::View) -> Side;

    /// The turn being played, from 1. A turn may span several phases.
    fn turn(&self) -> u32;

    /// Whether `side` has yet to submit orders in this phase.
    fn awaits(&self, side: Side) -> bool;

    /// What `side` knows.
    #[doc(alias("information_state"))]
    fn view(&self, side: Side) -> Self::View;

    /// Takes all of `side`'s orders for this phase. If no other side is awaited, plays the phase
    /// out and tells `witness` each thing that happens, seen by either side or not.
    fn submit(
        &mut self,
        side: Side,
        orders: &[Self::Order],
        witness: &mut dyn FnMut(Self::Event),
    ) -> Result<(), IllegalOrder>;

    /// How the game ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// About the bytes that a view keeps alive, with all that has been worked out about its map, and
    /// that a game in its position takes.
    #[doc(hidden)]
    fn footprint(_view: &Self::View) -> usize {
        0
    }

    /// Tells a recorded game as text. It plays nothing, so it works for a record that these rules
    /// would not reproduce. By default it lists the orders and the events.
    fn narrate(scenario: &Self::Scenario, phases: &[Phase<Self>]) -> String {
        let mut text = scenario.summary() + "\n";
        for phase in phases {
            for side in Side::BOTH {
                let orders = phase.orders[side].iter().flatten();
                text.extend(orders.map(|order| format!("{side}: {}\n", json::write(order))));
            }
            text.extend(phase.events.iter().map(|event| format!("  {}\n", json::write(event))));
        }
        text
    }
}

/// How a game begins: read from a file, built in, or generated.
pub trait Scenario: Clone + Debug + Send + Sync {
    /// The name and the text of each scenario that ships with the game.
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[];

    /// A new scenario for each `seed`.
    fn generate(size: Size, seed: u64) -> Self;

    /// A new scenario for each `seed`, of as many kinds as the game can draw, fair or not.
    fn generate_varied(seed: u64) -> Self {
        Self::generate([Size::Small, Size::Medium, Size::Large][(seed % 3) as usize], seed)
    }

    /// A new scenario for each `seed`, which is small and turns on one idea, such as a way round.
    #[doc(hidden)]
    fn generate_situation(seed: u64) -> Self {
        Self::generate(Size::Small, seed)
    }

    /// Reads a scenario, and asks `include` for any other file that it names.
    fn read_with(source: &Source, include: &mut Include) -> Result<Self, FileError>;

    /// Reads a scenario that names no other file.
    fn read(source: &Source) -> Result<Self, FileError> {
        Self::read_with(source, &mut no_include)
    }

    /// The scenario as one text that [`Scenario::read`] takes, with every number of its rules.
    fn write(&self) -> String;

    /// The scenario in one line.
    fn summary(&self) -> String;

    /// The scenario as an earlier [version](crate::RULES_VERSION) of the rules played it, which is
    /// how a record of that version opens. What it [writes](Scenario::write) then plays so too.
    #[doc(hidden)]
    fn under(self, _rules_version: u32) -> Self {
        self
    }
}

/// How big a generated scenario is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A skirmish.
    Small,
    /// An ordinary game.
    Medium,
    /// A long one.
    Large,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[doc(alias("reward", "returns"))]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Side>,
    /// Blue's payoff, from −1 to 1. Red's is its negative.
    pub payoff: f32,
}

impl Outcome {
    /// The outcome of a game in which winning is everything.
    pub fn won_by(winner: Option<Side>) -> Outcome {
        Outcome { winner, payoff: winner.map_or(0.0, Side::sign) }
    }

    /// The payoff of `side`.
    pub fn payoff_of(self, side: Side) -> f32 {
        self.payoff * side.sign()
    }

    /// 1 if `side` won, 0 if it lost, and a half for a draw.
    pub fn score_of(self, side: Side) -> f32 {
        self.winner.map_or(0.5, |winner| f32::from(winner == side))
    }
}

/// The record of one phase.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Phase<G: Game> {
    /// What each side ordered, if it was awaited.
    pub orders: BySide<Option<Vec<G::Order>>>,
    /// What came of it.
    pub events: Vec<G::Event>,
}

impl<G: Game> Default for Phase<G> {
    fn default() -> Self {
        Phase { orders: BySide::default(), events: Vec::new() }
    }
}

/// Why a submission was refused. It tells nothing that the side's view does not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalOrder(pub String);
