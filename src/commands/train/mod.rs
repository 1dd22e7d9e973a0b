//! `sandtable train`.

mod run;
mod setup;

use sandtable_agents::Wargame;

use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::games::ForGame;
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
        let game = match &earlier {
            Some(request) => S::named(&request.game)?,
            None => S::of(&self.scenarios)?,
        };
        game.run(Training { job: self, earlier, host })
    }
}

struct Training<'a> {
    job: Train,
    /// What the run that is resumed was asked to do.
    earlier: Option<Request>,
    host: &'a Host,
}

impl ForGame for Training<'_> {
    type Output = Answer;

    fn run<G: Wargame>(self) -> Result<Answer> {
        let Training { job, earlier, host } = self;
        let run = match earlier {
            Some(request) => job.resumed_run::<G>(request, host.dialect)?,
            None => job.new_run::<G>(host.dialect)?,
        };
        run.finish(host)
    }
}
