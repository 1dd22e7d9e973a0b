//! A shard: whole games, played from the seed, the update's number, its own and the weights.

use sandtable_agents::{Mastery, Wargame, rows};
use sandtable_env::{Menu, Observation, Purpose};
use sandtable_models::{Network, Scratch, sample};
use sandtable_rules::{BySide, Dice, Side, derive_seed};

use crate::experience::{Experience, Finish, Sample, Stint};
use crate::lessons::Lessons;
use crate::opponents::Opponents;
use crate::{Recipe, Stage, TrainingError};

/// In imitation the network takes this share of the decisions itself, and so learns how the
/// teacher recovers from its mistakes.
const OWN_SHARE_IN_IMITATION: f32 = 0.25;

/// What all the shards of an update have in common.
pub(crate) struct Rollout<'a, G: Wargame> {
    pub(crate) recipe: &'a Recipe<G>,
    pub(crate) network: &'a Network,
    pub(crate) opponents: &'a Opponents<G>,
    pub(crate) lessons: &'a Lessons<G>,
    pub(crate) stage: Stage,
    /// Whether `scripted` is asked what it would do.
    pub(crate) taught: bool,
    pub(crate) seed: u64,
}

/// What one shard has played. It keeps its samples, and hands out only gradients.
pub(crate) struct Shard {
    pub(crate) experience: Experience,
    pub(crate) games: u64,
    /// The opponent and the learner's score in each game that was not against itself.
    pub(crate) scores: Vec<(String, f32)>,
    pub(crate) dice: Dice,
    observation: Observation,
    scratch: Scratch,
}

impl<G: Wargame> Rollout<'_, G> {
    pub(crate) fn play(&self, number: usize) -> Result<Shard, TrainingError> {
        let seed = derive_seed(self.seed, &[number as u64]);
        let mut shard = Shard {
            experience: Experience::default(),
            games: 0,
            scores: Vec::new(),
            dice: Dice::new(seed),
            observation: Observation::default(),
            scratch: Scratch::default(),
        };
        let settings = &self.recipe.settings;
        let (quota, lessons) =
            (settings.batch.div_ceil(settings.shards), Vec::from_iter(self.lessons.all()));
        // A game may hold no decision that the master teaches, so their number has a limit too.
        for _ in (0..quota).take_while(|_| !lessons.is_empty()) {
            if shard.experience.samples.len() as f64 >= settings.lessons * quota as f64 {
                break;
            }
            lessons[shard.dice.below(lessons.len())]
                .play(&mut shard.experience, &mut shard.dice)?;
            shard.games += 1;
        }
        while shard.experience.samples.len() < quota {
            let game = self.draw_game(seed, &mut shard.dice, !lessons.is_empty());
            self.play_game(game, &mut shard)?;
        }
        Ok(shard)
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

    fn play_game(&self, mut game: G, shard: &mut Shard) -> Result<(), TrainingError> {
        let opponent = self.opponents.draw(self.recipe, self.stage, &mut shard.dice);
        let seat = Side::BOTH[shard.dice.below(2)];
        let mut stints = BySide::<Vec<Stint>>::default();
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            let orders = match opponent.filter(|_| side != seat) {
                Some((name, agent)) => {
                    let plan = agent.decide(game.view(side), shard.dice.below(1 << 30) as u64);
                    plan.map_err(|error| TrainingError(format!("{name} failed: {error}")))?.orders
                }
                None => {
                    let first = shard.experience.samples.len();
                    let orders = self.decide(G::Menu::open(game.view(side)), shard);
                    let samples = first..shard.experience.samples.len();
                    stints[side].push(Stint {
                        samples,
                        turn: game.turn(),
                        potential: game.potential() * side.sign(),
                    });
                    orders
                }
            };
            let verdict = game.submit(side, &orders, &mut drop);
            verdict
                .map_err(|error| TrainingError(format!("{side} gave an illegal order: {error}")))?;
        }

        let outcome =
            game.outcome().ok_or_else(|| TrainingError("a game stopped with no outcome".into()))?;
        for side in Side::BOTH {
            let finish = Finish {
                potential: game.potential() * side.sign(),
                payoff: outcome.payoff_of(side),
            };
            shard.experience.settle(&stints[side], &finish, &self.recipe.settings);
        }
        shard.games += 1;
        if let Some((name, _)) = opponent.filter(|_| self.stage == Stage::SelfPlay) {
            shard.scores.push((name.into(), outcome.score_of(seat)));
        }
        Ok(())
    }

    /// Takes the learner's decisions in one phase, and keeps them.
    fn decide(&self, mut menu: G::Menu, shard: &mut Shard) -> Vec<G::Order> {
        let Shard { experience, dice, observation, scratch, .. } = shard;
        while !menu.is_done() {
            menu.observe(observation);
            let verdict = self.network.judge(rows(observation), scratch);
            let own = sample(verdict.probabilities, dice.fraction());
            let taught = self.taught.then(|| (G::SCRIPTED.choose)(&menu, dice));
            let follows =
                self.stage == Stage::Imitation && dice.fraction() >= OWN_SHARE_IN_IMITATION;
            let taken =
                taught.filter(|_| follows).map_or(own, |taught| menu.mask().row_of(taught.slot));
            let log_probability = verdict.probabilities[taken].max(f32::MIN_POSITIVE).ln();
            let sample =
                Sample { taken, log_probability, baseline: verdict.baseline, ..Sample::default() };
            experience.push(observation, taught.as_ref(), sample);
            menu.choose(menu.mask().slot_of(taken));
        }
        menu.orders().to_vec()
    }
}
