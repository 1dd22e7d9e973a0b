//! Telling what happens on a map, as text.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{Briefing, Ending, Event, Hex, Map, Objective, Order, Place, Task, TerrainId, UnitId};
use crate::{Ratio, Side};

/// Follows the events of a record, and trusts none of them to be possible.
pub(crate) struct Chronicle<'a> {
    map: Map,
    objectives: &'a [Objective],
    names: BTreeMap<UnitId, String>,
    /// Where each unit is, and whether that is on the surface.
    posts: BTreeMap<UnitId, (Hex, bool)>,
    pub(super) briefing: Briefing,
    pub(crate) text: String,
    /// How much of the text is maps.
    drawn: usize,
    has_left_out: bool,
}

/// The bytes that the maps may take: so many, and more for each byte of the rest of the text.
const LEAST_ROOM: usize = 1 << 20;
const ROOM_A_BYTE: usize = 16;

impl<'a> Chronicle<'a> {
    pub(crate) fn new(
        map: &Map,
        objectives: &'a [Objective],
        names: BTreeMap<UnitId, String>,
        posts: impl IntoIterator<Item = (UnitId, Hex, bool)>,
    ) -> Self {
        let posts = posts.into_iter().map(|(id, at, surface)| (id, (at, surface))).collect();
        Chronicle {
            map: map.clone(),
            objectives,
            names,
            posts,
            briefing: Briefing::default(),
            text: String::new(),
            drawn: 0,
            has_left_out: false,
        }
    }

    /// Tells how the game begins.
    pub(crate) fn open(&mut self, summary: &str) -> fmt::Result {
        writeln!(self.text, "{summary}")?;
        writeln!(
            self.text,
            "A unit shows as its side's letter and its number; * marks an objective."
        )?;
        for (nth, objective) in self.objectives.iter().enumerate() {
            let site = self.briefing.site(nth, self.map.frame().place(objective.at));
            writeln!(self.text, "Objective {site} {}.", terms(objective))?;
        }
        self.draw()
    }

    /// Tells an order, unless it is to defend.
    pub(crate) fn order(&mut self, order: &Order) -> fmt::Result {
        let task = match order.task {
            Task::Defend => return Ok(()),
            Task::Move { to } => format!("move to {to}"),
            Task::Attack { target } => format!("attack {}", self.name(target)),
            Task::Demolish { at } => format!("demolish the bridge at {at}"),
        };
        writeln!(self.text, "  {} is ordered to {task}", self.name(order.unit))
    }

    pub(crate) fn event(&mut self, event: Event) -> fmt::Result {
        let (step, unit, deed) = match event {
            Event::Moved { unit, to, .. } => {
                let to = self.map.frame().nearest_hex(to);
                self.posts.entry(unit).or_insert((to, true)).0 = to;
                return Ok(());
            }
            Event::Fired { .. } | Event::Ended { .. } => return Ok(()),
            Event::Captured { step, unit, at } => {
                (step, unit, format!("takes the objective at {}", self.site(at)))
            }
            Event::Arrived { unit, at } => {
                return writeln!(
                    self.text,
                    "  {} arrives at {at} for the next turn",
                    self.name(unit)
                );
            }
            Event::Exited { step, unit, at, points } => {
                self.forget(unit);
                (
                    step,
                    unit,
                    format!(
                        "leaves by the exit at {}, and scores {}",
                        self.site(at),
                        figure(points)
                    ),
                )
            }
            Event::Scored { side, points } => {
                return writeln!(self.text, "  {side} scores {points} for what it holds");
            }
            Event::Destroyed { step, unit } => {
                self.forget(unit);
                (step, unit, "is destroyed".into())
            }
            Event::Bridged { step, unit, at } => {
                self.reshape(at, TerrainId::BRIDGE);
                (step, unit, format!("bridges {at}"))
            }
            Event::Demolished { step, unit, at } => {
                self.reshape(at, TerrainId::WATER);
                (step, unit, format!("demolishes the bridge at {at}"))
            }
        };
        writeln!(self.text, "  step {step}: {} {deed}", self.name(unit))
    }

    /// A place, with the name of the objective there if it has one.
    fn site(&self, at: Place) -> String {
        let nth = self.objectives.iter().position(|o| self.map.frame().place(o.at) == at);
        nth.map_or_else(|| at.to_string(), |nth| self.briefing.site(nth, at))
    }

    /// Puts a unit that has arrived on the map.
    pub(super) fn post(&mut self, id: UnitId, at: Place, is_surface: bool) {
        self.posts.insert(id, (self.map.frame().nearest_hex(at), is_surface));
    }

    fn reshape(&mut self, at: Place, terrain: TerrainId) {
        self.map = self.map.with(self.map.frame().nearest_hex(at), terrain);
    }

    pub(crate) fn ending(&mut self, winner: Option<Side>, by: Ending) -> fmt::Result {
        let Some(winner) = winner else {
            return writeln!(self.text, "\nA draw: points and losses are equal.");
        };
        let reason = match by {
            Ending::Rout => "the enemy has nothing left to fight with",
            Ending::Share => "it holds the share of the points that it needs",
            Ending::Points => "it holds more points",
            Ending::Losses => "the points are equal, and it lost less",
        };
        writeln!(self.text, "\nThe winner is {winner}: {reason}.")
    }

    /// Draws the map, if there is room. A surface unit hides an aircraft on the same hex.
    pub(crate) fn draw(&mut self) -> fmt::Result {
        let before = self.text.len();
        if self.drawn > LEAST_ROOM + ROOM_A_BYTE * (before - self.drawn) {
            return match std::mem::replace(&mut self.has_left_out, true) {
                true => Ok(()),
                false => {
                    writeln!(self.text, "  (from here on, few turns have a map: it is too large)")
                }
            };
        }
        let frame = self.map.frame();
        let mut marks = frame.grid(None);
        for objective in self.objectives {
            marks[objective.at] = Some(format!("{}*", self.map[objective.at].symbol()));
        }
        for surface in [false, true] {
            for (&id, &(at, _)) in self.posts.iter().filter(|(_, post)| post.1 == surface) {
                marks[at] = Some(tag(id));
            }
        }
        let width = self.names.keys().map(|&id| tag(id).len()).fold(3, usize::max);
        let picture = frame.draw(|hex| {
            let mark = marks[hex].clone().unwrap_or_else(|| self.map[hex].symbol().into());
            format!("{mark:width$}")
        });
        writeln!(self.text)?;
        picture.lines().try_for_each(|line| writeln!(self.text, "    {line}"))?;
        self.drawn += self.text.len() - before;
        Ok(())
    }

    pub(crate) fn forget(&mut self, id: UnitId) {
        self.posts.remove(&id);
    }

    pub(crate) fn name(&self, id: UnitId) -> String {
        self.names.get(&id).map_or_else(|| tag(id), |name| format!("{} {name}", tag(id)))
    }
}

/// What an objective pays, to follow its name.
pub(super) fn terms(objective: &Objective) -> String {
    let Objective { points, held_by, per_turn, only, exit, .. } = *objective;
    if let Some(side) = exit {
        return format!(
            "is an exit for {side}, worth {points} times the health of each unit that leaves"
        );
    }
    let often = if per_turn { " a turn" } else { "" };
    let whom = only.map(|side| format!(" to {side} only")).unwrap_or_default();
    format!(
        "is worth {points}{often}{whom}, and is held by {}",
        held_by.map_or("nobody", Side::name)
    )
}

/// Points, to a hundredth.
pub(super) fn figure(points: Ratio) -> f64 {
    (points.to_f64() * 100.0).round() / 100.0
}

pub(super) fn tag(id: UnitId) -> String {
    format!("{}{id}", if id.side() == Side::Blue { 'B' } else { 'R' })
}
