//! `sandtable solve`.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::ProgressFinish;
use sandtable_agents::{Solution, Solver};
use sandtable_rules::battle::{Battle, Duel, Situation};
use sandtable_rules::{BySide, Scenario, Side};
use serde_json::{Map, Value, json};

use crate::agent_spec::AgentSpec;
use crate::battle_file::BattleFile;
use crate::failure::{Failure, Result};
use crate::notes;
use crate::output::{self, Output};
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// A battle's file, or a built-in battle
    file: String,
    /// Also find what the best reply gains against this agent, in a duel
    #[arg(long, value_name = "AGENT")]
    exploit: Option<String>,
}

impl Solve {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let situation = BattleFile::open(&self.file)?.situation;
        let solver = Solver::default();
        let spec = self.exploit.as_deref().map(AgentSpec::new);
        let agent = spec.as_ref().map(AgentSpec::load::<Battle>).transpose()?;
        if agent.is_some() && Duel::of(&situation).is_none() {
            return Err(Failure::advising(
                "--exploit needs a duel that is not over",
                "a duel has one force a side, and reorganize = false",
            ));
        }

        let is_hidden = |force: usize| situation.is_hidden(force, situation[force].side.enemy());
        for force in situation.forces().filter(|&force| is_hidden(force)) {
            notes::add(format!(
                "{} is secret, and this solution supposes that both sides know of it; `advise` does not",
                situation[force].name
            ));
        }
        let solution = solve(&solver, &situation)?;
        let spinner = output::spinner("finding the best reply");
        let (mut fields, mut text) = describe(&situation, &solution);
        if let Some((spec, agent)) = spec.zip(agent) {
            let gain =
                |seat| solver.gain_against(&situation, &*agent, seat).map_err(Failure::input);
            let (blue, red) = rayon::join(|| gain(Side::Blue), || gain(Side::Red));
            let gains = BySide { blue: tidy(blue?).max(0.0), red: tidy(red?).max(0.0) };
            let mean = tidy((gains.blue + gains.red) / 2.0);
            (fields["exploitability"], fields["exploitability_by_seat"]) =
                (json!(mean), json!(gains));
            text += &format!(
                "\nThe best reply to {} gains {mean:.4} over the value: {:.4} when it plays blue, and {:.4} when it plays red.",
                spec.label, gains.blue, gains.red
            );
        }
        drop(spinner);
        output.give(fields, &text)
    }
}

/// Solves under a progress bar, or with a line now and then where there is no terminal for one.
fn solve(solver: &Solver, situation: &Situation) -> Result<Solution> {
    const LOG_EVERY: Duration = Duration::from_secs(3);
    let bar = output::progress_bar(1).with_message("solving").with_finish(ProgressFinish::AndClear);
    let logged = Cell::new(Instant::now());
    let progress = |done: usize, total: usize| {
        bar.set_length(total.max(1) as u64);
        bar.set_position(done as u64);
        if bar.is_hidden() && total > 0 && logged.get().elapsed() >= LOG_EVERY {
            terminal::tell(format!("{:3}%  of {total} states solved", 100 * done / total));
            logged.set(Instant::now());
        }
    };
    solver.solve_telling(situation, &progress).map_err(Failure::input)
}

fn describe(situation: &Situation, solution: &Solution) -> (Value, String) {
    let value = tidy(solution.value);
    let how = if solution.exact { "exact" } else { "an estimate, since the battle is no duel" };
    let mut text = format!("{}\nBlue's value is {value:+.4} ({how}).\n", situation.summary());
    let mut strategies = Map::new();
    for (force, picks) in &solution.strategies {
        let name = &*situation[*force].name;
        let side = situation[*force].side;
        let chances = picks.iter().map(|&(pick, chance)| (pick.to_string(), chance));
        text += &format!("\n{name} ({side})\n{}", output::chances(chances.clone()));
        strategies
            .insert(name.into(), chances.map(|(pick, chance)| (pick, tidy(chance))).collect());
    }
    (json!({ "value": value, "exact": solution.exact, "strategies": strategies }), text)
}

/// Without the last digits, which are only rounding.
fn tidy(number: f64) -> f64 {
    (number * 1e10).round() / 1e10 + 0.0
}
