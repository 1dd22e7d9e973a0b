//! Two plans that anyone would think of, which a baseline must beat. Both spend all that they have.

use sandtable_env::campaign::{Aim, Analysis, CampaignMenu, March, Site, Stage};

use crate::Decision;

pub(super) fn rush(menu: &CampaignMenu) -> Decision {
    decide(menu, |analysis, friend, marches| {
        let at = analysis.friends[friend].at;
        let is_next =
            |march: &&March| matches!(march.aim, Aim::Attack(_)) && march.goal.distance(at) == 1;
        marches.iter().find(is_next).or_else(|| nearest(analysis, marches, |site, _| !site.ours))
    })
}

pub(super) fn hold(menu: &CampaignMenu) -> Decision {
    decide(menu, |analysis, friend, marches| {
        let is_placed = analysis.sites.iter().any(|site| site.at == analysis.friends[friend].at);
        nearest(analysis, marches, |site, march| !is_placed && !site.theirs && march.company == 0.0)
    })
}

/// The march to the nearest objective that is `wanted`.
fn nearest<'a>(
    analysis: &Analysis,
    marches: &'a [March],
    wanted: impl Fn(&Site, &March) -> bool,
) -> Option<&'a March> {
    marches.iter().find(
        |march| matches!(march.aim, Aim::Objective(site) if wanted(&analysis.sites[site], march)),
    )
}

/// An army for which the `plan` has no march defends.
fn decide(
    menu: &CampaignMenu,
    plan: impl for<'a> Fn(&Analysis, usize, &'a [March]) -> Option<&'a March>,
) -> Decision {
    Decision::certain(match menu.stage() {
        Stage::March(friend, marches) => {
            plan(menu.analysis(), *friend, marches).map_or(0, |march| march.slot)
        }
        Stage::Recruit(_, recruits) => recruits.first().map_or(0, |recruit| recruit.slot),
        _ => 0,
    })
}
