//! The protocol as a C library. `include/sandtable.h` is made from this file.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;
use std::{ptr, slice};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sandtable_protocol::{MAX_REQUEST_BYTES, Server, refusal};

/// A server, with its open games and loaded models. Any number of threads may call it at once.
pub struct Sandtable(Server);

/// Makes a server of the three games, whose own agent is `neural`. End it with `sandtable_close`.
#[unsafe(no_mangle)]
pub extern "C" fn sandtable_open() -> *mut Sandtable {
    let open = || {
        let start = Instant::now();
        let server = Server::new().with_clock(move || start.elapsed());
        Box::into_raw(Box::new(Sandtable(server.with_watchdog(std::time::Duration::MAX))))
    };
    catch_unwind(open).unwrap_or(ptr::null_mut())
}

/// Answers one JSON-RPC `message` in UTF-8. The reply is never null: whatever goes wrong, a null
/// pointer included, it is a JSON-RPC error. A notification gets an empty text. Pass each reply to
/// `sandtable_free`.
///
/// # Safety
///
/// `server` is null or open, and `message` is null or ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sandtable_call(
    server: *const Sandtable,
    message: *const c_char,
) -> *mut c_char {
    // SAFETY: each is null, or valid by the caller's promise.
    let (server, message) =
        unsafe { (server.as_ref(), (!message.is_null()).then(|| CStr::from_ptr(message))) };
    reply(server, |server| Ok(server.answer(message.ok_or("the message is null")?.to_bytes())))
}

/// Loads a model from the `length` bytes of its file, and keeps no pointer to them. The reply is that
/// of the method `load_model`, whose `agent` is a name for `decide`. Pass it to `sandtable_free`.
///
/// # Safety
///
/// `server` is null or open, and `bytes` is null or points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sandtable_load_model(
    server: *const Sandtable,
    bytes: *const u8,
    length: usize,
) -> *mut c_char {
    // SAFETY: it is null, or valid by the caller's promise.
    let server = unsafe { server.as_ref() };
    reply(server, |server| {
        if bytes.is_null() {
            return Err("the model's bytes are null");
        } else if length > MAX_REQUEST_BYTES {
            return Err("the model is too large for a message");
        }
        // SAFETY: it is not null, and the caller vouches for the length.
        let digits = STANDARD.encode(unsafe { slice::from_raw_parts(bytes, length) });
        let message = format!(
            r#"{{"jsonrpc":"2.0","id":0,"method":"load_model","params":{{"bytes":"{digits}"}}}}"#
        );
        Ok(server.answer(message.as_bytes()))
    })
}

/// Frees a `reply`. Null is allowed.
///
/// # Safety
///
/// `reply` is null, or came from this library, unchanged and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sandtable_free(reply: *mut c_char) {
    // SAFETY: it came from `CString::into_raw`.
    drop((!reply.is_null()).then(|| unsafe { CString::from_raw(reply) }));
}

/// Ends a `server`, with its games and models. Its replies stay valid. Null is allowed.
///
/// # Safety
///
/// `server` is null, or open and in use by no other thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sandtable_close(server: *mut Sandtable) {
    // SAFETY: it came from `Box::into_raw`.
    drop((!server.is_null()).then(|| unsafe { Box::from_raw(server) }));
}

/// What `answer` gives, as a C string. A refusal or a panic becomes an error reply.
fn reply(
    server: Option<&Sandtable>,
    answer: impl FnOnce(&Server) -> Result<Option<String>, &'static str>,
) -> *mut c_char {
    let answered =
        catch_unwind(AssertUnwindSafe(|| answer(&server.ok_or("the server is null")?.0)));
    let answered = answered.unwrap_or(Err("the call failed on a defect of ours"));
    let text = answered.map_or_else(refusal, Option::unwrap_or_default);
    // JSON writes a zero byte as an escape, so there is none.
    CString::new(text).unwrap_or_default().into_raw()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_reply() {
        let text = reply(Some(&Sandtable(Server::new())), |_| panic!("a defect"));
        // SAFETY: it came from `CString::into_raw`.
        let text = unsafe { CString::from_raw(text) };
        assert!(text.to_str().unwrap().contains("failed on a defect of ours"));
    }

    #[test]
    fn the_header_is_current() {
        let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
        let header = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
        let changed = header.unwrap().write_to_file("include/sandtable.h");
        assert!(!changed, "include/sandtable.h was out of date, and has been written again");
    }
}
