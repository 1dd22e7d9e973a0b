//! One message a line.

use std::io::{self, BufRead, Read, Write};

use sandtable_protocol::{MAX_REQUEST_BYTES, Server};

use crate::failure::{Failure, Result};

/// Answers each line of `input` until it ends.
pub(super) fn serve(
    server: &Server,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<()> {
    let mut line = Vec::new();
    let unreadable = |error| Failure::Other(format!("cannot read a request: {error}"));
    while read_line(&mut input, &mut line).map_err(unreadable)? {
        let is_blank = line.len() <= MAX_REQUEST_BYTES && line.trim_ascii().is_empty();
        if !is_blank && let Some(reply) = server.answer(&line) {
            send(&mut output, &reply)?;
        }
    }
    Ok(())
}

/// Says whether there was a line. Of one that is too long it keeps just enough to show that.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let length = input.take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', line)?;
    if line.pop_if(|last| *last == b'\n').is_none() && length > MAX_REQUEST_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(length > 0)
}

pub(super) fn send(output: &mut impl Write, text: &str) -> Result<()> {
    let sent = output.write_all(format!("{text}\n").as_bytes()).and_then(|()| output.flush());
    sent.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Other(format!("cannot write a reply: {error}")),
    })
}
