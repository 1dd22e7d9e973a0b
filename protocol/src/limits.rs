//! What keeps one client from filling a server's memory, or taking all its time.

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
/// The rows of one `act`.
pub(crate) const MAX_ACTIONS: usize = 4_096;
pub(crate) const MAX_UNITS: usize = 8_192;
/// The places and targets in one answer to `legal`.
pub(crate) const MAX_LEGAL: usize = 250_000;
/// The rest of a batch is refused once its replies are this long.
pub(crate) const MAX_BATCH_BYTES: usize = 64 << 20;
/// Of all open games together, as they are when they open.
pub(crate) const MAX_OPEN_BYTES: usize = 384 << 20;
/// Of the views that are kept of one game, so that the next finds its map's journeys ready.
pub(crate) const MAX_KEPT_BYTES: usize = 192 << 20;
/// A game of more bytes than this can take long over one phase.
pub(crate) const LARGE_GAME_BYTES: usize = 1 << 20;
