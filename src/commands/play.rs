//! `sandtable play`: serves the page, and the protocol that it speaks.

use sandtable_agents::Wargame;
use sandtable_env::Purpose;
use sandtable_rules::{Scenario, derive_seed};
use serde_json::json;

use super::serve::{self, Guests};
use crate::agent_spec::AgentSpec;
use crate::failure::Result;
use crate::game_set::Games;
use crate::games::{ForGame, GameName};
use crate::host::Host;
use crate::job::Play;
use crate::notes;
use crate::options::{MAX_JSON_INTEGER, fresh_seed};
use crate::output::Output;

/// How many numbers each launch has for its games.
const NUMBERS: u64 = 1_000_000;

impl Play {
    /// Serves until the `host` is stopped. If that has a watcher, the address is told to it.
    pub(super) fn run(self, output: Output, host: &Host) -> Result<()> {
        GameName::of(&self.scenarios)?.run(Playing { play: self, output, host })
    }
}

struct Playing<'a> {
    play: Play,
    output: Output,
    host: &'a Host,
}

impl ForGame for Playing<'_> {
    type Output = ();

    fn run<G: Wargame>(self) -> Result<()> {
        let Playing { play, output, host } = self;
        let seed = play.seed.unwrap_or_else(fresh_seed);
        let scenarios = play.scenarios.load::<G>()?;
        let (scenario, _) = scenarios.draw(Purpose::Judging, seed, 0);
        let against = AgentSpec::new(&play.against);
        let lent = against.name().map(|name| host.lent(name)).transpose()?.flatten();
        let built_in = against.name().filter(|_| lent.is_none());
        let agent = lent.map_or_else(|| against.load_with(&play.bots, 0), Ok)?;
        // A page that outlives its server must not find another's game under its old number.
        let id = fresh_seed();
        let server = serve::server::<GameName>(serve::MAX_TIME)
            .with_agent::<G>(agent)
            .numbering_from(id * NUMBERS);
        let launch = json!({
            // Tells a page that is loaded again from one of another run.
            "id": id,
            "numbers": NUMBERS,
            "game": G::NAME,
            "text": scenario.write(),
            "seed": seed,
            "agentSeed": derive_seed(seed, &[1]) % (MAX_JSON_INTEGER / 2),
            "side": play.side,
            "against": { "label": against.label, "agent": built_in },
        });
        let page = sandtable_page::game(&launch);
        let listening =
            serve::listen(server, play.port.unwrap_or(0), Guests::default(), Some(page))?;
        let port = listening.port;
        let url = format!("http://127.0.0.1:{port}");
        let text = format!("{}\nPlay at {url} (seed {seed}); Ctrl-C stops it", scenario.summary());
        let fields = json!({ "url": url, "port": port, "seed": seed, "game": G::NAME });
        match &host.watcher {
            Some(watcher) => _ = watcher(fields.to_string()),
            None => output.give(fields, &text)?,
        }
        if !play.no_open && open::that_detached(&url).is_err() {
            notes::add("no browser could be started; open that address in one");
        }
        listening.serve_until(&|| host.is_stopped())
    }
}
