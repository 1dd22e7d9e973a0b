//! A tournament's standings, in one page that needs no other file.

use super::{Rating, Score, Standings};

/// The most cycles, and the most faults, that the page lists.
const LISTED: usize = 20;

impl Standings {
    /// The page, under a table of `facts`, each a label and a text.
    #[doc(hidden)]
    pub fn page(&self, facts: &[(&str, String)]) -> String {
        let facts =
            facts.iter().map(|(label, text)| format!("<dt>{}<dd>{}", escape(label), escape(text)));
        let cycles = match self.cycles.is_empty() {
            true => "<p>None: no agents beat each other in a ring.</p>".into(),
            false => list(self.cycles.iter().map(|cycle| cycle.to_string())),
        };
        let faults = self.faults.iter().map(|fault| {
            format!(
                "{} against {}, game {}: {}",
                fault.agent, fault.opponent, fault.game, fault.cause
            )
        });
        let faults = (!self.faults.is_empty()).then(|| {
            let about = "They count as losses in every figure below.";
            let title = format!("Games lost by a fault: {}", self.faults.len());
            format!("<section class=\"faults\"><details><summary><b>{title}.</b> {about}</summary>{}</details></section>", list(faults))
        });
        include_str!("page.html")
            .replace("<!-- facts -->", &facts.collect::<String>())
            .replace("<!-- faults -->", &faults.unwrap_or_default())
            .replace("<!-- zero -->", &escape(self.anchor.as_deref().unwrap_or("the mean")))
            .replace("<!-- ratings -->", &self.rating_rows())
            .replace("<!-- table -->", &self.cross_table())
            .replace("<!-- cycles -->", &cycles)
    }

    fn rating_rows(&self) -> String {
        let ends = || self.ratings.iter().flat_map(|rating| rating.elo_interval);
        let least = ends().fold(0.0, f64::min);
        let most = ends().fold(0.0, f64::max);
        let place = |elo: f64| 100.0 * (elo - least) / (most - least);
        let row = |(rating, rank): (&Rating, usize)| {
            let Rating { agent, games, faults, .. } = rating;
            let [elo, interval, score] = self.figures(rating);
            let is_anchor = self.anchor.as_ref() == Some(agent);
            let [low, high] = if is_anchor { [0.0; 2] } else { rating.elo_interval };
            let [zero, low, at, high] = [0.0, low, rating.elo, high].map(place);
            let plot = format!("--zero:{zero:.1}%;--low:{low:.1}%;--at:{at:.1}%;--high:{high:.1}%");
            format!(
                "<tr><td>{rank}<th scope=\"row\">{}<td><b>{elo}</b><td>{interval}\
                 <td class=\"wide\"><div class=\"plot\" style=\"{plot}\"><i></i></div>\
                 <td>{score}<td class=\"wide\">{games}<td class=\"wide\">{faults}",
                escape(agent)
            )
        };
        self.ratings.iter().zip(1..).map(row).collect()
    }

    fn cross_table(&self) -> String {
        let names = Vec::from_iter(self.ratings.iter().map(|rating| escape(&rating.agent)));
        let mut table = String::from("<tr><td><td>");
        for (name, rank) in names.iter().zip(1..) {
            table += &format!("<th scope=\"col\" title=\"{name}\">{rank}");
        }
        for ((name, scores), rank) in names.iter().zip(self.scores()).zip(1..) {
            table += &format!("<tr><td>{rank}<th scope=\"row\">{name}");
            table.extend(
                scores.into_iter().map(|score| score.map_or("<td class=\"cell\">".into(), cell)),
            );
        }
        table
    }
}

/// A score, on a colour that deepens with the lead. Blue and orange stay apart for colour-blind
/// readers.
fn cell(score: Score) -> String {
    let class = if score.is_sure() { "cell sure" } else { "cell" };
    let Score { mean: score, interval: [low, high] } = score;
    let (color, depth) = (if score > 0.5 { "0,114,178" } else { "213,94,0" }, (score - 0.5).abs());
    let [score, low, high] = [score, low, high].map(|share| 100.0 * share);
    format!(
        "<td class=\"{class}\" style=\"background:rgba({color},{depth:.2})\">{score:.1}\
         <small>{low:.0}–{high:.0}</small>"
    )
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > LISTED).then(|| format!("and {} more", items.len() - LISTED));
    let items = items.take(LISTED).chain(more).map(|item| format!("<li>{}", escape(&item)));
    format!("<ul>{}</ul>", items.collect::<String>())
}

/// Text that is safe both between tags and in a quoted attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
