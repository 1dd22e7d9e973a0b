//! A study in sentences: whether the scenario is fair, how it plays, and what to change.

use sandtable_rules::Side;
use serde::Serialize;

use super::result::{Level, Study};
use super::tally::{SiteFigures, UnitFigures};
use super::tune::Tuning;

/// The most that blue's score may be off a half, for the sides to be even and for either to have a game.
const EVEN: f64 = 0.1;
const PLAYABLE: f64 = 0.2;
/// What happens in fewer games than this hardly happens.
const RARE: f64 = 0.05;
const MOST_NAMED: usize = 4;

#[derive(Serialize)]
pub(super) struct Findings {
    pub(super) verdict: String,
    pub(super) depends_on_agent: bool,
    pub(super) warning: Option<String>,
    pub(super) observations: Vec<String>,
    pub(super) advice: Vec<String>,
}

impl Findings {
    pub(super) fn of(study: &Study) -> Findings {
        let Level { agent, share, .. } = study.judge();
        let side = favoured(study);
        let how = match share.lead().abs() {
            ..=EVEN => "The sides are about even".into(),
            ..=PLAYABLE => format!("It leans to {side}"),
            _ => format!("It is one-sided, for {side}"),
        };
        let warning = study.extremes().map(|[worst, best]| {
            format!(
                "The result depends on the agent: blue wins {} under {}, and {} under {}. \
                 Balance it for the level at which it will be played.",
                percent(worst.share.blue_score),
                worst.agent,
                percent(best.share.blue_score),
                best.agent,
            )
        });
        Findings {
            verdict: format!("{how}: blue wins {share} when {agent} plays both sides."),
            depends_on_agent: warning.is_some(),
            warning,
            observations: observations(study),
            advice: advice(study),
        }
    }
}

fn favoured(study: &Study) -> Side {
    if study.judge().share.lead() > 0.0 { Side::Blue } else { Side::Red }
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", super::share::whole_percent(share))
}

/// The unit of `side` that does the most damage.
fn mainstay(level: &Level, side: Side) -> Option<&UnitFigures> {
    let own = level.figures.units.iter().filter(|it| it.unit.side == side && it.damage_dealt > 0.0);
    own.max_by(|a, b| a.damage_dealt.total_cmp(&b.damage_dealt))
}

fn unit_name(UnitFigures { unit, .. }: &UnitFigures) -> String {
    format!("{}'s {}", unit.side, unit.name)
}

pub(super) fn site_name(SiteFigures { site, .. }: &SiteFigures) -> String {
    site.name.as_ref().map_or_else(|| site.at.to_string(), |name| format!("{name} {}", site.at))
}

fn some_of(names: impl Iterator<Item = String>) -> Option<String> {
    let names = Vec::from_iter(names);
    let shown = names[..names.len().min(MOST_NAMED)].join(", ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => (!names.is_empty()).then_some(shown),
        more => Some(format!("{shown} and {more} more")),
    }
}

fn observations(study: &Study) -> Vec<String> {
    let level = study.judge();
    let Level { figures, share, chances, .. } = level;
    let turn = study.turn;
    let of_all = |count: usize| percent(count as f64 / share.games as f64);
    let endings = figures
        .endings
        .iter()
        .map(|(cause, &count)| format!("{} by {}", of_all(count), cause.replace('_', " ")));
    let mut lines = vec![format!(
        "Games end {}; a typical one lasts until {turn} {}.",
        Vec::from_iter(endings).join(", "),
        figures.median_length
    )];
    let is_plain = |it: &sandtable_rules::BySide<Option<f64>>| {
        it.blue.zip(it.red).is_some_and(|(won, lost)| won - lost > 0.5)
    };
    lines.extend(
        chances
            .iter()
            .position(is_plain)
            .map(|nth| format!("After {nth} {turn}s it is mostly plain who will win.")),
    );
    for (side, best) in
        Side::BOTH.into_iter().filter_map(|side| Some((side, mainstay(level, side)?)))
    {
        let all: f64 =
            figures.units.iter().filter(|it| it.unit.side == side).map(|it| it.damage_dealt).sum();
        let scores = best.score_if_alive.zip(best.score_if_dead);
        let fate = scores
            .filter(|(alive, dead)| {
                alive - dead > EVEN && (RARE..1.0 - RARE).contains(&best.death_rate)
            })
            .map(|(alive, dead)| {
                format!(
                    "; {side} wins {} when it lives, and {} when it dies",
                    percent(alive),
                    percent(dead)
                )
            });
        let share = percent(best.damage_dealt / all);
        lines.push(format!(
            "{} does the most for {side}: {share} of its damage{}.",
            best.unit.name,
            fate.unwrap_or_default()
        ));
    }
    let idle = figures.units.iter().filter(|it| it.fight_rate < RARE);
    lines.extend(
        some_of(idle.map(unit_name)).map(|names| format!("Hardly ever in a fight: {names}.")),
    );
    let quiet = figures.objectives.iter().filter(|it| it.changes_hands < RARE);
    lines.extend(
        some_of(quiet.map(site_name)).map(|names| format!("Hardly ever changing hands: {names}.")),
    );
    let bridges = [("blown", figures.bridge_blown), ("built", figures.bridge_built)];
    let bridges = bridges.into_iter().filter(|&(_, share)| share > 0.0);
    lines.extend(
        bridges.map(|(deed, share)| format!("A bridge is {deed} in {} of games.", percent(share))),
    );
    lines
}

fn advice(study: &Study) -> Vec<String> {
    let level = study.judge();
    let Level { agent, share, figures, .. } = level;
    let mut lines = Vec::from_iter(study.tuning.as_ref().map(tuning_advice));
    let miss = |it: &&super::vary::Variant| it.agents[study.strongest].share.lead().abs();
    lines.extend(study.variants.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).map(|best| {
        let share = best.agents[study.strongest].share;
        format!(
            "Of the variants, {} is nearest to even: blue wins {share} under {agent}.",
            best.spelled
        )
    }));
    if study.tuned.is_some() {
        return lines;
    } else if share.lead().abs() <= EVEN {
        lines.push(format!("Nothing needs changing for players like {agent}."));
        if agent != "trained" {
            lines.push(
                "To see whether a player who has studied it finds a way to win, add --train 2."
                    .into(),
            );
        }
        return lines;
    }
    let side = favoured(study);
    lines.extend(mainstay(level, side).map(|best| {
        let unit = &best.unit;
        format!(
            "Weaken {}, which does the most for it. To find by how much: --tune {}.{}",
            unit_name(best),
            unit.key,
            unit.lever
        )
    }));
    let held = |side| {
        figures
            .objectives
            .iter()
            .filter(|it| it.site.held_by == Some(side))
            .map(|it| it.site.points)
            .sum::<f64>()
    };
    let turns = figures.lengths.len();
    if held(side) < held(side.enemy()) && turns > 2 {
        lines.push(format!(
            "Give {side}, which attacks, less time: --tune turns={}..{turns}",
            (turns / 3).max(1)
        ));
    } else if held(side) > held(side.enemy()) && figures.median_length == turns {
        lines.push(format!(
            "Give {}, which attacks, more time: --tune turns={turns}..{}",
            side.enemy(),
            2 * turns
        ));
    }
    lines.push(format!("Or give {} more troops, or better ground to start from.", side.enemy()));
    lines
}

fn tuning_advice(Tuning { key, agent, points, even, refuted }: &Tuning) -> String {
    if let Some(even) = even {
        return format!(
            "Set {key} to {}: blue then wins {} under {agent}.",
            even.value.0, even.share
        );
    }
    let jump = points.windows(2).find(|pair| pair[0].share.lead() * pair[1].share.lead() < 0.0);
    let pair = jump.unwrap_or(points);
    let [from, to] = [&pair[0], &pair[pair.len() - 1]]
        .map(|it| format!("{} at {}", percent(it.share.blue_score), it.value.0));
    let (low, high) = (points[0].value.0, points[points.len() - 1].value.0);
    let is_flat = points.iter().all(|it| it.share.blue_score == points[0].share.blue_score);
    let course = if jump.is_some() { "jumps" } else { "goes" };
    let remedy = match (refuted, jump) {
        (Some(point), _) => format!(
            "{} seemed even, but gave {} on other dice. Play more games.",
            point.value.0, point.share
        ),
        (_, Some(_)) => "Tune a key with finer steps.".into(),
        _ if is_flat => "It makes no difference at all: tune another key.".into(),
        _ => "Widen the range, or tune another key.".into(),
    };
    format!(
        "The range {low}..{high} holds no value of {key} that makes the sides even under {agent}: blue's share {course} from {from} to {to}. {remedy}"
    )
}
