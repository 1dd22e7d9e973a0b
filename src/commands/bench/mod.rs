//! `sandtable bench`: the speed figures of the docs, in sections, one file each.

mod agents;
mod env;
mod protocol;
mod rules;
mod training;

use std::time::Instant;

use sandtable_rules::name;
use serde_json::{Map, Value};

use crate::failure::Result;
use crate::output::{self, Output};

/// Measures one part of the product.
type Section = fn() -> Result<Vec<Figure>>;

const SECTIONS: [(&str, Section); 5] = [
    ("rules", rules::measure),
    ("env", env::measure),
    ("agents", agents::measure),
    ("training", training::measure),
    ("protocol", protocol::measure),
];

/// How many things a second `work` does, which says how many it did: the median of nine timings.
fn rate(mut work: impl FnMut() -> usize) -> f64 {
    let mut rates = [(); 9].map(|()| {
        let start = Instant::now();
        work() as f64 / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

/// One measured number.
struct Figure {
    /// Its name in JSON.
    key: &'static str,
    /// What it is, with its unit.
    about: String,
    value: f64,
}

impl Figure {
    fn new(key: &'static str, about: impl Into<String>, value: f64) -> Figure {
        Figure { key, about: about.into(), value: (value * 100.0).round() / 100.0 }
    }

    /// A whole number is written as one.
    fn to_json(&self) -> (String, Value) {
        let is_whole = self.value.fract() == 0.0;
        (self.key.into(), if is_whole { (self.value as i64).into() } else { self.value.into() })
    }
}

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// What to measure [default: every section]
    #[arg(value_name = "SECTION")]
    sections: Vec<String>,
}

impl Bench {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        let known = SECTIONS.map(|section| (section.0, section));
        let named = self.sections.iter().map(|name| Ok(name::find("section", name, known)?));
        let named = named.collect::<Result<Vec<_>>>()?;
        let (mut fields, mut text) = (Map::new(), String::new());
        for (name, measure) in if named.is_empty() { SECTIONS.into() } else { named } {
            let spinner = output::spinner(name);
            let figures = measure()?;
            drop(spinner);
            let rows =
                figures.iter().map(|figure| [figure.about.clone(), figure.value.to_string()]);
            text += &format!("{name}\n{}", output::table(&Vec::from_iter(rows), 1));
            fields.insert(name.into(), figures.iter().map(Figure::to_json).collect());
        }
        output.give(fields, &text)
    }
}
