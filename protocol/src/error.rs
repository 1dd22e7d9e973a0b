//! Why a request was refused.

use std::fmt::Display;

use sandtable_rules::IllegalOrder;
use sandtable_rules::json::JsonError;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A message may quote the request, which may be long.
const MAX_MESSAGE_BYTES: usize = 1_000;

/// JSON-RPC's own codes, and then ours.
#[derive(Clone, Copy)]
pub(crate) enum Code {
    NotJson = -32700,
    InvalidRequest = -32600,
    UnknownMethod = -32601,
    InvalidParams = -32602,
    Internal = -32603,
    IllegalOrder = -32001,
    OutOfTurn = -32002,
    OverLimit = -32003,
}

/// Why a request was refused. It has changed nothing.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Error {
    /// One of JSON-RPC's, or −32001 for an illegal order, −32002 for one out of turn, and −32003
    /// for a limit.
    code: i32,
    /// Where the fault is, what it is, and what to do.
    pub(crate) message: String,
}

impl Code {
    pub(crate) fn because(self, cause: impl Display) -> Error {
        let mut message = cause.to_string();
        if message.len() > MAX_MESSAGE_BYTES {
            message.replace_range(message.floor_char_boundary(MAX_MESSAGE_BYTES).., "…");
        }
        Error { code: self as i32, message }
    }
}

impl Error {
    /// The parameter `key` is at fault.
    pub(crate) fn at(key: &str, cause: impl Display) -> Error {
        Code::InvalidParams.because(format!("{key}: {cause}"))
    }

    /// Something within the parameter `key` is.
    pub(crate) fn within(key: &str, error: JsonError) -> Error {
        Error::at(format!("{key}.{}", error.path).trim_end_matches('.'), error.cause)
    }
}

impl From<IllegalOrder> for Error {
    fn from(illegal: IllegalOrder) -> Error {
        Code::IllegalOrder.because(illegal)
    }
}
