//! `sandtable advise`.

use sandtable_agents::{Wargame, WideDecision, built_in};
use sandtable_env::Menu;
use sandtable_rules::battle::Battle;
use sandtable_rules::{Game, Scenario, Side};
use serde_json::{Value, json};

use crate::agent_spec::AgentSpec;
use crate::battle_file::{BattleFile, file_among, force_and_value};
use crate::failure::{Failure, Result};
use crate::games::{ForGame, GameName};
use crate::options;
use crate::output::{self, Output};
use crate::{files, scenario_spec};

/// The text leaves out choices that are less likely than this, and any beyond the first few.
const WORTH_TELLING: (f64, usize) = (0.005, 5);

#[derive(clap::Args)]
#[command(override_usage = "sandtable advise <FILE> --side <SIDE> [OPTIONS]")]
pub(crate) struct Advise {
    /// A scenario's file, or a built-in one
    file: Option<String>,
    /// Whom to advise: blue or red
    #[arg(long)]
    side: Side,
    /// Whose advice it is
    #[arg(long, default_value = "neural")]
    agent: String,
    /// In a battle, a slow strategy that the enemy has shown
    #[arg(long, value_name = "FORCE=STRATEGY", num_args = 1..)]
    shown: Vec<String>,
    /// The game, unless the scenario says [default: tactical]
    #[arg(long, value_parser = GameName::parse)]
    game: Option<GameName>,
    /// Decides what the agent draws from its probabilities
    #[arg(long, default_value_t = 0, value_parser = options::seed)]
    seed: u64,
}

impl Advise {
    pub(super) fn run(mut self, output: Output) -> Result<()> {
        let file = file_among(self.file.take(), [&mut self.shown])?;
        let game = scenario_spec::game_of(std::slice::from_ref(&file), self.game)?;
        if game != GameName::Battle {
            return match self.shown.is_empty() {
                true => game.run(Advising { args: self, file, output }),
                false => Err(Failure::input("--shown is for battles, and this is no battle")),
            };
        }
        let file = BattleFile::open(&file)?;
        let mut view = self.opening::<Battle>(&file.situation)?;
        file.note_foreseen(self.side);
        let situation = view.situation.clone();
        for argument in &self.shown {
            let (force, pick) = force_and_value(&situation, argument, "--shown", "FORCE=STRATEGY")?;
            if situation[force].side == self.side {
                let name = &situation[force].name;
                return Err(Failure::input(format!(
                    "--shown is for the enemy's strategies, and {name} is {}'s own",
                    self.side
                )));
            }
            view.learn(force, pick.parse()?)?;
        }
        self.advise::<Battle>(view, &situation.summary(), output)
    }

    /// What the side knows as `scenario` opens.
    fn opening<G: Game>(&self, scenario: &G::Scenario) -> Result<G::View> {
        let game = G::start(scenario, self.seed);
        game.awaits(self.side).then(|| game.view(self.side)).ok_or_else(|| {
            Failure::input(format!("{} has nothing to decide in {}", self.side, scenario.summary()))
        })
    }

    fn advise<G: Wargame>(&self, view: G::View, summary: &str, output: Output) -> Result<()> {
        let spec = AgentSpec::new(&self.agent);
        let plan = spec.load::<G>()?.decide(view.clone(), self.seed).map_err(Failure::input)?;
        // An agent with no opinion of the position borrows the shipped model's.
        let borrowed = || built_in::<G>("neural").ok()?.decide(view.clone(), self.seed).ok()?.value;
        let (value, judge) =
            plan.value.map_or_else(|| (borrowed(), "neural"), |value| (Some(value), spec.label));

        // Adding 0 turns −0 into 0.
        let value = value.map(|value| (f64::from(value) * 1e6).round() / 1e6 + 0.0);

        let mut text = format!("{summary}\nThe advice of {} for {}\n", spec.label, self.side);
        text.extend(value.map(|value| {
            format!("The position is worth {value:+.3} to {}, by {judge}.\n", self.side)
        }));
        let mut menu = G::Menu::open_wide(view);
        let mut decisions = Vec::new();
        for decision in &plan.wide_decisions() {
            let subject = menu.subject();
            let choice = menu.label(decision.slot);
            let chances = chances::<G>(&menu, decision);
            let likely = chances.iter().flatten().filter(|(_, chance)| *chance >= WORTH_TELLING.0);
            let likeliest =
                chances.iter().flatten().next().map_or(&choice, |(label, _)| label).clone();
            text += &format!(
                "\n{subject}: {likeliest}\n{}",
                output::chances(likely.take(WORTH_TELLING.1).cloned())
            );
            text.extend((choice != likeliest).then(|| format!("  This seed draws: {choice}\n")));
            let regret = |regrets: [f32; _]| {
                Value::from_iter(menu.mask().slots().map(|slot| (menu.label(slot), regrets[slot])))
            };
            let regrets = decision.regrets.map(regret);
            decisions.push(json!({ "subject": subject, "choice": choice, "likeliest": likeliest, "probabilities": chances.map(Value::from_iter), "regrets": regrets }));
            menu.choose(decision.slot);
        }
        text += &format!(
            "\nThe likeliest choice comes first. The seed was {}; another --seed draws anew.",
            self.seed
        );
        let fields = json!({
            "seed": self.seed,
            "game": G::NAME,
            "side": self.side,
            "agent": spec.label,
            "value": value,
            "decisions": decisions,
            "orders": plan.orders,
        });
        output.give(fields, &text)
    }
}

struct Advising {
    args: Advise,
    file: String,
    output: Output,
}

impl ForGame for Advising {
    type Output = ();

    fn run<G: Wargame>(self) -> Result<()> {
        let Advising { args, file, output } = self;
        let scenario: G::Scenario = files::scenario(&scenario_spec::source::<G::Scenario>(&file)?)?;
        args.advise::<G>(args.opening::<G>(&scenario)?, &scenario.summary(), output)
    }
}

/// Each order that has any chance, from the likeliest. Slots that give the same order count as one.
fn chances<G: Wargame>(menu: &G::Menu, decision: &WideDecision) -> Option<Vec<(String, f64)>> {
    let by_slot = decision.chances?;
    let mut chances = Vec::<(String, f64)>::new();
    for slot in menu.wide_mask().slots().filter(|&slot| by_slot[slot] > 0.0) {
        let label = menu.label(slot);
        let chance = f64::from(by_slot[slot]);
        match chances.iter_mut().find(|(known, _)| *known == label) {
            Some((_, sum)) => *sum += chance,
            None => chances.push((label, chance)),
        }
    }
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    Some(chances)
}
