//! `sandtable replay`.

use std::path::{Path, PathBuf};

use sandtable_agents::Wargame;
use sandtable_arena::{Replay, game_of_replay};
use sandtable_rules::{Interactive, Scenario};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::files;
use crate::game_set::Games;
use crate::games::{ForGame, GameName};
use crate::output::{self, Output};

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
}

impl ShowReplay {
    pub(super) fn run<S: Games>(self, output: Output) -> Result<()> {
        let source = files::text(&self.file)?;
        let html = self.html.as_deref();
        if html.is_some_and(|html| files::is_same(html, &self.file)) {
            return Err(Failure::input("--html names the replay itself, which would be lost"));
        } else if html.is_some() && !S::ARE_DRAWN {
            return Err(Failure::input("the page draws only sandtable's own games"));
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
        let game = game_of_replay(self.json).map_err(|error| Failure::in_file(self.path, error))?;
        S::named(&game).map_err(|error| Failure::in_file(self.path, error))?.run(self)
    }
}

/// Writes the page. A record that departs from the rules is drawn that far, and told to its end.
fn draw<G: Interactive>(replay: &Replay<G>, out: &Path) -> Result<()> {
    let departure = replay.verify().err().map(|error| error.to_string());
    departure.iter().for_each(|cause| output::note(format!("warning: {cause}")));
    let recording = json!({
        "agents": replay.agents(),
        "frames": replay.frames(),
        "outcome": replay.outcome(),
        "departure": departure,
        "story": replay.narrate(),
    });
    files::write(out, sandtable_page::html(&json!({ "recording": recording })).as_bytes())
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
            draw(&replay, out)?;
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
