//! `sandtable list`.

use sandtable_agents::{Wargame, catalog};
use sandtable_env::Generator;
use sandtable_rules::Scenario;
use sandtable_rules::battle::{self, ElementType};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Rules;
use serde_json::{Value, json};

use crate::failure::Result;
use crate::game_set::Games;
use crate::games::{ForGame, GameName};
use crate::output::{self, Output};
use crate::scenario_spec::ScenarioArgs;

#[derive(Default)]
struct Listing {
    text: String,
    scenarios: Vec<Value>,
    agents: Vec<Value>,
}

/// Lists only what a program's one game has.
pub(super) fn run_for<S: Games>(output: Output) -> Result<()> {
    let mut listing = Listing::default();
    S::of(&ScenarioArgs::default())?.run(&mut listing)?;
    output.give(json!({ "scenarios": listing.scenarios, "agents": listing.agents }), &listing.text)
}

pub(super) fn run(output: Output) -> Result<()> {
    let mut listing = Listing::default();
    GameName::ALL.into_iter().try_for_each(|(_, game)| game.run(&mut listing))?;
    let rules = Rules::built_in();
    let unit_types = Vec::from_iter(rules.unit_type_names());
    let terrains = Vec::from_iter(rules.terrain_names());
    let Listing { text, scenarios, agents } = listing;
    let battle = battle::Rules::built_in();
    let mut rows = vec![
        [
            "element",
            "classes",
            "mobility",
            "carries",
            "TS",
            "WT",
            "raise $K",
            "maintain $K",
            "first TL",
        ]
        .map(String::from),
    ];
    rows.extend(battle.element_types().iter().map(|kind| element_row(kind)));
    let text = format!(
        "{text}Unit types\n  {}\n\nTerrains\n  {}\n\nElements\n{}{ELEMENT_LEGEND}",
        unit_types.join(", "),
        terrains.join(", "),
        output::table(&rows, 4),
    );
    let fields = json!({
        "scenarios": scenarios,
        "agents": agents,
        "unit_types": unit_types,
        "terrains": terrains,
        "elements": Value::from_iter(battle.element_types().iter().map(|kind| element_fields(kind))),
    });
    output.give(fields, &text)
}

const ELEMENT_LEGEND: &str = "  A TS in brackets is support, and * doubles it for each later TL. A class in brackets is neutralized.";

fn element_row(kind: &ElementType) -> [String; 9] {
    let neutralized = kind.neutralizes().map(|class| format!("({class})"));
    let strength = if kind.support {
        format!("({})", kind.troop_strength)
    } else {
        kind.troop_strength.to_string()
    };
    [
        kind.name.clone(),
        Vec::from_iter(kind.classes().map(|class| class.to_string()).chain(neutralized)).join(", "),
        kind.mobility.to_string(),
        kind.carries.map(|carries| carries.to_string()).unwrap_or_default(),
        strength + if kind.doubles { "*" } else { "" },
        kind.wt.map(|wt| wt.to_string()).unwrap_or_default(),
        kind.raise.to_string(),
        kind.maintain.to_string(),
        kind.tl.to_string(),
    ]
}

/// Under the keys of an `[[element_type]]`.
fn element_fields(kind: &ElementType) -> Value {
    json!({
        "name": kind.name,
        "troop_strength": kind.troop_strength,
        "classes": Vec::from_iter(kind.classes()),
        "neutralizes": Vec::from_iter(kind.neutralizes()),
        "support": kind.support,
        "doubles": kind.doubles,
        "tl": kind.tl,
        "wt": kind.wt,
        "mobility": kind.mobility,
        "carries": kind.carries.map(|carries| carries.to_string()),
        "raise": kind.raise,
        "maintain": kind.maintain,
    })
}

impl ForGame for &mut Listing {
    type Output = ();

    fn run<G: Wargame>(self) -> Result<()> {
        let mut scenarios = Vec::new();
        for &(name, text) in G::Scenario::BUILT_IN {
            scenarios.push((name, G::Scenario::read(&Source::new(name, text))?.summary()));
        }
        scenarios.extend(Generator::ALL.iter().map(|&(name, _, about)| (name, about.into())));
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
