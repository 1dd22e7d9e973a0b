//! One message a POST, on loopback, and perhaps a page that sends them.
//!
//! Any page in the user's browser can reach loopback. Its `Origin` gives it away, or its `Host` if
//! it has pointed a name of its own at this machine.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use oxhttp::ListeningServer;
use oxhttp::model::header::{self, HeaderName};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use sandtable_protocol::{MAX_REQUEST_BYTES, Server, refusal};

use crate::failure::{Failure, Result};

/// Each has a thread. Further clients wait their turn.
const MAX_CONNECTIONS: usize = 128;
/// How long a silent client keeps its connection.
const PATIENCE: Duration = Duration::from_secs(120);

const OWN_HOSTS: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// Who is let in, beside programs on this machine.
#[derive(Default, clap::Args)]
pub(crate) struct Guests {
    /// Let the pages of this origin call it, such as http://localhost:5173, or * for all; may be repeated
    #[arg(long = "allow-origin", value_name = "ORIGIN", requires = "http")]
    origins: Vec<String>,
    /// Answer to this host name too, as behind a proxy, or * for all; may be repeated
    #[arg(long = "allow-host", value_name = "HOST", requires = "http")]
    hosts: Vec<String>,
}

/// Starts to serve, with a `page` at `/` if there is one, and gives the port.
pub(crate) fn listen(
    server: Server,
    port: u16,
    guests: Guests,
    page: Option<String>,
) -> Result<(u16, ListeningServer)> {
    let cannot = |error| Failure::Other(format!("cannot listen on port {port}: {error}"));
    // oxhttp does not tell which port it was given, so a free one is found first.
    let probe = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|probe| probe.local_addr());
    let address = probe.map_err(cannot)?;
    let handle = move |request: &mut Request<Body>| match &page {
        Some(page) if request.method() == Method::GET && guests.admit(request).is_ok() => {
            show(page, request)
        }
        _ => respond(&server, &guests, request),
    };
    let listening = oxhttp::Server::new(handle)
        .bind(address)
        .with_global_timeout(PATIENCE)
        .with_max_concurrent_connections(MAX_CONNECTIONS)
        .spawn();
    Ok((address.port(), listening.map_err(cannot)?))
}

/// Serves until the process is stopped.
pub(crate) fn wait(listening: ListeningServer) -> Result<()> {
    listening.join().map_err(|error| Failure::Other(format!("the server stopped: {error}")))
}

fn show(page: &str, request: &Request<Body>) -> Response<Body> {
    let (status, body) = match request.uri().path() {
        "/" => (StatusCode::OK, page),
        _ => (StatusCode::NOT_FOUND, "There is only the page at /."),
    };
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, "text/html; charset=utf-8")
        .header(header::CACHE_CONTROL, "no-store");
    response.body(body.to_owned().into()).expect("the headers are valid")
}

fn respond(server: &Server, guests: &Guests, request: &mut Request<Body>) -> Response<Body> {
    let mut response = Response::builder().header(header::VARY, "Origin");
    let (status, reply) = match guests.admit(request) {
        Err(cause) => (StatusCode::FORBIDDEN, Some(refusal(&cause))),
        Ok(()) => {
            if let Some(origin) = request.headers().get(header::ORIGIN) {
                response = response
                    .header(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                    .header(header::ACCESS_CONTROL_ALLOW_METHODS, "POST")
                    .header(header::ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type")
                    .header(header::ACCESS_CONTROL_MAX_AGE, "600");
            }
            response = response.header(header::ALLOW, "POST, OPTIONS");
            answer(server, request)
        }
    };
    let body = reply.map_or_else(Body::empty, Body::from);
    let response = response.status(status).header(header::CONTENT_TYPE, "application/json");
    response.body(body).expect("the headers are valid")
}

fn answer(server: &Server, request: &mut Request<Body>) -> (StatusCode, Option<String>) {
    if request.method() == Method::OPTIONS {
        return (StatusCode::NO_CONTENT, None);
    }
    if request.method() != Method::POST {
        return (StatusCode::METHOD_NOT_ALLOWED, Some(refusal("send each message by POST")));
    }
    let mut message = Vec::new();
    match request.body_mut().take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut message) {
        Ok(_) => {
            let reply = server.answer(&message);
            (if reply.is_some() { StatusCode::OK } else { StatusCode::NO_CONTENT }, reply)
        }
        Err(error) => {
            (StatusCode::BAD_REQUEST, Some(refusal(&format!("cannot read the message: {error}"))))
        }
    }
}

impl Guests {
    /// Says why `request` is refused, if it is.
    fn admit(&self, request: &Request<Body>) -> std::result::Result<(), String> {
        let text = |name: HeaderName| {
            let value = request.headers().get(name)?;
            Some(String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase())
        };
        let lists = |allowed: &[String], name: &str| {
            allowed.iter().any(|a| a == "*" || a.trim_end_matches('/').eq_ignore_ascii_case(name))
        };
        let host = text(header::HOST).unwrap_or_default();
        let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = with_port.map_or(host.as_str(), |(name, _)| name);
        let is_own = OWN_HOSTS.contains(&name);
        if !is_own && !lists(&self.hosts, name) && !lists(&self.hosts, &host) {
            return Err(format!("the host \"{host}\" is foreign; --allow-host lets it in"));
        }
        let is_same_page = |origin: &str| is_own && origin.strip_prefix("http://") == Some(&host);
        match text(header::ORIGIN) {
            Some(origin) if !is_same_page(&origin) && !lists(&self.origins, &origin) => {
                Err(format!("the origin \"{origin}\" is foreign; --allow-origin lets it in"))
            }
            _ => Ok(()),
        }
    }
}
