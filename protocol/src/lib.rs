//! The JSON-RPC messages, and the one function that answers them.
