//! Results on standard output, and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sandtable_arena::Report;
use sandtable_rules::RULES_VERSION;
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::notes;
use crate::terminal::harmless;

/// How a command gives its result.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Output {
    /// Print the result as one JSON object
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

/// A command's result, in both its forms.
pub(crate) struct Answer {
    pub(crate) json: String,
    text: String,
}

impl Answer {
    /// The JSON holds `fields`, the versions and the notes.
    pub(crate) fn new(fields: impl Serialize, text: &str) -> Answer {
        #[derive(Serialize)]
        struct Noted<T> {
            #[serde(flatten)]
            fields: T,
            notes: Vec<String>,
        }
        Answer::without_notes(Noted { fields, notes: notes::take() }, text)
    }

    /// For `fields` that are not ours, and may have any key.
    pub(crate) fn without_notes(fields: impl Serialize, text: &str) -> Answer {
        #[derive(Serialize)]
        struct Stamped<T> {
            version: &'static str,
            rules_version: u32,
            #[serde(flatten)]
            fields: T,
        }
        let stamped =
            Stamped { version: env!("CARGO_PKG_VERSION"), rules_version: RULES_VERSION, fields };
        let json = serde_json::to_string(&stamped).expect("a result is a JSON object");
        Answer { json: harmless(&json), text: harmless(text.trim_end()) }
    }
}

impl Output {
    /// Prints `fields` with the versions if JSON was asked for, and otherwise `text`.
    pub(crate) fn give(self, fields: impl Serialize, text: &str) -> Result<()> {
        self.print(Answer::new(fields, text))
    }

    pub(crate) fn print(self, Answer { json, text }: Answer) -> Result<()> {
        writeln!(io::stdout(), "{}", if self.json { json } else { text }).map_err(|error| {
            match error.kind() {
                io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
                _ => Failure::Other(format!("cannot write the result: {error}")),
            }
        })
    }
}

/// A bar that is drawn only on a terminal.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:24.cyan/blue} {percent:>3}% {elapsed:>3} {wide_msg}");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}

/// A match's score, with its interval.
pub(crate) fn score(report: &Report) -> String {
    let [score, low, high] =
        [report.score, report.score_interval[0], report.score_interval[1]].map(|x| 100.0 * x);
    format!("{score:.1}% (95% interval {low:.1} to {high:.1}) over {} games", report.games)
}

/// A mean payoff, with its interval.
pub(crate) fn payoff(mean: f64, [low, high]: [f64; 2]) -> String {
    format!("{mean:+.3} ({low:+.3} to {high:+.3})")
}

/// Labels and texts in two aligned columns.
pub(crate) fn columns<T: Display>(rows: &[(&str, T)]) -> String {
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    rows.iter().map(|(label, text)| format!("  {label:width$}  {text}\n")).collect()
}

/// Choices and their probabilities, one a line.
pub(crate) fn chances(choices: impl Iterator<Item = (String, f64)>) -> String {
    choices.map(|(choice, chance)| format!("  {:5.1}%  {choice}\n", 100.0 * chance)).collect()
}

/// Turns on a terminal until it is dropped.
pub(crate) fn spinner(doing: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Rows in aligned columns. The first `words` columns are set left, and the others right.
pub(crate) fn table<Row: AsRef<[String]>>(rows: &[Row], words: usize) -> String {
    let rows = Vec::from_iter(rows.iter().map(Row::as_ref));
    let width = |nth: usize| rows.iter().map(|row| row[nth].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.first().map_or(0, |row| row.len())).map(width));
    let line = |row: &&[String]| {
        let cell = |(nth, (text, &width)): (usize, (&String, &usize))| match nth < words {
            true => format!("  {text:<width$}"),
            false => format!("  {text:>width$}"),
        };
        format!(
            "{}\n",
            row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end()
        )
    };
    rows.iter().map(line).collect()
}

/// A label and a list, indented, on as many lines as keep it readable.
pub(crate) fn listed(label: &str, items: &[String]) -> String {
    const WIDTH: usize = 92;
    let mut lines = vec![format!("  {label}:")];
    for item in items {
        match lines.last_mut().filter(|line| line.chars().count() + item.chars().count() < WIDTH) {
            Some(line) => *line += &format!(" {item},"),
            None => lines.push(format!("    {item},")),
        }
    }
    format!("{}\n", lines.join("\n").trim_end_matches(','))
}
