//! Rings in the cross table: A beats B beats C beats A.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use serde::Serialize;

use super::{Score, Standings};

/// Agents of which each outscored the next, and the last the first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cycle {
    /// Their names, from the best rated.
    pub agents: Vec<String>,
    /// Each one's score against the next.
    pub scores: Vec<f64>,
    /// Whether the 95% interval of every one of those scores lies above a half.
    pub sure: bool,
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scores =
            Vec::from_iter(self.scores.iter().map(|score| format!("{:.1}%", 100.0 * score)));
        let doubt = match self.sure {
            true => "every lead holds with 95% confidence",
            false => "this may be chance",
        };
        let ring = self.agents.join(" beats ");
        let first = &self.agents[0];
        write!(f, "{ring} beats {first} ({}): {doubt}", scores.join(", "))
    }
}

/// The shortest ring through each win: first among the wins that are sure, and then among all.
pub(super) fn find(standings: &Standings) -> Vec<Cycle> {
    let scores = standings.scores();
    let count = standings.ratings.len();
    let mut seen = BTreeSet::new();
    let mut cycles = Vec::new();
    for any_lead in [false, true] {
        let is_win = |score: Score| score.mean > 0.5 && (any_lead || score.is_sure());
        let beats = |a: usize, b: usize| scores[a][b].is_some_and(is_win);
        // Every ring has a win against the order of the ratings.
        let upsets = (0..count).flat_map(|b| (b + 1..count).map(move |a| (a, b)));
        for (a, b) in upsets.filter(|&(a, b)| beats(a, b)) {
            let Some(mut ring) = shortest_path(count, b, a, beats) else { continue };
            let best = (0..ring.len()).min_by_key(|&nth| ring[nth]).unwrap_or(0);
            ring.rotate_left(best);
            if seen.insert(ring.clone()) {
                let links = ring.iter().zip(ring.iter().cycle().skip(1));
                let wins = links.filter_map(|(&a, &b)| scores[a][b]);
                cycles.push(Cycle {
                    agents: ring
                        .iter()
                        .map(|&rank| standings.ratings[rank].agent.clone())
                        .collect(),
                    scores: wins.clone().map(|score| score.mean).collect(),
                    sure: wins.clone().all(Score::is_sure),
                });
            }
        }
    }
    cycles.sort_by_key(|cycle| !cycle.sure);
    cycles
}

/// The fewest agents, of `count`, that lead `from` one `to` another, each beating the next.
fn shortest_path(
    count: usize,
    from: usize,
    to: usize,
    beats: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    let mut paths = VecDeque::from([vec![from]]);
    let mut reached = BTreeSet::from([from]);
    while let Some(path) = paths.pop_front() {
        let last = *path.last()?;
        if last == to {
            return Some(path);
        }
        let onward = (0..count).filter(|&next| beats(last, next) && reached.insert(next));
        paths.extend(onward.map(|next| [&path[..], &[next]].concat()));
    }
    None
}
