//! The author's file, and the scenarios that come of changing it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use sandtable_rules::file::Source;
use sandtable_rules::{Game, Scenario};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, Item, KeyMut, Value};

use super::key::{self, Paths};
use crate::failure::{Failure, Result};
use crate::files;

/// How a file that `--tune` wrote begins.
pub(super) const TUNED: &str = "# Tuned by sandtable balance: ";

/// A key, and a value for it.
pub(super) type Change<'a> = (&'a str, Value);

pub(super) struct Draft<G: Game> {
    source: Source,
    file: DocumentMut,
    paths: Paths,
    pub(super) scenario: G::Scenario,
    /// The other files that it names.
    pub(super) parts: Vec<PathBuf>,
}

impl<G: Game> Draft<G> {
    pub(super) fn read(source: Source) -> Result<Draft<G>> {
        let (scenario, parts) = files::scenario_and_parts::<G::Scenario>(&source)?;
        check_playable::<G>(&scenario, source.name())?;
        let parse = |text: &str| text.parse::<DocumentMut>().map_err(Failure::input);
        let text = source.text();
        let earlier = text.strip_prefix(TUNED).and_then(|rest| rest.split_once('\n'));
        let file = parse(earlier.map_or(text, |(_, rest)| rest))?;
        let paths = Paths::of(&file, &parse(&scenario.write())?);
        Ok(Draft { source, file, paths, scenario, parts })
    }

    pub(super) fn path(&self) -> &Path {
        Path::new(self.source.name())
    }

    /// The scenario with these `changes`.
    pub(super) fn changed(&self, changes: &[Change]) -> Result<G::Scenario> {
        let source = Source::new(self.source.name(), &self.edited(changes)?.to_string());
        let changed = spelled(changes);
        let scenario = files::quiet_scenario(&source).map_err(|error| {
            let is_unknown = |key: &&str| {
                let last = key.rsplit('.').next().unwrap_or_default();
                error.cause.starts_with("unknown key")
                    && error.cause.contains(&format!("\"{last}\""))
            };
            let help = error.help.as_deref().and_then(|help| help.strip_prefix("did you mean \""));
            match changes.iter().map(|(key, _)| *key).find(is_unknown) {
                Some(key) => self.paths.unknown(key, help.and_then(|it| it.strip_suffix("\"?"))),
                None => Failure::Input {
                    cause: format!("with {changed}: {}", error.cause),
                    help: error.help,
                },
            }
        })?;
        check_playable::<G>(&scenario, &format!("with {changed}, the scenario")).map(|()| scenario)
    }

    /// Refuses `changes` of which two are to one place, however their keys spell it.
    pub(super) fn check_distinct(&self, changes: &[Change]) -> Result<()> {
        let mut places = HashMap::new();
        for &(key, _) in changes {
            let marked = self.edited(&[(key, "here".into())])?.to_string();
            if let Some(earlier) = places.insert(marked, key) {
                let cause = format!("one key is varied twice, as {earlier} and as {key}");
                return Err(Failure::advising(cause, "give all its values at once"));
            }
        }
        Ok(())
    }

    /// The file with this `change`, which opens from any folder.
    pub(super) fn tuned(&self, change: Change) -> Result<String> {
        let change = [change];
        let mut file = self.edited(&change)?;
        let home = files::behind_links(self.path());
        let folder = std::path::absolute(files::folder_of(&home)).map_err(Failure::other)?;
        Rehome(&folder).visit_document_mut(&mut file);
        Ok(format!("{TUNED}{}\n{file}", spelled(&change).replace(char::is_control, " ")))
    }

    fn edited(&self, changes: &[Change]) -> Result<DocumentMut> {
        let mut file = self.file.clone();
        // A type that is added by its name moves those that go by their numbers.
        let mut changes = Vec::from_iter(changes);
        changes.sort_by_key(|(key, _)| !key.split('.').any(key::is_number));
        for (key, value) in changes {
            key::set(&mut file, &self.paths.resolve(key)?, value.clone()).ok_or_else(|| {
                let cause = format!("\"{key}\" is not in {} itself", self.source.name());
                Failure::advising(
                    cause,
                    "write what it is a part of into that file, and it can be varied",
                )
            })?;
        }
        Ok(file)
    }
}

pub(super) fn spelled(changes: &[Change]) -> String {
    let each = changes.iter().map(|(key, value)| format!("{key} = {}", value.to_string().trim()));
    Vec::from_iter(each).join(", ")
}

fn check_playable<G: Game>(scenario: &G::Scenario, what: &str) -> Result<()> {
    match G::start(scenario, 0).outcome() {
        Some(_) => Err(Failure::input(format!("{what} is over, so there is nothing to play"))),
        None => Ok(()),
    }
}

/// Gives the whole path of each file that a scenario names, which lies in this folder.
struct Rehome<'a>(&'a Path);

impl VisitMut for Rehome<'_> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut, item: &mut Item) {
        match item
            .as_value_mut()
            .filter(|it| it.is_str() && ["rules", "roster"].contains(&key.get()))
        {
            Some(value) => {
                let path = self.0.join(value.as_str().unwrap_or_default());
                let decor = value.decor().clone();
                *value = Value::from(&*path.to_string_lossy());
                *value.decor_mut() = decor;
            }
            None => visit_mut::visit_table_like_kv_mut(self, key, item),
        }
    }
}
