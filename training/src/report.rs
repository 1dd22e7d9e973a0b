//! `report.html`: a run's curves, in one page that needs no other file.

use std::collections::BTreeSet;

use plotters::prelude::*;

use crate::metrics::{Metrics, Score};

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

/// A name, and points of millions of decisions and a value.
type Curve = (String, Vec<(f32, f32)>);
type Measure = fn(&Metrics) -> Option<f32>;

const DIAGNOSTICS: [(&str, &str, Measure); 6] = [
    ("Entropy", "How undecided the policy is, in nats.", |m| Some(m.entropy)),
    ("Explained variance", "How much of the return the value foresees.", |m| {
        Some(m.explained_variance)
    }),
    ("Approximate KL", "How far an update moves the policy.", |m| m.approx_kl),
    ("Clipped share", "The samples that PPO's clip holds back.", |m| m.clipped_share),
    ("Value loss", "Half the value's mean squared error.", |m| Some(m.value_loss)),
    ("Agreement", "The probability given to scripted's choice.", |m| m.agreement),
];

/// The page for a run's `history`, under a table of `facts`, each a label and a text.
#[doc(hidden)]
pub fn report(history: &[Metrics], facts: &[(&str, String)]) -> String {
    let facts = facts
        .iter()
        .map(|(label, text)| format!("<dt>{}</dt><dd>{}</dd>", escape(label), escape(text)));
    let end = history.last().map_or(0, |metrics| metrics.decisions) as f32 / 1e6;
    let opponents: BTreeSet<&String> =
        history.iter().flat_map(|metrics| metrics.scores.keys()).collect();
    let scores = opponents.into_iter().map(|name| {
        let percent =
            |updates: &[Metrics]| Score::over(updates, name).map(|total| 100.0 * total.score);
        (name.clone(), curve(history, SCORE_POINTS, percent))
    });
    let about = "Percent, in training games, by the weights before they are averaged.";
    let scores =
        figure("Score against each opponent", about, &Vec::from_iter(scores), end, (1080, 360));
    let diagnostics = DIAGNOSTICS.map(|(title, about, measure)| {
        let mean = |updates: &[Metrics]| {
            let values: Vec<f32> = updates.iter().filter_map(measure).collect();
            (!values.is_empty()).then(|| values.iter().sum::<f32>() / values.len() as f32)
        };
        figure(title, about, &[(String::new(), curve(history, POINTS, mean))], end, (380, 230))
    });
    include_str!("report.html")
        .replace("<!-- facts -->", &facts.collect::<String>())
        .replace("<!-- scores -->", &scores)
        .replace("<!-- diagnostics -->", &diagnostics.concat())
}

/// At most `points` points, each what `measure` makes of a stretch of updates.
fn curve(
    history: &[Metrics],
    points: usize,
    measure: impl Fn(&[Metrics]) -> Option<f32>,
) -> Vec<(f32, f32)> {
    let stretches = history.rchunks(history.len().div_ceil(points).max(1)).rev();
    stretches
        .filter_map(|updates| Some((updates.last()?.decisions as f32 / 1e6, measure(updates)?)))
        .collect()
}

fn figure(title: &str, about: &str, curves: &[Curve], end: f32, size: (u32, u32)) -> String {
    let key = curves.iter().zip(COLORS.iter().cycle()).filter(|((name, _), _)| !name.is_empty());
    let key = key.map(|((name, _), RGBColor(r, g, b))| {
        format!("<li><i style=\"background:rgb({r},{g},{b})\"></i>{}</li>", escape(name))
    });
    let plot = plot(curves, end, size)
        .unwrap_or_else(|| "<p class=\"empty\">Nothing to show yet.</p>".into());
    format!(
        "<figure><h2>{title}</h2><p>{about}</p>{plot}<ul>{}</ul></figure>",
        key.collect::<String>()
    )
}

fn plot(curves: &[Curve], end: f32, size: (u32, u32)) -> Option<String> {
    let values = || curves.iter().flat_map(|(_, points)| points).map(|&(_, value)| value);
    let low = values().reduce(f32::min)?.min(0.0);
    let high = values().reduce(f32::max)?;
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let mut frame = ChartBuilder::on(&area);
        frame.margin(10).x_label_area_size(38).y_label_area_size(46);
        let mut chart =
            frame.build_cartesian_2d(0.0..end, low..high + 0.05 * (high - low).max(1e-3)).ok()?;
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(7).y_labels(7).max_light_lines(0).bold_line_style(BLACK.mix(0.08));
        mesh.axis_style(BLACK.mix(0.4))
            .label_style(("sans-serif", 15))
            .x_desc("million decisions")
            .draw()
            .ok()?;
        for ((_, points), color) in curves.iter().zip(COLORS.iter().cycle()) {
            let line = LineSeries::new(points.iter().copied(), color.filled().stroke_width(2));
            chart.draw_series(line.point_size(if points.len() == 1 { 3 } else { 0 })).ok()?;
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
        let page = report(&[], &[("Scenario", "<img src=x onerror=alert(1)>".into())]);
        assert!(page.contains("&lt;img src=x") && !page.contains("<img"));
    }
}
