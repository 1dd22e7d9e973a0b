//! What a side makes of its view, worked out once a turn and kept up to date as it orders.

use sandtable_rules::tactical::{Domain, Grid, Hex, Place, View};

use super::front::{hand_out_errands, lead};
use super::{Choice, Fighter, Front};

/// One side's picture of the game.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The view that it rests on.
    pub view: View,
    /// The side's units, in the order in which they are decided: nearest to the enemy first.
    pub friends: Vec<Fighter>,
    /// The enemies that it sees or remembers.
    pub enemies: Vec<Fighter>,
    /// The objectives, in the view's order.
    pub fronts: Vec<Front>,
    /// The objective not yet held that is most worth the army's while.
    pub main_effort: Option<usize>,
    /// The side's points less the enemy's, as a share of all points.
    pub lead: f32,
    /// The turns left, this one included.
    pub turns_left: f32,
    /// The friend that stands nearest to the middle of the army.
    pub(super) middle: Hex,
    pub(super) cells: Grid<Cell>,
    /// None in a game without supply.
    supplied: Option<Grid<bool>>,
    /// A turn's damage at even odds, and the least and the most that odds count for.
    fire: (f32, f32, f32),
}

/// What a side knows to be on a hex. Pairs hold the surface, then the air.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub(super) objective: Option<u16>,
    room: [Room; 2],
}

/// Who has the room for a unit on a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Room {
    #[default]
    Free,
    /// A friend that has yet to be ordered, and may leave.
    Undecided,
    /// A friend that is ordered to end the turn there.
    Claimed,
    Enemy,
}

impl Survey {
    pub(super) fn new(view: View) -> Survey {
        let firepower: f32 = view.units.iter().map(|unit| unit.stats.firepower.to_f32()).sum();
        let scale = firepower / view.units.len().max(1) as f32;
        let enemies = view.contacts.iter().map(|contact| {
            let unseen = view.turn.saturating_sub(contact.turn) as f32;
            let certainty = if contact.in_sight { 1.0 } else { 2.0 / (2.5 + unseen) };
            Fighter::new(&view, contact.unit, scale.max(f32::EPSILON), certainty)
        });
        let enemies: Vec<Fighter> = enemies.collect();
        let mut friends =
            Vec::from_iter(view.units.iter().map(|&u| Fighter::new(&view, u, scale, 1.0)));
        let landmarks = || {
            let objectives = view.objectives.iter().filter(|o| o.held_by != Some(view.side));
            enemies.iter().map(|enemy| enemy.unit.at).chain(objectives.map(|o| o.at))
        };
        friends
            .sort_by_cached_key(|friend| landmarks().map(|at| at.distance(friend.unit.at)).min());
        hand_out_errands(&view, &mut friends);

        let fronts = Front::all(&view, &friends, &enemies);
        let rules = view.map.rules();
        let (least, most) = rules.odds_limits();
        let mut survey = Survey {
            main_effort: Front::main_effort(&fronts),
            lead: lead(view.side, &view.objectives),
            turns_left: (view.turns + 1).saturating_sub(view.turn) as f32,
            middle: middle(&view),
            cells: view.map.frame().grid(Cell::default()),
            supplied: None,
            fire: (rules.damage_per_turn().to_f32(), least.to_f32(), most.to_f32()),
            view,
            friends,
            enemies,
            fronts,
        };
        survey.mark_cells();
        (0..survey.friends.len()).for_each(|friend| survey.count_reserve(friend, 1.0));
        survey
    }

    fn mark_cells(&mut self) {
        for (index, front) in self.fronts.iter().enumerate() {
            self.cells[front.at].objective = Some(index as u16);
        }
        let enemies =
            self.enemies.iter().filter(|enemy| enemy.in_sight()).map(|e| (e, Room::Enemy));
        for (Fighter { unit, .. }, room) in
            enemies.chain(self.friends.iter().map(|f| (f, Room::Undecided)))
        {
            self.cells[unit.at].room[layer(unit.domain())] = room;
        }
        let has_enemy = |hex| self.room(hex, Domain::Land) == Room::Enemy;
        let supplied = || self.view.map.supplied_hexes(&self.view.units, has_enemy);
        self.supplied = self.view.uses_supply.then(supplied);
    }

    /// Adds `change` to the reserves against each enemy on which a friend could fire this turn.
    pub(super) fn count_reserve(&mut self, friend: usize, change: f32) {
        let friend = &self.friends[friend];
        let rules = self.view.map.rules();
        for enemy in self.enemies.iter_mut().filter(|_| !friend.supplier) {
            if rules.matchup(friend.unit.kind, enemy.unit.kind).attack.is_some() {
                enemy.reserves += change * (1.0 - friend.turns_to_fire_on(enemy.unit.at)).max(0.0);
            }
        }
    }

    /// Takes note of the order that a friend has been given.
    pub(super) fn commit(&mut self, friend: usize, choice: &Choice) {
        let friend = &mut self.friends[friend];
        (friend.ordered, friend.post) = (true, choice.end);
        let layer = layer(friend.unit.domain());
        let left = &mut self.cells[friend.unit.at].room[layer];
        if *left == Room::Undecided {
            *left = Room::Free;
        }
        self.cells[choice.end].room[layer] = Room::Claimed;
        if let Some(strike) = choice.strike {
            self.enemies[strike.target].attackers += strike.share;
            self.enemies[strike.target].incoming += strike.dealt;
        }
    }

    /// The turns that `fighter` would need from `hex` to an objective, or to as near as it can
    /// get. Each hex of ground that it cannot cross adds a turn.
    pub fn turns_to(&self, objective: usize, fighter: &Fighter, hex: Hex) -> f32 {
        let journey = self.view.map.journeys(objective, fighter.unit.mobility)[hex];
        journey.length() / fighter.speed + journey.gap() as f32
    }

    /// Whether `fighter` could ever take an objective.
    pub fn can_hold(&self, objective: usize, fighter: &Fighter) -> bool {
        let unit = &fighter.unit;
        unit.domain().is_surface()
            && self.view.map.journeys(objective, unit.mobility)[unit.at].gap() == 0
    }

    #[inline]
    pub(super) fn room(&self, hex: Hex, domain: Domain) -> Room {
        self.cells[hex].room[layer(domain)]
    }

    /// Whether a unit on `hex` would be resupplied, if the supply units stayed where they are.
    pub(super) fn is_supplied(&self, hex: Hex) -> bool {
        self.supplied.as_ref().is_none_or(|supplied| supplied[hex])
    }

    /// The fixed part of the odds when `attacker` fires from `from` on `target` in `into`: their
    /// strengths, matchups and terrain. None if it cannot attack that type.
    #[inline]
    pub(super) fn odds(
        &self,
        (attacker, from): (&Fighter, Hex),
        (target, into): (&Fighter, Hex),
    ) -> Option<f32> {
        let map = &self.view.map;
        let odds = map.rules().odds(attacker.unit.kind, &map[from], target.unit.kind, &map[into]);
        let dug_in = if into == target.unit.at { target.unit.fortification.to_f32() } else { 0.0 };
        let defense = target.strength * odds.defense.to_f32() * (1.0 + dug_in);
        Some((attacker.strength * odds.attack?.to_f32()).max(1e-6) / defense.max(1e-6))
    }

    /// The damage of a whole turn of fire at `odds`.
    #[inline]
    pub(super) fn damage(&self, odds: f32) -> f32 {
        let (per_turn, least, most) = self.fire;
        (per_turn * odds.clamp(least, most)).min(1.0)
    }
}

fn layer(domain: Domain) -> usize {
    usize::from(!domain.is_surface())
}

/// The hex of the unit that stands nearest to the mean place of all.
fn middle(view: &View) -> Hex {
    let frame = view.map.frame();
    let places = view.units.iter().map(|unit| frame.place(unit.at));
    let (columns, rows) = places.fold((0, 0), |(c, r), place| (c + place.0, r + place.1));
    let count = view.units.len().max(1) as i32;
    let mean = frame.nearest_hex(Place((columns + count / 2) / count, (rows + count / 2) / count));
    view.units.iter().map(|unit| unit.at).min_by_key(|at| at.distance(mean)).unwrap_or(mean)
}
