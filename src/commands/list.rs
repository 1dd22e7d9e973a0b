//! `sandtable list`.

use sandtable_agents::{Wargame, catalog};
use sandtable_rules::Scenario;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Rules;
use serde_json::{Value, json};

use crate::failure::Result;
use crate::games::{ForGame, GameName};
use crate::output::{self, Output};
use crate::scenario_spec::GENERATORS;

#[derive(Default)]
struct Listing {
    text: String,
    scenarios: Vec<Value>,
    agents: Vec<Value>,
}

pub(super) fn run(output: Output) -> Result<()> {
    let mut listing = Listing::default();
    GameName::ALL.into_iter().try_for_each(|(_, game)| game.run(&mut listing))?;
    let rules = Rules::built_in();
    let (unit_types, terrains) =
        (Vec::from_iter(rules.kind_names()), Vec::from_iter(rules.terrain_names()));
    let Listing { text, scenarios, agents } = listing;
    let text = format!(
        "{text}Unit types\n  {}\n\nTerrains\n  {}",
        unit_types.join(", "),
        terrains.join(", ")
    );
    output.give(json!({ "scenarios": scenarios, "agents": agents, "unit_types": unit_types, "terrains": terrains }), &text)
}

impl ForGame for &mut Listing {
    fn run<G: Wargame>(self) -> Result<()> {
        let mut scenarios = Vec::new();
        for &(name, text) in G::Scenario::BUILT_IN {
            scenarios.push((name, G::Scenario::read(&Source::new(name, text))?.summary()));
        }
        scenarios.extend(GENERATORS.map(|(name, _, about)| (name, about.into())));
        let agents = catalog::<G>();

        let entry =
            |name: &str, about: &str| json!({ "name": name, "game": G::NAME, "about": about });
        self.scenarios.extend(scenarios.iter().map(|(name, about)| entry(name, about)));
        self.agents.extend(agents.iter().map(|(name, about)| entry(name, about)));
        self.text +=
            &format!("Scenarios of the {} game\n{}\n", G::NAME, output::columns(&scenarios));
        self.text += &format!("Agents of the {} game\n{}\n", G::NAME, output::columns(&agents));
        Ok(())
    }
}
