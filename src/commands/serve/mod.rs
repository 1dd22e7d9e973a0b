//! `sandtable serve`: the protocol, on standard input and output or over HTTP.

mod guests;
mod http;
mod lines;
mod parent;

use std::io;
use std::time::{Duration, Instant};

use sandtable_agents::Wargame;
use sandtable_protocol::Server;
use sandtable_rules::Interactive;
use serde_json::json;

use crate::agent_spec::{AgentSpec, BotArgs};
use crate::failure::{Failure, Result};
use crate::game_set::Games;
use crate::games::ForGame;
use crate::host::Host;
use crate::job::ServeLent;
use crate::output::Output;
use crate::scenario_spec::ScenarioArgs;
use crate::{files, options};
pub(super) use guests::Guests;
pub(super) use http::listen;

/// The seconds that a message has, unless the user says.
pub(super) const MAX_TIME: f64 = 30.0;

#[derive(clap::Args)]
pub(crate) struct Serve {
    /// Who decides when a request names nobody: a built-in agent or a model file [default: neural]
    #[arg(long)]
    agent: Option<String>,
    /// Answer HTTP POST on this port of 127.0.0.1; with 0, on any that is free
    #[arg(long, value_name = "PORT")]
    http: Option<u16>,
    #[command(flatten)]
    guests: Guests,
    /// The most time for one message, whatever it asks for
    #[arg(long, value_name = "SECONDS", default_value_t = MAX_TIME, value_parser = options::duration)]
    max_time: f64,
    /// End when the process that started this one does
    #[arg(long)]
    exit_with_parent: bool,
    /// Print the JSON Schema of the messages, and serve nothing
    #[arg(long, conflicts_with_all = ["agent", "http"])]
    schema: bool,
}

/// A server that keeps time, and gives a message at most so many `seconds`.
pub(super) fn server<S: Games>(seconds: f64) -> Server {
    let start = Instant::now();
    let most_time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    S::server().with_clock(move || start.elapsed()).with_watchdog(most_time)
}

impl Serve {
    pub(super) fn run<S: Games>(self, output: Output) -> Result<()> {
        if self.exit_with_parent {
            parent::exit_with_it()?;
        }
        let server = self.seat(server::<S>(self.max_time))?;
        if self.schema {
            return lines::send(&mut io::stdout(), &server.schema());
        }
        let Some(port) = self.http else {
            return lines::serve(&server, io::stdin().lock(), io::stdout().lock());
        };
        let listening = listen(server, port, self.guests, None)?;
        let port = listening.port;
        let url = format!("http://127.0.0.1:{port}");
        output.give(json!({ "url": url, "port": port }), &format!("Listening on {url}"))?;
        listening.serve()
    }

    fn seat(&self, server: Server) -> Result<Server> {
        let Some(spelling) = &self.agent else { return Ok(server) };
        let spec = AgentSpec::new(spelling);
        if let Some(path) = spec.path() {
            let server = server.with_model_in(&files::model(path)?, spec.manner()?);
            return server.map_err(|error| Failure::in_file(path, error));
        }
        // A label means nothing to a server.
        let name = spelling.split_once('=').map_or(spelling.as_str(), |(_, name)| name);
        server.with_built_in(name).map_err(Failure::input)
    }
}

impl ServeLent {
    pub(super) fn run<S: Games>(self, host: &Host) -> Result<()> {
        struct Serving<'a>(&'a str, &'a Host);
        impl ForGame for Serving<'_> {
            type Output = Server;
            fn run<G: Wargame + Interactive>(self) -> Result<Server> {
                let Serving(agent, host) = self;
                Ok(Server::of::<G>().with_agent(host.agent::<G>(
                    &AgentSpec::new(agent),
                    &BotArgs::default(),
                    0,
                )?))
            }
        }
        let game = S::of(&ScenarioArgs { spellings: Vec::new(), game: self.game })?;
        lines::serve(
            &game.run(Serving(&self.agent, host))?,
            io::stdin().lock(),
            io::stdout().lock(),
        )
    }
}
