//! Why a battle is over.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Situation, Strategy};
use crate::Side;

/// The rule that ended a battle. The first three give it a victor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[schemars(rename = "BattleEnding")]
pub enum Ending {
    /// Every force of the loser's that came was destroyed.
    Destruction,
    /// The loser retreated with what it had left.
    Retreat,
    /// No force of the loser's had arrived.
    Absence,
    /// Neither side had a force left on the field.
    EmptyField,
    /// Every force picked parley.
    Parley,
    /// The last round ended with both sides on the field.
    LastRound,
    /// Its file says that it is over.
    CalledOff,
}

impl Situation {
    /// Why the battle is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        let standing = || self.forces().filter(|&force| self.is_on_field(force));
        let parleys = |force: usize| self[force].last_strategy == Some(Strategy::Parley);
        self.over.then(|| match self.victor() {
            Some(victor) => self.defeat_of(victor.enemy()),
            None if standing().next().is_none() => Ending::EmptyField,
            None if standing().all(parleys) => Ending::Parley,
            None if self.round > self.setting.rounds => Ending::LastRound,
            None => Ending::CalledOff,
        })
    }

    fn defeat_of(&self, loser: Side) -> Ending {
        let came = || self.forces().filter(|&f| self[f].side == loser && self.has_arrived(f));
        if came().any(|force| self[force].has_left()) {
            Ending::Retreat
        } else if came().next().is_some() {
            Ending::Destruction
        } else {
            Ending::Absence
        }
    }
}

impl Ending {
    /// The reason, as a clause.
    #[doc(hidden)]
    pub fn tell(self, victor: Option<Side>) -> String {
        let loser = victor.map_or("the loser", |victor| victor.enemy().name());
        match self {
            Ending::Destruction => format!("all that {loser} had there is destroyed"),
            Ending::Retreat => format!("{loser} has retreated"),
            Ending::Absence => format!("no force of {loser}'s has come"),
            Ending::EmptyField => "neither side has a force left on it".into(),
            Ending::Parley => "every force has agreed to parley".into(),
            Ending::LastRound => "both sides still stand after the last round".into(),
            Ending::CalledOff => "the battle was called off".into(),
        }
    }
}
