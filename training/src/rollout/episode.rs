//! One game while it is played: who has which seat, and the learner's samples so far.

use sandtable_rules::{BySide, Dice, Outcome, Side};

use super::buffer::{Buffer, Sample};
use super::counterfactual::{self, Alternative};
use super::critic::{Critic, Forecast};
use super::environment::{Decision, Environments, OpponentKind, Position};
use super::gae::{Step, Trajectory};
use super::opponents::Opponent;
use super::shard::Shard;
use crate::settings::Settings;

pub(super) struct Episode {
    /// Its place in the batch.
    pub(super) game: usize,
    pub(super) opponent: Opponent,
    opponent_kind: OpponentKind,
    /// The learner's, unless it has both.
    pub(super) seat: Side,
    /// The last decision that it awaited.
    pub(super) last: Option<Decision>,
    /// What a past self draws its actions with in this phase.
    pub(super) opponent_dice: Dice,
    /// Those of this phase.
    pub(super) alternatives: Vec<Alternative>,
    /// The number of this phase's first sample.
    phase_start: usize,
    pub(super) decisions: Vec<Sample>,
    states: Vec<Sample>,
    steps: BySide<Vec<Step>>,
}

impl Episode {
    pub(super) fn new(game: usize, seat: Side, opponent: Opponent, kind: OpponentKind) -> Episode {
        Episode {
            game,
            opponent,
            opponent_kind: kind,
            seat,
            last: None,
            opponent_dice: Dice::new(0),
            alternatives: Vec::new(),
            phase_start: 0,
            decisions: Vec::new(),
            states: Vec::new(),
            steps: BySide::default(),
        }
    }

    /// Who decides for `side`.
    pub(super) fn player(&self, side: Side) -> Opponent {
        if side == self.seat { Opponent::Learner } else { self.opponent }
    }

    /// Whether the last step of `side` has decisions, which no later state has yet followed.
    pub(super) fn has_just_decided(&self, side: Side) -> bool {
        self.steps[side].last().is_some_and(|last| !last.decisions.is_empty())
    }

    /// Begins a step of `side`, with no decisions yet. A `critic` keeps its state in `states`.
    pub(super) fn begin_step(
        &mut self,
        side: Side,
        turn: u32,
        position: &dyn Position,
        critic: Option<&mut Critic>,
        states: &mut Buffer,
    ) {
        let state = critic.map(|critic| {
            let forecast = critic.forecast(position, side, self.opponent_kind);
            self.states.push(Sample {
                stored: states.store(&critic.observation, &[]),
                ..Sample::default()
            });
            (self.states.len() - 1, forecast)
        });
        let next = self.decisions.len();
        let potential = position.potential() * side.sign();
        self.steps[side].push(Step { decisions: next..next, turn, potential, state });
    }

    /// The payoff that the critic expected as the present step of `side` began.
    pub(super) fn expected(&self, side: Side) -> f32 {
        self.steps[side].last().and_then(|step| step.state).map_or(0.0, |(_, state)| state.payoff)
    }

    /// Adds a decision to the present step of `side`.
    pub(super) fn push(&mut self, side: Side, decision: Sample) {
        self.decisions.push(decision);
        self.steps[side].last_mut().expect("a step has begun").decisions.end = self.decisions.len();
    }

    /// Gives the decisions of the phase that has just ended their counterfactual advantages.
    pub(super) fn evaluate_phase(
        &mut self,
        envs: &dyn Environments,
        critic: &mut Critic,
        shaping: f32,
        dice: &mut Dice,
    ) {
        let worth = |position: &dyn Position, side: Side| {
            let forecast = critic.forecast(position, side, self.opponent_kind);
            forecast.payoff + shaping * (position.potential() * side.sign() + forecast.gain)
        };
        counterfactual::evaluate(
            &mut self.alternatives,
            envs,
            self.game,
            worth,
            &mut self.decisions,
            dice,
        );
        self.decisions[self.phase_start..].iter_mut().for_each(counterfactual::center);
        self.phase_start = self.decisions.len();
        self.alternatives.clear();
    }

    /// Ends a game that is not over, with what the `critic` expects of its `position`, or else with
    /// the potential for a payoff.
    pub(super) fn cut_short(
        &mut self,
        position: &dyn Position,
        critic: Option<&mut Critic>,
        settings: &Settings,
        shard: &mut Shard,
    ) {
        let potential = position.potential();
        let guess = Forecast { payoff: potential.clamp(-1.0, 1.0), gain: 0.0 };
        let own = critic.map(|critic| critic.forecast(position, self.seat, self.opponent_kind));
        let sign = self.seat.sign();
        let Forecast { payoff, gain } =
            own.map_or(guess, |own| Forecast { payoff: own.payoff * sign, gain: own.gain * sign });
        self.finish(Outcome { winner: None, payoff }, potential + gain, settings, shard);
        self.last = None;
        shard.cut_games += 1;
    }

    /// Works out the returns of a game that ended so, with blue at this `potential`, and hands its
    /// samples to the `shard`.
    pub(super) fn finish(
        &mut self,
        outcome: Outcome,
        potential: f32,
        settings: &Settings,
        shard: &mut Shard,
    ) {
        for side in Side::BOTH {
            let trajectory = Trajectory {
                steps: &self.steps[side],
                potential: potential * side.sign(),
                payoff: outcome.payoff_of(side),
                settings,
            };
            match self.states.is_empty() {
                true => trajectory.assign_returns(&mut self.decisions),
                false => trajectory.assign_returns_by_critic(&mut self.decisions, &mut self.states),
            }
        }
        shard.decisions.samples.append(&mut self.decisions);
        shard.states.samples.append(&mut self.states);
        shard.games += 1;
    }
}
