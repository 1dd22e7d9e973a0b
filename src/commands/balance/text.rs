//! A study for the terminal.

use super::findings::{Findings, percent, site_name};
use super::result::Study;
use crate::output;

/// How many units are listed, from those that do the most damage.
const MOST_UNITS: usize = 8;

pub(super) fn summary(study: &Study, findings: &Findings) -> String {
    let judge = study.judge();
    let levels = study.agents.iter().map(|it| (&*it.agent, it.share));
    let mut text = format!(
        "{}\n\nBlue's share of {} games, with its 95% interval, when both sides are played by\n{}\n{}\n",
        study.scenario,
        judge.share.games,
        output::columns(&Vec::from_iter(levels)),
        findings.verdict,
    );
    text.extend(findings.warning.iter().map(|warning| format!("{warning}\n")));
    text +=
        &format!("\nUnder {}\n{}\n{}", judge.agent, bullets(&findings.observations), units(study));
    let objectives =
        judge.figures.objectives.iter().map(|it| vec![site_name(it), percent(it.changes_hands)]);
    text += &titled(&["objective", "changes hands"], objectives.collect(), 1);

    let agents = study.agents.iter().map(|it| &*it.agent);
    let variants = study.variants.iter().map(|variant| {
        let shares = variant.agents.iter().map(|it| it.share.to_string());
        [variant.spelled.clone()].into_iter().chain(shares).collect()
    });
    text += &titled(&Vec::from_iter(["variant"].into_iter().chain(agents)), variants.collect(), 1);
    if let Some(tuning) = &study.tuning {
        let points =
            tuning.points.iter().map(|it| vec![it.value.0.to_string(), it.share.to_string()]);
        text += &titled(&[&tuning.key, &tuning.agent], points.collect(), 1);
    }
    text + "What to change\n" + &bullets(&findings.advice)
}

fn bullets(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// Nothing if there are no `rows`.
fn titled(titles: &[&str], mut rows: Vec<Vec<String>>, words: usize) -> String {
    if rows.is_empty() {
        return String::new();
    }
    rows.insert(0, titles.iter().map(|&title| title.into()).collect());
    output::table(&rows, words) + "\n"
}

fn units(study: &Study) -> String {
    let mut units = Vec::from_iter(&study.judge().figures.units);
    units.sort_by(|a, b| b.damage_dealt.total_cmp(&a.damage_dealt));
    let rows = units.iter().take(MOST_UNITS).map(|it| {
        let figures = [it.damage_dealt, it.damage_taken, it.death_rate].map(percent);
        [it.unit.name.clone(), it.unit.side.to_string(), it.unit.key.clone()]
            .into_iter()
            .chain(figures)
            .collect()
    });
    titled(&["unit", "side", "key", "deals", "takes", "dies"], rows.collect(), 3)
}
