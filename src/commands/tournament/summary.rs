//! A tournament's standings as text.

use sandtable_arena::{Rating, Standings};

use crate::{faults, output};

/// The most cycles that are told.
const CYCLES: usize = 5;

pub(super) fn text(standings: &Standings, page: Option<&str>) -> String {
    let zero = standings.anchor.as_deref().unwrap_or("the mean");
    let mut text = format!(
        "Ratings from {} games, counted from {zero}\n{}\nEach row's score against each column, in percent\n{}",
        standings.games,
        ratings(standings),
        cross_table(standings)
    );
    if !standings.cycles.is_empty() {
        text += "\nCycles, which no ratings can put in order\n";
        text.extend(standings.cycles.iter().take(CYCLES).map(|cycle| format!("  {cycle}\n")));
    }
    if standings.cycles.len() > CYCLES {
        text += &format!("  and {} more, which --json lists\n", standings.cycles.len() - CYCLES);
    }
    text += &faults::summary(&standings.faults);
    text.extend(page.map(|page| format!("\nThe page is {page}\n")));
    text
}

fn ratings(standings: &Standings) -> String {
    let row = |(rating, rank): (&Rating, usize)| {
        let Rating { agent, games, faults, .. } = rating;
        let [elo, interval, score] = standings.figures(rating);
        [
            rank.to_string(),
            agent.clone(),
            elo,
            interval,
            score,
            games.to_string(),
            faults.to_string(),
        ]
    };
    let mut rows =
        vec![["", "agent", "elo", "95% interval", "score", "games", "faults"].map(String::from)];
    rows.extend(standings.ratings.iter().zip(1..).map(row));
    output::table(&rows, 2)
}

fn cross_table(standings: &Standings) -> String {
    let ranks = (1..=standings.ratings.len()).map(|rank| rank.to_string());
    let mut rows =
        vec![Vec::from_iter([String::new(), String::new()].into_iter().chain(ranks.clone()))];
    for ((rating, scores), rank) in standings.ratings.iter().zip(standings.scores()).zip(ranks) {
        let cells = scores
            .iter()
            .map(|met| met.map_or("-".into(), |score| format!("{:.1}", 100.0 * score.mean)));
        rows.push([rank, rating.agent.clone()].into_iter().chain(cells).collect());
    }
    output::table(&rows, 2)
}
