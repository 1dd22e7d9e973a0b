//! `sandtable train`.

mod resume;
mod run;
mod setup;

use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::host::Host;
use crate::job::Train;
use crate::output::Answer;
use crate::run_folder::{Request, RunFolder};

impl Train {
    pub(super) fn run<S: Games>(self, host: &Host) -> Result<Answer> {
        let option = |flag| host.dialect.option(flag);
        let conflict = |one, other| {
            Err(Failure::input(format!("{} cannot be used with {}", option(one), option(other))))
        };
        if self.minutes.is_some() && self.decisions.is_some() {
            return conflict("minutes", "decisions");
        } else if self.overwrite && self.resume {
            return conflict("overwrite", "resume");
        } else if !self.imitated.is_empty() && self.imitate.is_none() && !self.resume {
            return Err(Failure::input(format!(
                "{} needs {}",
                option("imitate-agent"),
                option("imitate")
            )));
        }
        let earlier = if self.resume { Request::of_run(&self.out)? } else { None };
        if self.resume && earlier.is_none() && !RunFolder::was_begun(&self.out) {
            return Err(Failure::advising(
                format!("there is no run to resume in {}", self.out.display()),
                format!(
                    "name its folder with {}, or leave out {}",
                    option("out"),
                    option("resume")
                ),
            ));
        }
        let run = match earlier {
            Some(request) => self.resumed_run::<S>(request, host)?,
            None => self.new_run::<S>(host)?,
        };
        run.finish(host)
    }
}
