//! Bringing a game master's own file up to date, and keeping all that was written in it.

use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, RawString, TableLike, Value};

use super::write::{Field, force_progress, lost, progress, write_entry};
use crate::battle::force::Presence;
use crate::battle::{Force, Rules, Situation};
use crate::name;

impl Situation {
    /// `text`, from which `before` was read, changed as little as it takes to hold this later
    /// situation. `relocate` gives the path by which to name each other file that it names.
    ///
    /// A roster's rows move into the text once they change. Comments whose lines go, as those of a
    /// force that has merged into another do, move to the end.
    #[doc(hidden)]
    pub fn rewrite(
        &self,
        before: &Situation,
        text: &str,
        relocate: &dyn Fn(&str) -> String,
    ) -> Result<String, String> {
        let mut document: DocumentMut =
            crate::file::with_small_flags(text).parse().map_err(|error| format!("{error}"))?;
        let mut editor = Editor { notes: String::new(), relocate };
        let file = document.as_table_mut();
        progress(self).into_iter().for_each(|field| editor.set(file, field));
        editor.relocate(file, "rules");

        let forces = get(file, "force").ok_or("the file has no forces")?;
        let mut tables = tables(forces);
        // A secret force's number is not its place in the file.
        let number = |table: &mut &mut dyn TableLike| {
            before.force_named(get(*table, "name")?.as_str()?.trim()).ok()
        };
        let numbers = (tables.iter_mut().map(number).collect::<Option<Vec<usize>>>())
            .filter(|numbers| numbers.len() == self.count() && before.count() == self.count())
            .ok_or("the file is not that of this battle")?;
        for (&number, table) in numbers.iter().zip(tables).filter(|&(&n, _)| !self[n].is_absorbed())
        {
            force_progress(self, number).into_iter().for_each(|field| editor.set(table, field));
            if self[number].elements() != before[number].elements() {
                editor.set_elements(table, &self[number], &self.setting.rules);
            }
            editor.relocate(table, "roster");
        }
        for (place, force) in numbers.iter().map(|&number| &self[number]).enumerate().rev() {
            if let Presence::MergedInto(ally) = force.presence {
                let about = format!("{}, which merged into {}", force.name, self[ally].name);
                editor.keep_comments(&about, comments(&take(forces, place)));
            }
        }
        Ok(format!("{}\n{}", document.to_string().trim_end(), editor.notes))
    }
}

struct Editor<'a> {
    /// The comments that have lost their lines.
    notes: String,
    relocate: &'a dyn Fn(&str) -> String,
}

impl Editor<'_> {
    fn set(&mut self, table: &mut dyn TableLike, Field { key, mut value, needed }: Field) {
        match get(table, key) {
            Some(Item::Value(old))
                if old.as_inline_table().is_none_or(|table| !table.is_dotted()) =>
            {
                *value.decor_mut() = std::mem::take(old.decor_mut());
                self.keep_comments(key, comments(&Item::Value(std::mem::replace(old, value))));
            }
            Some(_) => {
                self.remove(table, key);
                table.insert(key, value.into());
            }
            None if needed => {
                // In an inline table the last value owns the space before the brace.
                if let Some((_, Item::Value(last))) = table.iter_mut().last()
                    && text(last.decor().suffix()).trim_matches(' ').is_empty()
                {
                    last.decor_mut().set_suffix("");
                }
                table.insert(key, value.into());
            }
            None => {}
        }
    }

    fn remove(&mut self, table: &mut dyn TableLike, key: &str) {
        let Some(key) = spelling(table, key) else { return };
        let mut found = table.key(&key).map_or(Vec::new(), |key| comments_in(key.leaf_decor()));
        found.extend(table.remove(&key).iter().flat_map(comments));
        self.keep_comments(&key, found);
    }

    fn relocate(&mut self, table: &mut dyn TableLike, key: &'static str) {
        let path = get(table, key).and_then(|item| item.as_str().map(String::from));
        if let Some(moved) =
            path.as_deref().map(self.relocate).filter(|moved| Some(moved) != path.as_ref())
        {
            self.set(table, Field { key, value: moved.into(), needed: true });
        }
    }

    /// The entries that the table lists are the force's first; the others are added to them.
    fn set_elements(&mut self, table: &mut dyn TableLike, force: &Force, rules: &Rules) {
        self.remove(table, "roster");
        self.remove(table, "columns");
        let key = spelling(table, "elements").unwrap_or_else(|| "elements".into());
        let list = table.entry(&key).or_insert(Array::new().into());
        let mut elements = force.elements().iter();
        for (listed, element) in tables(list).into_iter().zip(&mut elements) {
            self.set(listed, lost(element));
        }
        elements.for_each(|element| push(list, write_entry(element, force, rules)));
    }

    fn keep_comments(&mut self, about: &str, comments: Vec<String>) {
        if !comments.is_empty() {
            let about = about.replace(char::is_control, " ");
            self.notes += &format!("\n# Notes on {about}:\n{}\n", comments.join("\n"));
        }
    }
}

/// How the table spells `key`, if it has it.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table
        .iter()
        .map(|(spelled, _)| spelled)
        .find(|spelled| name::same(spelled, key))
        .map(String::from)
}

fn get<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Item> {
    table.get_mut(&spelling(table, key)?)
}

/// The tables of a list, whether it is written with `[[headers]]` or inline.
fn tables(list: &mut Item) -> Vec<&mut dyn TableLike> {
    match list {
        Item::ArrayOfTables(tables) => tables.iter_mut().map(|table| table as _).collect(),
        Item::Value(Value::Array(values)) => values
            .iter_mut()
            .filter_map(Value::as_inline_table_mut)
            .map(|table| table as _)
            .collect(),
        _ => Vec::new(),
    }
}

fn push(list: &mut Item, table: InlineTable) {
    match list {
        Item::ArrayOfTables(tables) => tables.push(table.into_table()),
        Item::Value(Value::Array(values)) => {
            // What follows the last item, such as its comment, stays on that item's line.
            let mut after = text(Some(values.trailing())).to_owned();
            if let Some(last) = values.iter_mut().last() {
                after.insert_str(0, text(last.decor().suffix()));
                last.decor_mut().set_suffix("");
            }
            values.push_formatted(
                Value::from(table).decorated(format!("{}\n  ", after.trim_end()), ""),
            );
            values.set_trailing("\n");
            values.set_trailing_comma(true);
        }
        _ => {}
    }
}

fn take(list: &mut Item, index: usize) -> Item {
    match list {
        Item::ArrayOfTables(tables) => tables.remove(index).into(),
        Item::Value(Value::Array(values)) => values.remove(index).into(),
        _ => Item::None,
    }
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn comment_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from)
}

fn comments_in(decor: &Decor) -> Vec<String> {
    [decor.prefix(), decor.suffix()].into_iter().flat_map(|raw| comment_lines(text(raw))).collect()
}

/// Every comment in `item` and round it.
fn comments(item: &Item) -> Vec<String> {
    let decor = item.as_table().map(|table| table.decor()).or(item.as_value().map(Value::decor));
    let mut found = decor.map_or(Vec::new(), comments_in);
    if let Some(table) = item.as_table_like() {
        for (key, item) in table.iter().filter_map(|(key, _)| table.get_key_value(key)) {
            found.extend(comments_in(key.leaf_decor()).into_iter().chain(comments(item)));
        }
    }
    match item {
        Item::ArrayOfTables(tables) => {
            found.extend(tables.iter().flat_map(|t| comments(&t.clone().into())))
        }
        Item::Value(Value::Array(values)) => {
            found.extend(values.iter().flat_map(|value| comments(&value.into())));
            found.extend(comment_lines(text(Some(values.trailing()))));
        }
        Item::Value(Value::InlineTable(table)) => {
            found.extend(comment_lines(text(Some(table.trailing()))))
        }
        _ => {}
    }
    found
}
