//! What keeps one client from filling a server's memory.

/// The longest message that is answered. A host need keep only one byte more of a longer one.
pub const MAX_REQUEST_BYTES: usize = 8 << 20;

/// More than the longest message of real orders holds. Once read, an object takes a hundred times the
/// room of the shortest way to write it.
pub(crate) const MAX_OBJECTS: usize = 200_000;
pub(crate) const MAX_BATCH: usize = 64;
pub(crate) const MAX_OPEN_GAMES: usize = 64;
pub(crate) const MAX_MODELS: usize = 16;
/// More than a side can have units.
pub(crate) const MAX_ORDERS: usize = 5_000;
