//! A critic's row about an objective.

use sandtable_rules::Side;
use sandtable_rules::tactical::{Domain, Task};

use super::Overview;
use crate::features;
use crate::scale::{balance, squash};
use crate::tactical::timetable::Latecomer;
use crate::tactical::{Fighter, Front};

features! {
    struct Row {
        /// Always 1, and so the row's weight. Scale: flag.
        present,
        /// Whether the side or the enemy holds it. Scale: flag.
        ours, theirs,
        /// What its terrain adds to a defender. Scale: squash 2.
        cover,
        /// The turns left. Scale: squash 6, less 1.
        turns_left,
        /// How near the end is. Scale: 2 over the turns left.
        last_turns,
        /// The strength of the side's unit on it, with cover. Scale: squash 1.5.
        garrison,
        /// The health of that unit. Scale: 0 to 1.
        garrison_health,
        /// How soon a unit of the side's could stand there. Scale: 2 over 1 plus its turns.
        nearness,
        /// Whether that is before the end. Scale: 0 to 1.
        in_time,
        /// The side's strength within a turn, three turns, and the turns that are left. Scale:
        /// squash 2, 3 and 4.
        close, near, in_play,
        /// How many times over it could destroy the enemy's garrison. Scale: squash 2.
        siege,
        /// The same of the enemy. Scale: as the side's.
        enemy_garrison, enemy_garrison_health, enemy_nearness, enemy_in_time, enemy_close,
        enemy_near, enemy_in_play, enemy_siege,
        /// Each side's strength that is marching on it, and that to which it is the nearest
        /// objective. Scale: squash 2.
        sent, enemy_sent, nearest_ones, enemy_nearest_ones,
        /// The turns by which the side could be there first. Scale: half of squash 1.
        race,
        /// The side's strength within three turns, against the enemy's. Scale: odds.
        near_balance,
        /// Who is likely to hold it at the end. Scale: −1 to 1.
        promise,
        /// Whether it is an exit, and whether it pays by the turn. Scale: flag.
        exit, per_turn,
        /// Whom it pays. Scale: 1 only the side, −1 only the enemy, 0 either.
        bias,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

/// One side's hold on an objective.
#[derive(Default)]
struct Claim {
    /// The strength of its unit there, with cover and fortification, and the health that it has.
    garrison: f32,
    health: f32,
    /// The turns that its soonest unit needs to stand there.
    turns: f32,
    /// Its strength within a turn, within three, and within the turns that are left, each unit
    /// counting less the later it would come.
    close: f32,
    near: f32,
    in_play: f32,
    /// How many times over it could destroy the enemy's garrison in the turns that are left.
    siege: f32,
    /// The strength that is marching on it, and that to which it is the nearest objective.
    sent: f32,
    nearest_ones: f32,
}

/// Returns the lead in points that the forces around the objectives promise.
pub(super) fn describe(overview: &Overview, out: &mut Vec<f32>) -> f32 {
    let Overview { side, turns_left, .. } = *overview;
    let view = &overview.views[side];
    let total = overview.stakes.total();
    let mut promised = overview.stakes.head_start(side) / total;
    for (index, objective) in view.objectives.iter().enumerate() {
        let [own, enemy] = [side, side.enemy()].map(|side| Claim::of(overview, side, index));
        let in_time = |claim: &Claim| (turns_left - claim.turns + 0.5).clamp(0.0, 1.0);
        let holds = |side| f32::from(objective.held_by == Some(side));
        let [ours, theirs] = [holds(side), holds(side.enemy())];
        let pull = |claim: &Claim, holds: f32| {
            (claim.in_play + claim.near + claim.garrison + 0.3 * holds + 0.01).powi(2)
        };
        let stake = overview.stakes.of(objective, side);
        let row = Row {
            present: 1.0,
            ours,
            theirs,
            cover: squash(view.map[objective.at].cover_for(Domain::Land).to_f32() - 1.0, 2.0),
            turns_left: squash(turns_left, 6.0) - 1.0,
            last_turns: 2.0 / turns_left,
            garrison: squash(own.garrison, 1.5),
            garrison_health: own.health,
            nearness: 2.0 / (1.0 + own.turns),
            in_time: in_time(&own),
            close: squash(own.close, 2.0),
            near: squash(own.near, 3.0),
            in_play: squash(own.in_play, 4.0),
            siege: squash(own.siege, 2.0),
            enemy_garrison: squash(enemy.garrison, 1.5),
            enemy_garrison_health: enemy.health,
            enemy_nearness: 2.0 / (1.0 + enemy.turns),
            enemy_in_time: in_time(&enemy),
            enemy_close: squash(enemy.close, 2.0),
            enemy_near: squash(enemy.near, 3.0),
            enemy_in_play: squash(enemy.in_play, 4.0),
            enemy_siege: squash(enemy.siege, 2.0),
            sent: squash(own.sent, 2.0),
            enemy_sent: squash(enemy.sent, 2.0),
            nearest_ones: squash(own.nearest_ones, 2.0),
            enemy_nearest_ones: squash(enemy.nearest_ones, 2.0),
            race: squash(enemy.turns - own.turns, 1.0) / 2.0,
            near_balance: balance((own.near + 0.3) / (enemy.near + 0.3)),
            promise: balance(pull(&own, ours) / pull(&enemy, theirs)) / 2.0,
            exit: objective.exit.is_some().into(),
            per_turn: objective.per_turn.into(),
            bias: stake.bias as f32,
        };
        let share = stake.weight as f32 / total;
        promised += share * row.promise;
        out.extend(row.values().map(|value| value * 5.0 * share));
    }
    promised
}

impl Claim {
    fn of(overview: &Overview, side: Side, index: usize) -> Claim {
        let view = &overview.views[side];
        let at = view.objectives[index].at;
        let stands_there =
            |fighter: &&Fighter| fighter.unit.at == at && fighter.unit.domain().is_surface();
        let defender = overview.armies[side.enemy()].iter().find(stands_there);
        let mut claim = Claim { turns: Front::FAR, ..Claim::default() };
        for (fighter, &nearest) in overview.armies[side].iter().zip(&overview.nearest[side]) {
            let to_hold = overview.turns_to_hold(index, fighter);
            let head_start = fighter.unit.stats.range as f32 / fighter.speed;
            let to_fire = if to_hold < Front::FAR {
                (to_hold - head_start).max(0.0)
            } else {
                fighter.turns_to_fire_on(at)
            };
            let within = |turns: f32| fighter.strength * (1.0 - to_fire / turns).max(0.0);
            claim.turns = claim.turns.min(to_hold);
            let is_sent = fighter.unit.task == Task::Move { to: view.map.frame().place(at) };
            claim.sent += f32::from(is_sent) * fighter.strength;
            claim.nearest_ones += f32::from(nearest == Some(index)) * fighter.strength;
            claim.close += within(1.0);
            claim.near += within(3.0);
            claim.in_play += within(overview.turns_left.min(8.0));
            if stands_there(&fighter) {
                claim.garrison = fighter.as_garrison();
                claim.health = 1.0 - fighter.unit.damage.to_f32();
            }
            if let Some(target) = defender
                && let Some(odds) = fighter.odds(target, view.map.rules())
            {
                let turns = (overview.turns_left.min(4.0) - to_fire).max(0.0);
                claim.siege += overview.gunnery.damage(odds) * turns / target.health();
            }
        }
        for Latecomer { fighter, wait } in &overview.timetables[side].0 {
            let turns = wait + overview.turns_to_hold(index, fighter);
            let within = |limit: f32| fighter.strength * (1.0 - turns / limit).max(0.0);
            claim.turns = claim.turns.min(turns);
            claim.near += within(3.0);
            claim.in_play += within(overview.turns_left.min(8.0));
        }
        claim
    }
}
