//! The WebSocket to the server, and the messages on it.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use sandtable::Error;
use sandtable_rules::Side;
use serde::{Deserialize, Serialize};
use tungstenite::client::IntoClientRequest;
use tungstenite::error::ProtocolError;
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

pub(super) struct Link(WebSocket<TcpStream>);

impl Link {
    pub(super) fn open(url: &str) -> Result<Link, Error> {
        let bad_url =
            || Error::input(format!("--url must be like ws://127.0.0.1:9999, and is {url}"));
        let request = url.into_client_request().map_err(|_| bad_url())?;
        let uri = request.uri();
        let host = uri.host().filter(|_| uri.scheme_str() == Some("ws")).ok_or_else(bad_url)?;
        let (address, began) = (format!("{host}:{}", uri.port_u16().unwrap_or(80)), Instant::now());
        let failed = |error: &dyn std::fmt::Display| {
            Error::other(format!(
                "cannot join {url}: {error}; is Atlatl's server running, with --openSocket?"
            ))
        };
        let stream = loop {
            match TcpStream::connect(&address) {
                Ok(stream) => break stream,
                Err(error) if began.elapsed() >= PATIENCE => return Err(failed(&error)),
                Err(_) => std::thread::sleep(PATIENCE / 50),
            }
        };
        stream
            .set_nodelay(true)
            .and_then(|()| stream.set_read_timeout(Some(PATIENCE)))
            .map_err(|e| failed(&e))?;
        let (socket, _) = tungstenite::client(request, stream).map_err(|error| failed(&error))?;
        // From here the opponent may be a person, who takes as long as they like.
        socket.get_ref().set_read_timeout(None).map_err(|error| failed(&error))?;
        Ok(Link(socket))
    }

    /// The next message, or none once the server has gone. It ends without a word of farewell.
    pub(super) fn receive(&mut self) -> Result<Option<Heard>, String> {
        use tungstenite::Error::{ConnectionClosed, Io, Protocol};
        let malformed =
            |error: &dyn std::fmt::Display| format!("the server sent a malformed message: {error}");
        loop {
            return match self.0.read() {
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
        let _ = self.0.send(Message::text(serde_json::to_string(said).expect("a message is JSON")));
    }

    pub(super) fn close(mut self) {
        let _ = self.0.close(None);
    }
}
