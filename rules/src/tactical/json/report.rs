//! What a side of a tactical game is told beside what it sees on the board: which of its orders
//! came to nothing, and how the game was scored.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::Seen;
use crate::tactical::setback::Setback;
use crate::tactical::turn::Fate;
use crate::tactical::{Ending, Event, Order, Tactical, Task, UnitId};
use crate::{BySide, Ratio, Side};

/// One thing that a side of a tactical game is told.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
#[schemars(rename = "TacticalReport")]
pub(super) enum Report {
    /// The side's own `unit` gave up this `order` before it was done.
    Abandoned { unit: UnitId, order: Task, setback: Setback },
    /// The side's own `unit` neither moved nor fired in this turn. Its `order` stands.
    Stalled { unit: UnitId, order: Task, setback: Setback },
    /// The game ended `by` this rule, with each side's `points` and the fate of its fighting units.
    Ended { winner: Option<Side>, by: Ending, points: BySide<Ratio>, fates: BySide<Fate> },
    #[serde(untagged)]
    Board(Seen),
}

impl Report {
    /// Each of `orders` that a later one for the same unit overrules.
    pub(super) fn overruled(orders: &[Order]) -> impl Iterator<Item = Report> {
        let last = BTreeMap::from_iter(orders.iter().map(|order| (order.unit, order.task)));
        let overruled = orders.iter().filter(move |order| last[&order.unit] != order.task);
        overruled.map(|&Order { unit, task }| Report::Abandoned {
            unit,
            order: task,
            setback: Setback::Replaced,
        })
    }

    /// The orders that came to nothing in the turn that `game` has just played, with these `events`.
    pub(super) fn setbacks<'a>(
        game: &Tactical,
        events: impl Iterator<Item = &'a Event>,
    ) -> impl Iterator<Item = (Side, Report)> {
        let busy = BTreeSet::from_iter(events.filter_map(|event| match *event {
            Event::Moved { unit, .. } | Event::Fired { unit, .. } => Some(unit),
            _ => None,
        }));
        game.roster.iter().filter_map(move |piece| {
            let unit = piece.unit.id;
            let report = match piece.dropped {
                Some((order, setback)) => Report::Abandoned { unit, order, setback },
                None if busy.contains(&unit) => return None,
                None => Report::Stalled {
                    unit,
                    order: piece.unit.task,
                    setback: game.hindrance(piece)?,
                },
            };
            Some((unit.side(), report))
        })
    }

    /// What is `seen`, with the score added to the end of `game`.
    pub(super) fn of(seen: Seen, game: &Tactical) -> Report {
        match seen {
            Seen::Whole(Event::Ended { winner, by }) => Report::Ended {
                winner,
                by,
                points: BySide::new(|side| game.points(side)),
                fates: BySide::new(|side| game.fate(side)),
            },
            seen => Report::Board(seen),
        }
    }
}
