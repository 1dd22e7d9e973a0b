//! Playing a shard: whole games, from the seed, the update's number, its own and the weights.

use sandtable_agents::{Mastery, Wargame, rows};
use sandtable_env::{Menu, Observation, Purpose};
use sandtable_models::{Network, Scratch, sample};
use sandtable_rules::{BySide, Dice, Side, derive_seed};
use serde::{Deserialize, Serialize};

use crate::experience::{Experience, Sample, Try};
use crate::lessons::Lessons;
use crate::opponents::{Opponent, Opponents, Rival};
use crate::returns::{Stint, Story};
use crate::shard::Shard;
use crate::weighing::{self, Trial};
use crate::{Recipe, Stage, TrainingError, critic};

/// In imitation the network takes this share of the decisions itself, and so learns how the
/// teacher recovers from its mistakes.
const OWN_SHARE_IN_IMITATION: f32 = 0.25;

/// What all the shards of an update have in common.
pub(crate) struct Rollout<'a, G: Wargame> {
    pub(crate) recipe: &'a Recipe<G>,
    pub(crate) network: &'a Network,
    pub(crate) critic: Option<&'a Network>,
    pub(crate) opponents: &'a Opponents<G>,
    pub(crate) lessons: &'a Lessons<G>,
    pub(crate) moment: Moment,
}

/// Where a run stands as an update begins.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Moment {
    /// The update's, from 1.
    pub(crate) number: u64,
    pub(crate) seed: u64,
    pub(crate) stage: Stage,
    /// Whether `scripted` is asked what it would do.
    pub(crate) taught: bool,
}

/// A shard while it is being played.
struct Sitting {
    shard: Shard,
    dice: Dice,
    observation: Observation,
    scratch: Scratch,
}

/// A game in progress.
struct Table<'a, G: Wargame> {
    game: G,
    opponent: Opponent<'a, G>,
    /// The learner's, unless it has both.
    seat: Side,
    stints: BySide<Vec<Stint>>,
    /// The present phase, if its decisions are weighed.
    trial: Option<Trial<G>>,
}

impl<G: Wargame> Rollout<'_, G> {
    pub(crate) fn play(&self, number: usize) -> Result<Shard, TrainingError> {
        let seed = derive_seed(self.moment.seed, &[number as u64]);
        let [decisions, states] = [0, 1].map(|part| Experience::new(derive_seed(seed, &[part])));
        let mut sitting = Sitting {
            shard: Shard { decisions, states, games: 0, scores: Vec::new() },
            dice: Dice::new(seed),
            observation: Observation::default(),
            scratch: Scratch::default(),
        };
        let Sitting { shard, dice, .. } = &mut sitting;
        let settings = &self.recipe.settings;
        let (quota, lessons) =
            (settings.batch.div_ceil(settings.shards), Vec::from_iter(self.lessons.all()));
        // A game may hold no decision that the master teaches, so their number has a limit too.
        for _ in (0..quota).take_while(|_| !lessons.is_empty()) {
            if shard.decisions.samples.len() as f64 >= settings.lessons * quota as f64 {
                break;
            }
            lessons[dice.below(lessons.len())].play(&mut shard.decisions, dice)?;
            shard.games += 1;
        }
        while sitting.shard.decisions.samples.len() < quota {
            let game = self.draw_game(seed, &mut sitting.dice, !lessons.is_empty());
            self.play_game(game, &mut sitting)?;
        }
        Ok(sitting.shard)
    }

    /// With lessons, scenarios that the master knows wholly are passed over if there are others, so
    /// that the noise of play does not blur what the master teaches.
    fn draw_game(&self, seed: u64, dice: &mut Dice, has_lessons: bool) -> G {
        const TRIES: usize = 8;
        let mut draw =
            || self.recipe.scenarios.draw(Purpose::Training, seed, dice.below(1 << 30) as u64);
        let is_taught = |scenario: &G::Scenario| {
            has_lessons && G::MASTER.is_some_and(|m| (m.knows)(scenario) == Mastery::Whole)
        };
        let untaught = (0..TRIES).map(|_| draw()).find(|(scenario, _)| !is_taught(scenario));
        let (scenario, seed) = untaught.unwrap_or_else(draw);
        G::start(&scenario, seed)
    }

    fn play_game(&self, game: G, sitting: &mut Sitting) -> Result<(), TrainingError> {
        let opponent = self.opponents.draw(self.recipe, self.moment.stage, &mut sitting.dice);
        let seat = Side::BOTH[sitting.dice.below(2)];
        let mut table = Table { game, opponent, seat, stints: BySide::default(), trial: None };
        while Side::BOTH.into_iter().any(|side| table.game.awaits(side)) {
            self.play_phase(&mut table, sitting)?;
        }

        let (Table { game, stints, .. }, shard) = (table, &mut sitting.shard);
        let outcome =
            game.outcome().ok_or_else(|| TrainingError("a game stopped with no outcome".into()))?;
        for side in Side::BOTH {
            let story = Story {
                stints: &stints[side],
                potential: game.potential() * side.sign(),
                payoff: outcome.payoff_of(side),
                settings: &self.recipe.settings,
            };
            match self.critic {
                Some(_) => story
                    .settle_with_critic(&mut shard.decisions.samples, &mut shard.states.samples),
                None => story.settle(&mut shard.decisions.samples),
            }
        }
        shard.games += 1;
        if let Some((name, _)) = opponent.filter(|_| self.moment.stage != Stage::Imitation) {
            shard.scores.push((name.into(), outcome.score_of(seat)));
        }
        Ok(())
    }

    fn play_phase(&self, table: &mut Table<G>, sitting: &mut Sitting) -> Result<(), TrainingError> {
        let critic = self.critic.filter(|_| self.moment.stage == Stage::SelfPlay);
        table.trial = critic.map(|_| Trial::new(table.game.clone()));
        let (awaited, first) =
            (BySide::new(|side| table.game.awaits(side)), sitting.shard.decisions.samples.len());
        // A decision is weighed by the state that follows it, in which it may be the enemy's move.
        for side in Side::BOTH.into_iter().filter(|&side| !awaited[side] && self.critic.is_some()) {
            if table.stints[side].last().is_some_and(|last| !last.decisions.is_empty()) {
                let stint = self.begin_stint(side, table, sitting);
                table.stints[side].push(stint);
            }
        }
        for side in Side::BOTH.into_iter().filter(|&side| awaited[side]) {
            let orders = match table.opponent.filter(|_| side != table.seat) {
                Some((name, agent)) => {
                    let plan =
                        agent.decide(table.game.view(side), sitting.dice.below(1 << 30) as u64);
                    plan.map_err(|error| TrainingError(format!("{name} failed: {error}")))?.orders
                }
                None => self.decide(side, table, sitting),
            };
            let verdict = table.game.submit(side, &orders, &mut drop);
            verdict
                .map_err(|error| TrainingError(format!("{side} gave an illegal order: {error}")))?;
            if let Some(trial) = &mut table.trial {
                trial.submissions.push((side, orders));
            }
        }
        if let Some((critic, trial)) = critic.zip(table.trial.take()) {
            let Sitting { shard: Shard { decisions, .. }, dice, observation, scratch } = sitting;
            let (rival, shaping) = (Rival::of(table.opponent), self.recipe.settings.shaping as f32);
            let worth = |game: &G, side: Side| {
                let forecast =
                    critic::forecast(critic, (game, side, rival), (observation, scratch));
                forecast.payoff + shaping * (game.potential() * side.sign() + forecast.gain)
            };
            trial.weigh(&table.game, worth, &mut decisions.samples, dice);
            decisions.samples[first..].iter_mut().for_each(weighing::center);
        }
        Ok(())
    }

    /// A stint with no decisions yet. The critic keeps its state as a sample.
    fn begin_stint(&self, side: Side, table: &Table<G>, sitting: &mut Sitting) -> Stint {
        let Sitting { shard, observation, scratch, .. } = sitting;
        let (game, first) = (&table.game, shard.decisions.samples.len());
        let state = self.critic.map(|critic| {
            let position = (game, side, Rival::of(table.opponent));
            let forecast = critic::forecast(critic, position, (observation, scratch));
            (shard.states.push(observation, None, Sample::default()), forecast)
        });
        let (turn, potential) = (game.turn(), game.potential() * side.sign());
        Stint { decisions: first..first, turn, potential, state }
    }

    /// Takes the learner's decisions in one phase, and keeps them.
    fn decide(&self, side: Side, table: &mut Table<G>, sitting: &mut Sitting) -> Vec<G::Order> {
        let mut stint = self.begin_stint(side, table, sitting);
        let Sitting { shard: Shard { decisions, .. }, dice, observation, scratch } = sitting;
        let is_weighed = table.trial.is_some();
        let expected = stint.state.map_or(0.0, |(_, forecast)| forecast.payoff);
        let mut menu = G::Menu::open(table.game.view(side));
        while !menu.is_done() {
            menu.observe(observation);
            let verdict = self.network.judge(rows(observation), scratch);
            let own = sample(verdict.probabilities, dice.fraction());
            let taught = self.moment.taught.then(|| (G::SCRIPTED.choose)(&menu, dice));
            let follows =
                self.moment.stage == Stage::Imitation && dice.fraction() >= OWN_SHARE_IN_IMITATION;
            let taken =
                taught.filter(|_| follows).map_or(own, |taught| menu.mask().row_of(taught.slot));
            let mut sample = Sample { baseline: verdict.baseline, is_weighed, ..Sample::default() };
            sample.tries[0] = Try::of(taken, verdict.probabilities);
            if let Some(trial) = &mut table.trial {
                let count = weighing::count(self.recipe.settings.alternatives, expected, dice);
                let (policy, number) =
                    ((side, &menu, verdict.probabilities), decisions.samples.len());
                trial.draw(policy, (number, &mut sample), count, dice);
            }
            decisions.push(observation, taught.as_ref(), sample);
            menu.choose(menu.mask().slot_of(taken));
        }
        stint.decisions.end = decisions.samples.len();
        table.stints[side].push(stint);
        menu.orders().to_vec()
    }
}
