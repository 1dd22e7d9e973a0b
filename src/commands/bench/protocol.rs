//! How fast the protocol answers, and whether it loses requests when many clients call at once.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use sandtable_protocol::{Server, client};
use sandtable_rules::tactical::{Scenario, Tactical, View};
use sandtable_rules::{Game, Scenario as _, Size};

use super::figure::Figure;
use super::rules::scripted_game;
use crate::commands::serve::{Guests, listen};
use crate::failure::{Failure, Result};

const UNITS: usize = 30;
/// The armies of a large map have met by then.
const TURN: u32 = 12;
const REPEATS: usize = 200;
const CLIENTS: usize = 16;
const REQUESTS_EACH: usize = 25;

pub(super) fn measure() -> Result<Vec<Figure>> {
    let view = mid_game();
    let request = |id: usize| client::decide::<Tactical>(id as u64, &view, id as u64);
    let requests =
        (0..CLIENTS * REQUESTS_EACH).map(request).collect::<std::result::Result<Vec<_>, _>>();
    let requests = requests.map_err(|error| Failure::Other(error.0))?;

    let server = Server::new();
    let replies = Vec::from_iter(requests.iter().map(|request| server.answer(request.as_bytes())));
    client::read_plan::<Tactical>(0, replies[0].as_deref().unwrap_or_default())
        .map_err(|error| Failure::Other(format!("the server failed: {error}")))?;
    let known = sorted(requests[..REPEATS].iter().map(|request| milliseconds(&server, request)));
    let unknown = sorted(requests[..REPEATS / 10].iter().map(|request| {
        // Saying hello makes its agents, which leaves only the map new to it.
        let server = Server::new();
        server.answer(client::hello(0).as_bytes());
        milliseconds(&server, request)
    }));

    let listening = listen(server, 0, Guests::default(), None)?;
    let port = listening.port;
    thread::spawn(|| listening.serve());
    let start = Instant::now();
    let answered: usize = thread::scope(|scope| {
        let shares = requests.chunks(REQUESTS_EACH).zip(replies.chunks(REQUESTS_EACH));
        let clients = shares.map(|(asked, due)| scope.spawn(move || call(port, asked, due)));
        Vec::from_iter(clients).into_iter().map(|client| client.join().unwrap_or(0)).sum()
    });
    let rate = (answered as f64 / start.elapsed().as_secs_f64()).round();

    Ok(vec![
        Figure::new("units", "units that neural orders in one decide", view.units.len() as f64),
        Figure::new("decide_ms", "ms from request to reply, median", known[REPEATS / 2]),
        Figure::new("decide_ms_95", "the same, 95th percentile", known[REPEATS * 95 / 100]),
        Figure::new(
            "new_map_ms",
            "the same on a map not met before, median",
            unknown[REPEATS / 20],
        ),
        Figure::new("clients", "HTTP clients at once", CLIENTS as f64),
        Figure::new("requests", "their requests", requests.len() as f64),
        Figure::new("lost", "those lost or answered wrongly", (requests.len() - answered) as f64),
        Figure::new("requests_per_second", "those answered in a second", rate),
    ])
}

/// The first view of that turn with that many units, as `scripted` plays itself on large maps.
fn mid_game() -> View {
    let games = (0..).flat_map(|seed| scripted_game(&Scenario::generate(Size::Large, seed), seed));
    let views = games.map(|(game, side, _)| game.view(side));
    let fits = |view: &View| view.turn == TURN && view.units.len() == UNITS;
    { views }.find(fits).expect("the seeds never run out")
}

fn milliseconds(server: &Server, request: &str) -> f64 {
    let start = Instant::now();
    server.answer(request.as_bytes());
    start.elapsed().as_secs_f64() * 1e3
}

fn sorted(times: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times
}

/// Sends `requests` over one connection, and counts those that get the reply that is `due`.
fn call(port: u16, requests: &[String], due: &[Option<String>]) -> usize {
    let Ok(stream) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) else { return 0 };
    let mut connection = BufReader::new(stream);
    let replies = requests.iter().map(|request| post(&mut connection, request).ok());
    replies.zip(due).filter(|(reply, due)| reply == *due).count()
}

fn post(connection: &mut BufReader<TcpStream>, body: &str) -> io::Result<String> {
    let head = format!("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}", body.len());
    connection.get_ref().set_read_timeout(Some(Duration::from_secs(60)))?;
    connection.get_mut().write_all(format!("{head}\r\n\r\n{body}").as_bytes())?;
    let mut length = 0;
    let mut reply = String::new();
    for line in connection.by_ref().lines() {
        match line?.to_ascii_lowercase().split_once(':') {
            Some(("content-length", value)) => length = value.trim().parse().unwrap_or(0),
            None if length > 0 => break,
            _ => {}
        }
    }
    connection.take(length).read_to_string(&mut reply)?;
    Ok(reply)
}
