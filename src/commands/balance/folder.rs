//! What `--out` gets.

use std::path::{Path, PathBuf};

use sandtable_rules::file::Source;

use super::draft::TUNED;
use crate::failure::Result;
use crate::options::Dialect;
use crate::overwrite::{Overwrite, Target, holds_anything};
use crate::{files, notes};

pub(super) const PAGE: &str = "balance.html";
pub(super) const SCENARIO: &str = "tuned.toml";
pub(super) const MODEL: &str = "trained.safetensors";

pub(super) struct Folder<'a> {
    path: &'a Path,
    overwrite: Overwrite,
}

impl<'a> Folder<'a> {
    /// Makes it, unless one of the files with these `names` would destroy something, or one of the `inputs`.
    pub(super) fn claim(
        path: &'a Path,
        names: &[&str],
        inputs: &[&Path],
        overwrite: Overwrite,
        dialect: Dialect,
    ) -> Result<Folder<'a>> {
        let inputs = &Vec::from_iter(inputs.iter().map(|&input| (input, "which it reads")));
        for &name in names {
            let is_earlier_output = &|file: &Source| match name {
                PAGE => sandtable_page::is_balance(file.text()),
                SCENARIO => file.text().starts_with(TUNED),
                _ => files::text(&path.join(PAGE))
                    .is_ok_and(|page| page.text().contains(r#""agent":"trained""#)),
            };
            overwrite.check(Target {
                flag: &dialect.option("out"),
                path: &path.join(name),
                inputs,
                is_earlier_output,
            })?;
        }
        files::create_folder(path).map(|()| Folder { path, overwrite })
    }

    pub(super) fn write(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        match name {
            SCENARIO => self.overwrite.write_editable(&path, contents)?,
            _ => files::write(&path, contents)?,
        }
        Ok(path)
    }

    /// Says so if it holds a file of this `name` that this run has not written.
    pub(super) fn note_stale(&self, name: &str) {
        let path = self.path.join(name);
        if holds_anything(&path) {
            notes::add(format!("{} is from an earlier run, and was left as it is", path.display()));
        }
    }
}
