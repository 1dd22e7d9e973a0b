//! The battle as a [`Game`]: secret picks, second picks, the round, and at last the pursuit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Aftermath, Command, Pick, Pursuit, Round, Situation, narrate};
use crate::json::ViewForm;
use crate::{Dice, Game, IllegalOrder, Outcome, Phase, Side};

/// The true state of a battle: the situation, the dice, and the picks made so far in this round.
#[derive(Clone, Debug)]
pub struct Battle {
    situation: Situation,
    /// By force.
    picks: Vec<Option<Pick>>,
    /// The forces whose slow picks have been shown in this round.
    shown: Vec<usize>,
    outcome: Option<Outcome>,
    dice: Dice,
}

/// What one side knows: everything but the dice, the enemy's secret picks, and its secret forces
/// that have yet to arrive.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Whose view it is.
    pub side: Side,
    /// The battle as the round opened.
    pub situation: Situation,
    pub(super) picks: Vec<Option<Pick>>,
    pub(super) shown: Vec<usize>,
}

/// One choice of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
#[schemars(rename = "BattleOrder")]
pub enum Order {
    /// A pick for one force. A side gives one for each force that [is due](View::due).
    Pick {
        /// The force's number.
        force: usize,
        /// Its pick.
        strategy: Pick,
    },
    /// What the victor will do if its Leadership roll lets it choose.
    Pursuit {
        /// Its wish.
        pursuit: Pursuit,
    },
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
#[schemars(rename = "BattleEvent")]
pub enum Event {
    /// A slow pick was shown to the enemy.
    Shown {
        /// The force's number.
        force: usize,
        /// Its pick.
        strategy: Pick,
    },
    /// A round was fought.
    Round(Round),
    /// The battle ended.
    Ended(Aftermath),
}

impl View {
    /// What `side` knows as a round opens.
    pub fn new(situation: Situation, side: Side) -> View {
        View::whole(situation.known_to(side), side)
    }

    /// The same if no force were secret.
    #[doc(hidden)]
    pub fn whole(situation: Situation, side: Side) -> View {
        View { side, picks: vec![None; situation.forces.len()], situation, shown: Vec::new() }
    }

    /// Adds a pick that is already made: one of the side's own, or a slow one of the enemy's.
    #[doc(hidden)]
    pub fn learn(&mut self, force: usize, pick: Pick) -> Result<(), IllegalOrder> {
        self.situation.check(force, pick)?;
        if self.situation[force].side != self.side {
            if !pick.strategy.is_slow() {
                let slow = "deliberate-attack, deliberate-defense and parley";
                return Err(IllegalOrder(format!("{pick} is never shown: only {slow} are slow")));
            }
            self.shown.push(force);
        }
        self.picks[force] = Some(pick);
        Ok(())
    }

    /// This view without the forces that are not `kept`. They must not have arrived, and must come
    /// after all that have, whose numbers so stay the same.
    pub(crate) fn only(mut self, kept: impl Fn(usize) -> bool) -> View {
        self.situation = self.situation.only(kept);
        self.picks.truncate(self.situation.count());
        self
    }

    /// The pick of `force` in this round, if the side knows it.
    pub fn pick_of(&self, force: usize) -> Option<Pick> {
        self.picks[force]
    }

    /// The side's forces that have yet to pick. After a slow pick is shown, those that may pick
    /// again are due once more.
    pub fn due(&self) -> impl Iterator<Item = usize> + Clone {
        due(&self.situation, &self.picks, self.side)
    }
}

fn due(
    situation: &Situation,
    picks: &[Option<Pick>],
    side: Side,
) -> impl Iterator<Item = usize> + Clone {
    situation.on_field(side).filter(|&force| !situation.over && picks[force].is_none())
}

impl Battle {
    /// The battle as this round opened.
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    fn take_picks(&mut self, side: Side, orders: &[Order]) -> Result<(), IllegalOrder> {
        // A refusal must speak only of the forces that the side knows, by the numbers that it knows.
        let hides = self.situation.forces().any(|force| self.situation.is_hidden(force, side));
        let known = hides.then(|| self.situation.clone().known_to(side));
        let situation = known.as_ref().unwrap_or(&self.situation);
        let due = due(situation, &self.picks, side);
        let picks = orders.iter().map(|order| match *order {
            Order::Pick { force, strategy } if due.clone().any(|due| due == force) => {
                Ok((force, strategy))
            }
            Order::Pick { force, .. } => situation.check_on_field(force).and_then(|()| {
                Err(IllegalOrder(format!(
                    "{} has no pick for {side} to make",
                    situation[force].name
                )))
            }),
            Order::Pursuit { .. } => Err(IllegalOrder("there is nobody to pursue yet".into())),
        });
        let picks = picks.collect::<Result<Vec<_>, _>>()?;
        situation.check_picks(picks.iter().copied(), due)?;
        picks.into_iter().for_each(|(force, pick)| self.picks[force] = Some(pick));
        Ok(())
    }

    /// Shows the slow picks, and takes back the picks of the enemies that may answer them.
    fn show_slow_picks(&mut self, witness: &mut dyn FnMut(Event)) {
        for (force, pick) in self.picks.iter().enumerate() {
            if let Some(strategy) = pick.filter(|pick| pick.strategy.is_slow()) {
                self.shown.push(force);
                witness(Event::Shown { force, strategy });
            }
        }
        for force in self.situation.forces().filter(|force| !self.shown.contains(force)) {
            let side = self.situation[force].side;
            if self.shown.iter().any(|&slow| self.situation[slow].side != side) {
                self.picks[force] = None;
            }
        }
    }

    fn fight(&mut self, witness: &mut dyn FnMut(Event)) {
        let picks =
            self.picks.iter_mut().enumerate().filter_map(|(f, pick)| Some((f, pick.take()?)));
        let commands =
            Vec::from_iter(picks.map(|(f, pick)| Command::rolled(f, pick, &mut self.dice)));
        witness(Event::Round(self.situation.fight(&commands).expect("the picks were checked")));
        self.shown.clear();
        self.end_if_nobody_pursues(witness);
    }

    fn end_if_nobody_pursues(&mut self, witness: &mut dyn FnMut(Event)) {
        if self.situation.over && self.situation.pursuer().is_none() {
            self.end(Pursuit::Hold, witness);
        }
    }

    fn end(&mut self, wish: Pursuit, witness: &mut dyn FnMut(Event)) {
        let pursuit = self.situation.pursuit(wish, self.dice.roll(3), &mut self.dice);
        let aftermath = self.situation.aftermath(pursuit, self.dice.roll(1));
        self.outcome = Some(Outcome { winner: aftermath.victor, payoff: aftermath.payoff as f32 });
        witness(Event::Ended(aftermath));
    }

    fn awaits_anyone(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.awaits(side))
    }
}

impl Game for Battle {
    const NAME: &'static str = "battle";
    const VIEW_FORM: Option<ViewForm<View>> = Some(super::json::FORM);

    type Scenario = Situation;
    type View = View;
    type Order = Order;
    type Event = Event;

    fn start(situation: &Situation, seed: u64) -> Battle {
        Battle::imagine(&View::whole(situation.clone(), Side::Blue), seed)
    }

    fn footprint(view: &View) -> usize {
        size_of::<super::Element>() * view.situation.elements().count()
    }

    fn side_of(view: &View) -> Side {
        view.side
    }

    fn imagine(view: &View, seed: u64) -> Battle {
        let View { side, situation, mut picks, shown } = view.clone();
        let mut dice = Dice::new(seed);
        // An enemy that was shown nothing cannot pick again: its other picks stand, in secret.
        if !shown.is_empty() && shown.iter().all(|&force| situation[force].side != side) {
            for enemy in situation.on_field(side.enemy()).filter(|enemy| !shown.contains(enemy)) {
                picks[enemy] = dice.pick(situation.legal(enemy).filter(|p| !p.strategy.is_slow()));
            }
        }
        let mut battle = Battle { situation, picks, shown, outcome: None, dice };
        battle.end_if_nobody_pursues(&mut drop);
        battle
    }

    fn turn(&self) -> u32 {
        self.situation.round
    }

    fn awaits(&self, side: Side) -> bool {
        match self.situation.over {
            true => self.outcome.is_none() && self.situation.victor() == Some(side),
            false => due(&self.situation, &self.picks, side).next().is_some(),
        }
    }

    fn view(&self, side: Side) -> View {
        let knows = |force| self.situation[force].side == side || self.shown.contains(&force);
        let situation = self.situation.clone().known_to(side);
        let picks = (0..situation.count()).map(|force| self.picks[force].filter(|_| knows(force)));
        View { side, picks: picks.collect(), situation, shown: self.shown.clone() }
    }

    fn submit(
        &mut self,
        side: Side,
        orders: &[Order],
        witness: &mut dyn FnMut(Event),
    ) -> Result<(), IllegalOrder> {
        if !self.awaits(side) {
            return Err(IllegalOrder(format!("{side} has nothing to order now")));
        }
        if self.situation.over {
            let [Order::Pursuit { pursuit }] = *orders else {
                return Err(IllegalOrder("the victor's one order is to pursue or to hold".into()));
            };
            self.end(pursuit, witness);
            return Ok(());
        }
        self.take_picks(side, orders)?;
        if !self.awaits_anyone() && self.shown.is_empty() {
            self.show_slow_picks(witness);
        }
        if !self.awaits_anyone() {
            self.fight(witness);
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn narrate(situation: &Situation, phases: &[Phase<Battle>]) -> String {
        narrate::story(situation, phases)
    }
}
