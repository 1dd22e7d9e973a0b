//! The protocol, with its views and saved games: a few messages, one a line. `fuzz/run` holds each input
//! to a time and a memory, and the server has a second for each message.

#![no_main]

use std::time::{Duration, Instant};

libfuzzer_sys::fuzz_target!(|messages: &[u8]| {
    let start = Instant::now();
    let server = sandtable_protocol::Server::new().with_built_in("random").unwrap();
    let server = server.with_clock(move || start.elapsed()).with_watchdog(Duration::from_secs(1));
    for message in messages.split(|&byte| byte == b'\n').take(4) {
        if let Some(reply) = server.answer(message) {
            assert!(serde_json::from_str::<serde::de::IgnoredAny>(&reply).is_ok(), "{reply}");
            assert!(!reply.contains("on a defect of ours"), "{reply}");
        }
    }
});
