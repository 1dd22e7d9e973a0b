//! All the agents of a study, at work on one scenario and its variants.

use sandtable_rules::{BySide, Scenario, derive_seed};
use serde::Serialize;
use serde_json::value::RawValue;

use super::draft::{self, Change, Draft};
use super::game::Playtested;
use super::playtest::Playtest;
use super::result::{Level, Study, Tuned};
use super::tally::{Spot, Tally};
use super::tune::{Number, Range, Tuning};
use super::vary::{self, AgentShare, Variant};
use crate::failure::Result;
use crate::recording::Recording;

pub(super) struct Panel<'a, G: Playtested> {
    pub(super) draft: &'a Draft<G>,
    pub(super) playtests: Vec<Playtest<'a, G>>,
    pub(super) strongest: usize,
}

impl<G: Playtested> Panel<'_, G> {
    pub(super) fn tallies(&self) -> Result<Vec<Tally>> {
        let tally = |test: &Playtest<G>| {
            test.announce("");
            test.tally(&self.draft.scenario)
        };
        self.playtests.iter().map(tally).collect()
    }

    pub(super) fn variant(&self, changes: &[Change]) -> Result<Variant> {
        let scenario = self.draft.changed(changes)?;
        let spelled = draft::spelled(changes);
        let share = |test: &Playtest<G>| {
            test.announce(&spelled);
            Ok(AgentShare { agent: test.label.into(), share: test.share(&scenario)? })
        };
        Ok(Variant {
            values: changes
                .iter()
                .map(|(key, value)| (key.to_string(), vary::to_json(value)))
                .collect(),
            agents: self.playtests.iter().map(share).collect::<Result<_>>()?,
            spelled,
        })
    }

    pub(super) fn tune(&self, range: &Range) -> Result<Tuning> {
        let test = &self.playtests[self.strongest];
        range.search(test.label, |value: Number, is_anew| {
            let change = [(range.key, value.to_toml())];
            let Ok(scenario) = self.draft.changed(&change) else { return Ok(None) };
            let seed = if is_anew { derive_seed(test.seed, &[]) } else { test.seed };
            test.announce(&draft::spelled(&change));
            Playtest { seed, ..*test }.share(&scenario).map(Some)
        })
    }

    pub(super) fn study(
        &self,
        tallies: &[Tally],
        variants: Vec<Variant>,
        tuning: Option<Tuning>,
    ) -> Study {
        let scenario = &self.draft.scenario;
        let (units, sites) = (G::combatants(scenario), G::sites(scenario));
        let level = |(test, tally): (&Playtest<G>, &Tally)| Level {
            agent: test.label.into(),
            share: tally.share(),
            figures: Tally::figures(&[tally], &units, &sites),
            chances: tally.chances(),
        };
        Study {
            game: G::NAME,
            scenario: scenario.summary(),
            seed: self.playtests[0].seed,
            agents: self.playtests.iter().zip(tallies).map(level).collect(),
            strongest: self.strongest,
            turn: G::TURN,
            figures: Tally::figures(&Vec::from_iter(tallies), &units, &sites),
            variants,
            tuned: tuning
                .as_ref()
                .and_then(|it| Some(Tuned { key: it.key.clone(), point: it.even? })),
            tuning,
        }
    }

    /// The page that draws the `result`.
    pub(super) fn page(&self, result: impl Serialize, tallies: &[Tally]) -> String {
        #[derive(Serialize)]
        struct Data<T> {
            result: T,
            strongest: usize,
            turn: &'static str,
            /// By agent.
            heat: Vec<Vec<Spot>>,
            opening: Option<Box<RawValue>>,
            wins: BySide<Option<Recording>>,
        }
        let scenario = &self.draft.scenario;
        let win = |side| {
            let mut from_strongest = [self.strongest].into_iter().chain((0..tallies.len()).rev());
            let (nth, game) =
                from_strongest.find_map(|nth| Some((nth, tallies[nth].typical_win(side)?)))?;
            let replay = self.playtests[nth].replay(scenario, game);
            Some(Recording::of(&replay, replay.to_json().len()))
        };
        sandtable_page::balance(&Data {
            result,
            strongest: self.strongest,
            turn: G::TURN,
            heat: tallies.iter().map(Tally::heat).collect(),
            opening: self.playtests[0].replay(scenario, 0).frames(0).pop(),
            wins: BySide::new(win),
        })
    }
}
