//! Where games are played: a game with its scenarios, or an outside game, and the agents that have
//! entered. `train`, `match` and `tournament` know no more of a game than this.

mod contract;
mod outside;
mod wargame;

use sandtable_rules::RULES_VERSION;

pub(crate) use self::contract::{Entrant, Fixture, Ground, Venue};
use self::outside::Outside;
pub(crate) use self::outside::{settings_of, start_game};
use self::wargame::Origin;
use crate::agent_spec::BotArgs;
use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::host::Host;
use crate::job::{Env, VenueArgs};
use crate::notes;

impl VenueArgs {
    /// The venue that the user asks for.
    pub(crate) fn open<S: Games>(&self, bots: &BotArgs, host: &Host) -> Result<Box<dyn Venue>> {
        self.check(host)?;
        match &self.env {
            Some(env) => Ok(Box::new(Outside::start(env, bots, host)?)),
            None => S::of(&self.scenarios)?.run(Origin::Asked(&self.scenarios)),
        }
    }

    fn check(&self, host: &Host) -> Result<()> {
        let given = [
            ("scenario", !self.scenarios.spellings.is_empty()),
            ("game", self.scenarios.game.is_some()),
        ];
        match given.into_iter().find(|&(_, is_given)| is_given && self.env.is_some()) {
            Some((flag, _)) => Err(Failure::advising(
                format!(
                    "{} cannot be used with {}",
                    host.dialect.option(flag),
                    host.dialect.option("env")
                ),
                "an outside game makes its own set-ups, from each seed",
            )),
            None => Ok(()),
        }
    }

    /// The venue of a run or a tournament, `what`, that the file `name` says began on this `ground`. An
    /// outside game may have moved, and is then where these arguments say.
    pub(crate) fn reopen<S: Games>(
        &self,
        what: &str,
        name: &str,
        ground: &Ground,
        bots: &BotArgs,
        host: &Host,
    ) -> Result<Box<dyn Venue>> {
        self.check(host)?;
        let env = match (&self.env, &ground.env) {
            (Some(_), None) => {
                let cause =
                    format!("this {what} is of the {} game, and of no outside one", ground.game);
                return Err(Failure::advising(
                    cause,
                    format!("leave out {}", host.dialect.option("env")),
                ));
            }
            (given, stored) => given.clone().or(stored.as_deref().map(Env::spelled)),
        };
        if let version @ ..RULES_VERSION = ground.rules_version
            && env.is_none()
        {
            notes::add(format!("this {what} began under rules version {version}, and keeps to it"));
        }
        restore::<S>(name, ground, env.as_ref(), bots, host)
    }

    /// Whether scenarios are asked for, and are not those of `ground`.
    pub(crate) fn depart_from<S: Games>(&self, ground: &Ground) -> Result<bool> {
        if self.scenarios.spellings.is_empty() || ground.env.is_some() {
            return Ok(!self.scenarios.spellings.is_empty());
        }
        let asked = S::named(&ground.game)?.run(Origin::Asked(&self.scenarios))?;
        Ok(asked.ground().scenarios != ground.scenarios)
    }
}

/// The venue on a `ground` that the file `name` holds, with the `env` of an outside game.
pub(crate) fn restore<S: Games>(
    name: &str,
    ground: &Ground,
    env: Option<&Env>,
    bots: &BotArgs,
    host: &Host,
) -> Result<Box<dyn Venue>> {
    let Some(env) = env else {
        return S::named(&ground.game)?.run(Origin::Stored { name, ground });
    };
    match Outside::start(env, bots, host)? {
        venue if venue.game() == ground.game => Ok(Box::new(venue)),
        venue => Err(Failure::in_file(
            name.as_ref(),
            format!(
                "this is of the game \"{}\", and {} plays \"{}\"",
                ground.game,
                env.spelling,
                venue.game()
            ),
        )),
    }
}
