//! A [`Wargame`] as the trainer's environments: a batch of [`GameEnv`]s, with every capability that
//! the game has.

use std::fmt::Display;
use std::sync::Arc;

use sandtable_agents::{Agent, Coverage, Wargame, names};
use sandtable_env::{Env, GameEnv, Menu, Observation, Playable, Purpose, Scenarios};
use sandtable_rules::{Dice, Outcome, Side};

use super::buffer::{Advice, Buffer};
use super::distill::{Lessons, advice};
use super::environment::{
    Action, Bot, Curriculum, Decision, Environments, OpponentKind, Position, Spec, Task,
};
use super::recorded::Recorded;
use crate::error::{Result, TrainingError};
use crate::recipe::Recipe;
use crate::record::Record;

/// The games that are played with wide menus. The rest keep a model good at the released ones.
const WIDE_PERCENT: usize = 90;

pub(crate) struct WargameTask<G: Wargame> {
    spec: Spec,
    scenarios: Arc<Scenarios<G>>,
    /// The agent of each of the spec's bots.
    agents: Vec<Arc<dyn Agent<G>>>,
    records: Vec<Recorded<G>>,
}

impl<G: Wargame> WargameTask<G> {
    pub(crate) fn new(recipe: &Recipe<G>) -> Self {
        let bot = |name: &str, sparring| Bot { name: name.into(), sparring, kind: kind::<G>(name) };
        let (bots, agents) = match &recipe.opponent {
            Some((name, agent)) => (vec![bot(name, 1)], vec![Arc::clone(agent)]),
            None => G::scripts()
                .map(|script| (bot(script.name, script.sparring), Arc::new(script) as _))
                .unzip(),
        };
        let spec = Spec {
            game: G::NAME.into(),
            names: names::<G>(),
            bots,
            sole_opponent: recipe.opponent.as_ref().map(|_| 0),
            has_teacher: true,
            records: 0,
            privileged: G::OVERSIGHT.map(|oversight| (oversight.columns)()),
            can_branch: true,
        };
        WargameTask {
            spec,
            scenarios: Arc::new(recipe.scenarios.clone()),
            agents,
            records: Vec::new(),
        }
    }

    /// The same game, whose `records`, if there are any, take the teacher's place.
    pub(crate) fn imitating(mut self, records: Vec<Record>) -> Result<Self> {
        (self.spec.records, self.spec.has_teacher) = (records.len(), records.is_empty());
        self.records = records.into_iter().map(Recorded::read).collect::<Result<_>>()?;
        Ok(self)
    }
}

fn kind<G: Wargame>(name: &str) -> OpponentKind {
    if name == G::SCRIPTED.name {
        OpponentKind::Scripted
    } else if G::STYLES.iter().any(|style| style.name == name) {
        OpponentKind::Style
    } else {
        OpponentKind::Other
    }
}

impl<G: Wargame> Task for WargameTask<G> {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn open(&self, count: usize, seed: u64, has_lessons: bool) -> Box<dyn Environments + '_> {
        let games = std::iter::repeat_with(|| None).take(count).collect();
        Box::new(Games { task: self, seed, has_lessons, games })
    }

    fn demonstrate(&self, nth: usize, buffer: &mut Buffer) -> Result<usize> {
        self.records[nth].demonstrate(buffer)
    }

    fn curriculum(&self) -> Option<Box<dyn Curriculum>> {
        G::TEACHER.map(|_| Box::new(Lessons::new(Arc::clone(&self.scenarios))) as _)
    }
}

struct Games<'a, G: Wargame> {
    task: &'a WargameTask<G>,
    seed: u64,
    has_lessons: bool,
    /// None until it is reset.
    games: Vec<Option<Played<G>>>,
}

/// One environment, and how far its game has come.
struct Played<G: Playable> {
    env: GameEnv<G>,
    phase: u64,
    is_simultaneous: bool,
    /// How many seats have given their orders in this phase.
    finished: usize,
    kept: Option<KeptPhase<G>>,
}

/// One phase, kept so that it can be played again.
struct KeptPhase<G: Playable> {
    before: G,
    submissions: Vec<(Side, Vec<G::Order>)>,
    branches: Vec<Branch<G>>,
}

/// An order that a side might have given, in this `place` among its orders.
struct Branch<G: Playable> {
    side: Side,
    place: usize,
    order: G::Order,
}

impl<G: Wargame> Games<'_, G> {
    /// With lessons, scenarios that the teacher knows wholly are passed over if there are others, so
    /// that the noise of play does not blur what it teaches.
    fn draw_game(&self, dice: &mut Dice) -> G {
        const TRIES: usize = 8;
        let scenarios = &self.task.scenarios;
        let mut draw = || scenarios.draw(Purpose::Training, self.seed, dice.below(1 << 30) as u64);
        let is_taught = |scenario: &G::Scenario| {
            self.has_lessons && G::TEACHER.is_some_and(|t| (t.knows)(scenario) == Coverage::Whole)
        };
        let untaught = (0..TRIES).map(|_| draw()).find(|(scenario, _)| !is_taught(scenario));
        let (scenario, seed) = untaught.unwrap_or_else(draw);
        G::start(&scenario, seed)
    }

    fn played(&self, game: usize) -> &Played<G> {
        self.games[game].as_ref().expect("an environment is reset before it is used")
    }

    fn played_mut(&mut self, game: usize) -> &mut Played<G> {
        self.games[game].as_mut().expect("an environment is reset before it is used")
    }
}

impl<G: Playable> Played<G> {
    fn new(env: GameEnv<G>) -> Self {
        let mut played = Played { env, phase: 0, is_simultaneous: false, finished: 0, kept: None };
        played.begin_phase();
        played
    }

    fn begin_phase(&mut self) {
        self.phase += 1;
        self.finished = 0;
        self.is_simultaneous = Side::BOTH.into_iter().all(|side| self.env.game().awaits(side));
    }

    /// Takes the action of this `row`.
    fn choose(&mut self, row: usize) -> Result<()> {
        let seat = self.env.seat();
        let open = self.env.menu().map(Menu::wide_mask).unwrap_or_default();
        self.env.step(open.slot_of(row)).map_err(|error| illegal(seat, &error))?;
        if let Some(orders) = self.env.take_submitted() {
            self.note_orders(seat, orders);
        }
        Ok(())
    }

    /// Has `agent` give all the seat's orders.
    fn consult(&mut self, name: &str, agent: &dyn Agent<G>, seed: u64) -> Result<()> {
        let seat = self.env.seat();
        let plan = agent.decide(self.env.game().view(seat), seed);
        let plan = plan.map_err(|error| TrainingError(format!("{name} failed: {error}")))?;
        self.env.submit(&plan.orders).map_err(|error| illegal(seat, &error))?;
        self.note_orders(seat, plan.orders);
        Ok(())
    }

    fn note_orders(&mut self, seat: Side, orders: Vec<G::Order>) {
        if let Some(kept) = &mut self.kept {
            kept.submissions.push((seat, orders));
        }
        self.finished += 1;
        if self.finished > usize::from(self.is_simultaneous) {
            self.begin_phase();
        }
    }
}

fn illegal(seat: Side, error: &dyn Display) -> TrainingError {
    TrainingError(format!("{seat} gave an illegal order: {error}"))
}

impl<G: Wargame> Environments for Games<'_, G> {
    fn reset(&mut self, games: &[usize], dice: &mut Dice) -> Result<()> {
        for &game in games {
            let env = GameEnv::at(self.draw_game(dice), Arc::clone(&self.task.scenarios));
            let is_wide = !G::EXTRA_SLOTS.is_empty() && dice.chance(WIDE_PERCENT);
            self.games[game] = Some(Played::new(if is_wide { env.widened() } else { env }));
        }
        Ok(())
    }

    fn decision(&self, game: usize) -> Option<Decision> {
        let &Played { ref env, phase, is_simultaneous, .. } = self.played(game);
        let seat = env.seat();
        let turn = env.game().turn();
        env.game().awaits(seat).then_some(Decision { seat, turn, phase, is_simultaneous })
    }

    fn observe(&self, game: usize, observation: &mut Observation) {
        self.played(game).env.observe(observation);
    }

    fn step(&mut self, actions: &[(usize, Action)]) -> Result<()> {
        let WargameTask { spec, agents, .. } = self.task;
        actions.iter().try_for_each(|&(game, action)| match action {
            Action::Row(row) => self.played_mut(game).choose(row),
            Action::Bot { bot, seed } => {
                self.played_mut(game).consult(&spec.bots[bot].name, &*agents[bot], seed)
            }
        })
    }

    fn position(&self, game: usize) -> &dyn Position {
        self.played(game).env.game()
    }

    fn advise(&self, game: usize, dice: &mut Dice, out: &mut Vec<Advice>) -> Option<usize> {
        let menu = self.played(game).env.menu()?;
        let decision = (G::SCRIPTED.choose)(menu, dice);
        out.extend(advice(&decision, menu.mask()));
        out.extend(menu.wide_mask().split()[1].slots().map(|_| Advice::default()));
        Some(menu.mask().row_of(decision.slot))
    }

    fn hint(&self, game: usize, dice: &mut Dice, out: &mut Vec<Advice>) -> Option<usize> {
        let menu = self.played(game).env.menu()?;
        let open = menu.wide_mask();
        let hints = menu.hints();
        let slot = dice.pick(hints.slots())?;
        let share = 1.0 / hints.slots().count() as f32;
        let advice =
            |slot| Advice { probability: share * f32::from(hints.contains(slot)), regret: 0.0 };
        out.extend(open.slots().map(advice));
        Some(open.row_of(slot))
    }

    fn is_aimless(&self, game: usize, action: usize) -> bool {
        let menu = self.played(game).env.menu();
        menu.is_some_and(|menu| menu.is_aimless(menu.wide_mask().slot_of(action)))
    }

    fn keep_phase(&mut self, game: usize) {
        let played = self.played_mut(game);
        let before = played.env.game().clone();
        played.kept = Some(KeptPhase { before, submissions: Vec::new(), branches: Vec::new() });
    }

    fn branch(&mut self, game: usize, taken: usize, other: usize) -> Option<usize> {
        let Played { env, kept, .. } = self.played_mut(game);
        let menu = env.menu()?;
        let branches = &mut kept.as_mut()?.branches;
        let [taken, other] = [taken, other].map(|row| menu.order(menu.wide_mask().slot_of(row)));
        let order = other.filter(|other| Some(other) != taken.as_ref())?;
        branches.push(Branch { side: env.seat(), place: menu.orders().len(), order });
        Some(branches.len() - 1)
    }

    fn replay(&self, game: usize, branch: usize) -> Option<Box<dyn Position>> {
        let KeptPhase { before, submissions, branches } = self.played(game).kept.as_ref()?;
        let mut game = before.clone();
        let branch = &branches[branch];
        for (side, orders) in submissions {
            let mut orders = orders.clone();
            if *side == branch.side {
                orders[branch.place] = branch.order.clone();
            }
            game.submit(*side, &orders, &mut drop).ok()?;
        }
        Some(Box::new(game))
    }
}

impl<G: Playable> Position for G {
    fn outcome(&self) -> Option<Outcome> {
        sandtable_rules::Game::outcome(self)
    }

    fn potential(&self) -> f32 {
        Playable::potential(self)
    }

    fn observe_privileged(&self, side: Side, observation: &mut Observation) {
        G::OVERSIGHT.into_iter().for_each(|oversight| (oversight.observe)(self, side, observation));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use sandtable_rules::tactical::Tactical;

    use super::*;
    use crate::metrics::Stage;
    use crate::rollout::opponents::Opponent;

    #[test]
    fn the_flanking_script_is_never_trained_against() {
        let recipe = Recipe::<Tactical>::default();
        let mut dice = Dice::new(0);
        let WargameTask { spec, .. } = WargameTask::new(&recipe);
        let mut draw = |_| Opponent::draw(&spec, 0, Stage::SelfPlay, &recipe.settings, &mut dice);
        let names: BTreeSet<&str> = (0..5000).filter_map(|nth| draw(nth).name(&spec)).collect();
        assert_eq!(Vec::from_iter(names), ["idle", "scripted", "scripted:hold", "scripted:rush"]);
    }
}
