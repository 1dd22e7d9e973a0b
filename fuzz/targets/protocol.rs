//! The protocol, with its views and saved games: a few messages, one a line.

#![no_main]

libfuzzer_sys::fuzz_target!(|messages: &[u8]| {
    let server = sandtable_protocol::Server::new().with_built_in("random").unwrap();
    for message in messages.split(|&byte| byte == b'\n').take(4) {
        if let Some(reply) = server.answer(message) {
            assert!(serde_json::from_str::<serde::de::IgnoredAny>(&reply).is_ok(), "{reply}");
        }
    }
});
