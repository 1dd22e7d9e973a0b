//! A game that a server keeps for a front end.

use std::sync::Mutex;

use sandtable_rules::file::Source;
use sandtable_rules::{BySide, Interactive, Phase, RULES_VERSION, Scenario, Scope, Side, json};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::budget::Budget;
use crate::error::{Code, Error, Result};
use crate::limits::{LARGE_GAME_BYTES, MAX_LEGAL};
use crate::orders;
use crate::registry::lock;
use crate::results::{Status, SubmitResult, ViewResult};
use crate::saved::{FORMAT, Saved, Submission};

/// An open game of any kind.
pub(crate) trait AnyOpenGame: Send + Sync {
    fn status(&self, id: u64) -> Status;
    fn view(&self, id: u64, side: Side) -> Result<ViewResult>;
    fn preview(&self, side: Side, question: Question) -> Result<Value>;
    fn submit(&self, id: u64, side: Side, orders: &[Value], budget: Budget)
    -> Result<SubmitResult>;
    /// About its bytes as it opened.
    fn footprint(&self) -> usize;
    fn save(&self) -> Saved;
    /// The file of a game that is over, between these `agents`.
    fn replay(&self, agents: BySide<String>, budget: Budget) -> Result<Value>;
}

pub(crate) struct OpenGame<G: Interactive> {
    scenario: G::Scenario,
    /// The version and the scenario's text of a game that was saved under earlier rules, with
    /// which it is saved again.
    earlier: Option<(u32, String)>,
    seed: u64,
    footprint: usize,
    play: Mutex<Play<G>>,
}

struct Play<G: Interactive> {
    game: G,
    /// Whether one phase may take longer than a message has.
    is_large: bool,
    submissions: Vec<(Side, Vec<G::Order>)>,
    /// What each side has seen since it last gave orders.
    events: BySide<Vec<Value>>,
}

impl<G: Interactive> OpenGame<G> {
    pub(crate) fn new(scenario: &G::Scenario, seed: u64) -> Self {
        let game = G::start(scenario, seed);
        let footprint = G::footprint(&game.view(Side::Blue));
        let is_large = footprint > LARGE_GAME_BYTES;
        let play =
            Mutex::new(Play { game, is_large, submissions: Vec::new(), events: BySide::default() });
        OpenGame { scenario: scenario.clone(), earlier: None, seed, footprint, play }
    }

    /// Plays a saved game again, and so checks it.
    pub(crate) fn load(saved: &Saved, budget: Budget) -> Result<Self> {
        let scenario = G::Scenario::read(&Source::new("saved.scenario", &saved.scenario));
        let scenario = scenario.map_err(|e| Code::InvalidParams.because(e))?;
        let mut loaded = Self::new(&scenario.under(saved.rules_version), saved.seed);
        loaded.earlier = (saved.rules_version < RULES_VERSION)
            .then(|| (saved.rules_version, saved.scenario.clone()));
        let departure = |key: &str, cause: String| match saved.rules_version {
            ..=RULES_VERSION => Error::at(key, cause),
            other => Error::at(
                key,
                format!(
                    "{cause} (it was saved under rules version {other}; this is {RULES_VERSION})"
                ),
            ),
        };
        let mut play = lock(&loaded.play);
        for (nth, Submission { side, orders }) in saved.submissions.iter().enumerate() {
            let played = play.submit(*side, orders, budget);
            budget.check()?;
            played
                .map_err(|error| departure(&format!("saved.submissions[{nth}]"), error.message))?;
        }
        if saved.outcome.zip(play.game.outcome()).is_some_and(|(stated, found)| stated != found) {
            return Err(departure("saved.outcome", "its orders lead to another".into()));
        }
        let turn = G::turn(&play.game);
        drop(play);
        if saved.turn.is_some_and(|stated| stated != turn) {
            return Err(departure("saved.turn", format!("its submissions lead to turn {turn}")));
        }
        Ok(loaded)
    }
}

impl<G: Interactive> Play<G> {
    fn check_turn(&self, side: Side) -> Result<()> {
        let cause = match (self.game.awaits(side), self.game.outcome()) {
            (true, _) => return Ok(()),
            (false, Some(_)) => "the game is over".into(),
            (false, None) => format!("it is not {side}'s turn: the game awaits {}", side.enemy()),
        };
        Err(Code::OutOfTurn.because(cause))
    }

    fn submit(&mut self, side: Side, orders: &[Value], budget: Budget) -> Result<()> {
        self.check_turn(side)?;
        let orders = orders::read::<G>(orders).map_err(|e| Code::InvalidParams.because(e))?;
        let mut seen = if self.is_large {
            let (mut game, orders) = (self.game.clone(), orders.clone());
            let work =
                move |_: &dyn Fn() -> bool| play(&mut game, side, &orders).map(|seen| (game, seen));
            let (game, seen) = budget.spend_on(work).ok_or_else(|| budget.overrun())??;
            self.game = game;
            seen
        } else {
            play(&mut self.game, side, &orders)?
        };
        self.events[side].clear();
        Side::BOTH.into_iter().for_each(|side| self.events[side].append(&mut seen[side]));
        self.submissions.push((side, orders));
        Ok(())
    }

    fn status(&self, id: u64) -> Status {
        let awaits = Side::BOTH.into_iter().filter(|&side| self.game.awaits(side)).collect();
        Status { id, game: G::NAME, turn: self.game.turn(), awaits, outcome: self.game.outcome() }
    }

    fn news(&self, id: u64, side: Side) -> SubmitResult {
        SubmitResult { status: self.status(id), events: self.events[side].clone() }
    }
}

/// Submits `orders`, and gives what each side sees.
fn play<G: Interactive>(
    game: &mut G,
    side: Side,
    orders: &[G::Order],
) -> Result<BySide<Vec<Value>>> {
    let mut seen = BySide::<Vec<Value>>::default();
    game.submit_watched(side, orders, &mut |side, event| seen[side].push(event))?;
    Ok(seen)
}

/// What a front end asks before it submits.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    /// What may be ordered beside those `chosen`, of these `units` or else of all.
    Legal { chosen: &'a [Value], units: Option<&'a [u32]> },
    /// The way of this order.
    Route(&'a Value),
}

impl Question<'_> {
    pub(crate) fn about<G: Interactive>(self, view: &G::View) -> Result<Value> {
        match self {
            Question::Legal { chosen, units } => {
                let chosen =
                    orders::read::<G>(chosen).map_err(|e| Code::InvalidParams.because(e))?;
                G::legal_within(view, &chosen, Scope { units, most: MAX_LEGAL }).ok_or_else(|| {
                    Code::OverLimit.because(format!(
                        "there are more than {MAX_LEGAL} places and targets to list; ask for some \"units\" at a time"
                    ))
                })
            }
            Question::Route(order) => {
                let order = orders::read_one::<G>(order).map_err(|e| Error::at("order", e))?;
                Ok(G::route(view, &order)?)
            }
        }
    }
}

impl<G: Interactive> AnyOpenGame for OpenGame<G> {
    fn status(&self, id: u64) -> Status {
        lock(&self.play).status(id)
    }

    fn view(&self, id: u64, side: Side) -> Result<ViewResult> {
        let play = lock(&self.play);
        let view = play.game.view(side);
        let display = G::display(&self.scenario, &view);
        let view = json::write_view::<G>(&view).and_then(|text| Ok(RawValue::from_string(text)?));
        let view = view.map_err(|error| Code::Internal.because(error))?;
        Ok(ViewResult { news: play.news(id, side), view, display })
    }

    fn preview(&self, side: Side, question: Question) -> Result<Value> {
        let play = lock(&self.play);
        play.check_turn(side)?;
        question.about::<G>(&play.game.view(side))
    }

    fn submit(
        &self,
        id: u64,
        side: Side,
        orders: &[Value],
        budget: Budget,
    ) -> Result<SubmitResult> {
        let mut play = lock(&self.play);
        play.submit(side, orders, budget).map(|()| play.news(id, side))
    }

    fn footprint(&self) -> usize {
        self.footprint
    }

    fn save(&self) -> Saved {
        let play = lock(&self.play);
        let write = |order| serde_json::to_value(order).expect("an order is JSON");
        let submissions = (play.submissions.iter()).map(|(side, orders)| Submission {
            side: *side,
            orders: orders.iter().map(write).collect(),
        });
        let (rules_version, scenario) =
            self.earlier.clone().unwrap_or_else(|| (RULES_VERSION, self.scenario.write()));
        Saved {
            format: Some(FORMAT),
            game: G::NAME.into(),
            rules_version,
            scenario,
            seed: self.seed,
            turn: Some(play.game.turn()),
            submissions: submissions.collect(),
            outcome: None,
        }
    }

    /// The true events are not kept, so the game is played again for them.
    fn replay(&self, agents: BySide<String>, budget: Budget) -> Result<Value> {
        let Saved { format, game: name, rules_version, scenario, seed, .. } = self.save();
        let play = lock(&self.play);
        let outcome = play.game.outcome();
        let outcome = outcome.ok_or_else(|| Code::OutOfTurn.because("the game is not over"))?;
        let mut game = G::start(&self.scenario, seed);
        let mut phases = Vec::new();
        let mut rest = &play.submissions[..];
        while !rest.is_empty() {
            budget.check()?;
            let awaited = Side::BOTH.into_iter().filter(|&side| game.awaits(side)).count();
            let mut phase = Phase::<G>::default();
            for (side, orders) in rest.split_off(..awaited).expect("the last phase was finished") {
                game.submit(*side, orders, &mut |event| phase.events.push(event))?;
                phase.orders[*side] = Some(orders.clone());
            }
            phases.push(phase);
        }
        Ok(json!({
            "format": format,
            "game": name,
            "rules_version": rules_version,
            "agents": agents,
            "outcome": outcome,
            "seed": seed,
            "scenario": scenario,
            "phases": phases,
        }))
    }
}
