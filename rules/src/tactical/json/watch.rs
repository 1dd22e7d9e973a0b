//! What each side sees of a phase.

use std::collections::BTreeSet;
use std::mem::{replace, take};
use std::sync::mpsc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::tactical::{Event, Place, Tactical, Unit, UnitId};
use crate::{Game, IllegalOrder, Ratio, Side};

/// One thing that a side sees on the board. Steps count from 1 in each turn.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
#[schemars(rename = "BoardEvent")]
pub(crate) enum Seen {
    /// The enemy `unit` came into sight `at` this place. An army shows its `size`, not a `type`.
    Sighted {
        #[serde(skip_serializing_if = "Option::is_none")]
        step: Option<u32>,
        unit: UnitId,
        at: Place,
        #[serde(skip_serializing_if = "Option::is_none")]
        r#type: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<Ratio>,
    },
    /// The enemy `unit` went out of sight. With no `step`, it did so between steps.
    Lost {
        #[serde(skip_serializing_if = "Option::is_none")]
        step: Option<u32>,
        unit: UnitId,
    },
    /// An unseen enemy took the objective `at`.
    Captured { step: u32, at: Place },
    /// An unseen enemy turned the water `at` into a bridge.
    Bridged { step: u32, at: Place },
    /// An unseen enemy turned the bridge `at` into water.
    Demolished { step: u32, at: Place },
    /// An unseen enemy left by the exit `at`, which paid its side `points`.
    Exited { step: u32, at: Place, points: Ratio },
    #[serde(untagged)]
    Whole(Event),
}

/// The events between two looks around, and the units that their enemies saw at each, by number.
pub(crate) struct Interval<E> {
    pub(super) events: Vec<E>,
    before: Vec<Unit>,
    after: Vec<Unit>,
}

/// Submits `orders` to a `game` that is played on a `board`, and cuts what follows into intervals.
pub(crate) fn watch<G: Game>(
    game: &mut G,
    board: fn(&mut G) -> &mut Tactical,
    side: Side,
    orders: &[G::Order],
) -> Result<Vec<Interval<G::Event>>, IllegalOrder> {
    let (lookout, glances) = mpsc::channel();
    let mut intervals = Vec::new();
    let mut events = Vec::new();
    let mut seen = board(game).sight.glance();
    let mut catch_up = |events: &mut Vec<G::Event>| {
        for after in glances.try_iter() {
            let before = replace(&mut seen, Vec::clone(&after));
            intervals.push(Interval { events: take(events), before, after });
        }
    };
    board(game).sight.lookout = Some(lookout);
    let result = game.submit(side, orders, &mut |event| {
        catch_up(&mut events);
        events.push(event);
    });
    board(game).sight.lookout = None;
    catch_up(&mut events);
    intervals.push(Interval { events, before: seen.clone(), after: seen });
    result.map(|()| intervals)
}

impl<E> Interval<E> {
    /// What `side` sees of it: enemies that appear, what `censor` leaves of each event, and enemies
    /// that vanish. `on_board` picks out the board's events, and `sighted` describes an enemy.
    pub(crate) fn seen_by<S: From<Seen>>(
        &self,
        side: Side,
        on_board: fn(&E) -> Option<Event>,
        sighted: impl Fn(Option<u32>, &Unit) -> Seen,
        censor: impl Fn(&E) -> Option<S>,
    ) -> Vec<S> {
        let deeds = || self.events.iter().filter_map(on_board);
        let was_seen = |id: UnitId| id.side() == side || holds(&self.before, id);
        let seen_to_go = BTreeSet::from_iter(deeds().filter_map(|event| match event {
            Event::Destroyed { unit, .. } => Some(unit),
            Event::Exited { unit, .. } if was_seen(unit) => Some(unit),
            _ => None,
        }));
        let is_seen =
            |id: UnitId| id.side() == side || holds(&self.after, id) || seen_to_go.contains(&id);
        // The step of a deed that is hidden would tell that there was one.
        let known = deeds().filter_map(doer).find(|&(_, id)| was_seen(id) || is_seen(id));
        let step = known.map(|(step, _)| step);

        let appeared = self.after.iter().filter(|unit| !was_seen(unit.id));
        let mut seen = Vec::from_iter(appeared.map(|unit| sighted(step, unit).into()));
        seen.extend(self.events.iter().filter_map(|event| {
            let Some(event) = on_board(event) else { return censor(event) };
            Some(S::from(match event {
                Event::Moved { unit, .. } if !was_seen(unit) || !is_seen(unit) => return None,
                Event::Captured { step, unit, at } if !is_seen(unit) => Seen::Captured { step, at },
                Event::Bridged { step, unit, at } if !is_seen(unit) => Seen::Bridged { step, at },
                Event::Demolished { step, unit, at } if !is_seen(unit) => {
                    Seen::Demolished { step, at }
                }
                Event::Arrived { unit, .. } if !is_seen(unit) => return None,
                Event::Exited { step, unit, at, points } if !is_seen(unit) => {
                    Seen::Exited { step, at, points }
                }
                // Fire, and so whatever it destroys, is always seen.
                _ => Seen::Whole(event),
            }))
        }));
        let vanished = self.before.iter().filter(|unit| !is_seen(unit.id));
        seen.extend(vanished.map(|unit| Seen::Lost { step, unit: unit.id }.into()));
        seen
    }
}

fn holds(units: &[Unit], id: UnitId) -> bool {
    units.binary_search_by_key(&id, |unit| unit.id).is_ok()
}

/// In which step `event` happened, and by whom or to whom.
fn doer(event: Event) -> Option<(u32, UnitId)> {
    match event {
        Event::Moved { step, unit, .. }
        | Event::Fired { step, unit, .. }
        | Event::Destroyed { step, unit }
        | Event::Bridged { step, unit, .. }
        | Event::Demolished { step, unit, .. }
        | Event::Exited { step, unit, .. }
        | Event::Captured { step, unit, .. } => Some((step, unit)),
        Event::Ended { .. } | Event::Arrived { .. } | Event::Scored { .. } => None,
    }
}
