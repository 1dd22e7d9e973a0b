//! The battle that a game master's command is given: a file, or a built-in one.

use std::path::{Component, Path, PathBuf};

use sandtable_rules::IllegalOrder;
use sandtable_rules::battle::Situation;
use sandtable_rules::file::Source;

use crate::failure::{Failure, Result};
use crate::games::GameName;
use crate::{files, output, scenario_spec};

pub(crate) struct BattleFile {
    source: Source,
    /// The rosters and the rules file that it names.
    parts: Vec<PathBuf>,
    pub(crate) situation: Situation,
}

impl BattleFile {
    pub(crate) fn open(spelling: &str) -> Result<BattleFile> {
        let source = scenario_spec::source::<Situation>(spelling)?;
        if scenario_spec::stated_game(&source)?.is_some_and(|game| game != GameName::Battle) {
            let cause = "this command takes a battle, and this file is for another game";
            return Err(Failure::in_file(Path::new(source.name()), cause));
        }
        let (situation, parts) = files::scenario_and_parts(&source)?;
        Ok(BattleFile { source, parts, situation })
    }

    /// Refuses to let a `flag` write over a file that the battle is read from.
    pub(crate) fn check_apart(&self, flag: &str, path: &Path) -> Result<()> {
        let mut read =
            self.parts.iter().map(PathBuf::as_path).chain([Path::new(self.source.name())]);
        match read.any(|file| files::is_same(file, path)) {
            true => Err(Failure::advising(
                format!("{flag} would replace {}, which this battle is read from", path.display()),
                "choose another name",
            )),
            false => Ok(()),
        }
    }

    /// Writes the file to `path` as it stands `after` a round. If that fails, whatever was at
    /// `path` is still there.
    pub(crate) fn save(&self, after: &Situation, path: &Path) -> Result<()> {
        let own = Path::new(self.source.name());
        if !files::is_same(own, path) {
            self.check_apart("--save", path)?;
        }
        let [from, to] =
            [own, path].map(|file| files::folder_of(&files::behind_links(file)).canonicalize());
        let relocate = |named: &str| match (&from, &to) {
            (Ok(from), Ok(to)) if from != to && Path::new(named).is_relative() => {
                relative(&from.join(named), to).to_string_lossy().into_owned()
            }
            _ => named.to_owned(),
        };
        let text = after.rewrite(&self.situation, self.source.text(), &relocate);
        let text = text
            .map_err(|cause| Failure::Other(format!("cannot write {}: {cause}", path.display())))?;
        // The copy keeps the line endings and the byte-order mark of the original, as UTF-8.
        let original = std::fs::read(own).unwrap_or_default();
        let text = if original.contains(&b'\r') { text.replace('\n', "\r\n") } else { text };
        let mark =
            if matches!(original.first(), Some(0xef | 0xfe | 0xff)) { "\u{feff}" } else { "" };
        files::write(path, format!("{mark}{text}").as_bytes())?;
        let mut changed = after
            .forces()
            .filter(|&force| after[force].elements() != self.situation[force].elements());
        if !self.parts.is_empty() && changed.next().is_some() {
            output::note(
                "note: a force that has reorganized now lists all its elements in the saved file, and reads no roster",
            );
        }
        Ok(())
    }
}

/// The way from `folder` to `path`, which are both absolute.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.filter(|_| shared > 0).chain(path.components().skip(shared)).collect()
}

/// The command's FILE. A flag that takes several values also takes a FILE that follows them, which
/// is then the last of its `lists`, and has no `=`.
pub(crate) fn file_among<const N: usize>(
    file: Option<String>,
    lists: [&mut Vec<String>; N],
) -> Result<String> {
    let stray = || {
        lists
            .into_iter()
            .filter(|list| list.len() > 1)
            .find_map(|list| list.pop_if(|last| !last.contains('=')))
    };
    file.or_else(stray).ok_or_else(|| {
        Failure::advising("no FILE is given", "name a file, or one of `sandtable list`")
    })
}

/// Splits an argument such as `Wellington=defense` into a force on the field, and the rest. `flag`
/// and `shape` are for errors.
pub(crate) fn force_and_value<'a>(
    situation: &Situation,
    argument: &'a str,
    flag: &str,
    shape: &str,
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
    if value.contains(',') && value.contains('=') {
        let help = format!("set them apart with spaces: {flag} {shape} {shape}");
        return Err(Failure::advising(format!("{flag} {argument} names several forces"), help));
    }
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
