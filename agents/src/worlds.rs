//! The imagined states that a search comes back to, within a budget.

use sandtable_rules::Game;

/// A state beyond this is imagined again whenever it is needed, which changes no result.
const MOST_BYTES: usize = 128 << 20;

/// By number. Each is made from its number alone.
pub(crate) struct Worlds<G> {
    /// The first so many.
    kept: Vec<G>,
    room: usize,
    /// The last of the others.
    latest: Option<(usize, G)>,
}

impl<G: Game> Worlds<G> {
    /// With room for those that fit `view`.
    pub(crate) fn new(view: &G::View) -> Self {
        Worlds { kept: Vec::new(), room: MOST_BYTES / G::footprint(view).max(1), latest: None }
    }

    pub(crate) fn get(&self, nth: usize) -> Option<&G> {
        let latest = self.latest.as_ref().filter(|(number, _)| *number == nth);
        self.kept.get(nth).or(latest.map(|(_, world)| world))
    }

    pub(crate) fn put(&mut self, nth: usize, world: G) {
        match nth == self.kept.len() && nth < self.room {
            true => self.kept.push(world),
            false => self.latest = Some((nth, world)),
        }
    }
}

#[cfg(test)]
mod tests {
    use sandtable_rules::tactical::{Scenario, Tactical};
    use sandtable_rules::{Scenario as _, Side, Size};

    use super::*;

    #[test]
    fn beyond_its_room_it_keeps_only_the_latest() {
        let game = Tactical::start(&Scenario::generate(Size::Small, 0), 0);
        let mut worlds = Worlds { room: 2, ..Worlds::new(&game.view(Side::Blue)) };
        (0..5).for_each(|nth| worlds.put(nth, game.clone()));
        assert_eq!(Vec::from_iter((0..5).filter(|&nth| worlds.get(nth).is_some())), [0, 1, 4]);
    }
}
