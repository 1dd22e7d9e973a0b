//! A seat's view as arrays. `docs/grid.md` in the repository gives the meaning of each number.

use sandtable_rules::Ratio;
use sandtable_rules::tactical::{Domain, Task, Unit, View};

use super::actions::{self, MASKED, Offers};
use super::ground::{self, Ground};
use super::shape::GridShape;

/// Declares the planes that follow those of the terrain.
macro_rules! planes {
    ($($plane:ident $name:literal,)*) => {
        #[derive(Clone, Copy)]
        enum Plane { $($plane),* }

        const PLANES: &[&str] = &[$($name),*];
    };
}

planes! {
    ObjectiveKind "objective_kind",
    Prize "prize",
    EnemyPrize "enemy_prize",
    IsOurs "is_ours",
    IsTheirs "is_theirs",
    OwnStrength "own_strength",
    OwnType "own_type",
    OwnAir "own_air",
    OwnArrival "own_arrival",
    EnemyStrength "enemy_strength",
    EnemyType "enemy_type",
    EnemyAir "enemy_air",
    EnemyArrival "enemy_arrival",
    EnemyRange "enemy_range",
    EnemyFortification "enemy_fortification",
    EnemyAge "enemy_age",
}

/// One seat's arrays, which are the caller's. Each is in row-major order, and of the size that the
/// [`GridShape`] and the lists of names give.
#[derive(Debug)]
pub struct GridObservation<'a> {
    /// `[plane, row, column]`.
    pub planes: &'a mut [u8],
    /// `[global column]`.
    pub global: &'a mut [i16],
    /// `[unit, unit column]`: the seat's own units, each in the same place for the whole game.
    pub units: &'a mut [i16],
    /// `[unit]`: 1 for each that is on the map.
    pub unit_mask: &'a mut [i8],
    /// `[unit, action]`: 1 for each legal action. A unit that is absent has only action 0.
    pub action_mask: &'a mut [i8],
    /// `[unit, action]`: the cell at which each legal action is aimed, as `row × columns + column`.
    pub targets: &'a mut [i32],
}

impl GridObservation<'_> {
    /// The name of each plane.
    pub const PLANES: &'static [&'static str] =
        &crate::joined::<{ ground::PLANES.len() + PLANES.len() }>(&ground::PLANES, PLANES);
    /// The name of each column of `global`.
    pub const GLOBAL: &'static [&'static str] = &[
        "turn",
        "turns_left",
        "scored",
        "enemy_scored",
        "losses",
        "enemy_losses",
        "needs",
        "enemy_needs",
    ];
    /// The name of each column of a unit.
    pub const UNIT: &'static [&'static str] = &[
        "row",
        "column",
        "type",
        "strength",
        "firepower",
        "speed",
        "range",
        "damage",
        "fatigue",
        "fortification",
        "supply",
        "order",
        "goal_row",
        "goal_column",
    ];
    /// The name of each action.
    pub const ACTIONS: &'static [&'static str] = &actions::NAMES;

    pub(super) fn fill(self, view: &View, ground: &Ground, offers: &[Offers], shape: GridShape) {
        let (terrain, rest) = self.planes.split_at_mut(ground.planes.len());
        terrain.copy_from_slice(&ground.planes);
        assert_eq!(rest.len(), PLANES.len() * shape.cells(), "the planes are of another shape");
        rest.fill(0);
        draw(view, rest, shape);
        self.global.copy_from_slice(&global(view));

        self.units.fill(0);
        self.unit_mask.fill(0);
        for unit in &view.units {
            let nth = usize::from(unit.id.0 / 2);
            self.units[nth * Self::UNIT.len()..][..Self::UNIT.len()]
                .copy_from_slice(&row(unit, view));
            self.unit_mask[nth] = 1;
        }
        let masks = self.action_mask.as_chunks_mut().0;
        let targets = self.targets.as_chunks_mut().0;
        for (nth, offers) in offers.iter().enumerate() {
            masks[nth] = offers.targets.map(|target| i8::from(target != MASKED));
            targets[nth] = offers.targets.map(|target| target.max(0));
        }
    }
}

fn percent(ratio: Ratio) -> i16 {
    (100.0 * ratio.to_f32()).round() as i16
}

/// Four times its firepower as it now is, and at least 1.
fn strength(unit: &Unit, view: &View) -> f32 {
    (4.0 * view.map.rules().strength(unit).to_f32()).max(1.0)
}

fn byte(number: u32) -> u8 {
    number.min(255) as u8
}

fn draw(view: &View, planes: &mut [u8], shape: GridShape) {
    let frame = view.map.frame();
    let mut set = |hex, values: &[(Plane, u8)]| {
        let cell = shape.cell(frame.place(hex));
        values
            .iter()
            .for_each(|&(plane, value)| planes[plane as usize * shape.cells() + cell] = value);
    };
    let (own, enemy) = (view.side, view.side.enemy());
    for objective in &view.objectives {
        let pays = |side| objective.exit.or(objective.only).is_none_or(|paid| paid == side);
        let prize = |side| if pays(side) { byte(objective.points) } else { 0 };
        let kind = if objective.exit.is_some() { 3 } else { 1 + u8::from(objective.per_turn) };
        set(
            objective.at,
            &[
                (Plane::ObjectiveKind, kind),
                (Plane::Prize, prize(own)),
                (Plane::EnemyPrize, prize(enemy)),
                (Plane::IsOurs, (objective.held_by == Some(own)).into()),
                (Plane::IsTheirs, (objective.held_by == Some(enemy)).into()),
            ],
        );
    }
    for arrival in view.arrivals.iter().rev() {
        let plane =
            if arrival.unit.id.side() == own { Plane::OwnArrival } else { Plane::EnemyArrival };
        set(arrival.unit.at, &[(plane, byte(arrival.turn.saturating_sub(view.turn).max(1)))]);
    }
    for unit in &view.units {
        let strength = strength(unit, view) as u8;
        match unit.domain() {
            Domain::Air => set(unit.at, &[(Plane::OwnAir, strength)]),
            _ => set(
                unit.at,
                &[
                    (Plane::OwnStrength, strength),
                    (Plane::OwnType, unit.kind.number().saturating_add(1)),
                ],
            ),
        }
    }
    // One that is in sight is drawn over one that is only remembered.
    for in_sight in [false, true] {
        for contact in view.contacts.iter().filter(|contact| contact.in_sight == in_sight) {
            let unit = &contact.unit;
            let strength = strength(unit, view) as u8;
            let age =
                if in_sight { 0 } else { byte(view.turn.saturating_sub(contact.turn).max(1)) };
            match unit.domain() {
                Domain::Air => set(unit.at, &[(Plane::EnemyAir, strength)]),
                _ => set(
                    unit.at,
                    &[
                        (Plane::EnemyStrength, strength),
                        (Plane::EnemyType, unit.kind.number().saturating_add(1)),
                        (Plane::EnemyRange, byte(unit.stats.range)),
                        (Plane::EnemyFortification, percent(unit.fortification) as u8),
                        (Plane::EnemyAge, age),
                    ],
                ),
            }
        }
    }
}

fn global(view: &View) -> [i16; GridObservation::GLOBAL.len()] {
    let (own, enemy) = (view.side, view.side.enemy());
    let whole = |ratio: Ratio| ratio.to_f32().round() as i16;
    let losses =
        |side| (100.0 * view.losses[side].to_f32() / view.starting_firepower.to_f32()) as i16;
    let needs = |side| view.needs[side].map_or(0, percent);
    let turns_left = (view.turns + 1).saturating_sub(view.turn);
    [
        view.turn as i16,
        turns_left as i16,
        whole(view.scored[own]),
        whole(view.scored[enemy]),
        losses(own),
        losses(enemy),
        needs(own),
        needs(enemy),
    ]
}

fn row(unit: &Unit, view: &View) -> [i16; GridObservation::UNIT.len()] {
    let frame = view.map.frame();
    let at = frame.place(unit.at);
    let (order, goal) = match unit.task {
        Task::Move { to } => (1, to),
        Task::Attack { target } => {
            let contact = view.contacts.iter().find(|contact| contact.unit.id == target);
            (2, contact.map_or(at, |contact| frame.place(contact.unit.at)))
        }
        Task::Demolish { at } => (3, at),
        _ => (0, at),
    };
    let fourths = |ratio: Ratio| (4.0 * ratio.to_f32()) as i16;
    [
        at.1 as i16,
        at.0 as i16,
        i16::from(unit.kind.number()) + 1,
        strength(unit, view) as i16,
        fourths(unit.stats.firepower),
        fourths(unit.stats.speed),
        unit.stats.range as i16,
        percent(unit.damage),
        percent(unit.fatigue),
        percent(unit.fortification),
        percent(unit.supply),
        order,
        goal.1 as i16,
        goal.0 as i16,
    ]
}
