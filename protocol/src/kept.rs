//! The latest views, kept so that the next one of their games finds its map's journeys ready.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use sandtable_rules::{Game, json};

use crate::error::{Error, Result};
use crate::limits::MAX_KEPT_BYTES;
use crate::registry::lock;

const MOST_VIEWS: usize = 16;
/// The bytes that a view may take for each of its text's, beside those that its game counts.
const BYTES_A_BYTE: usize = 8;

/// From the newest, each with the length of its text.
pub(crate) struct Views<G: Game>(Mutex<VecDeque<(Arc<G::View>, usize)>>);

impl<G: Game> Default for Views<G> {
    fn default() -> Self {
        Views(Mutex::default())
    }
}

impl<G: Game> Views<G> {
    /// Lends `work` the view that has this `text`, and keeps it if there is room for all that was
    /// worked out about it.
    pub(crate) fn with<T>(
        &self,
        text: &str,
        work: impl FnOnce(&G::View) -> Result<T>,
    ) -> Result<T> {
        let earlier = lock(&self.0).clone();
        let view =
            json::read_view::<G>(text, &Vec::from_iter(earlier.iter().map(|(view, _)| &**view)));
        drop(earlier);
        let view = Arc::new(view.map_err(|error| Error::within("view", error))?);
        lock(&self.0).push_front((Arc::clone(&view), text.len()));
        let result = work(&view);
        self.trim(MAX_KEPT_BYTES);
        result
    }

    fn trim(&self, most_bytes: usize) {
        let mut views = lock(&self.0);
        let mut bytes = 0;
        views.truncate(MOST_VIEWS);
        views.retain(|(view, length)| {
            bytes += G::footprint(view) + BYTES_A_BYTE * length;
            bytes <= most_bytes
        });
    }
}

#[cfg(test)]
mod tests {
    use sandtable_rules::tactical::{Mobility, Tactical, View};

    use super::*;

    #[test]
    fn the_journeys_that_a_view_has_gained_count_against_the_budget() {
        let views = Views::<Tactical>::default();
        let rows = vec![".".repeat(60); 60];
        let objectives =
            Vec::from_iter((0..60).map(|column| serde_json::json!({ "at": [column, 9] })));
        for turns in 1..=3 {
            let view = serde_json::json!({ "side": "blue", "turns": turns, "map": rows, "objectives": objectives,
                "blue": { "units": [{ "type": "armor", "at": [0, 0] }] } });
            views.with(&view.to_string(), |_| Ok(())).unwrap();
        }
        let kept = |most_bytes| {
            views.trim(most_bytes);
            lock(&views.0).len()
        };
        assert_eq!(kept(2 << 20), 3);
        let newest: Arc<View> = Arc::clone(&lock(&views.0)[0].0);
        // Each of the 60 is a grid of 92 by 62 hexes, of four bytes.
        (0..60).for_each(|objective| _ = newest.map.journeys(objective, Mobility::Land));
        assert_eq!(kept(2 << 20), 1);
    }
}
