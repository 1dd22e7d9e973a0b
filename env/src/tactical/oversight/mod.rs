//! The true state as a critic sees it: a row for each unit of both sides, and one for each
//! objective.
//!
//! A row is scaled by its share of the armies or of the points. So its sum with the others is a
//! weighted mean, which reads the same in a small game and a large one.

mod appraisal;
mod objective;
mod plans;
mod unit;

use sandtable_rules::tactical::{Tactical, Task, Unit, View};
use sandtable_rules::{BySide, Game, Ratio, Side};

pub(super) use appraisal::appraise;

use self::plans::Prospect;
use super::fighter::Gunnery;
use super::stakes::Stakes;
use super::timetable::Timetable;
use super::{Fighter, Front, front};
use crate::scale::{balance, squash};
use crate::{Observation, Oversight, features};

pub(super) const OVERSIGHT: Oversight<Tactical> = Oversight { columns, observe };

features! {
    struct Row {
        /// The turns left. Scale: squash 10, less 0.5.
        turns_left,
        /// How near the end is. Scale: 2 over the turns left.
        last_turns,
        /// The side's lead as a share of all points, and its sign. Scale: −1 to 1.
        lead, leading,
        /// Whether there are no objectives. Scale: flag.
        no_objectives,
        /// The share of the points that would end the game at once, for each side. Scale: 0 to 1.
        need, enemy_need,
        /// Whether units need supply. Scale: flag.
        uses_supply,
        /// Both armies' starting firepower, in average units. Scale: squash 15, less 1.
        size,
        /// The share of its firepower that each side has lost. Scale: 0 to 2.
        losses, enemy_losses,
        /// With points level, the lead in those shares. Scale: squash 0.05.
        losing_less,
        /// The firepower that the side has left, against the enemy's. Scale: twice odds.
        worth_balance,
        /// The harm that each army could do the other if all were in range. Scale: odds.
        punch_balance,
        /// The lead that the forces around the objectives promise, and about its sign. Scale: −1 to
        /// 1.
        promised_lead, promised_win,
        /// Whether defending units fire on those that pass. Scale: flag.
        opportunity_fire,
        /// The strength that each side has still to come. Scale: squash at a quarter of both
        /// armies.
        coming, enemy_coming,
        /// How soon the first of that is due. Scale: 2 over 1 plus its turns.
        coming_soon, enemy_coming_soon,
        /// The lead in points already paid, and the points that each side's exits could pay. Scale:
        /// a share of all points.
        scored_lead, exit_share, enemy_exit_share,
        /// Whether each army is small enough to plan for, whether a tour of one of its units would
        /// then give it the lead, and whether a direct way of its is blocked. Scale: flag.
        is_planned, enemy_is_planned, can_win, enemy_can_win, is_blocked, enemy_is_blocked,
        /// The most turns that such a tour leaves to spare. Scale: squash 3.
        slack, enemy_slack,
        /// The most that any tour would add to the lead. Scale: squash 0.7.
        prize, enemy_prize,
    }
}

fn columns() -> [Vec<String>; 3] {
    let named = |prefix: &str, names: &[&str]| {
        Vec::from_iter(names.iter().map(|name| format!("{prefix}{name}")))
    };
    let units = [named("own_", unit::NAMES), named("enemy_", unit::NAMES)].concat();
    [named("", Row::NAMES), units, named("", objective::NAMES)]
}

/// Both sides' views, which together hold the whole game.
struct Overview<'a> {
    side: Side,
    views: BySide<View>,
    armies: BySide<Vec<Fighter>>,
    /// The objective that is nearest to each unit of those.
    nearest: BySide<Vec<Option<usize>>>,
    timetables: BySide<Timetable>,
    stakes: Stakes<'a>,
    /// Blue's, in points.
    lead: f32,
    /// The firepower that has left by an exit, measured as a [`Fighter`]'s is.
    withdrawn: BySide<f32>,
    gunnery: Gunnery,
    turns_left: f32,
    /// Both armies' starting firepower, measured as a [`Fighter`]'s is.
    size: f32,
}

impl<'a> Overview<'a> {
    fn of(game: &'a Tactical, side: Side) -> Self {
        let views = BySide::new(|side| game.view(side));
        let to_come = game.arrivals().iter().map(|arrival| &arrival.unit);
        let scale = Fighter::average_firepower(
            views.blue.units.iter().chain(&views.red.units).chain(to_come),
        );
        let stakes = Stakes::of_game(game);
        let fighters = |view: &View| {
            view.units.iter().map(|unit| Fighter::new(view, *unit, scale, 1.0)).collect()
        };
        let nearest = |unit: &Unit| {
            let objectives = &views.blue.objectives;
            (0..objectives.len()).min_by_key(|&nth| objectives[nth].at.distance(unit.at))
        };
        Overview {
            side,
            armies: BySide::new(|side| fighters(&views[side])),
            nearest: BySide::new(|side| views[side].units.iter().map(nearest).collect()),
            timetables: BySide::new(|side| Timetable::of(&views.blue, side, scale)),
            stakes,
            lead: stakes.lead(Side::Blue),
            withdrawn: BySide::new(|side| game.withdrawn()[side].to_f32() / scale),
            gunnery: Gunnery::new(views.blue.map.rules()),
            turns_left: (views.blue.turns + 1 - views.blue.turn) as f32,
            size: (views.blue.starting_firepower + views.red.starting_firepower).to_f32() / scale,
            views,
        }
    }

    /// The points of `side` less its enemy's, as a share of all points.
    fn lead(&self, side: Side) -> f32 {
        self.lead * side.sign()
    }

    /// The turns that `fighter` needs to stand on an objective, less those that it has already
    /// spent on the next hex of a march toward it.
    fn turns_to_hold(&self, objective: usize, fighter: &Fighter) -> f32 {
        let view = &self.views.blue;
        let unit = &fighter.unit;
        let turns = front::turns_to_hold(view, objective, fighter);
        let Task::Move { to } = unit.task else { return turns };
        let journeys = view.map.journeys(objective, unit.mobility);
        let nears = turns < Front::FAR
            && journeys[view.map.frame().nearest_hex(to)].rank() < journeys[unit.at].rank();
        if nears { (turns - unit.movement_saved() / fighter.speed).max(0.01) } else { turns }
    }
}

fn observe(game: &Tactical, side: Side, observation: &mut Observation) {
    let overview = Overview::of(game, side);
    let punch = unit::describe(&overview, &mut observation.units);
    let promised_lead = objective::describe(&overview, &mut observation.slots);

    let view = &overview.views[side];
    let enemy = side.enemy();
    let lost = BySide::new(|side| {
        view.losses[side].to_f32() / overview.views[side].starting_firepower.to_f32()
    });
    let worth = |side: Side| view_worth(&overview.views[side]);
    let Overview { stakes, timetables, .. } = &overview;
    let coming =
        |side: Side| squash(timetables[side].strength(overview.turns_left), overview.size / 4.0);
    let lead = overview.lead(side);
    let [own_plan, enemy_plan] = [side, enemy].map(|side| Prospect::of(&overview, side));
    let [prize, _, can_win, slack, _] = own_plan.prize.features(own_plan.prize);
    let [enemy_prize, _, enemy_can_win, enemy_slack, _] =
        enemy_plan.prize.features(enemy_plan.prize);
    let row = Row {
        is_planned: own_plan.is_planned.into(),
        enemy_is_planned: enemy_plan.is_planned.into(),
        is_blocked: own_plan.is_blocked.into(),
        enemy_is_blocked: enemy_plan.is_blocked.into(),
        prize,
        can_win,
        slack,
        enemy_prize,
        enemy_can_win,
        enemy_slack,
        turns_left: squash(overview.turns_left, 10.0) - 0.5,
        last_turns: 2.0 / overview.turns_left,
        lead,
        leading: squash(lead, 0.001) / 2.0,
        no_objectives: view.objectives.is_empty().into(),
        need: view.needs[side].map_or(0.0, Ratio::to_f32),
        enemy_need: view.needs[enemy].map_or(0.0, Ratio::to_f32),
        uses_supply: view.uses_supply.into(),
        size: squash(overview.size, 15.0) - 1.0,
        losses: 2.0 * lost[side],
        enemy_losses: 2.0 * lost[enemy],
        losing_less: if lead == 0.0 { squash(lost[enemy] - lost[side], 0.05) } else { 0.0 },
        worth_balance: 2.0 * balance(worth(side) / worth(enemy)),
        punch_balance: balance(punch[side] / punch[enemy]),
        promised_lead,
        promised_win: squash(promised_lead, 0.15) / 2.0,
        opportunity_fire: view.map.rules().opportunity_fire().into(),
        coming: coming(side),
        enemy_coming: coming(enemy),
        coming_soon: timetables[side].imminence(),
        enemy_coming_soon: timetables[enemy].imminence(),
        scored_lead: stakes.scored_lead(side) / stakes.total(),
        exit_share: stakes.share(|objective| objective.exit == Some(side)),
        enemy_exit_share: stakes.share(|objective| objective.exit == Some(enemy)),
    };
    observation.global.extend(row.values());
}

fn view_worth(view: &View) -> f32 {
    view.units
        .iter()
        .chain(view.to_come(view.side))
        .map(Unit::worth)
        .sum::<Ratio>()
        .to_f32()
        .max(f32::EPSILON)
}
