//! The protocol, driven by its messages.

mod views;
