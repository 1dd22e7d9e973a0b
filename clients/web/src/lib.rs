//! The protocol as a WebAssembly module. Only `sandtable.js` calls it.
//!
//! A message and its reply take turns in one buffer, so nothing is ever freed from outside.

use std::cell::RefCell;

use sandtable_protocol::Server;

thread_local! {
    static SERVER: Server = server();
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[cfg(target_family = "wasm")]
fn server() -> Server {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The milliseconds since some fixed moment.
        safe fn now() -> f64;
    }
    Server::new().with_clock(|| std::time::Duration::from_secs_f64(now().max(0.0) / 1e3))
}

#[cfg(not(target_family = "wasm"))]
fn server() -> Server {
    Server::new()
}

/// Makes the buffer `length` bytes long, keeping those that it has, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the message in the buffer by its reply, and gives that one's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let reply = SERVER.with(|server| server.answer(&BUFFER.take())).unwrap_or_default();
    let length = reply.len();
    BUFFER.set(reply.into_bytes());
    length
}
