//! The protocol's version.

/// The version of the protocol. It rises only if an old message could be misunderstood.
pub const PROTOCOL: u32 = 1;
