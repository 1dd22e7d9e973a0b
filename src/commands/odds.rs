//! `sandtable odds`.

use sandtable_env::Origin;
use sandtable_rules::Ratio;
use sandtable_rules::tactical::{Rules, Scenario};
use serde_json::json;

use crate::failure::Result;
use crate::output::{self, Output};
use crate::scenario_spec;

#[derive(clap::Args)]
pub(crate) struct Odds {
    /// The attacker's unit type
    attacker: String,
    /// The target's unit type
    target: String,
    /// Where the attacker stands
    #[arg(long, value_name = "TERRAIN", default_value = "open")]
    attacker_terrain: String,
    /// Where the target stands
    #[arg(long, value_name = "TERRAIN", default_value = "open")]
    target_terrain: String,
    /// Use the rules and types of this scenario
    #[arg(long)]
    scenario: Option<String>,
}

impl Odds {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let rules =
            match self.scenario.as_deref().map(scenario_spec::origin::<Scenario>).transpose()? {
                Some(Origin::Fixed(scenario)) => scenario.rules().clone(),
                _ => Rules::clone(&Rules::built_in()),
            };
        let attacker = rules.unit_type_named(&self.attacker)?;
        let target = rules.unit_type_named(&self.target)?;
        let from = rules.terrain_named(&self.attacker_terrain)?;
        let into = rules.terrain_named(&self.target_terrain)?;
        let odds = rules.odds(attacker, from, target, into);

        let attacker = &rules[attacker].name;
        let target = &rules[target].name;
        let attack = odds
            .attack
            .map_or(format!("{attacker} cannot attack {target}"), |attack| format!("×{attack}"));
        let rows =
            output::columns(&[("attack", attack), ("defense", format!("×{}", odds.defense))]);
        let fields = json!({
            "attacker": attacker,
            "target": target,
            "attacker_terrain": from.name,
            "target_terrain": into.name,
            "can_attack": odds.attack.is_some(),
            "attack": odds.attack.unwrap_or(Ratio::ZERO),
            "defense": odds.defense,
        });
        output.give(
            fields,
            &format!("{attacker} ({}) against {target} ({})\n{rows}", from.name, into.name),
        )
    }
}
