//! A recorded game of a [`Wargame`], as the decisions of its menus.

use sandtable_agents::Wargame;
use sandtable_env::{Menu, Observation, WideMask, follow};
use sandtable_rules::file::Source;
use sandtable_rules::{BySide, Scenario, Side};

use super::buffer::{Advice, Buffer, Sample};
use crate::error::Result;
use crate::record::Record;

pub(super) struct Recorded<G: Wargame> {
    /// Without the scenario and the moves, which are read once.
    record: Record,
    scenario: G::Scenario,
    phases: Vec<BySide<Option<Vec<G::Order>>>>,
}

impl<G: Wargame> Recorded<G> {
    pub(super) fn read(record: Record) -> Result<Self> {
        let scenario = G::Scenario::read(&Source::new("its scenario", &record.scenario));
        Ok(Recorded {
            scenario: scenario.map_err(|error| record.error(&error))?.under(record.rules_version),
            phases: record.moves()?,
            record: Record { scenario: String::new(), moves: Default::default(), ..record },
        })
    }

    /// Keeps each decision of those who are imitated, and counts those that are like no slot.
    pub(super) fn demonstrate(&self, buffer: &mut Buffer) -> Result<usize> {
        let mut game = G::start(&self.scenario, self.record.seed);
        let mut passed_over = 0;
        for (phase, side) in self.phases.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            let Some(orders) = &phase[side] else { continue };
            if let Some(value) = self.record.value_for(side).filter(|_| game.awaits(side)) {
                passed_over +=
                    follow::<G>(G::Menu::open_wide(game.view(side)), orders, |menu, like| {
                        keep::<G>(menu, like, value, buffer)
                    });
            }
            game.submit(side, orders, &mut drop).map_err(|error| self.record.error(&error))?;
        }
        Ok(passed_over)
    }
}

/// Keeps the present decision of a `menu`, in which the slots that are `like` the record share its choice.
fn keep<G: Wargame>(menu: &G::Menu, like: WideMask, value: Option<f32>, buffer: &mut Buffer) {
    let share = 1.0 / like.slots().count() as f32;
    let advice = |slot| Advice { probability: share * f32::from(like.contains(slot)), regret: 0.0 };
    let mut observation = Observation::default();
    menu.observe(&mut observation);
    let stored = buffer.store(&observation, &Vec::from_iter(menu.wide_mask().slots().map(advice)));
    buffer.samples.push(Sample::demonstration(stored, value));
}
