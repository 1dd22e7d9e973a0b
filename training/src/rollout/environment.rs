//! All that the trainer knows of a game: a batch of gym-style environments.
//!
//! An environment has to reset, observe and step, with any number of actions. The rest are
//! capabilities, which its [`Spec`] announces and the trainer uses if they are there.
//!
//! | capability | what the trainer does with it |
//! |---|---|
//! | bots | plays against them |
//! | a teacher's action | imitates it before self-play, and with a fading weight afterwards |
//! | records of games | imitates those in the teacher's place |
//! | hints | imitates them, with a small weight that stays |
//! | a potential | shapes the reward |
//! | a privileged observation | trains a critic, whose estimate is the baseline |
//! | copying a state | with that critic, finds counterfactual advantages |
//! | a [`Curriculum`] | distills its demonstrations |

use sandtable_env::Observation;
use sandtable_models::Names;
use sandtable_rules::{Dice, Outcome, Side};

use super::buffer::{Advice, Buffer};
use crate::error::Result;
use crate::settings::Settings;

/// A game that can be learnt: it makes the environments.
pub(crate) trait Task: Send + Sync {
    fn spec(&self) -> &Spec;

    /// `count` environments, which have yet to be reset, for the shard of this `seed`. With
    /// `has_lessons` they may pass over the scenarios that the curriculum teaches wholly.
    fn open(&self, count: usize, seed: u64, has_lessons: bool) -> Box<dyn Environments + '_>;

    /// Plays the `nth` of its [records](Spec::records), and keeps each decision of those who are
    /// imitated. Gives how many of them are like no legal action, and so are passed over.
    fn demonstrate(&self, _nth: usize, _buffer: &mut Buffer) -> Result<usize> {
        Ok(0)
    }

    /// One with no lessons yet, if the game has any to give.
    fn curriculum(&self) -> Option<Box<dyn Curriculum>> {
        None
    }
}

/// What a game's environments are like.
pub(crate) struct Spec {
    pub(crate) game: String,
    /// The columns of an observation.
    pub(crate) names: Names,
    /// Its own agents.
    pub(crate) bots: Vec<Bot>,
    /// The one of them that is the only opponent, in place of self-play.
    pub(crate) sole_opponent: Option<usize>,
    /// Whether it can [advise](Environments::advise).
    pub(crate) has_teacher: bool,
    /// How many recorded games it can [demonstrate](Task::demonstrate).
    pub(crate) records: usize,
    /// The columns of a [privileged observation](Position::observe_privileged), if it has one.
    pub(crate) privileged: Option<[Vec<String>; 3]>,
    /// Whether it can [branch](Environments::branch).
    pub(crate) can_branch: bool,
}

/// An agent that the environment plays itself.
pub(crate) struct Bot {
    pub(crate) name: String,
    /// Its share of the games against bots, relative to the others'.
    pub(crate) sparring: usize,
    pub(crate) kind: OpponentKind,
}

/// What a critic is told of the opponent, on whom the worth of a position depends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpponentKind {
    Learner,
    Scripted,
    Style,
    Other,
}

/// Games that are stepped together, each known by its place in the batch.
pub(crate) trait Environments {
    /// Starts a new game, drawn with `dice`, in each of these places.
    fn reset(&mut self, games: &[usize], dice: &mut Dice) -> Result<()>;

    /// The decision that `game` awaits, unless it is over.
    fn decision(&self, game: usize) -> Option<Decision>;

    /// Describes that decision as its seat sees it, with a row for each legal action. The mask is not
    /// read, so there may be any number of them.
    fn observe(&self, game: usize, observation: &mut Observation);

    /// Takes an action in each of these games.
    fn step(&mut self, actions: &[(usize, Action)]) -> Result<()>;

    /// The true state of `game`.
    fn position(&self, game: usize) -> &dyn Position;

    /// Makes any last checks, once no more games are wanted.
    fn close(&mut self) -> Result<()> {
        Ok(())
    }

    /// Gives the teacher's action, and adds to `advice` what it makes of each legal one.
    fn advise(&self, _game: usize, _dice: &mut Dice, _advice: &mut Vec<Advice>) -> Option<usize> {
        None
    }

    /// If some actions are plainly worth trying, gives one of them, and adds to `advice` an equal
    /// probability for each.
    fn hint(&self, _game: usize, _dice: &mut Dice, _advice: &mut Vec<Advice>) -> Option<usize> {
        None
    }

    /// Whether an `action` has no aim beyond itself.
    fn is_aimless(&self, _game: usize, _action: usize) -> bool {
        false
    }

    /// Copies `game` as its phase begins, so that the phase can be [played again](Self::replay).
    fn keep_phase(&mut self, _game: usize) {}

    /// Notes what `other` would do in place of the action that is about to be `taken`, and gives the
    /// number of that branch. There is none if they come to the same.
    fn branch(&mut self, _game: usize, _taken: usize, _other: usize) -> Option<usize> {
        None
    }

    /// Where the phase that has just ended would have led on `branch`, with all else unchanged.
    fn replay(&self, _game: usize, _branch: usize) -> Option<Box<dyn Position>> {
        None
    }
}

/// Whose decision it is, and when.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Decision {
    pub(crate) seat: Side,
    /// Discount and λ apply for each.
    pub(crate) turn: u32,
    /// A number that changes whenever the game has played on. A seat's decisions in one phase share
    /// all that follows them.
    pub(crate) phase: u64,
    /// Whether the other seat decides in this phase too.
    pub(crate) is_simultaneous: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// The one of this row of the observation.
    Row(usize),
    /// Whatever this one of the [bots](Spec::bots) does, with this `seed`: one decision, or all that
    /// the seat has in this phase.
    Bot { bot: usize, seed: u64 },
}

/// A true state, hidden parts included.
pub(crate) trait Position {
    /// How the game ended, once it has.
    fn outcome(&self) -> Option<Outcome>;

    /// How well blue stands, from about −1 to 1.
    fn potential(&self) -> f32 {
        0.0
    }

    /// Adds the rows of a game that is not over, as it stands for `side`.
    fn observe_privileged(&self, _side: Side, _observation: &mut Observation) {}
}

/// The lessons of one update: scenarios whose best play a teacher knows.
pub(crate) trait Curriculum: Send + Sync {
    /// Those of `update` in the run of this `seed`, with as many of these as are still among them.
    fn of_update(&self, update: u64, seed: u64, settings: &Settings) -> Box<dyn Curriculum>;

    /// Has the teacher learn those that are new, so that no shard waits for it.
    fn study(&self);

    fn is_empty(&self) -> bool;

    /// Plays one game of one of them, and keeps the teacher's advice on each decision.
    fn demonstrate(&self, buffer: &mut Buffer, dice: &mut Dice) -> Result<()>;
}
