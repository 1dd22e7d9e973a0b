//! A commander that gives each unit a mission, and then weighs every choice against it.

use sandtable_env::tactical::{Analysis, Choice, Fighter, Front, Slot, Strike, TacticalMenu};
use sandtable_rules::Dice;
use sandtable_rules::tactical::Task;

use super::doctrine::{Doctrine, Stance};
use super::{best, exits};

/// How loudly an unclaimed objective calls its nearest unit, if it can only be denied to the enemy.
const DENIAL: f32 = 0.3;
/// What a turn's march toward an exit is worth to a unit that is to leave.
const ESCAPE: f32 = 4.0;

pub(super) fn choose(doctrine: &Doctrine, menu: &TacticalMenu, dice: &mut Dice) -> usize {
    let analysis = menu.analysis();
    let stance = if analysis.holds_enough() { &doctrine.holding } else { &doctrine.taking };
    let commander = Commander { stance, menu, analysis, me: menu.unit() };
    let exit = exits::wanted(menu);
    let mission = match exit {
        Some(objective) => Some(Mission { objective, occupy: true, urgency: ESCAPE }),
        None => commander.mission(),
    };
    best(menu, dice, |choice| match exits::taken_by(menu, choice) {
        Some(_) if exit.is_none() => f32::MIN,
        Some(_) if choice.leaves.is_some() => f32::MAX,
        _ => commander.merit(choice, mission),
    })
}

#[derive(Clone, Copy)]
struct Commander<'a> {
    stance: &'a Stance,
    menu: &'a TacticalMenu,
    analysis: &'a Analysis,
    me: &'a Fighter,
}

/// The objective that a unit is to take, hold, or help with.
#[derive(Clone, Copy)]
struct Mission {
    objective: usize,
    /// Whether the unit is to stand on it, and not just near it.
    occupy: bool,
    /// What a turn's march toward it is worth.
    urgency: f32,
}

impl Commander<'_> {
    fn mission(self) -> Option<Mission> {
        let Commander { stance, analysis, me, .. } = self;
        let posts = self.menu.objectives().iter().filter(|&&nth| !analysis.fronts[nth].is_exit());
        let calls = posts.map(|&objective| {
            let turns = analysis.turns_to(objective, me, me.unit.at);
            let front = &analysis.fronts[objective];
            let under_way =
                me.unit.task == Task::Move { to: analysis.view.map.frame().place(front.at) };
            let weight =
                (1.0 + stance.points * front.value) * (1.0 + stance.resolve * f32::from(under_way));
            let in_time = if turns <= analysis.turns_left { 1.0 } else { 0.1 };
            (
                self.need(objective) * weight * in_time / (1.0 + stance.distance * turns),
                objective,
                turns,
            )
        });
        let (_, objective, turns) =
            calls.filter(|&(call, ..)| call > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;

        let front = &analysis.fronts[objective];
        let occupy = me.errand == Some(objective);
        let slack = (analysis.turns_left - turns).max(1.0);
        let race = if occupy && front.garrison == 0.0 { stance.race } else { 0.0 };
        Some(Mission {
            objective,
            occupy,
            urgency: stance.advance + race + stance.deadline / slack,
        })
    }

    /// How much an objective needs this unit.
    fn need(self, objective: usize) -> f32 {
        let Commander { stance, analysis, me, .. } = self;
        let front = &analysis.fronts[objective];
        let is_errand = me.errand == Some(objective);
        let pressure = front.enemies / (front.enemies + front.friends + 0.1);
        if front.ours {
            let menace = stance.garrison_menaced / (1.0 + front.enemy_turns);
            let garrison =
                stance.garrison + menace + stance.garrison_late / analysis.turns_left.max(1.0);
            let help = stance.reinforce * pressure
                + stance.meet * front.enemies.min(4.0)
                + stance.rally * front.friends.min(5.0);
            let walls = analysis.view.map[front.at].cover_for(me.unit.domain()).to_f32();
            return help
                + if is_errand { garrison * (1.0 + stance.walls * (walls - 1.0)) } else { 0.01 };
        }
        let effort = if analysis.main_effort == Some(objective) { stance.mass } else { 0.02 };
        let seize = if front.theirs {
            stance.seize_theirs
        } else if front.pays() {
            1.0
        } else {
            DENIAL
        };
        let opposition =
            stance.garrison_penalty * front.garrison + stance.enemies_penalty * front.enemies;
        let off_axis = f32::from(analysis.main_effort != Some(objective));
        let raid = stance.raid * me.speed * (1.0 + stance.go_round * off_axis);
        let takes =
            f32::from(is_errand) * seize + raid * f32::from(analysis.can_hold(objective, me));
        effort + takes / (1.0 + opposition)
    }

    fn merit(self, choice: &Choice, mission: Option<Mission>) -> f32 {
        let advance = match mission {
            Some(mission) => self.advance(choice, mission),
            None => self.hunt(choice),
        };
        advance
            + self.ground(choice)
            + self.safety(choice)
            + self.upkeep(choice)
            + choice.strike.map_or(0.0, |strike| self.attack(strike, mission))
    }

    /// The worth of the turns by which a choice shortens the way to the mission.
    fn advance(self, choice: &Choice, mission: Mission) -> f32 {
        let Commander { stance, analysis, me, .. } = self;
        let front = &analysis.fronts[mission.objective];
        let stand_off = match (mission.occupy, me.supplier) {
            (true, _) => 0,
            (false, true) => 4,
            (false, false) => me.unit.stats.range,
        };
        let to_go = |hex| match front.at.distance(hex) <= stand_off {
            true => 0.0,
            false => (analysis.turns_to(mission.objective, me, hex) - stand_off as f32 / me.speed)
                .max(0.0),
        };
        let is_the_march = matches!(choice.slot, Slot::Objective(nth) if self.menu.objectives()[nth] == mission.objective);
        // A march that is under way gets somewhere even when the next hex takes more than a turn.
        let marching = if is_the_march && to_go(me.unit.at) > 0.0 { stance.march } else { 0.0 };
        let slow_hex = choice.travel == 1.0 && matches!(choice.slot, Slot::Step(_));
        let gain =
            (to_go(me.unit.at) - to_go(choice.end)).clamp(-2.0, if slow_hex { 0.8 } else { 1.2 });
        mission.urgency * (gain + marching)
    }

    /// With no objectives, losses decide: look for the enemy, unless it has lost more already.
    fn hunt(self, choice: &Choice) -> f32 {
        let losses = self.analysis.view.losses;
        let side = self.analysis.view.side;
        let wanted =
            choice.slot == Slot::Seek && !self.me.supplier && losses[side] >= losses[side.enemy()];
        if wanted { self.stance.advance } else { 0.0 }
    }

    /// The worth of standing on an objective.
    fn ground(self, choice: &Choice) -> f32 {
        let Some(Front { ours, value, enemy_turns, .. }) =
            choice.holds.map(|i| self.analysis.fronts[i])
        else {
            return 0.0;
        };
        let last_chance = 1.0 + self.stance.endgame / self.analysis.turns_left.max(1.0);
        let worth =
            if ours { self.stance.guard / (0.5 + enemy_turns) } else { self.stance.capture };
        worth * value * last_chance
    }

    /// The worth of cover, company and a field of fire, less the harm that the enemy could do.
    fn safety(self, choice: &Choice) -> f32 {
        let Commander { stance, me, .. } = self;
        let exposure = &choice.exposure;
        let frailty = if me.unit.stats.range > 1 || me.supplier { stance.shield_guns } else { 1.0 };
        let harm = stance.fire * exposure.fire
            + stance.threat * exposure.threat
            + stance.outranged * exposure.outranged;
        let frailty = frailty * (1.0 + stance.spare_wounded * me.unit.damage.to_f32());
        let harm = harm + stance.overmatch * (exposure.fire + exposure.threat).powi(2);
        let boldness = 1.0 + stance.safety_in_numbers * exposure.support;
        stance.cover * (exposure.cover.min(2.5) - 1.0) * exposure.closeness
            + stance.company * exposure.support.min(3.0)
            + stance.opening * exposure.opening
            - stance.keep_away * exposure.closeness
            - harm * frailty / boldness
            - if exposure.crowded { stance.crowding } else { 0.0 }
    }

    /// The worth of rest, digging in and supply.
    fn upkeep(self, choice: &Choice) -> f32 {
        let Commander { stance, me, .. } = self;
        let hunger = stance.supply * (1.0 - me.unit.supply.to_f32());
        let rest = match choice.slot {
            Slot::Defend if choice.exposure.fire == 0.0 => {
                stance.dig_in + stance.rest * me.unit.fatigue.to_f32()
            }
            Slot::Defend => stance.dig_in,
            Slot::Regroup if me.supplier => stance.follow,
            Slot::Resupply => hunger / 2.0,
            Slot::Demolish | Slot::Bridge => -stance.advance,
            _ => 0.0,
        };
        rest + if choice.exposure.supplied { hunger } else { 0.0 }
    }

    /// The worth of an exchange of fire, counting on the friends that could join in.
    fn attack(self, strike: Strike, mission: Option<Mission>) -> f32 {
        let Commander { stance, analysis, me, .. } = self;
        let target = &analysis.enemies[strike.target];
        let in_the_way =
            mission.filter(|mission| analysis.fronts[mission.objective].at == target.unit.at);
        let soft = target.supplier || target.unit.stats.range > 1;
        let prize = target.firepower
            + stance.focus * (target.unit.damage.to_f32() + strike.incoming).min(1.0)
            + stance.storm * in_the_way.map_or(0.0, |mission| mission.urgency)
            + if soft { stance.hunt_guns } else { 0.0 };
        let cost =
            stance.caution * strike.taken * me.firepower / (1.0 + stance.gang_up * strike.reserves);
        stance.attack * (strike.dealt * prize - cost) - stance.fatigue
    }
}
