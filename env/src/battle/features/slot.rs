//! A row for each open slot.

use sandtable_rules::battle::{Pursuit, Strategy, View};

use super::Best;
use crate::battle::Choice;
use crate::battle::forecast::Standing;
use crate::features;
use crate::scale::squash;

features! {
    struct Row {
        /// The strategy. Scale: 0 or 2.
        attack, all_out_attack, deliberate_attack, indirect_attack, raid, skirmish, defense,
        all_out_defense, deliberate_defense, mobile_defense, rally, parley, reorganize,
        fighting_retreat, full_retreat,
        /// Whether it is desperate. Scale: flag.
        desperate,
        /// What it adds to the lead in skill, against the enemy's first reply. Scale: squash 5.
        skill,
        /// The whole lead then. Scale: squash 6.
        lead,
        /// The mean casualties of each in that round, in percent. Scale: squash 30.
        casualties, enemy_casualties,
        /// The mean change of PB. Scale: squash 3.
        shift,
        /// The chance that each is off the field afterwards. Scale: 0 to 1.
        gone, enemy_gone,
        /// How far its outlook falls short of the best choice's, against that reply. Scale: squash
        /// 0.15.
        short_vs_attack, short_vs_all_out, short_vs_indirect, short_vs_raid, short_vs_skirmish,
        short_vs_defense, short_vs_reorganize, short_vs_retreat,
        /// How far its worst outlook falls short of the safest choice's. Scale: squash 0.15.
        short_at_worst,
        /// The choice after a battle. Scale: flag.
        pursue, hold,
        /// Whether it promises the greater payoff. Scale: 0 or 2.
        is_better_pursuit,
        /// The chance that this reorganization breaks the force. Scale: 0 to 2.
        breaks,
        /// The chance that each is left too worn to reorganize. Scale: 0 to 1.
        brittle, enemy_brittle,
    }
}

pub(super) const NAMES: &[&str] = Row::NAMES;

/// The difference in payoff that matters between two strategies.
const USUAL_SHORTFALL: f32 = 0.15;

pub(super) fn describe(choices: &[Choice], standing: &Standing, best: Best, out: &mut Vec<f32>) {
    let worst = |choice: &Choice| choice.outlooks.into_iter().flatten().fold(1.0, f32::min);
    let safest = choices.iter().map(worst).fold(-1.0, f32::max);
    for choice in choices {
        let mut row = Row::default();
        let means = choice.means;
        row.name(choice.pick.strategy);
        row.desperate = choice.pick.desperate.into();
        row.skill = squash(means.skill, 5.0);
        row.lead = squash(means.skill + standing.lead as f32, 6.0);
        [row.casualties, row.enemy_casualties] = means.casualties.map(|mean| squash(mean, 30.0));
        row.shift = squash(means.shift, 3.0);
        [row.gone, row.enemy_gone] = means.gone;
        [row.brittle, row.enemy_brittle] = means.brittle;
        row.breaks = row.reorganize * row.brittle;
        [
            row.short_vs_attack,
            row.short_vs_all_out,
            row.short_vs_indirect,
            row.short_vs_raid,
            row.short_vs_skirmish,
            row.short_vs_defense,
            row.short_vs_reorganize,
            row.short_vs_retreat,
        ] = std::array::from_fn(|reply| {
            let outlooks = best[reply].zip(choice.outlooks[reply]);
            outlooks.map_or(0.0, |(best, own)| squash(best - own, USUAL_SHORTFALL))
        });
        row.short_at_worst = squash(safest - worst(choice), USUAL_SHORTFALL);
        out.extend(row.values());
    }
}

pub(super) fn describe_pursuit(view: &View, out: &mut Vec<f32>) {
    let best = view.situation.best_pursuit();
    for pursuit in Pursuit::ALL {
        let row = Row {
            pursue: (pursuit == Pursuit::Pursue).into(),
            hold: (pursuit == Pursuit::Hold).into(),
            is_better_pursuit: 2.0 * f32::from(pursuit == best),
            ..Row::default()
        };
        out.extend(row.values());
    }
}

impl Row {
    fn name(&mut self, strategy: Strategy) {
        [
            self.attack,
            self.all_out_attack,
            self.deliberate_attack,
            self.indirect_attack,
            self.raid,
            _,
            self.skirmish,
            self.defense,
            self.all_out_defense,
            self.deliberate_defense,
            self.mobile_defense,
            self.rally,
            self.parley,
            self.reorganize,
            self.fighting_retreat,
            self.full_retreat,
        ] = Strategy::ALL.map(|known| 2.0 * f32::from(known == strategy));
    }
}
