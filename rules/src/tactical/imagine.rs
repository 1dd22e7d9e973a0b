//! Making up a true state that fits a view.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Hex, Place, Tactical, Unit, UnitId, View};
use crate::{BySide, Dice, Ratio};

/// The most places by which unseen enemies are placed, which bounds the cost.
const MOST_HAUNTS: usize = 32;
/// The most hexes that are tried for one unseen enemy, which does so too.
const MOST_TRIES: usize = 1000;

pub(super) fn state(view: &View, seed: u64) -> Tactical {
    let mut game = Tactical {
        needs: view.needs,
        uses_supply: view.uses_supply,
        turn: view.turn,
        starting_firepower: BySide::new(|_| view.starting_firepower),
        losses: view.losses,
        arrivals: view.arrivals.clone(),
        scored: view.scored,
        briefings: BySide::new(|side| view.briefing.clone().filter(|_| side == view.side)),
        ..Tactical::empty(
            Arc::clone(&view.map),
            view.objectives.clone(),
            view.turns,
            view.fog,
            seed,
        )
    };
    view.units.iter().for_each(|&unit| game.place(unit));
    for contact in view.contacts.iter().filter(|contact| contact.in_sight) {
        game.place(contact.unit);
        if !game.sight.exposes(&view.map, &contact.unit) {
            game.roster[contact.unit.id].revealed_until = view.turn;
        }
    }
    for contact in view.contacts.iter().filter(|contact| !contact.in_sight) {
        let turns_unseen = u64::from(view.turn.saturating_sub(contact.turn) + 1);
        let radius = contact.unit.stats.speed.of(turns_unseen) as u32;
        // A unit that had dug in has most likely stayed.
        let draws = if contact.unit.fortification > Ratio::ZERO { 24 } else { 2 };
        game.hide(contact.unit, radius, &[contact.unit.at], draws);
    }
    game.add_strangers(view);

    let enemy = view.side.enemy();
    let standing: Ratio =
        game.roster.units_of(enemy).chain(view.to_come(enemy)).map(Unit::worth).sum();
    game.starting_firepower[enemy] = standing + view.losses[enemy];
    game.look_around();
    view.contacts.iter().for_each(|&contact| game.sight.note(contact));
    game
}

/// The enemy's starting firepower over the viewer's, as far as the view tells. Early in a game, a side
/// that holds every objective is the defender, and the weaker.
fn supposed_odds(view: &View) -> Ratio {
    let holds_all = |side| view.objectives.iter().all(|town| town.held_by == Some(side));
    let is_telling = !view.objectives.is_empty() && 3 * view.turn <= view.turns + 3;
    Ratio::new(match view.side {
        side if is_telling && holds_all(side) => 1.5,
        side if is_telling && holds_all(side.enemy()) => 0.7,
        _ => 1.0,
    })
}

/// Where enemies that have never been seen are likely to be: with those that have, at their side's
/// objectives, or else across the map from the viewer.
fn haunts(view: &View) -> Vec<Hex> {
    let frame = view.map.frame();
    let held = view.objectives.iter().filter(|town| town.held_by == Some(view.side.enemy()));
    let known = view.contacts.iter().map(|contact| contact.unit.at).chain(held.map(|town| town.at));
    let opposite = view.units.first().map(|unit| {
        let Place(column, row) = frame.place(unit.at);
        let (columns, rows) = frame.size();
        frame.nearest_hex(Place(columns - 1 - column, rows - 1 - row))
    });
    let known = Vec::from_iter(known.take(MOST_HAUNTS));
    if known.is_empty() { opposite.into_iter().collect() } else { known }
}

/// The enemy's objectives, in an order in which it might garrison them: rich and strong ones tend to come first.
fn posts(view: &View, dice: &mut Dice) -> Vec<Hex> {
    let held = view.objectives.iter().filter(|town| town.held_by == Some(view.side.enemy()));
    let mut posts = Vec::from_iter(held.map(|town| {
        let worth = u64::from(town.points) * dice.within(100..=400) as u64;
        (view.map[town.at].cover.of(worth), town.at)
    }));
    posts.sort_by_key(|&(worth, _)| Reverse(worth));
    posts.into_iter().map(|(_, at)| at).collect()
}

impl Tactical {
    /// Hides the units that the enemy's supposed strength leaves unaccounted for. They are modelled
    /// on the viewer's own. Most of its objectives that cannot be seen into get a garrison.
    fn add_strangers(&mut self, view: &View) {
        let enemy = view.side.enemy();
        let known = || view.contacts.iter().map(|contact| &contact.unit).chain(view.to_come(enemy));
        let accounted = view.losses[enemy] + known().map(Unit::worth).sum();
        let supposed = view.starting_firepower * supposed_odds(view);
        let mut missing = supposed - accounted.min(supposed);
        let taken = BTreeSet::from_iter(known().map(|unit| unit.id));
        let ids = (0..).map(|nth| UnitId::new(enemy, nth)).filter(|id| !taken.contains(id));
        let own = Vec::from_iter(view.units.iter().chain(view.to_come(view.side)));
        let models = own.iter().cycle().take(own.len() * 3 / 2 + 1);
        let mut towns = posts(view, &mut self.dice).into_iter();
        let haunts = haunts(view);
        for (id, model) in ids.zip(models) {
            // An enemy that has not lost has a unit, unless the view is of what is in plain sight.
            let is_needed = supposed > Ratio::ZERO
                && self.roster.units_of(enemy).chain(view.to_come(enemy)).next().is_none();
            if missing >= model.stats.firepower || is_needed {
                missing = missing - model.stats.firepower.min(missing);
                let unit = Unit::new(view.map.rules(), id, model.kind, model.at);
                let town = towns.find(|&at| self.can_hide(&unit, at));
                let is_fortress = |at: Hex| view.map[at].cover >= Ratio::new(2.0);
                match town.filter(|&at| self.dice.chance(if is_fortress(at) { 90 } else { 60 })) {
                    Some(at) => self.place(Unit { at, ..unit }),
                    None => self.hide(unit, u32::MAX, &haunts, 8),
                }
            }
        }
    }

    fn can_hide(&self, unit: &Unit, at: Hex) -> bool {
        self.map[at].admits(unit.domain())
            && self.roster.occupant(at, unit.domain()).is_none()
            && !self.sight.exposes(&self.map, &Unit { at, ..*unit })
            && self.objectives.iter().all(|o| o.at != at || o.held_by == Some(unit.id.side()))
    }

    /// Places `unit` out of sight within `radius` of where it was, if it finds such a hex. Of so many
    /// `draws` it takes the nearest to one of its `haunts`.
    fn hide(&mut self, unit: Unit, radius: u32, haunts: &[Hex], draws: usize) {
        let frame = self.map.frame();
        let (Place(column, row), (columns, rows)) = (frame.place(unit.at), frame.size());
        let reach = radius.min((columns + rows) as u32) as i32;
        let mut dice = Dice::new(self.dice.below(1 << 30) as u64);
        let mut near = |middle: i32, size: i32| {
            dice.within((middle - reach).max(0)..=(middle + reach).min(size - 1))
        };
        let tries = (0..MOST_TRIES).map(|_| Place(near(column, columns), near(row, rows)));
        let fits = |&at: &Hex| at.distance(unit.at) <= radius && self.can_hide(&unit, at);
        let drawn = tries.map(|place| frame.nearest_hex(place)).filter(fits).take(draws);
        let remoteness = |at: &Hex| haunts.iter().map(|haunt| haunt.distance(*at)).min();
        if let Some(at) = drawn.min_by_key(remoteness) {
            self.place(Unit { at, ..unit });
        }
    }
}
