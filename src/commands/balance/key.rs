//! A path into a scenario's file, such as `unit_type.nest.firepower` or `red.units.2.arrives`.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use sandtable_rules::name;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

/// A file may have these lists at its top, and a scenario that is written out has them among its `rules`.
const TYPES: [&str; 3] = ["unit_type", "terrain_type", "element_type"];
/// How many names an error lists.
const MOST_LISTED: usize = 30;

/// Every path of a scenario. An entry of a list goes by its number from 0, and by its `name`.
#[derive(Default)]
pub(super) struct Paths {
    is_list: bool,
    children: BTreeMap<String, Paths>,
}

impl Paths {
    /// Those of the author's `file`, and of the scenario as it is `written` with all its rules.
    pub(super) fn of(file: &DocumentMut, written: &DocumentMut) -> Paths {
        let mut paths = Paths::default();
        paths.add(file.as_item());
        paths.add(written.as_item());
        for list in TYPES {
            let homes = [Some(written.as_item()), written.get("rules")].into_iter().flatten();
            let homes =
                homes.flat_map(|it| [Some(it), it.get("battle"), it.get("tactical")]).flatten();
            for types in homes.filter_map(|home| home.get(list)) {
                paths.children.entry(list.into()).or_default().add(types);
            }
        }
        paths
    }

    fn add(&mut self, item: &Item) {
        for (key, child) in item.as_table_like().into_iter().flat_map(|table| table.iter()) {
            self.children.entry(key.into()).or_default().add(child);
        }
        for (nth, entry) in entries(item).enumerate() {
            self.is_list = true;
            for key in name_of(entry).map(String::from).into_iter().chain([nth.to_string()]) {
                self.children.entry(key).or_default().add(entry);
            }
        }
    }

    fn child(&self, step: &str) -> Option<(&String, &Paths)> {
        let alike = || self.children.iter().find(|(known, _)| name::same(known, step));
        self.children.get_key_value(step).or_else(|| alike().filter(|_| !is_number(step)))
    }

    /// The steps of `key`, as the file spells them. The last may be one that it leaves to its default.
    pub(super) fn resolve(&self, key: &str) -> Option<Vec<Step>> {
        let words = Vec::from_iter(key.split('.'));
        let mut steps = Vec::new();
        let mut here = self;
        for (nth, &word) in words.iter().enumerate() {
            match here.child(word) {
                Some((known, child)) => {
                    steps.push(Step { word: known.clone(), is_list: child.is_list });
                    here = child;
                }
                None if nth + 1 == words.len() && !here.is_list && !here.children.is_empty() => {
                    return Some(
                        [steps, vec![Step { word: word.into(), is_list: false }]].concat(),
                    );
                }
                None => return None,
            }
        }
        Some(steps)
    }

    /// The keys that are written in this `table`.
    pub(super) fn keys_in(&self, table: &[&str]) -> impl Iterator<Item = &str> {
        let table = table.iter().try_fold(self, |here, &step| here.children.get(step));
        table.into_iter().flat_map(|table| table.children.keys().map(String::as_str))
    }

    /// The paths to tables that end with these `words` or near ones, the shortest first. A list's first
    /// entry stands for all that no word names.
    pub(super) fn tables_ending_like(&self, words: &[&str]) -> Vec<Vec<&str>> {
        let mut found = Vec::new();
        let mut open = VecDeque::from([(Vec::new(), self)]);
        while let Some((path, here)) = open.pop_front() {
            let known = Vec::from_iter(here.children.keys().map(String::as_str));
            let named = Vec::from_iter(words.iter().filter_map(|word| name::nearest(word, &known)));
            for (step, child) in &here.children {
                let step = step.as_str();
                let is_wanted = !here.is_list || step == "0" || named.contains(&step);
                if is_wanted && !child.children.is_empty() {
                    open.push_back(([&path[..], &[step]].concat(), child));
                }
            }
            let mut tail = words.iter().rev().zip(path.iter().rev());
            let is_near = tail.all(|(word, step)| name::nearest(word, &[step]).is_some());
            if !here.is_list && path.len() >= words.len() && is_near {
                found.push(path);
            }
        }
        found
    }

    /// What to say of a `key` that names nothing. The file's reader may have a `guess` at its last word.
    pub(super) fn help(&self, key: &str, guess: Option<&str>) -> String {
        let words = Vec::from_iter(key.split('.'));
        let mut mended = Vec::new();
        let mut here = self;
        for (nth, &word) in words.iter().enumerate() {
            let known = Vec::from_iter(here.children.keys().map(String::as_str));
            let numbers = known.iter().filter(|it| it.parse::<usize>().is_ok());
            let last_entry = numbers.max_by_key(|it| (it.len(), **it)).filter(|_| is_number(word));
            let exact = here.child(word).map(|(known, _)| known.as_str());
            let is_last = nth + 1 == words.len();
            let nearest = exact.or(last_entry.copied()).or(name::nearest(word, &known));
            let unwritten = Some(guess.unwrap_or(word))
                .filter(|_| is_last && (guess.is_some() || mended != words[..nth]));
            let Some(nearest) = nearest.or(unwritten) else {
                // Another entry's key is no answer to a name that the list lacks.
                if here.is_list && !is_last {
                    return listing(&mended, &known);
                }
                return self
                    .elsewhere(&words)
                    .map_or_else(|| listing(&mended, &known), |key| meant(&key));
            };
            mended.push(nearest);
            here = here.children.get(nearest).unwrap_or(here);
        }
        meant(&mended)
    }

    /// The shortest path that has the most of these `words`, and ends with the last.
    fn elsewhere<'a>(&'a self, words: &[&str]) -> Option<Vec<&'a str>> {
        let last = words.last()?;
        let mut found = BTreeSet::new();
        let mut open = vec![(Vec::new(), self)];
        while let Some((path, here)) = open.pop() {
            for (word, child) in &here.children {
                let path = [&path[..], &[word.as_str()]].concat();
                if child.children.is_empty() && name::nearest(last, &[word]).is_some() {
                    let missed = words.iter().filter(|word| name::nearest(word, &path).is_none());
                    found.insert((missed.count(), path.len(), path.clone()));
                }
                open.push((path, child));
            }
        }
        found.pop_first().map(|(.., path)| path)
    }
}

pub(super) fn meant(path: &[impl Borrow<str>]) -> String {
    format!("did you mean \"{}\"?", path.join("."))
}

fn listing(path: &[&str], known: &[&str]) -> String {
    let place = if path.is_empty() { "the file".into() } else { path.join(".") };
    let mut known = known.to_vec();
    known.sort_by_key(|word| word.parse::<usize>().ok());
    match known[..] {
        [] => format!("{place} is one value, with nothing in it"),
        _ => format!("{place} has: {}", known[..known.len().min(MOST_LISTED)].join(", ")),
    }
}

#[derive(Clone)]
pub(super) struct Step {
    pub(super) word: String,
    /// Whether it leads to a list.
    is_list: bool,
}

fn entries(list: &Item) -> impl Iterator<Item = &Item> {
    (0..).map_while(|nth: usize| list.get(nth))
}

fn name_of(entry: &Item) -> Option<&str> {
    entry.get("name")?.as_str()
}

/// Gives `value` to the path of these `steps`, and keeps the comments around it. Whatever the file
/// leaves to the built-in rules is added. There is none if the path leads into another file.
pub(super) fn set(file: &mut DocumentMut, steps: &[Step], mut value: Value) -> Option<()> {
    let mut here = file.as_item_mut();
    for (depth, Step { word, is_list }) in steps.iter().enumerate() {
        let is_inline = here.is_value();
        here = if here.is_array() || here.is_array_of_tables() {
            let numbered = word.parse().ok().filter(|&nth: &usize| here.get(nth).is_some());
            let is_named = |entry| name_of(entry).is_some_and(|name| name::same(name, word));
            let list = &*steps[depth - 1].word;
            let nth = match numbered.or_else(|| entries(here).position(is_named)) {
                Some(nth) => nth,
                None if TYPES.contains(&list) && !is_number(word) => prepend(here, list, word),
                None => return None,
            };
            here.get_mut(nth)?
        } else {
            let blank = match *is_list {
                _ if depth + 1 == steps.len() => Item::Value(0.into()),
                true if is_inline => Item::Value(Array::new().into()),
                true => Item::ArrayOfTables(ArrayOfTables::new()),
                false => Item::Value(InlineTable::new().into()),
            };
            let written = here.as_table_like()?.iter().find(|(key, _)| name::same(key, word));
            let word = &written.map_or(word.clone(), |(key, _)| key.into());
            if let Some(table) = here.as_inline_table_mut().filter(|it| !it.contains_key(word)) {
                table.insert(word, blank.clone().into_value().ok()?);
                table.fmt();
            }
            here.as_table_like_mut()?.entry(word).or_insert(blank)
        };
    }
    *value.decor_mut() = here.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *here = Item::Value(value);
    Some(())
}

/// Adds an entry that amends the type of this `name` to the `list` with this `key`, and gives its number.
/// It comes first, so that the types that are like it change too.
fn prepend(list: &mut Item, key: &str, name: &str) -> usize {
    // An element type that is like no other starts from nothing.
    let like = (key == "element_type").then_some(("like", name));
    let mut entry = Table::from_iter([("name", name)].into_iter().chain(like));
    match list {
        Item::ArrayOfTables(tables) => {
            entry.set_position(tables.get(0).and_then(Table::position));
            tables.insert(0, entry);
        }
        _ => list
            .as_array_mut()
            .into_iter()
            .for_each(|it| it.insert(0, entry.clone().into_inline_table())),
    }
    0
}

pub(super) fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}
