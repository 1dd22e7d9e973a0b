//! Playing a side's orders in imagined states, and judging where they lead.

use sandtable_env::Menu;
use sandtable_rules::{Dice, Side, derive_seed};

use crate::neural::Workspace;
use crate::worlds::Worlds;
use crate::{Agent, Neural, Script, Wargame};

/// The most states that are imagined. They are used in turn.
const MOST_WORLDS: usize = 40;
/// A game is tiny if both sides take no more decisions than this in a turn.
const TINY: usize = 8;
/// What the potential counts for beside the payoff. It tells good play from bad in a game that is decided.
const SHAPING: f32 = 0.5;

pub(super) struct Simulator<'a, G: Wargame> {
    model: &'a Neural<G>,
    view: &'a G::View,
    side: Side,
    /// About how many both sides take in a turn.
    decisions_a_turn: usize,
    seed: u64,
    is_time_up: &'a dyn Fn() -> bool,
    /// Imagined states, in which only this side has yet to order.
    worlds: Worlds<G>,
    comparisons: usize,
    simulations: u32,
    /// The turn at which simulations stop, once the first has shown how far they can go.
    horizon: Option<u32>,
    workspace: Workspace,
}

impl<'a, G: Wargame> Simulator<'a, G> {
    /// For a side that has so many `decisions` in this phase.
    pub(super) fn new(
        model: &'a Neural<G>,
        view: &'a G::View,
        decisions: usize,
        seed: u64,
        is_time_up: &'a dyn Fn() -> bool,
    ) -> Self {
        Simulator {
            model,
            view,
            side: G::side_of(view),
            decisions_a_turn: 2 * decisions.max(1),
            seed,
            is_time_up,
            worlds: Worlds::new(view),
            comparisons: 0,
            simulations: 0,
            horizon: None,
            workspace: Workspace::default(),
        }
    }

    /// What a simulation counts for against the budget.
    pub(super) fn cost(&self) -> u32 {
        let depth = G::EXPERTISE.depth;
        1 + ((depth - depth % self.decisions_a_turn) / 3) as u32
    }

    pub(super) fn is_tiny(&self) -> bool {
        self.decisions_a_turn <= TINY.min(G::EXPERTISE.depth)
    }

    /// The simulations so far.
    pub(super) fn count(&self) -> u32 {
        self.simulations
    }

    /// What each of these `plans` is worth in the next state, all with the same dice, unless the time is up.
    pub(super) fn compare<'p>(
        &mut self,
        plans: impl Iterator<Item = &'p [G::Order]>,
    ) -> Option<Vec<f32>> {
        let nth = self.comparisons % MOST_WORLDS;
        let seed = derive_seed(self.seed, &[self.comparisons as u64]);
        let rival = self.rival(nth);
        if self.worlds.get(nth).is_none() {
            let seed = derive_seed(self.seed, &[nth as u64]);
            let mut world = (!(self.is_time_up)()).then(|| G::imagine(self.view, seed))?;
            self.order(&mut world, self.side.enemy(), rival, seed)?;
            self.worlds.put(nth, world);
        }
        self.comparisons += 1;
        plans
            .map(|orders| self.simulate(self.worlds.get(nth)?.clone(), orders, rival, seed))
            .collect()
    }

    /// Who plays the enemy in the nth state, if not the model. In a tiny game it may stand still, or
    /// else a game that the best play would lose would be given up against an enemy that does not find it.
    /// Or it may rush, and punish a hex left open that the model would not go for.
    fn rival(&self, nth: usize) -> Option<Script<G>> {
        let named = |name| G::scripts().find(|script| script.name == name);
        match nth % 5 {
            1 if self.is_tiny() => named("idle"),
            2 if self.is_tiny() => named("scripted:rush"),
            4 => Some(G::SCRIPTED),
            _ => None,
        }
    }

    fn simulate(
        &mut self,
        mut game: G,
        orders: &[G::Order],
        rival: Option<Script<G>>,
        seed: u64,
    ) -> Option<f32> {
        self.simulations += 1;
        let mut turn = game.turn();
        let mut decisions = 0;
        game.submit(self.side, orders, &mut drop).ok()?;
        for phase in 0.. {
            let is_deep =
                game.turn() > turn && decisions + self.decisions_a_turn > G::EXPERTISE.depth;
            if game.outcome().is_some() || self.horizon.map_or(is_deep, |end| game.turn() >= end) {
                break;
            }
            turn = game.turn();
            for side in Side::BOTH {
                let script = rival.filter(|_| side != self.side);
                decisions +=
                    self.order(&mut game, side, script, derive_seed(seed, &[phase, side as u64]))?;
            }
        }
        self.horizon.get_or_insert(game.turn().saturating_add(game.outcome().is_some().into()));
        (!(self.is_time_up)()).then(|| self.judge(&game, rival)).filter(|worth| worth.is_finite())
    }

    /// Has the `script`, or else the model, order for `side` if it is awaited. Counts the decisions.
    fn order(
        &mut self,
        game: &mut G,
        side: Side,
        script: Option<Script<G>>,
        seed: u64,
    ) -> Option<usize> {
        if !game.awaits(side) {
            return Some(0);
        } else if (self.is_time_up)() {
            return None;
        } else if let Some(script) = script {
            let plan = script.decide(game.view(side), seed).ok()?;
            return game.submit(side, &plan.orders, &mut drop).ok().map(|()| plan.decisions.len());
        }
        let mut menu = self.model.open(game.view(side));
        let mut dice = Dice::new(seed);
        let mut decisions = 0;
        while !menu.is_done() {
            menu.choose(self.model.act(&menu, &mut dice, &mut self.workspace).slot);
            decisions += 1;
        }
        game.submit(side, menu.orders(), &mut drop).ok().map(|()| decisions)
    }

    /// By the model's critic. With none it is by the game's appraisal, or, in a game that has no
    /// critics, by the values that the model puts on each side's view.
    fn judge(&mut self, game: &G, rival: Option<Script<G>>) -> f32 {
        let Simulator { model, side, workspace, .. } = self;
        let potential = game.potential() * side.sign();
        let [payoff, gain] = match (game.outcome(), &model.critic) {
            (Some(outcome), _) => [outcome.payoff_of(*side), 0.0],
            (None, Some(critic)) => critic.forecast(game, *side, rival, workspace),
            (None, None) if G::OVERSIGHT.is_some() => [game.appraisal() * side.sign(), 0.0],
            (None, None) => {
                let awaited = Vec::from_iter(Side::BOTH.into_iter().filter(|&it| game.awaits(it)));
                awaited.iter().fold([0.0; 2], |[payoff, gain], &viewer| {
                    model.consider(&model.open(game.view(viewer)), workspace);
                    let weight = viewer.sign() * side.sign() / awaited.len() as f32;
                    let output = workspace.output();
                    [
                        payoff + weight * output.value,
                        gain + weight * (output.baseline - output.value),
                    ]
                })
            }
        };
        payoff + SHAPING * (potential + gain)
    }
}
