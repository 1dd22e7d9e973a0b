//! `sandtable train`.

mod run;
mod setup;

use std::path::PathBuf;

use sandtable_agents::Wargame;
use sandtable_rules::name;
use sandtable_training::Backend;

use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::games::{ForGame};
use crate::host::Host;
use crate::output::Answer;
use crate::run_folder::{Request, RunFolder};
use crate::scenario_spec::ScenarioArgs;

#[derive(clap::Args)]
pub(crate) struct Train {
    #[command(flatten)]
    scenarios: ScenarioArgs,
    /// Train for this long; with --resume, for this much longer [default: 5]
    #[arg(long, value_name = "M", conflicts_with = "decisions", value_parser = minutes)]
    minutes: Option<f64>,
    /// Train until this many decisions have been learnt from in all, imitation included
    #[arg(long, value_name = "N", value_parser = super::whole(1..=super::MAX_JSON_INTEGER))]
    decisions: Option<u64>,
    /// A TOML file of training settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// One training setting, in place of that file's; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
    /// Start from this model file, or from `neural`, and not from nothing
    #[arg(long, value_name = "MODEL")]
    init: Option<PathBuf>,
    /// Train against this agent alone, in place of self-play
    #[arg(long, value_name = "AGENT")]
    opponent: Option<String>,
    /// Decides the weights, the maps, the dice and the choices [default: 0]
    #[arg(long, value_parser = options::seed_parser())]
    seed: Option<u64>,
    /// What runs the networks: native, burn or, in a build with that feature, gpu
    #[arg(long, default_value = "native", value_parser = backend)]
    backend: Backend,
    /// The folder for the model, the checkpoint, the metrics and the report
    #[arg(long, value_name = "DIR", default_value = "run")]
    out: PathBuf,
    /// Go on with the run in that folder
    #[arg(long)]
    resume: bool,
    /// Replace the run in that folder
    #[arg(long, conflicts_with = "resume")]
    overwrite: bool,
}

fn minutes(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&minutes| minutes > 0.0 && minutes < 1e9)
        .ok_or("expected a number above 0")
}

fn backend(text: &str) -> std::result::Result<Backend, String> {
    name::find("backend", text, Backend::NAMES.iter().copied()).map_err(|unknown| {
        match ["burn", "gpu"].into_iter().find(|feature| name::same(text, feature)) {
            Some(feature) => format!("build sandtable with --features {feature}"),
            None => unknown.help,
        }
    })
}

impl Train {
    pub(super) fn run<S: Games>(self, host: &Host) -> Result<Answer> {
        let earlier = if self.resume { Request::of_run(&self.out)? } else { None };
        if self.resume && earlier.is_none() && !RunFolder::was_used(&self.out) {
            let cause = format!("there is no run to resume in {}", self.out.display());
            return Err(Failure::advising(
                cause,
                "name its folder with --out, or leave out --resume",
            ));
        }
        let game = match &earlier {
            Some(request) => S::named(&request.game)?,
            None => S::of(&self.scenarios)?,
        };
        game.run((self, earlier, host))
    }
}

impl ForGame for (Train, Option<Request>, &Host) {
    type Output = Answer;

    fn run<G: Wargame>(self) -> Result<Answer> {
        let (args, earlier, host) = self;
        let run = match earlier {
            Some(request) => args.resumed_run::<G>(request)?,
            None => args.new_run::<G>()?,
        };
        run.finish(host)
    }
}
