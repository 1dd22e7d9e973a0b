//! `sandtable serve`: the protocol, on standard input and output or over HTTP.

mod http;
mod lines;

use std::io;
use std::time::Instant;

use sandtable_protocol::Server;
use serde_json::json;

use crate::agent_spec::AgentSpec;
use crate::failure::{Failure, Result};
use crate::files;
use crate::game_set::Games;
use crate::output::Output;
pub(super) use http::{Guests, listen, wait};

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
    /// Print the JSON Schema of the messages, and serve nothing
    #[arg(long, conflicts_with_all = ["agent", "http"])]
    schema: bool,
}

/// A server that keeps time.
pub(super) fn server<S: Games>() -> Server {
    let start = Instant::now();
    S::server().with_clock(move || start.elapsed())
}

impl Serve {
    pub(super) fn run<S: Games>(self, output: Output) -> Result<()> {
        let server = self.seat(server::<S>())?;
        if self.schema {
            return lines::send(&mut io::stdout(), &server.schema());
        }
        let Some(port) = self.http else {
            return lines::serve(&server, io::stdin().lock(), io::stdout().lock());
        };
        let (port, listening) = listen(server, port, self.guests, None)?;
        let url = format!("http://127.0.0.1:{port}");
        output.give(json!({ "url": url, "port": port }), &format!("Listening on {url}"))?;
        wait(listening)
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
