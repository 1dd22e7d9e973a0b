//! The author's file, and the scenarios that come of changing it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use sandtable_rules::file::{FileError, Source};
use sandtable_rules::{Game, Scenario, name};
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
        let changed = spelled(changes);
        let scenario = self.scenario_in(&self.edited(changes)?).map_err(|error| {
            let mut keys = changes.iter().map(|(key, _)| *key);
            match keys.find(|key| error.cause.starts_with("unknown key") && is_about(&error, key)) {
                Some(key) => self.unknown(key, guess(&error)),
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
    pub(super) fn tuned(&self, change: Change) -> Result<Vec<u8>> {
        let change = [change];
        let mut file = self.edited(&change)?;
        let home = files::behind_links(self.path());
        let folder = std::path::absolute(files::folder_of(&home)).map_err(Failure::other)?;
        Rehome(&folder).visit_document_mut(&mut file);
        let text = format!("{TUNED}{}\n{file}", spelled(&change).replace(char::is_control, " "));
        Ok(files::encode_like(self.path(), &text))
    }

    fn edited(&self, changes: &[Change]) -> Result<DocumentMut> {
        let mut file = self.file.clone();
        // A type that is added by its name moves those that go by their numbers.
        let mut changes = Vec::from_iter(changes);
        changes.sort_by_key(|(key, _)| !key.split('.').any(key::is_number));
        for (key, value) in changes {
            let steps = self.paths.resolve(key).ok_or_else(|| self.unknown(key, None))?;
            key::set(&mut file, &steps, value.clone()).ok_or_else(|| {
                let cause = format!("\"{key}\" is not in {} itself", self.source.name());
                Failure::advising(
                    cause,
                    "write what it is a part of into that file, and it can be varied",
                )
            })?;
        }
        Ok(file)
    }

    fn scenario_in(&self, file: &DocumentMut) -> std::result::Result<G::Scenario, FileError> {
        files::quiet_scenario(&Source::new(self.source.name(), &file.to_string()))
    }

    /// The error for a `key` that names nothing. The file's reader may have a `guess` at its last word.
    fn unknown(&self, key: &str, guess: Option<&str>) -> Failure {
        let help = match self.completed(&key.replace('[', ".").replace(']', "")) {
            Some(whole) => key::meant(&whole),
            None => self.paths.help(key, guess),
        };
        Failure::advising(format!("the scenario has no key \"{key}\""), help)
    }

    /// The shortest right key whose tail is nearest to `key`.
    fn completed(&self, key: &str) -> Option<Vec<String>> {
        let words = Vec::from_iter(key.split('.'));
        let (last, before) = words.split_last()?;
        let tables = self.paths.tables_ending_like(before).into_iter();
        let keys = Vec::from_iter(tables.filter_map(|table| self.key_in(&table, last)));
        let tails = Vec::from_iter(keys.iter().map(|it| it[it.len() - words.len()..].join(".")));
        let nearest = name::nearest(key, &Vec::from_iter(tails.iter().map(String::as_str)))?;
        keys.into_iter().nth(tails.iter().position(|tail| tail == nearest)?)
    }

    /// The key in this `table` that `word` is or is near to. Only the reader knows the keys that are
    /// left to their defaults, so it is given the word to try.
    fn key_in(&self, table: &[&str], word: &str) -> Option<Vec<String>> {
        let mut file = self.file.clone();
        let key = [table, &[word]].concat().join(".");
        key::set(&mut file, &self.paths.resolve(&key)?, 0.into())?;
        let error = self.scenario_in(&file).err();
        let word = match &error {
            Some(error) if error.cause.starts_with("unknown") && is_about(error, word) => {
                // Of two that are as near, the one that the scenario writes is the likelier.
                let known = Vec::from_iter(self.paths.keys_in(table).chain(guess(error)));
                name::nearest(word, &known)?
            }
            _ => word,
        };
        Some(table.iter().chain([&word]).map(|&step| step.to_owned()).collect())
    }
}

/// Whether the `error` quotes the last word of `key`.
fn is_about(error: &FileError, key: &str) -> bool {
    error.cause.contains(&format!("\"{}\"", key.rsplit('.').next().unwrap_or_default()))
}

/// The name that the `error` suggests.
fn guess(error: &FileError) -> Option<&str> {
    error.help.as_deref()?.strip_prefix("did you mean \"")?.strip_suffix("\"?")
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
