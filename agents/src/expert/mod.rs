//! A model with search.
//!
//! It goes through its menu, and tries the likeliest slots of each decision in states that it has
//! imagined. The model takes the decisions that are left, and in a small game plays on for a little, and a critic judges
//! the result. The worse half of the slots then drops out, and the rest are tried in more states, as in
//! Karnin, Koren and Somekh's sequential halving (2013).
//!
//! It draws its choice from softmax(logit + η × gain), and never takes the best gain outright. The gains
//! are noisy, and the critic is wrong about positions unlike those that it was trained on.

mod simulation;

use sandtable_env::{Menu, Playable};
use sandtable_rules::Dice;

use self::simulation::Simulator;
use crate::manner::Style;
use crate::neural::Workspace;
use crate::{Agent, AgentError, Neural, Plan, Wargame, WideDecision};

/// The fewest simulations that are worth spending on a decision. A large army spends its budget on
/// the decisions that come first.
const LEAST_SHARE: u32 = 24;
/// The simulations that a decision needs for each slot that it tries.
const SIMULATIONS_A_SLOT: usize = 6;
const MOST_CANDIDATES: usize = 10;
/// A gain counts as if so many more simulations had found none.
const DOUBT: f32 = 3.0;
/// However unlikely the model finds a slot, it counts as no further below the best logit than this, or a
/// quarter as far if it is a hint.
const MOST_PREJUDICE: f32 = 12.0;
/// The most that η is in a tiny game. Its simulations run far, so a real gain is a game won. Small ones are
/// luck or the critic's errors, and following them gives up a strong hex, or puts a plan off until it is too late.
const TRUST_IN_A_TINY_GAME: f32 = 25.0;

/// How `expert` searches in one game.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Expertise {
    /// The simulations in a phase, unless the agent's name gives a number.
    pub simulations: u32,
    /// A simulation plays as many further turns as hold so many decisions. So a small game is played
    /// far ahead, where its critic is least sure. It counts as one more for every three of those.
    pub depth: usize,
    /// η: what a gain in payoff counts for beside a logit.
    pub trust: f32,
}

pub(crate) struct Expert<G> {
    pub(crate) model: Neural<G>,
    pub(crate) style: Style,
    pub(crate) simulations: u32,
}

/// A slot, the orders that it leads to, and how much better than the likeliest slot's those have done.
struct Candidate<G: Playable> {
    slot: usize,
    logit: f32,
    orders: Vec<G::Order>,
    gains: f32,
}

impl<G: Wargame> Agent<G> for Expert<G> {
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError> {
        self.decide_until(view, seed, &|| false)
    }

    fn searches(&self) -> bool {
        true
    }

    fn decide_until(
        &self,
        view: G::View,
        seed: u64,
        is_time_up: &dyn Fn() -> bool,
    ) -> Result<Plan<G>, AgentError> {
        let mut decisions_left =
            self.model.decide(view.clone(), seed)?.wide_decisions().len() as u32;
        let mut simulator =
            Simulator::new(&self.model, &view, decisions_left as usize, seed, is_time_up);
        let simulations = self.simulations.div_ceil(simulator.cost());
        let most_trust = if simulator.is_tiny() { TRUST_IN_A_TINY_GAME } else { f32::INFINITY };
        let trust = G::EXPERTISE.trust.min(most_trust);
        self.model.plan(view.clone(), seed, |_, menu, workspace, dice| {
            let left = simulations.saturating_sub(simulator.count());
            let share = (left / decisions_left.max(1)).max(LEAST_SHARE).min(left) as usize;
            decisions_left = decisions_left.saturating_sub(1);
            let ranking = self.style.ranking::<G>(menu, workspace);
            let most = (share / SIMULATIONS_A_SLOT).min(MOST_CANDIDATES);
            let candidates = self.candidates(menu, &ranking, most, dice, is_time_up);
            let improved = halve(candidates, share, trust, &mut simulator);
            WideDecision::draw(&improved.unwrap_or(ranking), dice)
        })
    }
}

impl<G: Wargame> Expert<G> {
    /// At `most` so many slots that lead to different orders: the likeliest, the menu's hints, and then
    /// the next likeliest.
    fn candidates(
        &self,
        menu: &G::Menu,
        ranking: &[(usize, f32)],
        most: usize,
        dice: &Dice,
        is_time_up: &dyn Fn() -> bool,
    ) -> Vec<Candidate<G>> {
        let mut candidates = Vec::<Candidate<G>>::new();
        if most < 2 || is_time_up() {
            return candidates;
        }
        let hints = menu.hints();
        let mut slots = ranking.to_vec();
        slots[1..].sort_by_key(|&(slot, _)| !hints.contains(slot));
        for (slot, logit) in slots {
            if candidates.len() == most || is_time_up() {
                break;
            }
            let order = menu.order(slot);
            if order.is_some() && candidates.iter().any(|known| menu.order(known.slot) == order) {
                continue;
            }
            let orders = match order.zip(candidates.first()) {
                Some((order, first)) => {
                    let mut orders = first.orders.clone();
                    orders[menu.orders().len()] = order;
                    orders
                }
                None => self.complete(menu.clone(), slot, dice.clone()),
            };
            if candidates.iter().all(|known| known.orders != orders) {
                let prejudice =
                    if hints.contains(slot) { MOST_PREJUDICE / 4.0 } else { MOST_PREJUDICE };
                let logit = (logit - ranking[0].1).max(-prejudice);
                candidates.push(Candidate { slot, logit, orders, gains: 0.0 });
            }
        }
        candidates
    }

    /// The orders, if it takes `slot` and leaves the other decisions to the model.
    fn complete(&self, mut menu: G::Menu, slot: usize, mut dice: Dice) -> Vec<G::Order> {
        let mut workspace = Workspace::default();
        menu.choose(slot);
        while !menu.is_done() {
            menu.choose(self.model.act(&menu, &mut dice, &mut workspace).slot);
        }
        menu.orders().to_vec()
    }
}

/// The slots that are left once the `budget` is spent, with their improved logits, if any was tried. The
/// first is what the others are measured against, and never drops out.
fn halve<G: Wargame>(
    mut candidates: Vec<Candidate<G>>,
    mut budget: usize,
    trust: f32,
    simulator: &mut Simulator<G>,
) -> Option<Vec<(usize, f32)>> {
    let mut tried = 0;
    let merit =
        |it: &Candidate<G>, tried: usize| it.logit + trust * it.gains / (tried as f32 + DOUBT);
    while candidates.len() > 1 && budget >= candidates.len() {
        let rounds = (candidates.len() - 1).ilog2() as usize + 1;
        for _ in 0..(budget / rounds / candidates.len()).max(1) {
            let plans = candidates.iter().map(|candidate| &candidate.orders[..]);
            let Some(worths) = simulator.compare(plans) else {
                budget = 0;
                break;
            };
            candidates
                .iter_mut()
                .zip(&worths)
                .for_each(|(it, worth)| it.gains += worth - worths[0]);
            budget -= candidates.len();
            tried += 1;
        }
        candidates[1..].sort_by(|a, b| merit(b, tried).total_cmp(&merit(a, tried)));
        candidates.truncate(1 + ((candidates.len() - 1) / 2).max(1));
    }
    (tried > 0).then(|| candidates.iter().map(|it| (it.slot, merit(it, tried))).collect())
}
