//! What a side makes of its view, worked out once a turn and kept up to date as it orders.

use sandtable_rules::BySide;
use sandtable_rules::tactical::{Domain, Grid, Hex, Place, Task, View};

use super::fighter::Gunnery;
use super::front::hand_out_errands;
use super::stakes::Stakes;
use super::timetable::Timetable;
use super::{Choice, Fighter, Front};

/// One side's analysis of the game.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The view that it rests on.
    pub view: View,
    /// The side's units, in the order in which they are decided: nearest to the enemy first.
    /// While none is on the map, the first that is due stands in, and can only wait.
    pub friends: Vec<Fighter>,
    /// The enemies that it sees or remembers.
    pub enemies: Vec<Fighter>,
    /// The objectives, in the view's order.
    pub fronts: Vec<Front>,
    /// The objective not yet held that is most worth the army's while.
    pub main_effort: Option<usize>,
    /// The side's points less the enemy's, as a share of all points, if nothing more changes
    /// hands or leaves the map.
    pub lead: f32,
    /// The turns left, this one included.
    pub turns_left: f32,
    /// The points by which the side would lead if each objective were an even bet, over those of
    /// the average one. It is 0 if all are ordinary.
    head_start: f32,
    /// The objectives' weights, over all the points. It is 1 if all are ordinary.
    unsettled: f32,
    pub(super) timetables: BySide<Timetable>,
    /// Of the friends ordered so far to leave the map in this turn: how many are fighting units,
    /// and the lead that all of them add.
    leaving: usize,
    leaving_lead: f32,
    /// What one point adds to the lead.
    point: f32,
    /// The friend that stands nearest to the middle of the army.
    pub(super) middle: Hex,
    pub(super) cells: Grid<Cell>,
    /// None in a game without supply.
    supplied: Option<Grid<bool>>,
    pub(super) gunnery: Gunnery,
    /// The friends that are supply units.
    pub(super) depots: Vec<usize>,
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

impl Analysis {
    pub(super) fn new(view: View) -> Analysis {
        let scale = Fighter::average_firepower(view.units.iter().chain(view.to_come(view.side)));
        let timetables = BySide::new(|side| Timetable::of(&view, side, scale));
        let enemies = view.contacts.iter().map(|contact| {
            let unseen = view.turn.saturating_sub(contact.turn) as f32;
            let certainty = if contact.in_sight { 1.0 } else { 2.0 / (2.5 + unseen) };
            Fighter::new(&view, contact.unit, scale, certainty)
        });
        let enemies: Vec<Fighter> = enemies.collect();
        let mut friends =
            Vec::from_iter(view.units.iter().map(|&u| Fighter::new(&view, u, scale, 1.0)));
        if friends.is_empty() {
            friends.extend(timetables[view.side].first().map(|first| first.fighter));
        }
        let landmarks = || {
            let objectives = view.objectives.iter().filter(|o| o.held_by != Some(view.side));
            enemies.iter().map(|enemy| enemy.unit.at).chain(objectives.map(|o| o.at))
        };
        friends
            .sort_by_cached_key(|friend| landmarks().map(|at| at.distance(friend.unit.at)).min());
        hand_out_errands(&view, &mut friends);

        let stakes = Stakes::of_view(&view);
        let fronts = Front::all(&view, &stakes, &friends, &enemies, &timetables);
        let mut analysis = Analysis {
            main_effort: Front::main_effort(&fronts),
            lead: stakes.lead(view.side),
            head_start: stakes.head_start(view.side) * fronts.len() as f32 / stakes.weight(),
            unsettled: stakes.weight() / stakes.total(),
            timetables,
            leaving: 0,
            leaving_lead: 0.0,
            point: 1.0 / stakes.total(),
            turns_left: (view.turns + 1).saturating_sub(view.turn) as f32,
            middle: middle(&view),
            cells: view.map.frame().grid(Cell::default()),
            supplied: None,
            gunnery: Gunnery::new(view.map.rules()),
            depots: (0..friends.len()).filter(|&friend| friends[friend].supplier).collect(),
            view,
            friends,
            enemies,
            fronts,
        };
        analysis.mark_cells();
        (0..analysis.friends.len()).for_each(|friend| analysis.count_undecided(friend, 1.0));
        analysis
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

    /// Adds a friend that has yet to be ordered, or with a `change` of −1 takes it away: to the
    /// reserves against each enemy on which it could fire this turn, and to its standing order.
    pub(super) fn count_undecided(&mut self, friend: usize, change: f32) {
        self.count_sent(friend, self.friends[friend].unit.task, change);
        let friend = &self.friends[friend];
        let rules = self.view.map.rules();
        for enemy in self.enemies.iter_mut().filter(|_| !friend.supplier) {
            if rules.matchup(friend.unit.kind, enemy.unit.kind).attack.is_some() {
                enemy.reserves += change * (1.0 - friend.turns_to_fire_on(enemy.unit.at)).max(0.0);
            }
        }
    }

    /// Works out how each of the `enemies` stands toward the `friends`, at their posts.
    pub(super) fn size_up(&mut self, enemies: &[usize], friends: &[usize]) {
        let rules = self.view.map.rules();
        for &enemy in enemies {
            let enemy = &mut self.enemies[enemy];
            (enemy.targets, enemy.besieged) = (0.0, 0.0);
            for friend in friends.iter().map(|&friend| &self.friends[friend]) {
                let distance = friend.post.distance(enemy.unit.at);
                let soon = |unit: &Fighter| {
                    1.0 - distance.saturating_sub(unit.unit.stats.range) as f32 / (1.5 * unit.speed)
                };
                enemy.targets += soon(enemy).max(0.0);
                if soon(friend) > 0.0
                    && let Some(odds) = friend.odds(enemy, rules)
                {
                    enemy.besieged += soon(friend) * self.gunnery.damage(odds);
                }
            }
        }
    }

    fn count_sent(&mut self, friend: usize, task: Task, change: f32) {
        let Task::Move { to } = task else { return };
        if let Some(objective) = self.cells[self.view.map.frame().nearest_hex(to)].objective {
            self.fronts[usize::from(objective)].sent += change * self.friends[friend].strength;
            self.friends[friend].bound_for = (change > 0.0).then_some(objective.into());
        }
    }

    /// Takes note of the order that a friend has been given.
    pub(super) fn commit(&mut self, friend: usize, choice: &Choice) {
        self.count_sent(friend, choice.task, 1.0);
        if let Some(exit) = choice.leaves {
            self.leaving += usize::from(!self.friends[friend].supplier);
            self.leaving_lead += self.exit_lead(exit, &self.friends[friend]);
        }
        let friend = &mut self.friends[friend];
        friend.ordered = true;
        friend.post = choice.end;
        friend.bound_for = friend.bound_for.or(choice.goal);
        let layer = layer(friend.unit.domain());
        let left = &mut self.cells[friend.unit.at].room[layer];
        if *left == Room::Undecided {
            *left = Room::Free;
        }
        if choice.leaves.is_none() {
            self.cells[choice.end].room[layer] = Room::Claimed;
        }
        if let Some(strike) = choice.strike {
            self.enemies[strike.target].attackers += strike.share;
            self.enemies[strike.target].incoming += strike.dealt;
        }
    }

    /// The turns that `fighter` would need from `hex` to an objective, or to as near as it can
    /// get. Each hex of ground that it cannot cross adds a turn.
    #[inline]
    pub fn turns_to(&self, objective: usize, fighter: &Fighter, hex: Hex) -> f32 {
        fighter.turns_for(self.view.map.journeys(objective, fighter.unit.mobility)[hex])
    }

    /// Whether the lead would change hands with an objective.
    pub(super) fn turns_on(&self, front: &Front) -> bool {
        let share = front.value / self.fronts.len() as f32 * self.unsettled;
        let swing = share
            * if front.ours {
                -2.0
            } else if front.theirs {
                2.0
            } else {
                1.0 + front.bias
            };
        (self.lead > 1e-4) != (self.lead + swing > 1e-4)
    }

    /// The lead, from −2 to 2, that the objectives `promise`: the sum of their values, each times
    /// the side's prospects there from −2 to 2.
    pub(super) fn lead_by(&self, promise: f32) -> f32 {
        (promise + 2.0 * self.head_start) / self.fronts.len().max(1) as f32 * self.unsettled
    }

    /// Whether the side would win on points even if it lost every objective that it does not hold.
    #[doc(hidden)]
    pub fn holds_enough(&self) -> bool {
        let held: f32 =
            self.fronts.iter().filter(|front| front.ours).map(|front| front.value).sum();
        2.0 * held + self.head_start > self.fronts.len() as f32
    }

    /// Whether the side's exits are worth more than all the other objectives.
    #[doc(hidden)]
    pub fn is_escape(&self) -> bool {
        Front::is_escape(&self.fronts)
    }

    /// What `fighter` would add to the lead by leaving through the objective `exit`.
    pub(super) fn exit_lead(&self, exit: usize, fighter: &Fighter) -> f32 {
        let health = 1.0 - fighter.unit.damage.to_f32();
        self.view.objectives[exit].points as f32 * health * self.point
    }

    /// If `fighter` would end the game by leaving through the objective `exit`, after the friends
    /// already ordered to leave, the lead with which the side would be scored.
    #[doc(hidden)]
    pub fn final_lead(&self, exit: usize, fighter: &Fighter) -> Option<f32> {
        let view = &self.view;
        let army = view.units.iter().chain(view.to_come(view.side));
        let mut fighters = army.filter(|unit| !view.map.rules()[unit.kind].supplier);
        if fighter.supplier || fighters.nth(self.leaving + 1).is_some() {
            return None;
        }
        // The objectives that pay by the turn pay once more, and not until the turn limit.
        let lead = Stakes::of_view(view).lead_if_scored_now(view.side);
        Some(lead + self.leaving_lead + self.exit_lead(exit, fighter))
    }

    /// Whether `fighter` could ever take an objective, or leave by it.
    pub fn can_hold(&self, objective: usize, fighter: &Fighter) -> bool {
        let unit = &fighter.unit;
        (unit.domain().is_surface() || self.fronts[objective].is_exit())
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

    /// The damage of a whole turn of fire at `odds`.
    #[inline]
    pub(super) fn damage(&self, odds: f32) -> f32 {
        self.gunnery.damage(odds)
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
