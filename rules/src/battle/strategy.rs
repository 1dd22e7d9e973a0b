//! What a commander can pick.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Class;
use super::named::named;
use crate::name::{self, Unknown};

named! {
    /// A battle strategy.
    #[non_exhaustive]
    pub enum Strategy {
        Attack = "attack",
        AllOutAttack = "all-out-attack",
        DeliberateAttack = "deliberate-attack",
        IndirectAttack = "indirect-attack",
        Raid = "raid",
        RaidLogistics = "raid-logistics",
        Skirmish = "skirmish",
        Defense = "defense",
        AllOutDefense = "all-out-defense",
        DeliberateDefense = "deliberate-defense",
        MobileDefense = "mobile-defense",
        Rally = "rally",
        Parley = "parley",
        Reorganize = "reorganize",
        FightingRetreat = "fighting-retreat",
        FullRetreat = "full-retreat",
    }
}

/// The three kinds of strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Posture {
    /// It always brings on a fight.
    Attack,
    /// It has the defense bonus.
    Defense,
    /// It tries to leave the field.
    Retreat,
}

impl Strategy {
    /// Its kind.
    pub const fn posture(self) -> Posture {
        use Strategy::*;
        match self {
            Attack | AllOutAttack | DeliberateAttack | IndirectAttack => Posture::Attack,
            Raid | RaidLogistics | Skirmish => Posture::Attack,
            Defense | AllOutDefense | DeliberateDefense | MobileDefense => Posture::Defense,
            Rally | Parley | Reorganize => Posture::Defense,
            FightingRetreat | FullRetreat => Posture::Retreat,
        }
    }

    /// Whether the enemy is shown it, and may pick again.
    pub const fn is_slow(self) -> bool {
        self.is_deliberate() || matches!(self, Strategy::Parley)
    }

    /// What it does beside its modifier. It names no number, since a battle may change them all.
    pub(super) const fn about(self) -> &'static str {
        use Strategy::*;
        match self {
            Attack => "A plain assault. A win gains ground.",
            AllOutAttack => "Hits harder if it wins, but multiplies your own casualties.",
            DeliberateAttack => "Cuts the enemy's defense bonus. Helped by better artillery.",
            IndirectAttack => {
                "Hard to bring off, but multiplies a winning margin, most the first time."
            }
            Raid => {
                "A win only takes away the enemy's ground. Helped by riders, scouts, air and ships."
            }
            RaidLogistics => "A raid whose win costs the enemy supplies in place of troops.",
            Skirmish => "Fewer casualties for you, but a smaller win and no ground gained.",
            Defense => "Holds the line, with your defense bonus.",
            AllOutDefense => {
                "Gives up less ground if it loses, but multiplies your own casualties."
            }
            DeliberateDefense => "Inflicts more unless it loses. Helped by better fire.",
            MobileDefense => "Unless it wins, trades ground for fewer casualties.",
            Rally => "Ends confusion, on a successful Leadership roll.",
            Parley => "No fight if the enemy parleys too. Otherwise a plain defense.",
            Reorganize => {
                "Clears the penalty for casualties, by writing those troops off for good."
            }
            FightingRetreat => "Leaves the field unless it loses. Inflicts less.",
            FullRetreat => "Leaves the field at once, with fewer casualties. Inflicts none.",
        }
    }

    pub(super) const fn is_deliberate(self) -> bool {
        matches!(self, Strategy::DeliberateAttack | Strategy::DeliberateDefense)
    }

    pub(super) const fn is_raid(self) -> bool {
        matches!(self, Strategy::Raid | Strategy::RaidLogistics)
    }

    pub(super) const fn can_be_desperate(self) -> bool {
        !self.is_slow() && !matches!(self, Strategy::Skirmish | Strategy::Reorganize)
    }

    /// The classes whose superiority helps it.
    pub(super) const fn suited_by(self) -> &'static [Class] {
        use Class::*;
        match self {
            Strategy::DeliberateAttack => &[Artillery],
            Strategy::IndirectAttack => &[C3i],
            Strategy::Raid | Strategy::RaidLogistics => &[Air, Cavalry, Naval, Rec],
            Strategy::Skirmish => &[Air, Artillery, Fire],
            Strategy::DeliberateDefense => &[Fire],
            Strategy::MobileDefense => &[Cavalry, Naval],
            _ => &[],
        }
    }
}

/// A strategy, desperate or not. It is spelled `attack` or `attack+desperate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub struct Pick {
    /// The strategy.
    pub strategy: Strategy,
    /// Whether it buys skill with casualties.
    pub desperate: bool,
}

impl Pick {
    /// Every pick that is ever legal: each strategy, and then those that can be desperate.
    #[doc(hidden)]
    pub const ALL: [Pick; 27] = {
        let mut all = [Pick::new(Strategy::Attack); 27];
        let mut plain = 0;
        let mut desperate = Strategy::ALL.len();
        while plain < Strategy::ALL.len() {
            let strategy = Strategy::ALL[plain];
            all[plain] = Pick::new(strategy);
            if strategy.can_be_desperate() {
                all[desperate] = Pick { strategy, desperate: true };
                desperate += 1;
            }
            plain += 1;
        }
        all
    };

    /// `strategy`, not desperate.
    pub const fn new(strategy: Strategy) -> Pick {
        Pick { strategy, desperate: false }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.strategy, if self.desperate { "+desperate" } else { "" }))
    }
}

impl FromStr for Pick {
    type Err = Unknown;

    fn from_str(text: &str) -> Result<Pick, Unknown> {
        let (strategy, option) = text.split_once('+').map_or((text, None), |(a, b)| (a, Some(b)));
        let strategy = name::find("strategy", strategy, Strategy::names())?;
        let desperate = option.map(|option| name::find("option", option, [("desperate", true)]));
        Ok(Pick { strategy, desperate: desperate.transpose()?.unwrap_or(false) })
    }
}

impl TryFrom<String> for Pick {
    type Error = Unknown;

    fn try_from(text: String) -> Result<Pick, Unknown> {
        text.parse()
    }
}

impl From<Pick> for String {
    fn from(pick: Pick) -> String {
        pick.to_string()
    }
}
