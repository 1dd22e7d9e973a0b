//! `sandtable replay`.

use std::path::{Path, PathBuf};

use sandtable_agents::Wargame;
use sandtable_arena::{Replay, game_of_replay};
use sandtable_rules::file::Source;
use sandtable_rules::{Interactive, Scenario};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::files;
use crate::game_set::Games;
use crate::games::{ForGame, GameName};
use crate::notes;
use crate::output::Output;
use crate::overwrite::{Overwrite, Target};
use crate::recording::Recording;

#[derive(clap::Args)]
pub(crate) struct ShowReplay {
    /// A game saved by `match --replays`
    file: PathBuf,
    /// Play the orders again, and fail if the rules give another game
    #[arg(long)]
    verify: bool,
    /// Write the game as a page that needs no other file, with a timeline and either side's view
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl ShowReplay {
    pub(super) fn run<S: Games>(self, output: Output) -> Result<()> {
        let source = files::text(&self.file)?;
        let html = self.html.as_deref();
        if html.is_some() && !S::ARE_DRAWN {
            return Err(Failure::input("the page draws only sandtable's own games"));
        } else if let Some(path) = html {
            let inputs = &[(&*self.file, "which is the replay itself")];
            let is_earlier_output = &|page: &Source| sandtable_page::is_recording(page.text());
            self.overwrite.check(Target { flag: "--html", path, inputs, is_earlier_output })?;
        }
        Showing { path: &self.file, json: source.text(), verify: self.verify, html, output }
            .show::<S>()
    }
}

/// Checks the replay `json` from the file at `path`, and sums it up.
pub(super) fn check(path: &Path, json: &str, output: Output) -> Result<()> {
    Showing { path, json, verify: true, html: None, output }.show::<GameName>()
}

struct Showing<'a> {
    path: &'a Path,
    json: &'a str,
    verify: bool,
    html: Option<&'a Path>,
    output: Output,
}

impl Showing<'_> {
    fn show<S: Games>(self) -> Result<()> {
        if sandtable_outside::Replay::is_one(self.json) {
            return self.show_outside();
        }
        let game = game_of_replay(self.json).map_err(|error| Failure::in_file(self.path, error))?;
        S::named(&game).map_err(|error| Failure::in_file(self.path, error))?.run(self)
    }

    /// Only an outside game's own program has the rules by which to draw or verify it.
    fn show_outside(self) -> Result<()> {
        let replay = sandtable_outside::Replay::from_json(self.json);
        let replay = replay.map_err(|cause| Failure::in_file(self.path, cause))?;
        if self.html.is_some() {
            return Err(Failure::input("the page draws only sandtable's own games"));
        } else if self.verify {
            notes::add("this is of an outside game, so its actions are not held against the rules");
        }
        let sandtable_outside::Replay { game, agents, outcome, seed, actions, .. } = replay;
        let payoff = outcome.map(|outcome| outcome.payoff);
        let summary = format!("{} actions of {game}, from seed {seed}", actions.len());
        let ending =
            payoff.map(|payoff| format!("\nBlue's payoff is {payoff:+}.")).unwrap_or_default();
        let text = format!(
            "{} (blue) against {} (red)\n{summary}: {actions:?}{ending}",
            agents.blue, agents.red
        );
        let fields = json!({
            "kind": "replay", "game": game, "summary": summary, "agents": agents, "verified": false,
            "winner": outcome.and_then(|outcome| outcome.winner), "payoff": payoff, "text": text,
        });
        self.output.give(fields, &text)
    }
}

impl ForGame for Showing<'_> {
    type Output = ();

    fn run<G: Wargame + Interactive>(self) -> Result<()> {
        let invalid = |error| Failure::in_file(self.path, error);
        let replay = Replay::<G>::from_json(self.json).map_err(invalid)?;
        let agents = replay.agents();
        let outcome = replay.outcome();
        let summary = replay.scenario().summary();
        let mut text = if self.verify {
            replay.verify().map_err(invalid)?;
            let result = outcome.winner.map_or("drawn".into(), |side| format!("won by {side}"));
            let path = self.path.display();
            let blue = &agents.blue;
            let red = &agents.red;
            format!(
                "{path}: a replay that follows the rules\n{summary}\n{blue} (blue) against {red} (red), {result}\n"
            )
        } else if self.html.is_some() {
            format!("{summary}\n")
        } else {
            replay.narrate()
        };
        if let Some(out) = self.html {
            let page = sandtable_page::recording(&Recording::of(&replay, self.json.len()));
            files::write(out, page.as_bytes())?;
            text += &format!("Wrote {}\n", out.display());
        }
        let fields = json!({
            "kind": "replay",
            "game": G::NAME,
            "summary": summary,
            "agents": agents,
            "phases": replay.phases().len(),
            "winner": outcome.winner,
            "payoff": outcome.payoff,
            "verified": self.verify,
            "html": self.html.map(Path::to_string_lossy),
            "text": text,
        });
        self.output.give(fields, &text)
    }
}
