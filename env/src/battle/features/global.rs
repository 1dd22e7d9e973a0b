//! The row about the battle, the force that is choosing, and the enemy that threatens it most.

use sandtable_rules::battle::{Class, Kind, Situation, Strategy, View};

use super::Best;
use crate::battle::forecast::{Standing, regain};
use crate::features;
use crate::scale::squash;

features! {
    struct Row {
        /// Whether the decision is to pursue or hold. The row then has only this and the next.
        /// Scale: flag.
        is_pursuit,
        /// The payoff that the better of those promises. Scale: −1 to 1.
        final_payoff,
        /// How much of the payoff the field is. Scale: −2 for none, and 2 for all.
        stakes,
        /// Whether the battle is of that kind. Scale: flag.
        siege, encounter,
        /// Whether it is that round. Scale: flag.
        first_round, last_round,
        /// How near the end is. Scale: 3 over the rounds left, up to 12, less 0.25.
        last_rounds,
        /// The rounds left, up to 12. Scale: less 12, over 6.
        rounds_left,
        /// The force's lead in skill before strategies, on three scales. Scale: over 5 within ±3,
        /// squash 2, and squash 15.
        lead, lead_near, lead_far,
        /// The position bonus (PB) that each has over the other. Scale: squash 3.
        position, enemy_position,
        /// The force's casualties less the enemy's. Scale: percent over 25.
        behind,
        /// Whether each may take desperate measures. Scale: flag.
        may_be_desperate, enemy_may_be_desperate,
        /// Whether the battle allows Reorganize. Scale: flag.
        can_reorganize,
        /// The lead that it would gain by reorganizing with its allies and without, and that the
        /// enemy would. Scale: squash 6.
        regain, regain_alone, enemy_regain,
        /// The share of its side's TS on the field that is its own. Scale: −1 to 0.
        share_of_side,
        /// The other forces on the field: its side's, and the enemy's. Scale: squash 1.
        allies, enemies,
        /// The share of its TS that each side has lost. Scale: 0 to 2.
        share_lost, enemy_share_lost,
        /// Whether an ally that has picked already will do that. Scale: flag.
        ally_reorganizes, ally_retreats,
        /// The allies that have yet to pick. Scale: squash 1.
        allies_due,
        /// Whether the enemy has shown a deliberate attack, a deliberate defense or a parley.
        /// Scale: flag.
        shown_attack, shown_defense, shown_parley,
        /// The best outlook that it has against that reply. Scale: twice a payoff.
        best_vs_attack, best_vs_all_out, best_vs_indirect, best_vs_raid, best_vs_skirmish,
        best_vs_defense, best_vs_reorganize, best_vs_retreat,
        /// Whether the enemy lacks that reply. Scale: flag.
        enemy_cannot_attack, enemy_cannot_defend, enemy_cannot_retreat,
        /// Its casualties. Scale: percent over 30.
        casualties,
        /// Its casualties beyond 55%. Scale: percent over 15.
        spent,
        /// The share of its TS that it has not lost for good. Scale: −2 for none, and 0 for all.
        kept,
        /// Its DB. Scale: over 3, up to 6.
        defense_bonus,
        /// Whether it is so. Scale: flag.
        besieged, assaulting, confused,
        /// Whether surprise or an encounter forbids it deliberate strategies. Scale: flag.
        no_deliberates,
        /// The Leadership of a force that has to rally. Scale: less 12, over 3.
        steadiness,
        /// Whether it has made an indirect attack at all, and in the last round. Scale: flag.
        tried_indirect, just_indirect,
        /// What a pursuit would cost it. Scale: percent over 10, up to 4, less 0.5.
        pursued,
        /// Whether it is superior in that class. Scale: flag.
        artillery, c3i, fire,
        /// In how many of the classes that help a raid it is superior. Scale: 0 to 4.
        raid_bonus,
        /// Whether it is superior in a class that helps a skirmish, and a mobile defense. Scale:
        /// flag.
        skirmish_bonus, mobile_bonus,
        /// The same of the enemy. Scale: as the force's.
        enemy_casualties, enemy_spent, enemy_kept, enemy_defense_bonus, enemy_besieged,
        enemy_assaulting, enemy_confused, enemy_no_deliberates, enemy_steadiness,
        enemy_tried_indirect, enemy_just_indirect, enemy_pursued, enemy_artillery, enemy_c3i,
        enemy_fire, enemy_raid_bonus, enemy_skirmish_bonus, enemy_mobile_bonus,
        /// How near each is to breaking if it reorganizes. Scale: 0 at 80 points of casualties from
        /// it, and 2 if it would now.
        brittle, enemy_brittle,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

pub(super) fn describe(view: &View, standing: &Standing, best: Best, out: &mut Vec<f32>) {
    let mut row = Row::default();
    row.battle(&view.situation, standing);
    row.balance(&view.situation, standing);
    row.sides(view, standing);
    row.replies(best);
    row.forces(&view.situation, standing);
    out.extend(row.values());
}

pub(super) fn describe_pursuit(view: &View, out: &mut Vec<f32>) {
    let situation = &view.situation;
    let payoff = situation.expected_payoff(situation.best_pursuit()) as f32 * view.side.sign();
    out.extend(Row { is_pursuit: 1.0, final_payoff: payoff, ..Row::default() }.values());
}

impl Row {
    fn battle(&mut self, situation: &Situation, standing: &Standing) {
        // Few battles last longer, so a more distant end is no different.
        const HORIZON: u32 = 12;
        let setting = situation.setting();
        let left = standing.horizon.map_or(HORIZON, |left| left.min(HORIZON)) as f32;
        self.stakes = 4.0 * (setting.stakes.to_f32() - 0.5);
        self.siege = (setting.kind == Kind::Siege).into();
        self.encounter = (setting.kind == Kind::Encounter).into();
        self.first_round = (situation.round() == 1).into();
        self.last_round = (left == 1.0).into();
        self.last_rounds = 3.0 / left - 3.0 / HORIZON as f32;
        self.rounds_left = (left - HORIZON as f32) / 6.0;
        self.can_reorganize = setting.reorganize.into();
    }

    fn balance(&mut self, situation: &Situation, standing: &Standing) {
        let [own, enemy] = standing.forces;
        let lead = standing.lead as f32;
        self.lead = (lead / 5.0).clamp(-3.0, 3.0);
        self.lead_near = squash(lead, 2.0);
        self.lead_far = squash(lead, 15.0);
        let position = squash(situation.position(own, enemy) as f32, 3.0);
        (self.position, self.enemy_position) = (position.max(0.0), (-position).max(0.0));
        self.behind = (situation[own].casualties - situation[enemy].casualties) as f32 / 25.0;
        [self.may_be_desperate, self.enemy_may_be_desperate] =
            standing.forces.map(|force| situation.legal(force).any(|pick| pick.desperate).into());
        [self.regain, self.enemy_regain] = standing.regains.map(|regain| squash(regain, 6.0));
    }

    fn sides(&mut self, view: &View, standing: &Standing) {
        let situation = &view.situation;
        let [own, enemy] = standing.forces;
        let allies = || situation.on_field(view.side).filter(|&force| force != own);
        let strength = |force: usize| situation[force].troop_strength().to_f64();
        let all: f64 = situation.on_field(view.side).map(strength).sum();
        self.share_of_side = (strength(own) / all.max(f64::MIN_POSITIVE)) as f32 - 1.0;
        self.allies = squash(allies().count() as f32, 1.0);
        self.enemies = squash(situation.on_field(view.side.enemy()).count() as f32 - 1.0, 1.0);
        self.share_lost = 2.0 * situation.share_lost(view.side) as f32;
        self.enemy_share_lost = 2.0 * situation.share_lost(view.side.enemy()) as f32;
        self.regain_alone = match allies().next() {
            Some(_) => squash(regain(situation, [own].into_iter(), own, enemy), 6.0),
            None => self.regain,
        };

        let picked = |wanted: &[Strategy]| {
            allies()
                .filter_map(|ally| view.pick_of(ally))
                .any(|pick| wanted.contains(&pick.strategy))
        };
        self.ally_reorganizes = picked(&[Strategy::Reorganize]).into();
        self.ally_retreats = picked(&[Strategy::FightingRetreat, Strategy::FullRetreat]).into();
        self.allies_due = squash(view.due().count() as f32 - 1.0, 1.0);
        let shown = view.pick_of(enemy).map(|pick| pick.strategy);
        self.shown_attack = (shown == Some(Strategy::DeliberateAttack)).into();
        self.shown_defense = (shown == Some(Strategy::DeliberateDefense)).into();
        self.shown_parley = (shown == Some(Strategy::Parley)).into();
    }

    fn replies(&mut self, best: Best) {
        [
            self.best_vs_attack,
            self.best_vs_all_out,
            self.best_vs_indirect,
            self.best_vs_raid,
            self.best_vs_skirmish,
            self.best_vs_defense,
            self.best_vs_reorganize,
            self.best_vs_retreat,
        ] = best.map(|outlook| 2.0 * outlook.unwrap_or(0.0));
        let [attack, .., defense, _, retreat] = best.map(|outlook| outlook.is_none().into());
        (self.enemy_cannot_attack, self.enemy_cannot_defend, self.enemy_cannot_retreat) =
            (attack, defense, retreat);
    }

    fn forces(&mut self, situation: &Situation, standing: &Standing) {
        let forces = standing.forces.map(|force| &situation[force]);
        let percent = forces.map(|force| force.casualties as f32);
        [self.casualties, self.enemy_casualties] = percent.map(|percent| percent / 30.0);
        [self.spent, self.enemy_spent] = percent.map(|percent| (percent - 55.0).max(0.0) / 15.0);
        [self.kept, self.enemy_kept] = standing.kept.map(|kept| 2.0 * (kept - 1.0));
        [self.defense_bonus, self.enemy_defense_bonus] =
            forces.map(|f| (f.defense_bonus as f32 / 3.0).min(6.0));
        [self.besieged, self.enemy_besieged] = forces.map(|force| force.besieged.into());
        [self.assaulting, self.enemy_assaulting] = forces.map(|force| force.assaulting.into());
        [self.confused, self.enemy_confused] = forces.map(|force| force.confused.into());
        [self.no_deliberates, self.enemy_no_deliberates] =
            forces.map(|force| f32::from(force.began_confused).max(self.encounter));
        [self.steadiness, self.enemy_steadiness] =
            forces.map(|f| f32::from(f.confused) * (f.leadership.clamp(6, 18) - 12) as f32 / 3.0);
        [self.tried_indirect, self.enemy_tried_indirect] =
            forces.map(|f| (f.indirect_attacks > 0).into());
        [self.just_indirect, self.enemy_just_indirect] =
            forces.map(|force| (force.last_strategy == Some(Strategy::IndirectAttack)).into());
        [self.pursued, self.enemy_pursued] =
            standing.pursued.map(|cost| (cost as f32 / 10.0).min(4.0) - 0.5);

        [self.brittle, self.enemy_brittle] = [0, 1].map(|seat| {
            let room = standing.breaking_points[seat].map(|point| point as f32 - percent[seat]);
            room.map_or(0.0, |room| (2.0 - room / 40.0).clamp(0.0, 2.0))
        });

        let [own, enemy] = standing.forces;
        let count = |classes: &[Class]| {
            [(own, enemy), (enemy, own)].map(|(a, b)| {
                classes.iter().filter(|&&class| situation.superiority(a, b, class) > 0).count()
                    as f32
            })
        };
        let any = |classes| count(classes).map(|count| count.min(1.0));
        [self.artillery, self.enemy_artillery] = any(&[Class::Artillery]);
        [self.c3i, self.enemy_c3i] = any(&[Class::C3i]);
        [self.fire, self.enemy_fire] = any(&[Class::Fire]);
        [self.raid_bonus, self.enemy_raid_bonus] =
            count(&[Class::Air, Class::Cavalry, Class::Naval, Class::Rec]);
        [self.skirmish_bonus, self.enemy_skirmish_bonus] =
            any(&[Class::Air, Class::Artillery, Class::Fire]);
        [self.mobile_bonus, self.enemy_mobile_bonus] = any(&[Class::Cavalry, Class::Naval]);
    }
}
