//! The campaign game through its public API. Every expected number is worked out from the rules.

mod aftermath;
mod armies;
mod built_in;
mod case;
mod disbanding;
mod files;
mod landing;
mod lapses;
mod marching;
mod meeting;
mod money;
mod orders;
mod random;
mod sight;
mod transport;
