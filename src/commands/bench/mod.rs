//! `sandtable bench`: the speed figures of the docs, in sections, one file each.

mod agents;
mod budgets;
mod env;
mod figure;
mod protocol;
mod rules;
mod training;

use sandtable_rules::name;
use serde_json::Map;

use self::figure::Figure;
use crate::failure::Result;
use crate::output::{self, Output};

/// Measures one part of the product.
type Section = fn() -> Result<Vec<Figure>>;

const SECTIONS: [(&str, Section); 6] = [
    ("rules", rules::measure),
    ("env", env::measure),
    ("agents", agents::measure),
    ("training", training::measure),
    ("protocol", protocol::measure),
    ("budgets", budgets::measure),
];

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
        let mut fields = Map::new();
        let mut text = String::new();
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
