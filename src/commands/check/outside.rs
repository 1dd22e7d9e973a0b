//! `check "cmd:COMMAND"`: the conformance suite for an outside game.

use sandtable_outside::Survey;
use serde_json::json;

use crate::agent_spec::BotArgs;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::job::Env;
use crate::notes;
use crate::output::{self, Output};
use crate::venue::{settings_of, start_game};

pub(super) fn check(spelling: &str, bots: &BotArgs, output: Output) -> Result<()> {
    let game = start_game(&Env::spelled(spelling), bots, &Host::default())?;
    settings_of(&game)?;
    let spinner = output::spinner("playing");
    let survey = game.examine().map_err(Failure::input)?;
    drop(spinner);
    game.notes().into_iter().for_each(notes::add);

    let Survey { games, decisions, most_actions, blue_payoff, decisions_per_second, .. } = survey;
    let name = &game.hello.name;
    let inputs = game.hello.inputs();
    let has = |is_given: bool| if is_given { "given" } else { "not given" }.to_string();
    let summary = format!("{games} games ended, and those that were played again repeated");
    let rows = [
        (
            "features",
            format!(
                "{} global, {} for a unit, {} for an action",
                inputs.global, inputs.unit, inputs.slot
            ),
        ),
        (
            "decisions",
            format!(
                "{:.0} a game, with up to {most_actions} actions",
                decisions as f64 / games as f64
            ),
        ),
        ("blue's payoff", format!("{blue_payoff:+.2} on average")),
        ("scripted", has(survey.has_scripted)),
        ("potential", has(survey.has_potential)),
        ("rate", format!("{decisions_per_second} decisions a second in one process")),
    ];
    let text = format!("{name}: a valid outside game\n{summary}\n{}", output::columns(&rows));
    output.give(
        json!({ "kind": "outside game", "game": name, "summary": summary, "survey": survey }),
        &text,
    )
}
