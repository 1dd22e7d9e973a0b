//! The battle that a game master's command is given: a file, or a built-in one.

use std::path::{Component, Path, PathBuf};

use sandtable_rules::battle::Situation;
use sandtable_rules::file::Source;
use sandtable_rules::{IllegalOrder, Scenario, Side};

use crate::failure::{Failure, Result};
use crate::games::GameName;
use crate::notes;
use crate::overwrite::{Overwrite, Target};
use crate::{files, scenario_spec};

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

    /// The files that the battle is read from, its own first.
    pub(crate) fn inputs(&self) -> Vec<(&Path, &str)> {
        let files = [Path::new(self.source.name())]
            .into_iter()
            .chain(self.parts.iter().map(PathBuf::as_path));
        files.map(|file| (file, "which this battle is read from")).collect()
    }

    /// Refuses a `path` to save to, unless it is the battle's own file or may be replaced. `models`
    /// are those that command in it.
    pub(crate) fn check_save(
        &self,
        path: &Path,
        models: &[&Path],
        overwrite: Overwrite,
    ) -> Result<()> {
        let mut inputs = self.inputs();
        inputs.extend(models.iter().map(|&model| (model, "which commands a force")));
        let is_earlier_output = &|other: &Source| {
            let include =
                &mut |name: &str| files::text_or_sheet(&files::folder_of(path).join(name));
            Situation::read_with(other, include).is_ok_and(|other| {
                other == self.situation
                    || other.round() > 1 && is_same_battle(&other, &self.situation)
            })
        };
        match files::is_same(inputs[0].0, path) {
            true => Ok(()),
            false => {
                overwrite.check(Target { flag: "--save", path, inputs: &inputs, is_earlier_output })
            }
        }
    }

    /// Notes each force that `side` is told of before it comes.
    pub(crate) fn note_foreseen(&self, side: Side) {
        let battle = &self.situation;
        let is_foreseen = |&it: &usize| {
            battle[it].side != side && !battle.has_arrived(it) && !battle.is_hidden(it, side)
        };
        for force in battle.forces().filter(is_foreseen).map(|force| &battle[force]) {
            notes::add(format!(
                "{side} is taken to know that {} arrives in round {} (to hide that, give it secret = true)",
                force.name, force.arrives
            ));
        }
    }

    /// Writes the file to `path` as it stands `after` a round. If that fails, whatever was at
    /// `path` is still there.
    pub(crate) fn save(&self, after: &Situation, path: &Path, overwrite: Overwrite) -> Result<()> {
        let own = Path::new(self.source.name());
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
        let contents = files::encode_like(own, &text);
        match files::is_same(own, path) {
            true => files::write(path, &contents)?,
            false => overwrite.write_editable(path, &contents)?,
        }
        let mut changed = after
            .forces()
            .filter(|&force| after[force].elements() != self.situation[force].elements());
        if !self.parts.is_empty() && changed.next().is_some() {
            notes::add(
                "a force that has reorganized now lists all its elements in the saved file, and reads no roster",
            );
        }
        Ok(())
    }
}

/// Whether two files tell of one battle, in any rounds. Forces may have merged or been added between
/// them, so one name on each side is enough.
fn is_same_battle(a: &Situation, b: &Situation) -> bool {
    let is_shared = |force: &usize| b.force_named(&a[*force].name).is_ok();
    let is_on = |side| a.forces().filter(is_shared).any(|force| a[force].side == side);
    a.setting().name == b.setting().name && Side::BOTH.into_iter().all(is_on)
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

/// Values, each with the number of its force.
pub(crate) type ByForce<T> = Vec<(usize, T)>;

/// What the `arguments` of a `flag`, each of this `form`, give to the forces, at most once each.
pub(crate) fn by_force<'a>(
    situation: &Situation,
    arguments: &'a [String],
    flag: &str,
    form: &str,
) -> Result<ByForce<&'a str>> {
    let mut given: ByForce<&str> = Vec::new();
    for argument in arguments {
        let (force, value) = force_and_value(situation, argument, flag, form)?;
        if given.iter().any(|&(earlier, _)| earlier == force) {
            return Err(Failure::input(format!(
                "{flag} is given twice for {}",
                situation[force].name
            )));
        }
        given.push((force, value));
    }
    Ok(given)
}
