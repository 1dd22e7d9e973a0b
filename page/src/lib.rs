//! The browser page, as one file that needs no other.
//!
//! Its modules stay modules: an import map gives each as a `data:` address, so nothing has to be
//! built, and the page runs from a file as it does from a server. The crate serves `sandtable play`,
//! `replay --html` and `balance`, and has no public items.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use serde_json::{Map, Value, json};

/// What stands before and after the lines of `index.html` that name other files.
const PARTS: &str = "<!-- parts -->";
const STYLES: [&str; 6] = [
    include_str!("frame.css"),
    include_str!("panel.css"),
    include_str!("dialogs.css"),
    include_str!("board.css"),
    include_str!("field.css"),
    include_str!("balance.css"),
];

macro_rules! modules {
    ($($name:literal)*) => { &[$(($name, include_str!($name))),*] };
}

const MODULES: &[(&str, &str)] = modules! {
    "animation.js" "balance.js" "balance-charts.js" "balance-map.js" "battle-orders.js" "board.js"
    "briefing.js" "camera.js" "cards.js" "chart.js" "chronicle.js" "complaints.js" "counters.js"
    "dial.js" "dialogs.js" "dom.js" "draft.js" "field.js" "files.js" "frames.js" "game.js" "goal.js"
    "help.js" "hexes.js" "hindrances.js" "ledger.js" "main.js" "map-orders.js" "map-panel.js"
    "marks.js" "objectives.js" "play.js" "position.js" "review.js" "routes.js" "rpc.js" "session.js"
    "terrain-art.js" "terrain.js" "viewer.js" "watch.js" "words.js"
};

/// The page on which a person plays the game of this `launch`.
#[doc(hidden)]
pub fn game(launch: &impl Serialize) -> String {
    html("launch", launch)
}

/// The page that shows a recorded game.
#[doc(hidden)]
pub fn recording(recording: &impl Serialize) -> String {
    html("recording", recording)
}

/// The page that shows how fair a scenario is.
#[doc(hidden)]
pub fn balance(study: &impl Serialize) -> String {
    html("balance", study)
}

/// The page whose `main.js` finds `data` under this `key`.
fn html(key: &str, data: &impl Serialize) -> String {
    let address = |&(name, text): &(&str, &str)| {
        // A `data:` address has no folder for a path to be relative to.
        let text = STANDARD.encode(text.replace("from \"./", "from \"page/"));
        (format!("page/{name}"), Value::from(format!("data:text/javascript;base64,{text}")))
    };
    let imports = json!({ "imports": Map::from_iter(MODULES.iter().map(address)) });
    // No name in a file may end the element that holds it.
    let data = serde_json::to_string(data).expect("a page's data is JSON").replace('<', "\\u003c");
    let (head, rest) = include_str!("index.html").split_once(PARTS).expect("the page has parts");
    let (_, body) = rest.split_once(PARTS).expect("the parts end");
    format!(
        "{head}<style>{}</style>
<script type=\"importmap\">{imports}</script>
<script type=\"application/json\" id=\"data\">{{\"{key}\":{data}}}</script>
<script type=\"module\">import \"page/main.js\";</script>{body}",
        STYLES.concat()
    )
}

/// Whether `text` is a page that shows a recorded game.
#[doc(hidden)]
pub fn is_recording(text: &str) -> bool {
    holds(text, "recording")
}

/// Whether it is one that shows how fair a scenario is.
#[doc(hidden)]
pub fn is_balance(text: &str) -> bool {
    holds(text, "balance")
}

fn holds(page: &str, key: &str) -> bool {
    page.contains(&format!("<script type=\"application/json\" id=\"data\">{{\"{key}\":"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_that_is_imported_is_embedded() {
        let lines = MODULES.iter().flat_map(|(_, text)| text.lines());
        let paths = lines.filter_map(|line| line.split_once("from \"./")?.1.strip_suffix("\";"));
        let paths = Vec::from_iter(paths);
        let is_embedded = |path: &&str| MODULES.iter().any(|(name, _)| name == path);
        assert!(paths.len() > MODULES.len() && paths.iter().all(is_embedded), "{paths:?}");
    }
}
