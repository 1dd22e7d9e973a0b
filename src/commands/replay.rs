//! `sandtable replay`.

use std::path::{Path, PathBuf};

use sandtable_agents::Wargame;
use sandtable_arena::{Replay, game_of_replay};
use sandtable_rules::Scenario;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::files;
use crate::games::{ForGame, GameName};
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct ShowReplay {
    /// A game saved by `match --replays`
    file: PathBuf,
    /// Play the orders again, and fail if the rules give another game
    #[arg(long)]
    verify: bool,
}

impl ShowReplay {
    pub(super) fn run(self, output: Output) -> Result<()> {
        show(&self.file, files::text(&self.file)?.text(), self.verify, output)
    }
}

/// Tells the replay `json` from the file at `path` or, to `verify`, checks it and sums it up.
pub(super) fn show(path: &Path, json: &str, verify: bool, output: Output) -> Result<()> {
    let game = game_of_replay(json).map_err(|error| Failure::in_file(path, error))?;
    let game = GameName::parse(&game).map_err(|error| Failure::in_file(path, error))?;
    game.run(Showing { path, json, verify, output })
}

struct Showing<'a> {
    path: &'a Path,
    json: &'a str,
    verify: bool,
    output: Output,
}

impl ForGame for Showing<'_> {
    fn run<G: Wargame>(self) -> Result<()> {
        let invalid = |error| Failure::in_file(self.path, error);
        let replay = Replay::<G>::from_json(self.json).map_err(invalid)?;
        let (agents, outcome, summary) =
            (replay.agents(), replay.outcome(), replay.scenario().summary());
        let text = if self.verify {
            replay.verify().map_err(invalid)?;
            let result = outcome.winner.map_or("drawn".into(), |side| format!("won by {side}"));
            let (path, blue, red) = (self.path.display(), &agents.blue, &agents.red);
            format!(
                "{path}: a replay that follows the rules\n{summary}\n{blue} (blue) against {red} (red), {result}"
            )
        } else {
            replay.narrate()
        };
        let fields = json!({
            "kind": "replay",
            "game": G::NAME,
            "summary": summary,
            "agents": agents,
            "phases": replay.phases().len(),
            "winner": outcome.winner,
            "payoff": outcome.payoff,
            "verified": self.verify,
            "text": text,
        });
        self.output.give(fields, &text)
    }
}
