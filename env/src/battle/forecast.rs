//! One round's look ahead for a force, against the enemy that threatens it most.

use sandtable_rules::battle::{Clash, Pick, Situation, Strategy};

/// The enemy's strategies that every choice is forecast against.
pub const REPLIES: [Strategy; 8] = [
    Strategy::Attack,
    Strategy::AllOutAttack,
    Strategy::IndirectAttack,
    Strategy::Raid,
    Strategy::Skirmish,
    Strategy::Defense,
    Strategy::Reorganize,
    Strategy::FullRetreat,
];

/// The lead at which a side is about 85% sure of the field.
const SURE_LEAD: f32 = 3.5;
/// What a side can expect to lose in the rest of a battle if it wins, and if it loses.
const STILL_TO_LOSE: [f32; 2] = [0.1, 0.2];

/// An open strategy, and what it leads to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The strategy.
    pub pick: Pick,
    /// A rule of thumb for the payoff after this round, against each of the [`REPLIES`] that the
    /// enemy has. Against a shown pick they are all the same.
    pub outlooks: [Option<f32>; REPLIES.len()],
    /// Means against the first of those replies.
    pub(super) means: Means,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Means {
    pub(super) skill: f32,
    pub(super) casualties: [f32; 2],
    pub(super) shift: f32,
    /// The chance that each is off the field afterwards.
    pub(super) gone: [f32; 2],
    /// The chance that each is then too worn to reorganize without breaking.
    pub(super) brittle: [f32; 2],
}

/// How a force stands against one enemy. Pairs of values are its own, then the enemy's.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    pub(super) forces: [usize; 2],
    pub(super) lead: i32,
    /// The share of its TS that each has not lost for good.
    pub(super) kept: [f32; 2],
    /// What each would gain in lead by reorganizing now, with its allies.
    pub(super) regains: [f32; 2],
    /// The casualties with which each would break if it reorganized alone.
    pub(super) breaking_points: [Option<i32>; 2],
    /// What pursuit would cost each.
    pub(super) pursued: [i32; 2],
    pub(super) horizon: Option<u32>,
    /// The part of the difference in DB that is likely to count in later rounds.
    walls: f32,
    stakes: f32,
}

impl Standing {
    pub(super) fn of(situation: &Situation, own: usize) -> Standing {
        let enemies = situation.on_field(situation[own].side.enemy());
        let enemy = enemies.min_by_key(|&enemy| situation.lead(own, enemy)).unwrap_or(own);
        let forces = [own, enemy];
        let lead = situation.lead(own, enemy);
        let walls = |own: usize, enemy: usize| {
            let weight = if situation[enemy].assaulting { 0.7 } else { 0.2 };
            weight * situation[own].defense_bonus as f32
        };
        let regain = |own: usize, enemy| {
            regain(situation, situation.on_field(situation[own].side), own, enemy)
        };
        Standing {
            forces,
            lead,
            kept: forces.map(|force| {
                let raised = situation[force].raised_strength().to_f64().max(f64::MIN_POSITIVE);
                (situation[force].troop_strength().to_f64() / raised) as f32
            }),
            regains: [regain(own, enemy), regain(enemy, own)],
            breaking_points: forces.map(|force| situation.breaking_point(force)),
            pursued: forces.map(|force| situation.pursuit_casualties(force)),
            horizon: situation.horizon(),
            walls: walls(own, enemy) - walls(enemy, own),
            stakes: situation.setting().stakes.to_f32(),
        }
    }

    /// What the enemy can answer with for each of the [`REPLIES`].
    pub(super) fn replies(
        &self,
        situation: &Situation,
        shown: Option<Pick>,
    ) -> [Option<Pick>; REPLIES.len()] {
        let mut replies = [shown; REPLIES.len()];
        for pick in
            situation.legal(self.forces[1]).filter(|pick| shown.is_none() && !pick.desperate)
        {
            // A force that is denied a plain defense has another in its place.
            let is_stand_in = matches!(pick.strategy, Strategy::Rally | Strategy::MobileDefense);
            let stands_for = if is_stand_in { Strategy::Defense } else { pick.strategy };
            if let Some(nth) = REPLIES.iter().position(|&reply| reply == stands_for) {
                replies[nth].get_or_insert(pick);
            }
        }
        replies
    }

    pub(super) fn choice(
        &self,
        situation: &Situation,
        pick: Pick,
        replies: &[Option<Pick>; REPLIES.len()],
    ) -> Choice {
        let [own, enemy] = self.forces;
        let outcomes = |reply| situation.outcomes(own, enemy, [pick, reply], self.lead);
        let mut last: Option<(Pick, f32)> = None;
        let outlooks = replies.map(|reply| {
            let reply = reply?;
            if last.is_none_or(|(known, _)| known != reply) {
                let strategies = [pick.strategy, reply.strategy];
                let weighted = outcomes(reply)
                    .map(|(p, clash)| p as f32 * self.outlook(situation, strategies, clash));
                last = Some((reply, weighted.sum()));
            }
            last.map(|(_, outlook)| outlook)
        });

        let mut means = Means::default();
        let position = situation.position(own, enemy);
        if let Some(&reply) = replies.iter().flatten().next() {
            means.skill = situation.strategy_lead(own, enemy, [pick, reply]) as f32;
            for (chance, clash) in outcomes(reply).map(|(chance, clash)| (chance as f32, clash)) {
                means.shift += chance * (clash.position_after(position) - position) as f32;
                for seat in 0..2 {
                    let total = situation[self.forces[seat]].casualties + clash.casualties[seat];
                    means.casualties[seat] += chance * clash.casualties[seat] as f32;
                    means.gone[seat] += chance * f32::from(total >= 100 || clash.leaves[seat]);
                    let breaks = self.breaking_points[seat].is_some_and(|point| total >= point);
                    means.brittle[seat] += chance * f32::from(breaks);
                }
            }
        }
        Choice { pick, outlooks, means }
    }

    /// A rule of thumb for the payoff once `clash` has happened, as if the pair were alone. It
    /// supposes that no force breaks, since `scripted` reads it and never changes.
    fn outlook(&self, situation: &Situation, strategies: [Strategy; 2], clash: &Clash) -> f32 {
        let [own, enemy] = self.forces;
        let before = [situation[own].casualties, situation[enemy].casualties];
        let after = [0, 1].map(|seat| (before[seat] + clash.casualties[seat]).min(100));
        let gone = [0, 1].map(|seat| after[seat] == 100 || clash.leaves[seat]);
        if gone != [false; 2] || clash.truce || self.horizon == Some(1) {
            let field = f32::from(gone[1]) - f32::from(gone[0]);
            let casualties = [0, 1].map(|seat| match gone[seat] && !gone[1 - seat] {
                true if clash.fought => (after[seat] + self.pursued[seat]).min(100),
                true => after[seat],
                false => after[seat] / 2,
            });
            return self.payoff(field, self.kept, casualties.map(|percent| percent as f32 / 100.0));
        }

        let position = situation.position(own, enemy);
        let mut lead = (self.lead + clash.position_after(position) - position) as f32 + self.walls;
        let mut kept = self.kept;
        let mut casualties = after.map(|percent| percent as f32 / 100.0);
        for (seat, sign) in [(0, 1.0), (1, -1.0)] {
            let taken = (after[seat] - before[seat]) as f32;
            if strategies[seat] == Strategy::Reorganize {
                lead += sign * (self.regains[seat] - taken / 20.0);
                kept[seat] *= 1.0 - std::mem::take(&mut casualties[seat]);
            } else {
                lead -= sign * (taken / 5.0 + 3.0 * casualties[seat]);
            }
        }
        let field = lead / (lead * lead + SURE_LEAD * SURE_LEAD).sqrt();
        let at_the_end = |casualties: f32, wins: f32| {
            let [as_victor, as_loser] = STILL_TO_LOSE.map(|more| (casualties + more).min(1.0));
            wins * as_victor / 2.0 + (1.0 - wins) * as_loser
        };
        let wins = (1.0 + field) / 2.0;
        self.payoff(
            field,
            kept,
            [at_the_end(casualties[0], wins), at_the_end(casualties[1], 1.0 - wins)],
        )
    }

    fn payoff(&self, field: f32, kept: [f32; 2], casualties: [f32; 2]) -> f32 {
        let [own, enemy] = [0, 1].map(|seat| kept[seat] * (1.0 - casualties[seat]));
        self.stakes * field + (1.0 - self.stakes) * (own - enemy)
    }
}

/// What `own` gains in lead over `enemy` if the forces of `group`, itself among them, reorganize.
pub(super) fn regain(
    situation: &Situation,
    group: impl Iterator<Item = usize> + Clone,
    own: usize,
    enemy: usize,
) -> f32 {
    if !situation.setting().reorganize {
        return 0.0;
    }
    let after = situation.reorganized(group.clone());
    let merged = group.clone().find(|&force| after.is_on_field(force)).unwrap_or(own);
    (after.lead(merged, enemy) - situation.lead(own, enemy)) as f32
}
