//! The JSON-RPC 2.0 protocol, through which any front end plays our agents and our rules.
//!
//! A [`Server`] answers one message at a time, from any number of threads. It touches no socket,
//! file or clock, so that every host gives the same answers.
//!
//! ```
//! let server = sandtable_protocol::Server::new();
//! let request = r#"{"jsonrpc": "2.0", "id": 1, "method": "decide", "params": {
//!     "agent": "idle",
//!     "view": {"side": "blue", "turns": 4, "map": ". . f",
//!              "blue": {"units": [{"type": "armor", "at": [0, 0]}]}}}}"#;
//! assert_eq!(
//!     server.answer(request.as_bytes()).unwrap(),
//!     r#"{"jsonrpc":"2.0","id":1,"result":{"orders":[{"unit":0,"order":"defend"}],"value":null}}"#
//! );
//! ```

mod act;
mod budget;
#[doc(hidden)]
pub mod client;
mod error;
mod host;
mod kept;
mod limits;
mod methods;
mod open_game;
mod orders;
mod params;
mod registry;
mod results;
mod rpc;
mod saved;
mod schema;
mod server;
mod shapes;
mod state;
mod version;
mod watchdog;

pub use limits::MAX_REQUEST_BYTES;
pub use rpc::refusal;
pub use server::Server;
pub use version::PROTOCOL;
