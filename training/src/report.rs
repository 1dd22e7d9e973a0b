//! `report.html`: a run's curves, in one page that needs no other file.

use std::collections::BTreeSet;

use plotters::prelude::*;

use crate::metrics::{Metrics, Score, Stage};

/// Colours that stay apart for colour-blind readers (Okabe and Ito).
const COLORS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
];
/// The most points on a curve, and on one of scores, which need more games to a point.
const POINTS: usize = 120;
const SCORE_POINTS: usize = 25;

/// A name, and points of millions of decisions and a value. The line breaks where there is none.
type Curve = (String, Vec<(f32, Option<f32>)>);
type Measure = fn(&Metrics) -> Option<f32>;

const DIAGNOSTICS: [(&str, &str, Measure); 6] = [
    ("Entropy", "How undecided the policy is, in nats.", |m| learnt(m, m.entropy)),
    ("Explained variance", "How much of the return the value foresees.", |m| {
        learnt(m, m.explained_variance)
    }),
    ("Approximate KL", "How far an update moves the policy.", |m| m.approx_kl),
    ("Clipped share", "The samples that PPO's clip holds back.", |m| m.clipped_share),
    ("Value loss", "Half the value's mean squared error.", |m| learnt(m, m.value_loss)),
    ("Agreement", "The probability given to scripted's choice.", |m| m.agreement),
];

/// The tint and the name of each stage that is marked. Self-play is left white.
const STAGES: [(Stage, RGBColor, &str); 2] = [
    (Stage::Imitation, RGBColor(250, 237, 200), "imitation"),
    (Stage::WarmUp, RGBColor(219, 233, 246), "warm-up of the critic"),
];

/// A `figure` that an update works out only if it changes the policy.
fn learnt(metrics: &Metrics, figure: f32) -> Option<f32> {
    (metrics.stage != Stage::WarmUp).then_some(figure)
}

/// The page for a run's `history`, under a table of `facts`, each a label and a text. The `start` is an
/// opponent, and the score against it before any training.
#[doc(hidden)]
pub fn report(history: &[Metrics], facts: &[(&str, String)], start: Option<(&str, f32)>) -> String {
    let facts = facts
        .iter()
        .map(|(label, text)| format!("<dt>{}</dt><dd>{}</dd>", escape(label), escape(text)));
    let met = history.iter().flat_map(|metrics| metrics.scores.keys()).map(String::as_str);
    let opponents = BTreeSet::from_iter(met.chain(start.map(|(name, _)| name)));
    let scores = opponents.into_iter().map(|name| {
        let percent =
            |updates: &[Metrics]| Score::over(updates, name).map(|total| 100.0 * total.score);
        let first =
            start.filter(|&(rival, _)| rival == name).map(|(_, score)| (0.0, Some(100.0 * score)));
        (name.into(), first.into_iter().chain(curve(history, SCORE_POINTS, percent)).collect())
    });
    let about = "Percent, in training games, by the weights before they are averaged. A point at 0 is the untrained model's.";
    let scores =
        figure("Score against each opponent", about, &Vec::from_iter(scores), history, (760, 320));
    let stages = STAGES.iter().filter(|(stage, ..)| history.iter().any(|it| it.stage == *stage));
    let stages = stages.map(|&(_, tint, name)| legend(tint, name));
    let stages = String::from_iter(stages.chain([legend(WHITE, "self-play")]));
    let diagnostics = DIAGNOSTICS.map(|(title, about, measure)| {
        let mean = |updates: &[Metrics]| {
            let values: Vec<f32> = updates.iter().filter_map(measure).collect();
            (!values.is_empty()).then(|| values.iter().sum::<f32>() / values.len() as f32)
        };
        figure(title, about, &[(String::new(), curve(history, POINTS, mean))], history, (380, 230))
    });
    include_str!("report.html")
        .replace("<!-- facts -->", &facts.collect::<String>())
        .replace("<!-- stages -->", &stages)
        .replace("<!-- scores -->", &scores)
        .replace("<!-- diagnostics -->", &diagnostics.concat())
}

fn millions(metrics: &Metrics) -> f32 {
    metrics.decisions as f32 / 1e6
}

/// About `points` points at most, each what `measure` makes of a stretch of updates of one stage.
fn curve(
    history: &[Metrics],
    points: usize,
    measure: impl Fn(&[Metrics]) -> Option<f32>,
) -> Vec<(f32, Option<f32>)> {
    let length = history.len().div_ceil(points).max(1);
    let stretches =
        history.chunk_by(|a, b| a.stage == b.stage).flat_map(|stage| stage.rchunks(length).rev());
    stretches.filter_map(|updates| Some((millions(updates.last()?), measure(updates)))).collect()
}

fn legend(RGBColor(r, g, b): RGBColor, name: &str) -> String {
    format!("<li><i style=\"background:rgb({r},{g},{b})\"></i>{}</li>", escape(name))
}

fn figure(
    title: &str,
    about: &str,
    curves: &[Curve],
    history: &[Metrics],
    size: (u32, u32),
) -> String {
    let key = curves.iter().zip(COLORS.iter().cycle()).filter(|((name, _), _)| !name.is_empty());
    let key = String::from_iter(key.map(|((name, _), &color)| legend(color, name)));
    let plot = plot(curves, history, size)
        .unwrap_or_else(|| "<p class=\"empty\">Nothing to show yet.</p>".into());
    format!("<figure><h2>{title}</h2><p>{about}</p>{plot}<ul>{key}</ul></figure>")
}

fn plot(curves: &[Curve], history: &[Metrics], size: (u32, u32)) -> Option<String> {
    let values = || curves.iter().flat_map(|(_, points)| points).filter_map(|&(_, value)| value);
    let end = millions(history.last()?);
    let low = values().reduce(f32::min)?.min(0.0);
    let high = values().reduce(f32::max)?;
    let high = high + 0.05 * (high - low).max(1e-3);
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let mut frame = ChartBuilder::on(&area);
        // A wide chart has room for the larger type that it is given on a phone.
        let (below, beside) = if size.0 > 600 { (60, 72) } else { (38, 46) };
        frame.margin(10).x_label_area_size(below).y_label_area_size(beside);
        let mut chart = frame.build_cartesian_2d(0.0..end, low..high).ok()?;
        let mut began = 0.0;
        for updates in history.chunk_by(|a, b| a.stage == b.stage) {
            let corners = [(began, low), (millions(updates.last()?), high)];
            let tints = STAGES.iter().filter(|(stage, ..)| *stage == updates[0].stage);
            chart
                .draw_series(tints.map(|(_, tint, _)| Rectangle::new(corners, tint.filled())))
                .ok()?;
            began = corners[1].0;
        }
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(7).y_labels(7).max_light_lines(0).bold_line_style(BLACK.mix(0.08));
        mesh.axis_style(BLACK.mix(0.4))
            .label_style(("sans-serif", 15))
            .x_desc("million decisions")
            .draw()
            .ok()?;
        for ((_, points), color) in curves.iter().zip(COLORS.iter().cycle()) {
            for stretch in points.split(|(_, value)| value.is_none()) {
                let known = stretch.iter().filter_map(|&(at, value)| Some((at, value?)));
                let line = LineSeries::new(known, color.filled().stroke_width(2));
                chart.draw_series(line.point_size(if stretch.len() == 1 { 3 } else { 0 })).ok()?;
            }
        }
    }
    Some(svg)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_stays_text() {
        let page = report(&[], &[("Scenario", "<img src=x onerror=alert(1)>".into())], None);
        assert!(page.contains("&lt;img src=x") && !page.contains("<img"));
    }
}
