//! One agent against itself, with other dice in every game.

use indicatif::ProgressBar;
use rayon::prelude::*;
use sandtable_agents::Agent;
use sandtable_arena::{Match, PlayedGame, Replay};
use sandtable_env::{Origin, Scenarios};
use sandtable_rules::Side;

use super::game::Playtested;
use super::share::Share;
use super::sheet::{Service, Sheet};
use super::tally::Tally;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::notes;
use crate::terminal::harmless;

/// How many games' sheets are held at once.
const BATCH: usize = 64;

pub(super) struct Playtest<'a, G: Playtested> {
    pub(super) label: &'a str,
    pub(super) agent: &'a dyn Agent<G>,
    pub(super) games: u64,
    pub(super) seed: u64,
    pub(super) bar: &'a ProgressBar,
    pub(super) host: &'a Host,
}

impl<G: Playtested> Playtest<'_, G> {
    /// Says beside the bar who plays, and with what `changes`.
    pub(super) fn announce(&self, changes: &str) {
        let left = self.bar.length().unwrap_or(0).saturating_sub(self.bar.position());
        self.bar.inc_length(self.games.saturating_sub(left));
        self.bar.set_message(harmless(&format!("{}  {changes}", self.label)));
    }

    /// Only who wins.
    pub(super) fn share(&self, scenario: &G::Scenario) -> Result<Share> {
        let scenarios = only(scenario);
        let contest = self.contest(&scenarios);
        let play = |nth| self.count(contest.game(number(nth)));
        let games: Vec<_> = (0..self.games).into_par_iter().map(play).collect::<Result<_>>()?;
        games.iter().for_each(|game| self.note_fault(game));
        Ok(Share::of(games.iter().map(|game| game.outcome.score_of(Side::Blue).into())))
    }

    /// All that happens.
    pub(super) fn tally(&self, scenario: &G::Scenario) -> Result<Tally> {
        let scenarios = only(scenario);
        let contest = self.contest(&scenarios);
        let mut blank = Sheet { ending: "forfeit".into(), ..Sheet::default() };
        for it in G::combatants(scenario) {
            let service =
                Service { side: it.side, at: it.at, dealt: 0.0, taken: 0.0, is_dead: false };
            blank.services.insert(it.id, service);
        }
        let play = |nth| {
            let (game, replay) = contest.recorded_game(number(nth));
            Ok((self.count(game)?, follow(&replay, blank.clone())?))
        };
        let mut tally = Tally::default();
        for first in (0..self.games).step_by(BATCH) {
            let batch = (first..self.games.min(first + BATCH as u64)).into_par_iter();
            for (game, sheet) in batch.map(play).collect::<Result<Vec<_>>>()? {
                self.note_fault(&game);
                tally.add(sheet);
            }
        }
        Ok(tally)
    }

    /// That of its nth game.
    pub(super) fn replay(&self, scenario: &G::Scenario, nth: u64) -> Replay<G> {
        self.contest(&only(scenario)).recorded_game(number(nth)).1
    }

    fn contest<'a>(&'a self, scenarios: &'a Scenarios<G>) -> Match<'a, G> {
        Match::new([(self.label, self.agent); 2], scenarios, self.seed)
    }

    fn count(&self, game: PlayedGame) -> Result<PlayedGame> {
        self.bar.inc(1);
        self.host.go_on().map(|()| game)
    }

    fn note_fault(&self, game: &PlayedGame) {
        if let Some(fault) = game.fault([self.label; 2]) {
            let note =
                format!("{} forfeits games, which count as lost: {}", fault.agent, fault.cause);
            self.bar.suspend(|| notes::add(note));
        }
    }
}

/// The number in a match of the nth game. The odd ones only swap the seats, and would be the same again.
fn number(nth: u64) -> u64 {
    2 * nth
}

fn only<G: Playtested>(scenario: &G::Scenario) -> Scenarios<G> {
    Scenarios::new(vec![Origin::Fixed(scenario.clone())])
}

fn follow<G: Playtested>(replay: &Replay<G>, mut sheet: Sheet) -> Result<Sheet> {
    let mut game = G::start(replay.scenario(), replay.seed());
    let mut turn = 0;
    for phase in replay.phases() {
        // The last phase of a battle may be its pursuit, which is no round.
        if game.turn() > turn && !G::is_epilogue(&game) {
            turn = game.turn();
            sheet.appraisals.push(game.appraisal());
        }
        for side in Side::BOTH {
            let Some(orders) = &phase.orders[side] else { continue };
            let witness = &mut |event| G::note(&event, &mut sheet);
            game.submit(side, orders, witness).map_err(Failure::other)?;
        }
    }
    Ok(Sheet { winner: replay.outcome().winner, ..sheet })
}
