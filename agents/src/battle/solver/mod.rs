//! Equilibrium play: exact in a duel, by backward induction over its matrix games.

mod exploit;
mod induction;
mod lookahead;
mod matrix;
mod memory;

use std::sync::LazyLock;

use sandtable_env::Mask;
use sandtable_env::battle::BattleMenu;
use sandtable_rules::battle::{Battle, Duel, Pick, Situation, View};
use sandtable_rules::{Dice, Side};

use crate::{Agent, AgentError, Decision, Neural, Plan};
use exploit::BestReply;
use induction::{Unsolved, Watch, final_payoff, rewarding, too_many_states};
use matrix::{Equilibrium, Matrix};
use memory::Memory;

/// A pick for each of one side's forces on the field.
type Picks = Vec<(usize, Pick)>;

/// The agent called `solver`. It remembers the duels that it has solved, which changes no answer.
#[derive(Default)]
pub struct Solver {
    memory: Memory,
    hasty: bool,
}

/// A battle's value, and how to play its next round.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Blue's mean payoff under the best play of both sides.
    pub value: f64,
    /// Whether that is exact. With Reorganize or allies it is an estimate.
    pub exact: bool,
    /// For each force on the field, each pick that it plays, and how often, from the likeliest.
    pub strategies: Vec<(usize, Vec<(Pick, f64)>)>,
}

/// A round as a matrix game between the sides' options, and its solution.
struct Round {
    options: [Vec<Picks>; 2],
    matrix: Matrix,
    equilibrium: Equilibrium,
    exact: bool,
}

impl Round {
    /// The picks of `force` that have any chance, among the options that agree with `view`.
    fn picks<'a>(&'a self, force: usize, view: &'a View) -> impl Iterator<Item = (Pick, f64)> {
        let side = view.situation[force].side as usize;
        let agrees = |picks: &Picks| {
            picks.iter().all(|&(force, pick)| view.pick_of(force).is_none_or(|made| made == pick))
        };
        let options = self.options[side].iter().zip(&self.equilibrium.mixes[side]);
        let played = options.filter(move |&(picks, &chance)| chance > 1e-9 && agrees(picks));
        played.filter_map(move |(picks, &chance)| {
            Some((picks.iter().find(|pick| pick.0 == force)?.1, chance))
        })
    }

    /// For a side with one force, what each of its picks gives up against the enemy's mix.
    fn regrets(&self, side: Side) -> Option<[f32; Mask::SLOTS]> {
        let (value, mut regrets) =
            (self.equilibrium.value * f64::from(side.sign()), [0.0; Mask::SLOTS]);
        for (option, picks) in self.options[side as usize].iter().enumerate() {
            let [(_, pick)] = picks[..] else { return None };
            let replies = self.equilibrium.mixes[side.enemy() as usize].iter().enumerate();
            let mean: f64 = replies
                .map(|(reply, chance)| chance * self.matrix.payoff(side, option, reply))
                .sum();
            regrets[BattleMenu::slot_of(pick)?] = (value - mean).max(0.0) as f32;
        }
        Some(regrets)
    }
}

impl Solver {
    /// One that takes every duel for a [forgetful](Duel::forgetful) one. A network learns more from
    /// many duels that are nearly solved than from a few that are solved exactly.
    pub(super) fn hasty() -> Solver {
        Solver { hasty: true, ..Solver::default() }
    }

    /// Solves `situation` as its round opens, as if both sides knew of any secret force.
    pub fn solve(&self, situation: &Situation) -> Result<Solution, AgentError> {
        self.solve_telling(situation, &|_, _| {})
    }

    /// The same, and tells `progress` how many states are solved, and of how many.
    #[doc(hidden)]
    pub fn solve_telling(
        &self,
        situation: &Situation,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Solution, AgentError> {
        if situation.is_over() {
            return Ok(Solution {
                value: final_payoff(situation),
                exact: true,
                strategies: Vec::new(),
            });
        }
        let view = View::whole(situation.clone(), Side::Blue);
        let watch = |done, total| {
            progress(done, total);
            true
        };
        let round = self.round(&view, &watch).map_err(|_| too_many_states())?;
        let strategy = |force: usize| {
            let chance = |wanted| {
                round.picks(force, &view).filter(|&(pick, _)| pick == wanted).map(|(_, p)| p).sum()
            };
            let mut picks = Vec::from_iter(
                Pick::ALL.map(|pick| (pick, chance(pick))).into_iter().filter(|p| p.1 > 0.0),
            );
            picks.sort_by(|a: &(Pick, f64), b| b.1.total_cmp(&a.1));
            (force, picks)
        };
        let strategies = situation
            .forces()
            .filter(|&force| situation.is_on_field(force))
            .map(strategy)
            .collect();
        Ok(Solution { value: round.equilibrium.value, exact: round.exact, strategies })
    }

    /// What the best reply gains over the value of a duel against `agent`, which plays `seat` and
    /// must give its probabilities. The mean over both seats is the agent's exploitability.
    pub fn gain_against(
        &self,
        situation: &Situation,
        agent: &dyn Agent<Battle>,
        seat: Side,
    ) -> Result<f64, AgentError> {
        let (duel, state) = Duel::of(situation).ok_or_else(|| {
            AgentError("the best reply is known only in a duel under way: one force a side, and reorganize = false".into())
        })?;
        let value = self.solve(situation)?.value * f64::from(seat.enemy().sign());
        Ok(BestReply::payoff(&duel, state, agent, seat)? - value)
    }

    /// Solves the round that is left once the picks that `view` knows are made.
    fn round(&self, view: &View, watch: Watch) -> Result<Round, Unsolved> {
        let situation = &view.situation;
        let options = Side::BOTH.map(|side| {
            let open = |force| {
                view.pick_of(force)
                    .map_or_else(|| rewarding(situation.legal(force)), |pick| vec![pick])
            };
            lookahead::combinations(
                situation,
                &Vec::from_iter(situation.on_field(side).map(|force| (force, open(force)))),
            )
        });
        let (duel, state) = Duel::of(situation).unzip();
        let duel = duel.map(|duel| if self.hasty { duel.forgetful() } else { duel });
        let duel = duel.unwrap_or_else(|| lookahead::rough_duel(situation));
        let mut matrix = self.memory.with(duel, watch, |duel, values| match state {
            Some(state) => {
                let [blue, red] = options
                    .each_ref()
                    .map(|options| Vec::from_iter(options.iter().map(|picks| picks[0].1)));
                values.matrix(duel, state, [&blue, &red], watch)
            }
            None => lookahead::matrix(situation, &options, duel, values, watch),
        })?;

        if situation.on_field(view.side.enemy()).all(|enemy| view.pick_of(enemy).is_none()) {
            let is_slow = |picks: &Picks| picks.iter().any(|(_, pick)| pick.strategy.is_slow());
            let [blue, red] =
                options.each_ref().map(|options| Vec::from_iter(options.iter().map(is_slow)));
            matrix.allow_second_picks([&blue, &red]);
        }
        Ok(Round {
            options,
            equilibrium: matrix.solve(),
            matrix,
            exact: state.is_some() && !self.hasty,
        })
    }
}

impl Agent<Battle> for Solver {
    fn decide(&self, view: View, seed: u64) -> Result<Plan<Battle>, AgentError> {
        self.decide_until(view, seed, &|| false)
    }

    fn searches(&self) -> bool {
        true
    }

    /// Half a solution is none, so once the time is up the plan is that of `neural`, which it taught.
    fn decide_until(
        &self,
        view: View,
        seed: u64,
        is_time_up: &dyn Fn() -> bool,
    ) -> Result<Plan<Battle>, AgentError> {
        static PUPIL: LazyLock<Neural<Battle>> = LazyLock::new(Neural::shipped);
        let round = (!view.situation.is_over()).then(|| self.round(&view, &|_, _| !is_time_up()));
        let round = match round.transpose() {
            Ok(round) => round,
            Err(Unsolved::Stopped) => return PUPIL.decide(view, seed),
            Err(Unsolved::TooManyStates) => return Err(too_many_states()),
        };
        let value = round
            .as_ref()
            .map_or_else(|| final_payoff(&view.situation), |round| round.equilibrium.value);
        let value = value as f32 * view.side.sign();
        let mut dice = Dice::new(seed);
        let plan = Plan::from_menu(view, |menu: &BattleMenu| {
            match round.as_ref().zip(menu.view().due().next()) {
                Some((round, force)) => {
                    let picks = round.picks(force, menu.view());
                    let drawn = Decision::draw(
                        picks.filter_map(|(pick, p)| Some((BattleMenu::slot_of(pick)?, p as f32))),
                        &mut dice,
                    );
                    Decision { regrets: round.regrets(menu.view().side), ..drawn }
                }
                None => Decision::certain(menu.view().situation.best_pursuit() as usize),
            }
        });
        Ok(Plan { value: Some(value), ..plan })
    }
}
