//! Playing a shard: whole games, from the seed, the update's number, its own and the weights.

use sandtable_agents::rows;
use sandtable_env::Observation;
use sandtable_models::{Policy, Scratch, sample};
use sandtable_rules::{Dice, Side, derive_seed};
use serde::{Deserialize, Serialize};

use super::buffer::{Advice, Buffer, Draw, Sample};
use super::counterfactual::{self, Alternative};
use super::critic::Critic;
use super::environment::{Action, Curriculum, Decision, Environments, Task};
use super::episode::Episode;
use super::opponents::Opponent;
use super::shard::Shard;
use crate::error::{Result, TrainingError};
use crate::metrics::Stage;
use crate::settings::Settings;

/// In imitation the network takes this share of the decisions itself, and so learns how the
/// teacher recovers from its mistakes, as in DAgger (Ross, Gordon and Bagnell, 2011).
const OWN_SHARE_IN_IMITATION: f32 = 0.25;

/// The greatest share of a shard of self-play that is from records.
const MOST_RECORDED: f64 = 0.9;

/// The bytes that each game under way may add to a shard that has its share of the batch.
const OVERRUN_BYTES: usize = 48 << 20;

/// Which update a rollout is for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Update {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) seed: u64,
    pub(crate) stage: Stage,
    /// The weight of the teacher's advice. With 0 it is not asked.
    pub(crate) imitation: f32,
}

/// The networks that act in an update.
pub(crate) struct Actors {
    pub(crate) policy: Policy,
    pub(crate) critic: Option<Policy>,
    /// The past selves.
    pub(crate) pool: Vec<Policy>,
}

/// What all the shards of an update have in common.
#[derive(Clone, Copy)]
pub(crate) struct Rollout<'a> {
    pub(crate) task: &'a dyn Task,
    pub(crate) settings: &'a Settings,
    pub(crate) actors: &'a Actors,
    pub(crate) curriculum: Option<&'a dyn Curriculum>,
    pub(crate) update: Update,
}

/// A shard while it is being played.
struct RolloutState<'a> {
    rollout: Rollout<'a>,
    envs: Box<dyn Environments + 'a>,
    shard: Shard,
    dice: Dice,
    critic: Option<Critic<'a>>,
    /// Whether decisions get counterfactual advantages.
    is_counterfactual: bool,
    /// At so many bytes, each game is cut short as its phase ends.
    most_bytes: usize,
    /// By game.
    observations: Vec<Observation>,
    advice: Vec<Advice>,
    scratch: Scratch,
}

impl Rollout<'_> {
    /// Plays the shard with this `number`, until it has its share of the batch.
    pub(crate) fn collect(self, number: usize) -> Result<Shard> {
        let Rollout { task, settings, actors, update, .. } = self;
        let seed = derive_seed(update.seed, &[number as u64]);
        let [decisions, states] = [0, 1].map(|part| Buffer::new(derive_seed(seed, &[part])));
        let mut shard = Shard { decisions, states, games: 0, cut_games: 0, scores: Vec::new() };
        let mut dice = Dice::new(seed);
        let quota = settings.batch.div_ceil(settings.shards);

        let records = task.spec().records;
        if records > 0 {
            // Records are not the learner's own play, so their weight fades by their number.
            let share = match update.stage {
                Stage::Imitation => 1.0,
                _ => (f64::from(update.imitation) / settings.lesson_weight).min(MOST_RECORDED),
            };
            while (shard.decisions.samples.len() as f64) < share * quota as f64 {
                task.demonstrate(dice.below(records), &mut shard.decisions)?;
                shard.games += 1;
            }
        }
        if records > 0 && update.stage == Stage::Imitation {
            return Ok(shard);
        }
        let curriculum = self.curriculum.filter(|curriculum| !curriculum.is_empty());
        if let Some(curriculum) = curriculum {
            // A game may hold no decision that the teacher knows, so their number has a limit too.
            while shard.games < quota as u64
                && (shard.decisions.samples.len() as f64) < settings.lessons * quota as f64
            {
                curriculum.demonstrate(&mut shard.decisions, &mut dice)?;
                shard.games += 1;
            }
        }
        let state = RolloutState {
            rollout: self,
            envs: task.open(settings.envs, seed, curriculum.is_some()),
            shard,
            dice,
            critic: actors.critic.as_ref().map(Critic::new),
            is_counterfactual: actors.critic.is_some()
                && task.spec().can_branch
                && update.stage == Stage::SelfPlay,
            most_bytes: usize::MAX,
            observations: vec![Observation::default(); settings.envs],
            advice: Vec::new(),
            scratch: Scratch::default(),
        };
        state.play(quota)
    }
}

impl RolloutState<'_> {
    /// Steps the batch. New games start while there are fewer samples than the `quota`, and every
    /// game that starts is played to its end, unless it overruns that by too much.
    fn play(mut self, quota: usize) -> Result<Shard> {
        let mut idle = Vec::from_iter(0..self.observations.len());
        let mut episodes = Vec::<Episode>::new();
        let mut actions = Vec::new();
        loop {
            let under_way: usize = episodes.iter().map(|episode| episode.decisions.len()).sum();
            let is_full = self.shard.decisions.samples.len() + under_way >= quota;
            if is_full && self.most_bytes == usize::MAX {
                self.most_bytes = self.shard.bytes() + OVERRUN_BYTES * episodes.len();
            }
            if !idle.is_empty() && !is_full {
                self.envs.reset(&idle, &mut self.dice)?;
                episodes.extend(idle.drain(..).map(|game| self.seat(game)));
            } else if episodes.is_empty() {
                return self.envs.close().map(|()| self.shard);
            }

            for episode in &mut episodes {
                if !self.follow(episode)? {
                    idle.push(episode.game);
                }
            }
            episodes.retain(|episode| episode.last.is_some());
            self.act(&mut episodes, &mut actions);
            self.envs.step(&actions)?;
        }
    }

    fn seat(&mut self, game: usize) -> Episode {
        let Rollout { task, settings, actors, update, .. } = self.rollout;
        let opponent =
            Opponent::draw(task.spec(), actors.pool.len(), update.stage, settings, &mut self.dice);
        Episode::new(game, Side::BOTH[self.dice.below(2)], opponent, opponent.kind(task.spec()))
    }

    /// Brings `episode` up to where its game now stands, and says whether that goes on.
    fn follow(&mut self, episode: &mut Episode) -> Result<bool> {
        let now = self.envs.decision(episode.game);
        let before = std::mem::replace(&mut episode.last, now);
        let is_new_phase = before.map(|then| then.phase) != now.map(|now| now.phase);
        if let Some(critic) = &mut self.critic
            && self.is_counterfactual
            && is_new_phase
        {
            let shaping = self.rollout.settings.shaping as f32;
            episode.evaluate_phase(&*self.envs, critic, shaping, &mut self.dice);
        }
        let Some(decision) = now else { return self.finish(episode).map(|()| false) };
        if is_new_phase && self.shard.bytes() >= self.most_bytes {
            let position = self.envs.position(episode.game);
            episode.cut_short(
                position,
                self.critic.as_mut(),
                self.rollout.settings,
                &mut self.shard,
            );
            return Ok(false);
        } else if is_new_phase {
            self.begin_phase(episode, decision);
        }
        if now != before {
            match episode.player(decision.seat) {
                Opponent::Learner => self.begin_step(episode, decision.seat, decision.turn),
                Opponent::Past(_) => episode.opponent_dice = Dice::new(self.fresh_seed()),
                Opponent::Bot(_) => {}
            }
        }
        Ok(true)
    }

    fn begin_phase(&mut self, episode: &mut Episode, decision: Decision) {
        if self.is_counterfactual {
            self.envs.keep_phase(episode.game);
        }
        // A decision is judged by the state that follows it, in which it may be the enemy's move.
        let waiting = decision.seat.enemy();
        if self.critic.is_some() && !decision.is_simultaneous && episode.has_just_decided(waiting) {
            self.begin_step(episode, waiting, decision.turn);
        }
    }

    fn begin_step(&mut self, episode: &mut Episode, side: Side, turn: u32) {
        let position = self.envs.position(episode.game);
        episode.begin_step(side, turn, position, self.critic.as_mut(), &mut self.shard.states);
    }

    fn finish(&mut self, episode: &mut Episode) -> Result<()> {
        let Rollout { task, settings, update, .. } = self.rollout;
        let position = self.envs.position(episode.game);
        let outcome = position.outcome();
        let outcome =
            outcome.ok_or_else(|| TrainingError("a game stopped with no outcome".into()))?;
        episode.finish(outcome, position.potential(), settings, &mut self.shard);
        if let Some(name) = episode.opponent.name(task.spec())
            && update.stage != Stage::Imitation
        {
            self.shard.scores.push((name.into(), outcome.score_of(episode.seat)));
        }
        Ok(())
    }

    /// Chooses the next action in every game. The learner's go through the network as one batch.
    fn act(&mut self, episodes: &mut [Episode], actions: &mut Vec<(usize, Action)>) {
        actions.clear();
        let mut learning = Vec::with_capacity(episodes.len());
        for episode in episodes {
            let (game, Some(Decision { seat, .. })) = (episode.game, episode.last) else {
                continue;
            };
            match episode.player(seat) {
                Opponent::Bot(bot) => {
                    actions.push((game, Action::Bot { bot, seed: self.fresh_seed() }))
                }
                Opponent::Past(past) => {
                    self.envs.observe(game, &mut self.observations[game]);
                    let network = &self.rollout.actors.pool[past];
                    let output = network.forward(rows(&self.observations[game]), &mut self.scratch);
                    let action = sample(output.probabilities, episode.opponent_dice.fraction());
                    actions.push((game, Action::Row(action)));
                }
                Opponent::Learner => {
                    self.envs.observe(game, &mut self.observations[game]);
                    learning.push((episode, seat));
                }
            }
        }
        if !learning.is_empty() {
            let batch = learning.iter().map(|(episode, _)| rows(&self.observations[episode.game]));
            self.rollout.actors.policy.forward_batch(&Vec::from_iter(batch), &mut self.scratch);
        }
        for (nth, (episode, seat)) in learning.into_iter().enumerate() {
            actions.push((episode.game, Action::Row(self.decide(episode, seat, nth))));
        }
    }

    /// Draws the learner's action from the `nth` output of the batch, and keeps the sample.
    fn decide(&mut self, episode: &mut Episode, side: Side, nth: usize) -> usize {
        let Rollout { task, settings, update, .. } = self.rollout;
        let game = episode.game;
        let output = self.scratch.output(nth);
        let dice = &mut self.dice;
        let own = sample(output.probabilities, dice.fraction());
        self.advice.clear();
        let hint =
            (settings.hints > 0.0).then(|| self.envs.hint(game, dice, &mut self.advice)).flatten();
        let is_advised = update.imitation > 0.0 && task.spec().has_teacher;
        let advise = || is_advised.then(|| self.envs.advise(game, dice, &mut self.advice))?;
        let advised = hint.or_else(advise);
        let follows = update.stage == Stage::Imitation && dice.fraction() >= OWN_SHARE_IN_IMITATION;
        let taken = advised.filter(|_| follows).unwrap_or(own);

        let mut decision = Sample {
            baseline: output.baseline,
            is_counterfactual: self.is_counterfactual,
            is_hinted: hint.is_some(),
            stored: self.shard.decisions.store(&self.observations[game], &self.advice),
            ..Sample::default()
        };
        decision.draws[0] = Draw::of(taken, output.probabilities);
        let cost =
            |action| settings.aimless_cost as f32 * f32::from(self.envs.is_aimless(game, action));
        if !self.is_counterfactual {
            decision.draws[0].advantage = -cost(taken);
        } else {
            let expected = episode.expected(side);
            counterfactual::draw(
                &mut decision,
                output.probabilities,
                settings.alternatives,
                expected,
                dice,
            );
            let sample = episode.decisions.len();
            let count = decision.drawn().len();
            for other in &mut decision.draws[1..count] {
                other.advantage = cost(taken) - cost(other.action);
            }
            for (draw, other) in decision.drawn().iter().enumerate().skip(1) {
                let branch = self.envs.branch(game, taken, other.action);
                episode.alternatives.extend(branch.map(|branch| Alternative {
                    side,
                    sample,
                    draw,
                    branch,
                }));
            }
        }
        episode.push(side, decision);
        taken
    }

    fn fresh_seed(&mut self) -> u64 {
        self.dice.below(1 << 30) as u64
    }
}
