//! The JSON-RPC protocol of sandtable.

pub mod client;
mod orders;

/// The version of the protocol. It rises only if an old message could be misunderstood.
pub const PROTOCOL: u32 = 1;
