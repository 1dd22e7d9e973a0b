//! The tactical game as planes of bytes.

mod agent;
mod arrays;
mod board;
mod boards;

pub(crate) use agent::{GridTurn, command};
pub(crate) use boards::Boards;
