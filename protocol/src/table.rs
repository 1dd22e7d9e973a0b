//! A game that a server keeps for a front end.

use std::sync::Mutex;

use sandtable_rules::file::{Source, check_format};
use sandtable_rules::{BySide, Interactive, RULES_VERSION, Scenario, Side, json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Code, Error, Result};
use crate::orders;
use crate::results::{Status, SubmitResult, ViewResult};
use crate::schema::AnyOrder;
use crate::shelf::lock;

const FORMAT: u32 = 1;

/// A game, complete in itself. It holds both sides' secrets.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Saved {
    /// 1 by default.
    format: Option<u32>,
    pub(crate) game: String,
    /// The version of the rules that it is played by, now and after it is loaded.
    rules_version: u32,
    /// The scenario's file, with every number of its rules.
    scenario: String,
    /// The dice.
    seed: u64,
    /// The turn that the submissions lead to. Left out, it is not checked.
    turn: Option<u32>,
    submissions: Vec<Submission>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
struct Submission {
    side: Side,
    #[schemars(with = "Vec<AnyOrder>")]
    orders: Vec<Value>,
}

impl Saved {
    pub(crate) fn read(text: &str) -> Result<Saved> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
        }
        let invalid = |error| Error::within("saved", error);
        let Header { format } = json::read(text).map_err(invalid)?;
        check_format(format.unwrap_or(FORMAT), FORMAT)
            .map_err(|cause| Error::at("saved", cause))?;
        json::read(text).map_err(invalid)
    }
}

/// An open game of any kind.
pub(crate) trait AnyTable: Send + Sync {
    fn status(&self, id: u64) -> Status;
    fn view(&self, id: u64, side: Side) -> Result<ViewResult>;
    fn preview(&self, side: Side, question: Question) -> Result<Value>;
    fn submit(&self, id: u64, side: Side, orders: &[Value]) -> Result<SubmitResult>;
    fn save(&self) -> Saved;
}

pub(crate) struct Table<G: Interactive> {
    scenario: G::Scenario,
    /// The version and the scenario's text of a game that was saved under earlier rules, with
    /// which it is saved again.
    earlier: Option<(u32, String)>,
    seed: u64,
    play: Mutex<Play<G>>,
}

struct Play<G: Interactive> {
    game: G,
    submissions: Vec<(Side, Vec<G::Order>)>,
    /// What each side has seen since it last gave orders.
    events: BySide<Vec<Value>>,
}

impl<G: Interactive> Table<G> {
    pub(crate) fn new(scenario: &G::Scenario, seed: u64) -> Self {
        let game = G::start(scenario, seed);
        let play = Mutex::new(Play { game, submissions: Vec::new(), events: BySide::default() });
        Table { scenario: scenario.clone(), earlier: None, seed, play }
    }

    /// Plays a saved game again, and so checks it.
    pub(crate) fn load(saved: &Saved) -> Result<Self> {
        let scenario = G::Scenario::read(&Source::new("saved.scenario", &saved.scenario));
        let scenario = scenario.map_err(|e| Code::InvalidParams.because(e))?;
        let mut table = Table::new(&scenario.under(saved.rules_version), saved.seed);
        table.earlier = (saved.rules_version < RULES_VERSION)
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
        let mut play = lock(&table.play);
        for (nth, Submission { side, orders }) in saved.submissions.iter().enumerate() {
            play.submit(*side, orders)
                .map_err(|error| departure(&format!("saved.submissions[{nth}]"), error.message))?;
        }
        let turn = G::turn(&play.game);
        drop(play);
        if saved.turn.is_some_and(|stated| stated != turn) {
            return Err(departure("saved.turn", format!("its submissions lead to turn {turn}")));
        }
        Ok(table)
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

    fn submit(&mut self, side: Side, orders: &[Value]) -> Result<()> {
        self.check_turn(side)?;
        let orders = orders::read::<G>(orders).map_err(|e| Code::InvalidParams.because(e))?;
        let mut seen = BySide::<Vec<Value>>::default();
        self.game.submit_watched(side, &orders, &mut |side, event| seen[side].push(event))?;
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

/// What a front end asks before it submits.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    /// What may be ordered beside these orders.
    Legal(&'a [Value]),
    /// The way of this order.
    Route(&'a Value),
}

impl Question<'_> {
    pub(crate) fn about<G: Interactive>(self, view: &G::View) -> Result<Value> {
        match self {
            Question::Legal(chosen) => {
                let chosen =
                    orders::read::<G>(chosen).map_err(|e| Code::InvalidParams.because(e))?;
                Ok(G::legal(view, &chosen))
            }
            Question::Route(order) => {
                let order = orders::read_one::<G>(order).map_err(|e| Error::at("order", e))?;
                Ok(G::route(view, &order)?)
            }
        }
    }
}

impl<G: Interactive> AnyTable for Table<G> {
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

    fn submit(&self, id: u64, side: Side, orders: &[Value]) -> Result<SubmitResult> {
        let mut play = lock(&self.play);
        play.submit(side, orders).map(|()| play.news(id, side))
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
        }
    }
}
