//! The WebSocket to the server, and the messages on it.

use std::io;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use sandtable::Error;
use sandtable_rules::Side;
use serde::{Deserialize, Serialize};
use tungstenite::client::IntoClientRequest;
use tungstenite::error::ProtocolError;
use tungstenite::http::Uri;
use tungstenite::{Message, WebSocket};

use crate::rules::{Action, Observation, Scn};

/// How long a server that is just starting has to begin listening, and then to shake hands.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Heard {
    Parameters {
        parameters: Scn,
    },
    Observation {
        observation: Observation,
    },
    /// Such as `reset`, which asks nothing of a player.
    #[serde(other)]
    Other,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Said {
    RoleRequest { role: Side },
    Action { action: Action },
}

pub(super) struct Link {
    socket: WebSocket<TcpStream>,
    is_interrupted: Arc<AtomicBool>,
}

impl Link {
    pub(super) fn open(url: &str) -> Result<Link, Error> {
        let bad_url =
            || Error::input(format!("--url must be like ws://127.0.0.1:9999, and is {url}"));
        let request = url.into_client_request().map_err(|_| bad_url())?;
        let address = address(request.uri()).ok_or_else(bad_url)?;
        let failed = |error: &dyn std::fmt::Display| {
            Error::other(format!(
                "cannot join {url}: {error}; is Atlatl's server running, with --openSocket?"
            ))
        };
        let stream = dial(&address).map_err(|error| failed(&error))?;
        let (socket, _) = tungstenite::client(request, stream).map_err(|error| failed(&error))?;
        // From here the opponent may be a person, who takes as long as they like.
        socket.get_ref().set_read_timeout(None).map_err(|error| failed(&error))?;
        Ok(Link { socket, is_interrupted: Arc::default() })
    }

    /// Has Ctrl-C end the link, as if the server had gone. A second one ends the program.
    pub(super) fn end_on_ctrl_c(&self) {
        let Ok(stream) = self.socket.get_ref().try_clone() else { return };
        let is_interrupted = Arc::clone(&self.is_interrupted);
        // Without a handler Ctrl-C still ends the program, only with no report.
        let _ = ctrlc::set_handler(move || {
            if is_interrupted.swap(true, Ordering::Relaxed) {
                std::process::exit(1);
            }
            let _ = stream.shutdown(Shutdown::Both);
        });
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// The next message, or none once the server has gone. It ends without a word of farewell.
    pub(super) fn receive(&mut self) -> Result<Option<Heard>, String> {
        use tungstenite::Error::{ConnectionClosed, Io, Protocol};
        let malformed =
            |error: &dyn std::fmt::Display| format!("the server sent a malformed message: {error}");
        loop {
            return match self.socket.read() {
                Ok(Message::Close(_))
                | Err(
                    ConnectionClosed
                    | Io(_)
                    | Protocol(ProtocolError::ResetWithoutClosingHandshake),
                ) => Ok(None),
                Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                Ok(message) => serde_json::from_slice(&message.into_data())
                    .map(Some)
                    .map_err(|e| malformed(&e)),
                Err(error) => Err(malformed(&error)),
            };
        }
    }

    /// If the server has gone, the next [`Link::receive`] says so.
    pub(super) fn send(&mut self, said: &Said) {
        let _ = self
            .socket
            .send(Message::text(serde_json::to_string(said).expect("a message is JSON")));
    }

    pub(super) fn close(mut self) {
        let _ = self.socket.close(None);
    }
}

/// `HOST:PORT`, if `uri` is a plain WebSocket's, with a valid port or none.
fn address(uri: &Uri) -> Option<String> {
    let host = uri.host().filter(|_| uri.scheme_str() == Some("ws"))?;
    let port = if uri.authority()?.as_str() == host { 80 } else { uri.port_u16()? };
    Some(format!("{host}:{port}"))
}

/// A stream to `address`, whose reads wait no longer than [`PATIENCE`].
fn dial(address: &str) -> io::Result<TcpStream> {
    let began = Instant::now();
    let places = Vec::from_iter(address.to_socket_addrs()?);
    for place in places.iter().cycle() {
        match TcpStream::connect_timeout(place, PATIENCE) {
            Ok(stream) => {
                stream.set_nodelay(true)?;
                stream.set_read_timeout(Some(PATIENCE))?;
                return Ok(stream);
            }
            Err(error) if began.elapsed() >= PATIENCE => return Err(error),
            Err(_) => std::thread::sleep(PATIENCE / 50),
        }
    }
    Err(io::ErrorKind::NotFound.into())
}
