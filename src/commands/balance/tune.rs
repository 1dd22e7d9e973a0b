//! `--tune`: the value of one key at which the sides are even.
//!
//! It tries values spread over the range, since a score need not rise or fall all the way, and then
//! halves the gap between two that lie on either side of even. All get the same dice. The best one's
//! score is a little flattering, so it is measured anew on other dice.

use serde::{Serialize, Serializer};
use toml_edit::Value;

use super::share::Share;
use super::vary::to_json;
use crate::failure::{Failure, Result};
use crate::options::Dialect;

const SPREAD: usize = 5;
const MOST_HALVINGS: usize = 7;
/// How many values it usually tries, with the last measurement.
pub(super) const USUAL_TRIES: u64 = 10;
/// It looks no further once a value is so near even.
const EXACT: f64 = 0.015;
/// A value that is further off is not even.
const TOLERANCE: f64 = 0.08;

pub(super) struct Range<'a> {
    pub(super) key: &'a str,
    pub(super) ends: [f64; 2],
}

/// A number that is written without a point if it is whole, as a key for whole numbers needs.
#[derive(Clone, Copy)]
pub(super) struct Number(pub(super) f64);

#[derive(Clone, Copy, Serialize)]
pub(super) struct Point {
    pub(super) value: Number,
    #[serde(flatten)]
    pub(super) share: Share,
}

#[derive(Serialize)]
pub(super) struct Tuning {
    pub(super) key: String,
    pub(super) agent: String,
    /// All that were tried, from the lowest value.
    pub(super) points: Vec<Point>,
    #[serde(skip)]
    pub(super) even: Option<Point>,
    /// One that seemed even, as it came out when it was measured anew.
    #[serde(skip)]
    pub(super) refuted: Option<Point>,
}

impl Number {
    pub(super) fn to_toml(self) -> Value {
        if self.0.fract() == 0.0 { (self.0 as i64).into() } else { self.0.into() }
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        to_json(&self.to_toml()).serialize(serializer)
    }
}

impl Range<'_> {
    pub(super) fn parse(text: &str, dialect: Dialect) -> Result<Range<'_>> {
        let read = || {
            let (key, ends) = text.split_once('=')?;
            let (low, high) = ends.split_once("..")?;
            let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.abs() < 1e15);
            let ends = [number(low)?, number(high)?];
            (ends[0] < ends[1]).then(|| Range { key: key.trim(), ends })
        };
        read().ok_or_else(|| {
            let cause = format!("{} cannot take \"{text}\"", dialect.option("tune"));
            Failure::advising(
                cause,
                "write it as KEY=LOW..HIGH with the lower number first, such as turns=6..20",
            )
        })
    }

    /// `measure` gives the share at a value, on new dice if it is told so, or none if the key cannot be that.
    pub(super) fn search(
        &self,
        agent: &str,
        mut measure: impl FnMut(Number, bool) -> Result<Option<Share>>,
    ) -> Result<Tuning> {
        let [low, high] = self.ends;
        let gap = (high - low) / (SPREAD - 1) as f64;
        let inner = (1..SPREAD - 1).map(|nth| roundest(low + gap * nth as f64, gap / 2.0));
        let mut values = Vec::from_iter([low].into_iter().chain(inner).chain([high]));
        // A narrow range may be of a key for whole numbers.
        values.extend(
            (gap < 1.0)
                .then(|| (low.ceil() as i64..=high as i64).map(|it| it as f64))
                .into_iter()
                .flatten(),
        );
        values.sort_by(f64::total_cmp);
        values.dedup();
        let mut points = Vec::new();
        for value in values.into_iter().map(Number) {
            points.extend(measure(value, false)?.map(|share| Point { value, share }));
        }
        let miss = |point: &Point| point.share.lead().abs();
        for _ in 0..MOST_HALVINGS {
            let straddles =
                |&nth: &usize| points[nth - 1].share.lead() * points[nth].share.lead() < 0.0;
            let is_found = points.iter().any(|point| miss(point) <= EXACT);
            let Some(nth) = (1..points.len()).find(straddles).filter(|_| !is_found) else { break };
            let [below, above] = [nth - 1, nth].map(|nth| points[nth].value.0);
            let value = Number(roundest(below.midpoint(above), (above - below) / 4.0));
            let Some(share) = measure(value, false)? else { break };
            points.insert(nth, Point { value, share });
        }
        let best = points
            .iter()
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .filter(|it| miss(it) <= TOLERANCE);
        let anew = best.map(|&Point { value, .. }| {
            Ok::<_, Failure>(measure(value, true)?.map(|share| Point { value, share }))
        });
        let is_even = |it: &Point| {
            miss(it) <= TOLERANCE
                || (it.share.blue_interval[0]..it.share.blue_interval[1]).contains(&0.5)
        };
        let anew = anew.transpose()?.flatten();
        let (even, refuted) = (anew.filter(is_even), anew.filter(|it| !is_even(it)));
        Ok(Tuning { key: self.key.into(), agent: agent.into(), points, even, refuted })
    }
}

/// The number with the fewest decimals that is less than `slack` from `aim`.
fn roundest(aim: f64, slack: f64) -> f64 {
    let mut rounded =
        (0..10).map(|places| 10f64.powi(places)).map(|unit| (aim * unit).round() / unit);
    rounded.find(|number| (number - aim).abs() < slack).unwrap_or(aim)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tuned(range: &str, is_whole: bool, score: fn(f64) -> f64) -> Option<f64> {
        let measure = |Number(value): Number, _| {
            let wins = (1000.0 * score(value).clamp(0.0, 1.0)) as usize;
            let share = Share::of((0..1000).map(|nth| f64::from(nth < wins)));
            Ok((!is_whole || value.fract() == 0.0).then_some(share))
        };
        let tuning = Range::parse(range, Dialect::Flags).unwrap().search("hard", measure).unwrap();
        tuning.even.map(|point| point.value.0)
    }

    #[test]
    fn it_finds_where_the_score_passes_a_half_whichever_way_that_runs() {
        assert_eq!(tuned("x=2..30", true, |x| 0.5 + (x - 11.0) / 20.0), Some(11.0));
        assert_eq!(tuned("x=1..4", true, |x| 0.5 - (x - 3.0) / 5.0), Some(3.0));
        assert_eq!(tuned("x=0..100", true, |x| 0.8 - (x - 50.0).abs() / 100.0), Some(19.0));
        let steep = tuned("x=2..30", false, |x| 0.5 - (x - 7.4)).unwrap();
        assert!((steep - 7.4).abs() <= TOLERANCE, "{steep}");
    }

    #[test]
    fn a_range_that_stays_on_one_side_or_jumps_over_even_holds_no_value() {
        assert_eq!(tuned("x=2..30", false, |x| 0.6 + x / 100.0), None);
        assert_eq!(tuned("x=2..30", true, |x| if x < 12.5 { 0.2 } else { 0.8 }), None);
    }
}
