//! The trainer learns a game that is only an environment, with more actions than a menu has slots,
//! and uses the capabilities that it finds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use sandtable_env::{Mask, Observation};
use sandtable_models::{Names, Policy, Rows, Scratch};
use sandtable_rules::{Outcome, Side};

use super::*;
use crate::rollout::buffer::Advice;
use crate::rollout::environment::{Action, Decision, Environments, Position, Spec};

const CARDS: usize = 100;

/// Blue and then red take a card from a shuffled row, and the higher card wins.
struct HighCard {
    spec: Spec,
    /// The most games that one step has been given.
    widest_step: Arc<AtomicUsize>,
}

#[derive(Clone, Default)]
struct Deal {
    cards: Vec<f32>,
    taken: Vec<f32>,
}

struct Deals<'a> {
    task: &'a HighCard,
    deals: Vec<Deal>,
    /// The card of the last branch in each game.
    branches: Vec<f32>,
}

impl Task for HighCard {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn open(&self, count: usize, _: u64, _: bool) -> Box<dyn Environments + '_> {
        let (deals, branches) = (vec![Deal::default(); count], vec![0.0; count]);
        Box::new(Deals { task: self, deals, branches })
    }
}

impl Position for Deal {
    fn outcome(&self) -> Option<Outcome> {
        let [blue, red] = self.taken[..] else { return None };
        let winner = Side::BOTH[usize::from(red > blue)];
        Some(Outcome { winner: Some(winner), payoff: (blue - red) / 2.0 })
    }

    fn observe_privileged(&self, side: Side, observation: &mut Observation) {
        observation.global.push(self.taken.iter().sum::<f32>() * side.sign());
    }
}

impl Environments for Deals<'_> {
    fn reset(&mut self, games: &[usize], dice: &mut Dice) -> Result<()> {
        for &game in games {
            let cards = (0..CARDS).map(|_| 2.0 * dice.fraction() - 1.0).collect();
            self.deals[game] = Deal { cards, taken: Vec::new() };
        }
        Ok(())
    }

    fn decision(&self, game: usize) -> Option<Decision> {
        let phase = self.deals[game].taken.len();
        let seat = *Side::BOTH.get(phase)?;
        Some(Decision { seat, turn: 1, phase: phase as u64, is_simultaneous: false })
    }

    fn observe(&self, game: usize, observation: &mut Observation) {
        observation.begin(0, Mask::default());
        observation.global.push(1.0);
        observation.slots.extend(&self.deals[game].cards);
    }

    fn step(&mut self, actions: &[(usize, Action)]) -> Result<()> {
        self.task.widest_step.fetch_max(actions.len(), Ordering::Relaxed);
        for &(game, action) in actions {
            let (Deal { cards, taken }, Action::Row(row)) = (&mut self.deals[game], action) else {
                panic!("the game has no bots");
            };
            taken.push(cards[row]);
        }
        Ok(())
    }

    fn position(&self, game: usize) -> &dyn Position {
        &self.deals[game]
    }

    fn advise(&self, game: usize, _: &mut Dice, advice: &mut Vec<Advice>) -> Option<usize> {
        assert!(self.task.spec.has_teacher);
        let cards = &self.deals[game].cards;
        let best = (0..CARDS).max_by(|&a, &b| cards[a].total_cmp(&cards[b]))?;
        advice.extend(
            (0..CARDS).map(|row| Advice { probability: (row == best).into(), regret: 0.0 }),
        );
        Some(best)
    }

    fn branch(&mut self, game: usize, _: usize, other: usize) -> Option<usize> {
        assert!(self.task.spec.can_branch);
        self.branches[game] = self.deals[game].cards[other];
        Some(0)
    }

    fn replay(&self, game: usize, _: usize) -> Option<Box<dyn Position>> {
        let mut deal = self.deals[game].clone();
        *deal.taken.last_mut()? = self.branches[game];
        Some(Box::new(deal))
    }
}

/// A short run on the game with the capabilities that `equip` gives it, and its widest step.
fn trained(equip: fn(&mut Spec)) -> (State, usize) {
    let columns = |names: [&str; 3]| names.map(|name| vec![name.to_string()]);
    let mut spec = Spec {
        game: "high card".into(),
        names: Names::new(columns(["one", "none", "card"]), [].into()),
        bots: Vec::new(),
        sole_opponent: None,
        has_teacher: false,
        records: 0,
        privileged: None,
        can_branch: false,
    };
    equip(&mut spec);
    let changes = "unit_width = 16\nslot_width = 16\ncontext_width = 16\ncritic_width = 16
        shards = 2\nenvs = 8\nbatch = 64\nminibatches = 2\nimitation = 256\nimitation_rate = 0.02
        warm_up = 64\nalternatives = 1\nlearning_rate = 0.02\npool_interval = 2";
    let settings =
        Settings::default().amended_by(&sandtable_rules::file::Source::new("test", changes));
    let state = State::new(&spec, 0, settings.unwrap(), None).unwrap();
    let widest_step = Arc::<AtomicUsize>::default();
    let task = Box::new(HighCard { spec, widest_step: Arc::clone(&widest_step) });
    let mut run = Run::at(task, state, Backend::Native);
    for _ in 0..12 {
        run.update(None).unwrap();
    }
    (run.state, widest_step.load(Ordering::Relaxed))
}

/// The mean card that the exported policy takes from an even row from −1 to 1. By chance it is 0.
fn mean_card(state: &State) -> f32 {
    let cards = Vec::from_iter((0..CARDS).map(|nth| 2.0 * nth as f32 / (CARDS - 1) as f32 - 1.0));
    let (rows, mut scratch) =
        (Rows { global: &[1.0], units: &[], actions: &cards }, Scratch::default());
    let output = Policy::new(state.exported()).forward(rows, &mut scratch);
    output.probabilities.iter().zip(&cards).map(|(p, card)| p * card).sum()
}

fn see_all(spec: &mut Spec) {
    spec.privileged = Some(["taken", "none", "none"].map(|name| vec![name.into()]));
}

#[test]
fn with_no_capability_it_learns_by_self_play_in_batches() {
    let (state, widest_step) = trained(|_| {});
    assert!(state.critic.is_none() && state.history[0].stage == Stage::SelfPlay);
    assert!(state.history.iter().any(|metrics| metrics.scores.contains_key("past selves")));
    assert_eq!(widest_step, 8);
    assert!(mean_card(&state) > 0.7, "{}", mean_card(&state));
}

#[test]
fn a_teacher_is_imitated_first() {
    let (state, _) = trained(|spec| spec.has_teacher = true);
    assert!(state.history[0].stage == Stage::Imitation && state.history[0].agreement.is_some());
    assert!(mean_card(&state) > 0.7, "{}", mean_card(&state));
}

#[test]
fn a_privileged_observation_brings_a_critic_with_or_without_branches() {
    let branching = |spec: &mut Spec| {
        see_all(spec);
        spec.can_branch = true;
    };
    let [plain, counterfactual] = [see_all, branching].map(|equip| trained(equip).0);
    for state in [&plain, &counterfactual] {
        assert!(state.critic.is_some() && state.history[0].stage == Stage::WarmUp);
        assert!(mean_card(state) > 0.7, "{}", mean_card(state));
    }
    assert!(plain.policy.network != counterfactual.policy.network);
}
