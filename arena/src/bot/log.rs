//! The log of one worker's bot.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

/// At this size a log becomes the `.old` one, and a new one begins. So the latest lines are kept,
/// and no bot can fill the disk.
const MAX_BYTES: u64 = 8 << 20;
/// A longer line is cut.
const MAX_LINE: usize = 1 << 20;

/// A file of lines, each after a mark that says whose it is. The default keeps nothing.
#[derive(Clone, Default)]
pub(super) struct Log(Option<Arc<Mutex<Open>>>);

struct Open {
    path: PathBuf,
    file: File,
    bytes: u64,
}

impl Log {
    /// Goes on from the end of the file at `path`, if there is one.
    pub(super) fn open(path: PathBuf) -> io::Result<Log> {
        let file = File::options().append(true).create(true).open(&path)?;
        let bytes = file.metadata()?.len();
        Ok(Log(Some(Arc::new(Mutex::new(Open { path, file, bytes })))))
    }

    pub(super) fn write(&self, mark: &str, line: &[u8]) {
        let Some(open) = &self.0 else { return };
        let line =
            [mark.as_bytes(), b" ", line[..line.len().min(MAX_LINE)].trim_ascii_end(), b"\n"];
        // A log that cannot be written is no fault of the bot's, and no reason to stop a match.
        let _ = open.lock().unwrap_or_else(PoisonError::into_inner).write(&line.concat());
    }
}

impl Open {
    fn write(&mut self, line: &[u8]) -> io::Result<()> {
        if self.bytes + line.len() as u64 > MAX_BYTES {
            fs::rename(&self.path, self.path.with_added_extension("old"))?;
            (self.file, self.bytes) = (File::create(&self.path)?, 0);
        }
        self.bytes += line.len() as u64;
        self.file.write_all(line)
    }
}
