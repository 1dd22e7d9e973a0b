//! The battle that a game master's command is given: a file, or a built-in one.

use std::path::{Component, Path, PathBuf};

use sandtable_rules::IllegalOrder;
use sandtable_rules::battle::Situation;
use sandtable_rules::file::Source;

use crate::failure::{Failure, Result};
use crate::games::GameName;
use crate::{files, scenario_spec};

pub(crate) struct BattleFile {
    source: Source,
    pub(crate) situation: Situation,
}

impl BattleFile {
    pub(crate) fn open(spelling: &str) -> Result<BattleFile> {
        let source = scenario_spec::source::<Situation>(spelling)?;
        if scenario_spec::stated_game(&source)?.is_some_and(|game| game != GameName::Battle) {
            let cause = "this command takes a battle, and this file is for another game";
            return Err(Failure::in_file(Path::new(source.name()), cause));
        }
        Ok(BattleFile { situation: files::scenario(&source)?, source })
    }

    /// Writes the file to `path` as it stands `after` a round. If that fails, whatever was at
    /// `path` is still there.
    pub(crate) fn save(&self, after: &Situation, path: &Path) -> Result<()> {
        let [from, to] =
            [Path::new(self.source.name()), path].map(|file| files::folder_of(file).canonicalize());
        let relocate = |named: &str| match (&from, &to) {
            (Ok(from), Ok(to)) if from != to && Path::new(named).is_relative() => {
                relative(&from.join(named), to).to_string_lossy().into_owned()
            }
            _ => named.to_owned(),
        };
        let text = after.rewrite(&self.situation, self.source.text(), &relocate);
        let text = text
            .map_err(|cause| Failure::Other(format!("cannot write {}: {cause}", path.display())))?;
        files::write(path, text.as_bytes())
    }
}

/// The way from `folder` to `path`, which are both absolute.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.filter(|_| shared > 0).chain(path.components().skip(shared)).collect()
}

/// Splits an argument such as `Wellington=defense` into a force on the field, and the rest. `flag`
/// and `shape` are for errors.
pub(crate) fn force_and_value<'a>(
    situation: &Situation,
    argument: &'a str,
    (flag, shape): (&str, &str),
) -> Result<(usize, &'a str)> {
    // A force's name may hold `=` too.
    let splits =
        || argument.match_indices('=').map(|(at, _)| (&argument[..at], argument[at + 1..].trim()));
    let known = splits().find(|(name, _)| situation.force_named(name).is_ok());
    let (name, value) = known.or_else(|| splits().next()).ok_or_else(|| {
        Failure::advising(
            format!("{flag} {argument} has no \"=\""),
            format!("write {flag} {shape}"),
        )
    })?;
    let force = situation.force_named(name)?;
    situation.check_on_field(force)?;
    Ok((force, value))
}

impl From<IllegalOrder> for Failure {
    fn from(IllegalOrder(text): IllegalOrder) -> Failure {
        match text.rsplit_once('\n') {
            Some((cause, help)) => Failure::advising(cause, help),
            None => Failure::input(text),
        }
    }
}
