//! The one rule for what a command may write over.
//!
//! It may replace an empty file, and an earlier output of its own. For anything else it needs
//! `--overwrite`, and even then it never replaces a file that it reads. Nothing tells whether an earlier
//! output has been edited since, so one of a kind that people edit is replaced only once it is copied.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use sandtable_rules::file::Source;

use crate::failure::{Failure, Result};
use crate::{files, notes};

/// As much of a file as tells what it is.
const TELLING_BYTES: u64 = 8 << 20;

// A doc comment would be the help of every command that has this.
#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Overwrite {
    /// Replace the file that is to be written, whatever it holds, and keep no copy
    #[arg(long)]
    overwrite: bool,
}

/// A file that a command is about to write.
pub(crate) struct Target<'a> {
    /// The flag that names it.
    pub(crate) flag: &'a str,
    pub(crate) path: &'a Path,
    /// The files that the command reads, each with what to call it.
    pub(crate) inputs: &'a [(&'a Path, &'a str)],
    /// Whether a file is an earlier output of the same kind.
    pub(crate) is_earlier_output: &'a dyn Fn(&Source) -> bool,
}

impl From<bool> for Overwrite {
    fn from(overwrite: bool) -> Overwrite {
        Overwrite { overwrite }
    }
}

impl Overwrite {
    pub(crate) fn check(
        self,
        Target { flag, path, inputs, is_earlier_output }: Target,
    ) -> Result<()> {
        let shown = path.display();
        if let Some((_, what)) = inputs.iter().find(|(input, _)| files::is_same(input, path)) {
            return Err(Failure::advising(
                format!("{flag} would replace {shown}, {what}"),
                "choose another name",
            ));
        }
        let head = || {
            let mut bytes = Vec::new();
            File::open(path)
                .and_then(|file| file.take(TELLING_BYTES).read_to_end(&mut bytes))
                .ok()?;
            Some(files::decode(path, &bytes))
        };
        if self.overwrite
            || !holds_anything(path)
            || head().is_some_and(|head| is_earlier_output(&head))
        {
            return Ok(());
        }
        let cause = format!("{shown} already exists, and {flag} would replace what it holds");
        Err(Failure::advising(cause, "choose another name, or give --overwrite"))
    }

    /// Writes a file of a kind that people edit, to a `path` that has passed [`Self::check`]. Whatever
    /// else it held is kept beside it, as `FILE.1.bak` or under the next free number.
    pub(crate) fn write_editable(self, path: &Path, contents: &[u8]) -> Result<()> {
        if self.overwrite || !holds_anything(path) || fs::read(path).is_ok_and(|it| it == contents)
        {
            return files::write(path, contents);
        }
        let mut names = (1_u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
        let copy = names.find(|name| name.symlink_metadata().is_err()).expect("a number is free");
        fs::copy(path, &copy).map_err(|error| Failure::cannot_write(&copy, error))?;
        files::write(path, contents).inspect_err(|_| drop(fs::remove_file(&copy)))?;
        notes::add(format!(
            "what {} held is kept in {} (--overwrite keeps no copy)",
            path.display(),
            copy.display()
        ));
        Ok(())
    }
}

/// Whether `path` is a file that is not empty.
pub(crate) fn holds_anything(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}
