//! The agent that looks ahead: a rollout policy, improved one decision at a time (Bertsekas, 2020).
//!
//! It imagines states that fit its view, and has `scripted` order the enemy in each. Then it goes
//! through its menu. For each open slot `scripted` takes the remaining decisions, the phase is
//! played, and the result is appraised. The worse half of the slots drops out, and the rest are
//! tried in more states, until one is left.

use sandtable_env::{Menu, Playable};
use sandtable_rules::{Dice, Side, derive_seed};

use crate::worlds::Worlds;
use crate::{Agent, AgentError, Decision, Plan, Wargame};

/// The fewest simulations that are worth spending on a decision. A large army spends its budget on
/// the decisions that come first.
const LEAST_SHARE: u32 = 32;
/// The payoff by which a slot must beat that of `scripted` in one simulation. It shrinks as the
/// noise does.
const TRUST: f32 = 0.02;
/// The most states that are imagined.
const MOST_WORLDS: usize = 256;

/// How `search` looks ahead in one game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lookahead {
    /// The turns that a simulation plays, this one included, before it is
    /// [appraised](Playable::appraisal).
    pub turns: u32,
    /// The simulations in a phase, unless the agent's name gives a number.
    pub simulations: u32,
}

impl Lookahead {
    /// Plays each simulation to the end, and so needs no appraisal.
    pub const TO_THE_END: Lookahead = Lookahead::new(u32::MAX, 200);

    /// Plays so many `simulations` of so many `turns`.
    pub const fn new(turns: u32, simulations: u32) -> Lookahead {
        Lookahead { turns, simulations }
    }
}

pub(crate) struct Search {
    pub(crate) simulations: u32,
}

/// The work on one phase.
struct Study<'a, G: Wargame> {
    view: &'a G::View,
    side: Side,
    seed: u64,
    /// Imagined states, in which only this side has yet to order.
    worlds: Worlds<G>,
    simulations_left: u32,
    is_time_up: &'a dyn Fn() -> bool,
}

/// A slot, the orders that it leads to, and how those have done.
struct Candidate<G: Playable> {
    slot: usize,
    orders: Vec<G::Order>,
    total: f32,
}

impl<G: Wargame> Agent<G> for Search {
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
        let usual = G::SCRIPTED.decide(view.clone(), seed)?;
        if is_time_up() {
            return Ok(usual);
        }
        let side = G::side_of(&view);
        let worlds = Worlds::new(&view);
        let simulations_left = self.simulations;
        let mut study =
            Study::<G> { view: &view, side, seed, worlds, simulations_left, is_time_up };
        let mut decisions_left = usual.decisions.len() as u32;
        let mut dice = Dice::new(seed);
        let mut value = None;
        let mut plan = Plan::from_menu(view.clone(), |menu| {
            let usual = (G::SCRIPTED.choose)(menu, &mut dice).slot;
            let share = (study.simulations_left / decisions_left.max(1)).max(LEAST_SHARE);
            decisions_left = decisions_left.saturating_sub(1);
            let found = study.best(menu, usual, &dice, share.min(study.simulations_left));
            value = found.map(|(_, worth)| worth.clamp(-1.0, 1.0)).or(value);
            Decision::from(found.map_or(usual, |(slot, _)| slot))
        });
        plan.value = value;
        Ok(plan)
    }
}

impl<G: Wargame> Study<'_, G> {
    /// The best slot and its mean appraisal, if any was simulated.
    fn best(
        &mut self,
        menu: &G::Menu,
        usual: usize,
        dice: &Dice,
        budget: u32,
    ) -> Option<(usize, f32)> {
        let mut candidates = self.candidates(menu, usual, dice, budget as usize);
        let mut left = budget as usize;
        let mut tried = 0;
        while candidates.len() > 1 && left >= candidates.len() && tried < MOST_WORLDS {
            let rounds = candidates.len().next_power_of_two().ilog2() as usize;
            let worlds = (left / rounds / candidates.len()).clamp(1, MOST_WORLDS - tried);
            for _ in 0..worlds {
                // A state counts only once every candidate has been tried in it.
                let results = candidates.iter().map(|each| self.simulate(tried, &each.orders));
                let Some(results) = results.collect::<Option<Vec<f32>>>() else {
                    left = 0;
                    break;
                };
                candidates.iter_mut().zip(results).for_each(|(each, worth)| each.total += worth);
                (left, tried) = (left - candidates.len(), tried + 1);
            }
            let merit = |each: &Candidate<G>| {
                each.total + f32::from(each.slot == usual) * TRUST * (tried as f32).sqrt()
            };
            candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates.first().filter(|_| tried > 0).map(|best| (best.slot, best.total / tried as f32))
    }

    /// At `most` so many slots that lead to different orders, with the `usual` one first.
    fn candidates(
        &self,
        menu: &G::Menu,
        usual: usize,
        dice: &Dice,
        most: usize,
    ) -> Vec<Candidate<G>> {
        let mut others = Vec::from_iter(menu.mask().slots().filter(|&slot| slot != usual));
        dice.clone().shuffle(&mut others);
        let mut candidates = Vec::<Candidate<G>>::new();
        for slot in
            [usual].into_iter().chain(others).take(most).take_while(|_| !(self.is_time_up)())
        {
            let (mut menu, mut dice) = (menu.clone(), dice.clone());
            menu.choose(slot);
            while !menu.is_done() {
                menu.choose((G::SCRIPTED.choose)(&menu, &mut dice).slot);
            }
            if candidates.iter().all(|known| known.orders != menu.orders()) {
                candidates.push(Candidate { slot, orders: menu.orders().to_vec(), total: 0.0 });
            }
        }
        candidates
    }

    /// What `orders` are worth in the nth imagined state, unless the time is up.
    fn simulate(&mut self, nth: usize, orders: &[G::Order]) -> Option<f32> {
        if (self.is_time_up)() {
            return None;
        }
        let seed = derive_seed(self.seed, &[nth as u64]);
        if self.worlds.get(nth).is_none() {
            let mut world = G::imagine(self.view, seed);
            follow_script(&mut world, self.side.enemy(), seed)?;
            self.worlds.put(nth, world);
        }
        self.simulations_left -= 1;
        let mut game = self.worlds.get(nth)?.clone();
        let horizon = game.turn().saturating_add(G::LOOKAHEAD.turns);
        game.submit(self.side, orders, &mut drop).ok()?;
        for phase in 0.. {
            match game.outcome() {
                Some(outcome) => return Some(outcome.payoff_of(self.side)),
                None if game.turn() >= horizon => break,
                None => {}
            }
            for side in Side::BOTH {
                follow_script(&mut game, side, derive_seed(seed, &[phase, side as u64]))?;
            }
        }
        Some(game.appraisal() * self.side.sign())
    }
}

/// Has `scripted` order for `side`, if it is awaited.
fn follow_script<G: Wargame>(game: &mut G, side: Side, seed: u64) -> Option<()> {
    if game.awaits(side) {
        let plan = G::SCRIPTED.decide(game.view(side), seed).ok()?;
        game.submit(side, &plan.orders, &mut drop).ok()?;
    }
    Some(())
}
