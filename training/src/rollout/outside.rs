//! An outside game as the trainer's environments. It may have a bot, which is also the teacher, and a
//! potential.

use std::sync::Arc;

use sandtable_env::{Observation, Purpose};
use sandtable_outside::{Batch, Fault, Game, Player, Scripted, State, seed_for};
use sandtable_rules::{BySide, Dice, Outcome};

use super::buffer::{Advice, Buffer, Sample};
use super::environment::{Action, Bot, Decision, Environments, OpponentKind, Position, Spec, Task};
use crate::error::{Result, TrainingError};
use crate::record::Record;

/// One shard in so many plays a game again, to see that it repeats.
const REPEATED: u64 = 8;

pub(crate) struct OutsideTask {
    spec: Spec,
    game: Arc<Game>,
    /// The player of each of the spec's bots.
    players: Vec<Arc<dyn Player>>,
    records: Vec<(Record, Vec<usize>)>,
}

impl OutsideTask {
    pub(crate) fn new(
        game: Arc<Game>,
        opponent: Option<(String, Arc<dyn Player>)>,
        records: Vec<Record>,
    ) -> Result<OutsideTask> {
        let sole_opponent = opponent.as_ref().map(|_| 0);
        let own = game.has_scripted.then(|| ("scripted".into(), Arc::new(Scripted) as _));
        let bot = |(name, player)| (Bot { name, sparring: 1, kind: OpponentKind::Other }, player);
        let (bots, players) = opponent.or(own).into_iter().map(bot).unzip();
        let spec = Spec {
            game: game.hello.name.clone(),
            names: game.hello.names(),
            bots,
            sole_opponent,
            has_teacher: game.has_scripted && records.is_empty(),
            records: records.len(),
            privileged: None,
            can_branch: false,
        };
        let records = records.into_iter().map(|record| record.moves().map(|moves| (record, moves)));
        Ok(OutsideTask { spec, game, players, records: records.collect::<Result<_>>()? })
    }
}

#[doc(hidden)]
impl From<Fault> for TrainingError {
    fn from(fault: Fault) -> TrainingError {
        TrainingError(fault.to_string())
    }
}

/// That `action` is the only right one of a `state`.
fn certain(state: &State, action: usize) -> impl Iterator<Item = Advice> + use<> {
    (0..state.actions).map(move |row| Advice { probability: (row == action).into(), regret: 0.0 })
}

impl Task for OutsideTask {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn open(&self, count: usize, seed: u64, _: bool) -> Box<dyn Environments + '_> {
        Box::new(Games {
            task: self,
            batch: self.game.batch(count),
            standings: vec![Standing::default(); count],
            is_repeated: seed.is_multiple_of(REPEATED),
        })
    }

    fn demonstrate(&self, nth: usize, buffer: &mut Buffer) -> Result<usize> {
        let (record, actions) = &self.records[nth];
        let mut batch = self.game.batch(1);
        batch.reset(&[(0, record.seed)])?;
        for (count, &action) in actions.iter().enumerate() {
            let state = batch.state(0);
            if action >= state.actions {
                let legal = state.actions;
                return Err(record
                    .error(&format!("after {count} actions it takes action {action} of {legal}")));
            } else if let Some(value) = record.value_for(state.seat) {
                let stored =
                    buffer.store(&state.observation, &Vec::from_iter(certain(state, action)));
                buffer.samples.push(Sample::demonstration(stored, value));
            }
            batch.step(&[(0, action)])?;
        }
        Ok(0)
    }
}

struct Games<'a> {
    task: &'a OutsideTask,
    batch: Batch<'a>,
    standings: Vec<Standing>,
    is_repeated: bool,
}

/// What the trainer knows of a game beside its rows.
#[derive(Clone, Default)]
struct Standing {
    outcome: Option<Outcome>,
    /// The last that it gave. At the end the payoff takes its place.
    potential: Option<f32>,
    /// How many each seat has taken.
    decisions: BySide<u32>,
}

impl Standing {
    fn follow(&mut self, state: &State) {
        let last = self.potential.and(state.outcome).map(|outcome| outcome.payoff);
        self.outcome = state.outcome;
        self.potential = last.or(state.potential).or(self.potential);
    }
}

impl Position for Standing {
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn potential(&self) -> f32 {
        self.potential.unwrap_or(0.0)
    }
}

impl Environments for Games<'_> {
    fn reset(&mut self, games: &[usize], dice: &mut Dice) -> Result<()> {
        // One that was cut short must not hide that it never ends.
        games.iter().try_for_each(|&game| self.batch.play_out(game))?;
        let seeded = |&game| (game, seed_for(Purpose::Training, dice.below(1 << 30) as u64));
        self.batch.reset(&Vec::from_iter(games.iter().map(seeded)))?;
        for &game in games {
            self.standings[game] = Standing::default();
            self.standings[game].follow(self.batch.state(game));
        }
        Ok(())
    }

    fn decision(&self, game: usize) -> Option<Decision> {
        let &State { outcome, seat, .. } = self.batch.state(game);
        let turn = self.standings[game].decisions[seat];
        let phase = self.batch.actions(game).len() as u64;
        outcome.is_none().then_some(Decision { seat, turn, phase, is_simultaneous: false })
    }

    fn observe(&self, game: usize, observation: &mut Observation) {
        observation.clone_from(&self.batch.state(game).observation);
    }

    fn step(&mut self, actions: &[(usize, Action)]) -> Result<()> {
        let mut rows = Vec::with_capacity(actions.len());
        for &(game, action) in actions {
            let state = self.batch.state(game);
            self.standings[game].decisions[state.seat] += 1;
            let row = match action {
                Action::Row(row) => row,
                Action::Bot { bot, seed } => {
                    self.task.players[bot].act(state, seed).map_err(|error| {
                        TrainingError(format!("{} failed: {error}", self.task.spec.bots[bot].name))
                    })?
                }
            };
            rows.push((game, row));
        }
        self.batch.step(&rows)?;
        rows.iter().for_each(|&(game, _)| self.standings[game].follow(self.batch.state(game)));
        Ok(())
    }

    fn position(&self, game: usize) -> &dyn Position {
        &self.standings[game]
    }

    fn close(&mut self) -> Result<()> {
        (0..self.standings.len()).try_for_each(|game| self.batch.play_out(game))?;
        if self.is_repeated {
            self.batch.repeat(0)?;
        }
        Ok(())
    }

    fn advise(&self, game: usize, _: &mut Dice, advice: &mut Vec<Advice>) -> Option<usize> {
        let state = self.batch.state(game);
        state.scripted.inspect(|&action| advice.extend(certain(state, action)))
    }
}
