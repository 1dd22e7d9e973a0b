//! The rows that the policy and the critic read. None names a seat or a direction.

use sandtable_env::{Observation, Oversight, features, joined};
use sandtable_rules::Side;

use super::standing::{self, Standing, closeness, fire_on, share, to_army};
use super::{AtlatlMenu, DECLINE};
use crate::rules::{Atlatl, BREAKS_BELOW, Deed, Place, Position, Unit};

pub(super) const MOST_UNITS: usize = 12;
pub(super) const GLOBAL: &[&str] = Global::NAMES;
/// What an action does, and how its unit stands afterwards.
pub(super) const SLOT: &[&str] =
    &joined::<{ Effect::NAMES.len() + standing::NAMES.len() }>(Effect::NAMES, standing::NAMES);

pub(super) const OVERSIGHT: Oversight<Atlatl> = Oversight {
    columns: || {
        let global = [GLOBAL, &["score"]].concat();
        [&global, standing::NAMES, City::NAMES]
            .map(|row| row.iter().map(|&name| name.into()).collect())
    },
    observe: oversee,
};

features! {
    struct Global {
        on_move,
        setup,
        phases_left,
        /// Whether so few are left, this one included.
        last_phase,
        last_two,
        last_three,
        last_four,
        own_strength,
        enemy_strength,
        own_units,
        enemy_units,
        hidden_enemies,
        ready_units,
        /// What a point of strength costs its side.
        own_price,
        enemy_price,
        /// What all the cities earn from here to the end, and the lead in them times that.
        cities_worth,
        cities_lead,
        cities_prospect,
        /// What a hundred points are worth, as a payoff.
        rate,
    }
}

features! {
    struct Effect {
        passes,
        defers,
        moves,
        fires,
        /// The score that it earns at once.
        gain,
        breaks,
        /// Whether the units that are still ready can then break its target.
        sets_up_break,
        /// How its target stood, and how it stands afterwards.
        target_strength,
        target_margin_after,
        target_power,
        target_in_city,
        /// How its own unit stood.
        threat_before,
        doomed_before,
        power_before,
        in_city_before,
        city_closeness_before,
        enemy_closeness_before,
        /// Whether a friend that is still ready can take the place that it leaves.
        relieved,
    }
}

features! {
    struct City { ours, theirs, garrison, own_closeness, enemy_closeness }
}

pub(super) fn describe(menu: &AtlatlMenu, observation: &mut Observation) {
    let AtlatlMenu { position, side, .. } = menu;
    let standings =
        Vec::from_iter(position.units.iter().map(|unit| Standing::of(position, unit, *side)));
    let mut rows = Vec::from_iter(standings.iter().filter(|row| row.strength > 0.0));
    rows.sort_by(|a, b| b.enemy_closeness.total_cmp(&a.enemy_closeness));
    observation.global.extend(global(position, *side).values());
    observation.units.extend(rows.iter().take(MOST_UNITS).flat_map(|row| row.values()));

    let passes = menu.deed(DECLINE).is_some();
    let decline = Effect { passes: passes.into(), defers: (!passes).into(), ..Effect::default() };
    observation.slots.extend(decline.values().into_iter().chain(Standing::default().values()));
    let mut after = position.clone();
    for &deed in &menu.offers {
        let (Deed::Move(nth, _)
        | Deed::Fire(nth, _)
        | Deed::Deploy(nth, _)
        | Deed::Exchange(nth, _)) = deed
        else {
            continue;
        };
        after.units.clone_from(&position.units);
        after.score = position.score;
        after.act(deed);
        observation.slots.extend(effect(nth, deed, [position, &after], &standings).values());
        observation.slots.extend(Standing::of(&after, &after.units[nth], *side).values());
    }
}

fn effect(nth: usize, deed: Deed, [before, after]: [&Position; 2], stood: &[Standing]) -> Effect {
    let unit = &before.units[nth];
    let own = &stood[nth];
    let mut row = Effect {
        threat_before: own.threat,
        doomed_before: own.doomed,
        power_before: own.power,
        in_city_before: own.in_city,
        city_closeness_before: own.city_closeness,
        enemy_closeness_before: own.enemy_closeness,
        ..Effect::default()
    };
    if let Deed::Fire(_, target) = deed {
        let hit = &after.units[target];
        let theirs = &stood[target];
        let is_broken = hit.place == Place::Broken;
        let rest = fire_on(after, hit, |friend| friend.is_ready);
        row.fires = 1.0;
        row.gain = share(2.0 * (after.score - before.score).abs());
        row.breaks = is_broken.into();
        row.sets_up_break = (!is_broken && hit.strength - rest < BREAKS_BELOW).into();
        row.target_strength = theirs.strength;
        row.target_margin_after = share(2.0 * (hit.strength - BREAKS_BELOW).max(0.0));
        row.target_power = theirs.power;
        row.target_in_city = theirs.in_city;
    } else {
        let is_beside = |friend: &Unit| unit.hex().and_then(|hex| friend.distance(hex)) == Some(1);
        row.moves = 1.0;
        row.relieved = after.units.iter().any(|friend| friend.is_ready && is_beside(friend)).into();
    }
    row
}

fn global(position: &Position, side: Side) -> Global {
    let scoring = position.field.scoring;
    let left = scoring.max_phases.saturating_sub(position.phase);
    let army =
        |side| position.units.iter().filter(move |u| u.side == side && u.place != Place::Broken);
    let strength = |side| share(army(side).map(|unit| unit.strength).sum::<f64>() / 3.0);
    let count = |count: usize| (count as f32 / 3.0).min(4.0);
    let price = |side| if side == Side::Red { 1.0 } else { share(-100.0 * scoring.loss_penalty) };
    let held: f32 = position.owners.iter().flatten().map(|owner| owner.sign() * side.sign()).sum();
    let lead = held / position.owners.len().max(1) as f32;
    let has_cities = f32::from(!position.owners.is_empty());
    let worth = has_cities * share(scoring.city_score * f64::from(left) / 2.0);
    Global {
        on_move: (position.on_move == side).into(),
        setup: position.is_setup.into(),
        phases_left: (left as f32 / 8.0).min(4.0),
        last_phase: (left <= 1).into(),
        last_two: (left <= 2).into(),
        last_three: (left <= 3).into(),
        last_four: (left <= 4).into(),
        own_strength: strength(side),
        enemy_strength: strength(side.enemy()),
        own_units: count(army(side).count()),
        enemy_units: count(army(side.enemy()).count()),
        hidden_enemies: count(army(side.enemy()).filter(|u| u.place == Place::Hidden).count()),
        ready_units: count(army(position.on_move).filter(|unit| unit.is_ready).count()),
        own_price: price(side),
        enemy_price: price(side.enemy()),
        cities_worth: worth,
        cities_lead: lead,
        cities_prospect: lead * worth,
        rate: share(50_000.0 / position.stakes()),
    }
}

/// The critic's rows. It is told the score, which decides the payoff and no choice.
fn oversee(Atlatl(position): &Atlatl, side: Side, observation: &mut Observation) {
    observation.global.extend(global(position, side).values());
    observation.global.push(3.0 * position.payoff() * side.sign());
    for unit in position.units.iter().filter(|unit| unit.hex().is_some()) {
        observation.units.extend(Standing::of(position, unit, side).values());
    }
    for (&city, &owner) in position.field.cities.iter().zip(&position.owners) {
        let garrison = |unit: &Unit| share(unit.strength) * unit.side.sign() * side.sign();
        let row = City {
            ours: (owner == Some(side)).into(),
            theirs: (owner == Some(side.enemy())).into(),
            garrison: position.unit_at(city).map_or(0.0, garrison),
            own_closeness: closeness(to_army(position, side, city)),
            enemy_closeness: closeness(to_army(position, side.enemy(), city)),
        };
        observation.slots.extend(row.values());
    }
}
