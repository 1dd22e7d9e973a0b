//! A moment of a game, what may be done in it, and what comes of that.
//!
//! Strengths and the score are floats, as they are in Atlatl. Only `+`, `−`, `×` and `÷` touch them,
//! so they are the same on every platform.

use std::sync::Arc;

use sandtable_rules::Side;

use super::unit::SIGHT;
use super::{BREAKS_BELOW, Deed, FULL, Field, Hex, Place, Unit};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    pub(crate) field: Arc<Field>,
    pub(crate) units: Vec<Unit>,
    /// Of each city.
    pub(crate) owners: Vec<Option<Side>>,
    /// Blue's.
    pub(crate) score: f64,
    /// How many have been played. The set-up is none.
    pub(crate) phase: u32,
    pub(crate) on_move: Side,
    pub(crate) is_setup: bool,
}

impl Position {
    pub(super) fn opening(field: Field, units: Vec<Unit>, owner: Option<Side>) -> Position {
        let mut position = Position {
            units,
            owners: vec![owner; field.cities.len()],
            score: 0.0,
            phase: 0,
            on_move: Side::Blue,
            is_setup: field.grounds.iter().any(|ground| ground.setup.is_some()),
            field: Arc::new(field),
        };
        position.ready_units();
        position
    }

    pub(crate) fn is_over(&self) -> bool {
        self.phase >= self.field.scoring.max_phases
    }

    /// About the most that either side can score: every enemy broken, and every city held.
    pub(crate) fn stakes(&self) -> f64 {
        let scoring = self.field.scoring;
        let has_cities = !self.field.cities.is_empty();
        let army = |side| FULL * self.units.iter().filter(|unit| unit.side == side).count() as f64;
        let cities = f64::from(scoring.max_phases * u32::from(has_cities)) * scoring.city_score;
        (army(Side::Red).max(army(Side::Blue) * scoring.loss_penalty.abs()) + cities.abs()).max(1.0)
    }

    /// The score as a share of the [stakes](Position::stakes).
    pub(crate) fn payoff(&self) -> f32 {
        (self.score / self.stakes()).clamp(-1.0, 1.0) as f32
    }

    pub(crate) fn unit_at(&self, hex: Hex) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.place == Place::At(hex))
    }

    pub(crate) fn sees(&self, side: Side, hex: Hex) -> bool {
        let is_near = |unit: &Unit| unit.distance(hex).is_some_and(|distance| distance <= SIGHT);
        self.units.iter().any(|unit| unit.side == side && is_near(unit))
    }

    pub(crate) fn seen_by(&self, side: Side) -> Position {
        let mut seen = self.clone();
        for unit in seen.units.iter_mut().filter(|unit| self.field.has_fog && unit.side != side) {
            if unit.hex().is_some_and(|hex| !self.sees(side, hex)) {
                unit.place = Place::Hidden;
            }
        }
        seen
    }

    pub(crate) fn may_enter(&self, unit: &Unit, hex: Hex) -> bool {
        unit.pace(self.field.terrain(hex)) > 0 && self.unit_at(hex).is_none()
    }

    /// What one unit may do after the set-up. No hidden enemy is near enough to change that.
    pub(crate) fn deeds_of(&self, nth: usize) -> Vec<Deed> {
        let unit = &self.units[nth];
        let Some(here) = unit.hex().filter(|_| unit.is_ready) else { return Vec::new() };
        let steps = |from: Hex| from.neighbors().into_iter().filter(|&to| self.may_enter(unit, to));
        let is_quick = |hex: &Hex| unit.pace(self.field.terrain(*hex)) == 2;
        let mut reach = Vec::from_iter(steps(here));
        for far in steps(here).filter(is_quick).flat_map(steps).filter(is_quick) {
            reach.extend((!reach.contains(&far)).then_some(far));
        }
        let targets = (0..self.units.len()).filter(|&other| unit.has_in_range(&self.units[other]));
        let moves = reach.into_iter().map(|to| Deed::Move(nth, to));
        targets.map(|target| Deed::Fire(nth, target)).chain(moves).collect()
    }

    /// All that the side on move may do.
    pub(crate) fn deeds(&self) -> Vec<Deed> {
        let units = 0..self.units.len();
        let setups = |nth| {
            let moves = self.field.hexes().map(move |to| Deed::Deploy(nth, to));
            let exchanges = units.clone().map(move |other| Deed::Exchange(nth, other));
            moves.chain(exchanges).filter(|&deed| self.allows(deed))
        };
        let mut deeds = vec![Deed::Pass];
        match self.is_setup {
            true => deeds.extend(units.clone().flat_map(setups)),
            false => deeds.extend(units.clone().flat_map(|nth| self.deeds_of(nth))),
        }
        deeds
    }

    pub(crate) fn allows(&self, deed: Deed) -> bool {
        // As in Atlatl, units may be set up in one hex, and in terrain that they could not enter.
        let deploys = |nth: usize, to: Option<Hex>| {
            let is_zone = to.is_some_and(|to| self.field.is_setup_of(self.on_move, to));
            self.is_setup && self.units[nth].is_ready && is_zone
        };
        match deed {
            Deed::Pass => true,
            Deed::Move(nth, _) | Deed::Fire(nth, _) => {
                !self.is_setup && self.deeds_of(nth).contains(&deed)
            }
            Deed::Deploy(nth, to) => deploys(nth, Some(to)),
            Deed::Exchange(nth, other) => {
                self.units[other].is_ready && deploys(nth, self.units[other].hex())
            }
        }
    }

    /// Carries out a `deed` that is [allowed](Position::allows). That may end the phase.
    pub(crate) fn apply(&mut self, deed: Deed) {
        self.act(deed);
        if deed == Deed::Pass { self.end_phase() } else { self.settle() }
    }

    /// Ends the phase if no unit has yet to act.
    pub(crate) fn settle(&mut self) {
        if !self.units.iter().any(|unit| unit.is_ready) {
            self.end_phase();
        }
    }

    /// Carries out a `deed`, and lets the phase go on.
    pub(crate) fn act(&mut self, deed: Deed) {
        match deed {
            Deed::Pass => {}
            Deed::Move(nth, to) => {
                self.units[nth] = Unit { place: Place::At(to), is_ready: false, ..self.units[nth] };
            }
            Deed::Fire(nth, target) => self.fire(nth, target),
            Deed::Deploy(nth, to) => self.units[nth].place = Place::At(to),
            Deed::Exchange(a, b) => {
                (self.units[a].place, self.units[b].place) =
                    (self.units[b].place, self.units[a].place);
            }
        }
    }

    /// What the fire of `shooter` would take from `target`, whatever the range.
    pub(crate) fn damage(&self, shooter: &Unit, target: &Unit) -> f64 {
        target.hex().map_or(0.0, |hex| shooter.damage(target, self.field.terrain(hex)))
    }

    fn fire(&mut self, shooter: usize, target: usize) {
        let mut loss = self.damage(&self.units[shooter], &self.units[target]);
        self.units[shooter].is_ready = false;
        let target = &mut self.units[target];
        target.strength -= loss;
        if target.strength < BREAKS_BELOW {
            loss += target.strength.max(0.0);
            target.place = Place::Broken;
        }
        self.score +=
            loss * if target.side == Side::Red { 1.0 } else { self.field.scoring.loss_penalty };
    }

    fn end_phase(&mut self) {
        if self.is_setup {
            self.is_setup = self.on_move == Side::Blue;
        } else {
            self.score_cities();
            self.phase += 1;
        }
        self.on_move = self.on_move.enemy();
        if !self.is_over() {
            self.ready_units();
        }
    }

    fn score_cities(&mut self) {
        let each = self.field.scoring.city_score / self.owners.len().max(1) as f64;
        for (nth, &city) in self.field.cities.iter().enumerate() {
            self.owners[nth] = self.unit_at(city).map(|unit| unit.side).or(self.owners[nth]);
        }
        self.score +=
            self.owners.iter().flatten().map(|side| each * f64::from(side.sign())).sum::<f64>();
    }

    fn ready_units(&mut self) {
        for unit in &mut self.units {
            unit.is_ready = unit.side == self.on_move && unit.place != Place::Broken;
        }
    }
}
