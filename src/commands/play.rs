//! `sandtable play`: serves the page, and the protocol that it speaks.

use sandtable_agents::Wargame;
use sandtable_env::Purpose;
use sandtable_rules::{Scenario, Side, derive_seed};
use serde_json::json;

use super::serve::{self, Guests};
use crate::agent_spec::{AgentSpec, BotArgs};
use crate::failure::Result;
use crate::game_set::Games;
use crate::games::{ForGame, GameName};
use crate::notes;
use crate::options::{self, MAX_JSON_INTEGER, fresh_seed};
use crate::output::Output;
use crate::scenario_spec::ScenarioArgs;

#[derive(clap::Args)]
pub(crate) struct Play {
    #[command(flatten)]
    scenarios: ScenarioArgs,
    /// Your opponent: a built-in agent, a model file or cmd:COMMAND
    #[arg(long, value_name = "AGENT", default_value = "normal")]
    against: String,
    /// Your side: blue or red
    #[arg(long, default_value = "blue")]
    side: Side,
    /// The seed of the map, the dice and the opponent [default: a fresh one]
    #[arg(long, value_parser = options::seed)]
    seed: Option<u64>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    bots: BotArgs,
}

impl Play {
    pub(super) fn run(self, output: Output) -> Result<()> {
        GameName::of(&self.scenarios)?.run(Playing { play: self, output })
    }
}

struct Playing {
    play: Play,
    output: Output,
}

impl ForGame for Playing {
    type Output = ();

    fn run<G: Wargame>(self) -> Result<()> {
        let Playing { play, output } = self;
        let seed = play.seed.unwrap_or_else(fresh_seed);
        let scenarios = play.scenarios.load::<G>()?;
        let (scenario, _) = scenarios.draw(Purpose::Judging, seed, 0);
        let against = AgentSpec::new(&play.against);
        let server = serve::server::<GameName>(serve::MAX_TIME)
            .with_agent::<G>(against.load_with(&play.bots, 0)?);
        let launch = json!({
            // Tells a page that is loaded again from one of another run.
            "id": fresh_seed(),
            "game": G::NAME,
            "text": scenario.write(),
            "seed": seed,
            "agentSeed": derive_seed(seed, &[1]) % (MAX_JSON_INTEGER / 2),
            "side": play.side,
            "against": { "label": against.label, "agent": against.name() },
        });
        let page = sandtable_page::html(&json!({ "launch": launch }).to_string());
        let listening =
            serve::listen(server, play.port.unwrap_or(0), Guests::default(), Some(page))?;
        let port = listening.port;
        let url = format!("http://127.0.0.1:{port}");
        let text = format!("{}\nPlay at {url} (seed {seed}); Ctrl-C stops it", scenario.summary());
        output.give(json!({ "url": url, "port": port, "seed": seed, "game": G::NAME }), &text)?;
        if !play.no_open && open::that_detached(&url).is_err() {
            notes::add("no browser could be started; open that address in one");
        }
        listening.serve()
    }
}
