//! The sums over many games, and the figures that come of them.

use std::collections::BTreeMap;

use sandtable_rules::tactical::Place;
use sandtable_rules::{BySide, Side};
use serde::Serialize;

use super::game::{Combatant, Site};
use super::share::Share;
use super::sheet::{Heat, Sheet};

/// The chances of winning rest on the first so many games.
const MOST_APPRAISED: usize = 1_000;
/// Games that stand alike are judged together, in so many groups or of so many games.
const MOST_GROUPS: usize = 10;
const LEAST_GROUP: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Tally {
    games: Vec<End>,
    services: BTreeMap<usize, Services>,
    heat: BTreeMap<(i32, i32), BySide<Heat>>,
    captures: BTreeMap<(i32, i32), Captures>,
    bridged: f64,
    demolished: f64,
}

#[derive(Clone)]
struct End {
    winner: Option<Side>,
    blue_score: f64,
    cause: String,
    turns: usize,
    appraisals: Vec<f32>,
}

#[derive(Clone, Copy, Default)]
struct Services {
    dealt: f64,
    taken: f64,
    fights: f64,
    deaths: f64,
    /// Blue's, over the games in which it died.
    score: f64,
}

#[derive(Clone, Copy, Default)]
struct Captures {
    games: f64,
    times: f64,
    kept: BySide<f64>,
}

/// Shares are of all games, and other numbers are means over them.
#[derive(Serialize)]
pub(super) struct Figures {
    pub(super) endings: BTreeMap<String, usize>,
    /// How many games end in each turn that is played.
    pub(super) lengths: Vec<Length>,
    pub(super) median_length: usize,
    pub(super) units: Vec<UnitFigures>,
    pub(super) objectives: Vec<SiteFigures>,
    pub(super) bridge_built: f64,
    pub(super) bridge_blown: f64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Length {
    blue: usize,
    red: usize,
    draws: usize,
}

#[derive(Serialize)]
pub(super) struct UnitFigures {
    #[serde(flatten)]
    pub(super) unit: Combatant,
    pub(super) damage_dealt: f64,
    pub(super) damage_taken: f64,
    pub(super) fight_rate: f64,
    pub(super) death_rate: f64,
    /// That of its own side.
    pub(super) score_if_alive: Option<f64>,
    pub(super) score_if_dead: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct SiteFigures {
    #[serde(flatten)]
    pub(super) site: Site,
    pub(super) changes_hands: f64,
    captures: f64,
    held_at_end: BySide<f64>,
}

#[derive(Serialize)]
pub(super) struct Spot {
    at: Place,
    #[serde(flatten)]
    heat: BySide<Heat>,
}

impl Tally {
    pub(super) fn add(&mut self, sheet: Sheet) {
        let blue_score = sheet.blue_score();
        for (id, service) in sheet.services {
            let sums = self.services.entry(id).or_default();
            sums.dealt += service.dealt;
            sums.taken += service.taken;
            sums.fights += f64::from(service.dealt + service.taken > 0.0);
            sums.deaths += f64::from(service.is_dead);
            sums.score += f64::from(service.is_dead) * blue_score;
        }
        for (place, heat) in sheet.heat {
            for side in Side::BOTH {
                let sums = &mut self.heat.entry(place).or_default()[side];
                sums.movement += heat[side].movement;
                sums.fire += heat[side].fire;
                sums.losses += heat[side].losses;
            }
        }
        for (place, (holder, times)) in sheet.captures {
            let sums = self.captures.entry(place).or_default();
            sums.games += 1.0;
            sums.times += f64::from(times);
            sums.kept[holder] += 1.0;
        }
        self.bridged += f64::from(sheet.has_bridged);
        self.demolished += f64::from(sheet.has_demolished);
        let turns = sheet.appraisals.len().max(1);
        let appraisals =
            if self.games.len() < MOST_APPRAISED { sheet.appraisals } else { Vec::new() };
        self.games.push(End {
            winner: sheet.winner,
            blue_score,
            cause: sheet.ending,
            turns,
            appraisals,
        });
    }

    pub(super) fn share(&self) -> Share {
        Share::of(self.games.iter().map(|game| game.blue_score))
    }

    /// Those of the games of `all` together.
    pub(super) fn figures(all: &[&Tally], units: &[Combatant], sites: &[Site]) -> Figures {
        let games = Vec::from_iter(all.iter().flat_map(|tally| &tally.games));
        let count = games.len() as f64;
        let sum = |of: &dyn Fn(&Tally) -> f64| all.iter().map(|tally| of(tally)).sum::<f64>();
        let total_score = games.iter().map(|game| game.blue_score).sum::<f64>();
        let unit = |unit: &Combatant| {
            let sum = |of: fn(&Services) -> f64| {
                sum(&|tally| tally.services.get(&unit.id).map_or(0.0, of))
            };
            let deaths = sum(|it| it.deaths);
            let score = |blues: f64, games: f64| {
                (games > 0.0).then(|| 0.5 + f64::from(unit.side.sign()) * (blues / games - 0.5))
            };
            UnitFigures {
                unit: unit.clone(),
                damage_dealt: sum(|it| it.dealt) / count,
                damage_taken: sum(|it| it.taken) / count,
                fight_rate: sum(|it| it.fights) / count,
                death_rate: deaths / count,
                score_if_alive: score(total_score - sum(|it| it.score), count - deaths),
                score_if_dead: score(sum(|it| it.score), deaths),
            }
        };
        let site = |site: &Site| {
            let at = (site.at.0, site.at.1);
            let mean = |of: &dyn Fn(&Captures) -> f64| {
                sum(&|tally| tally.captures.get(&at).map_or(0.0, of)) / count
            };
            let changes_hands = mean(&|it| it.games);
            let never_lost = |side| f64::from(site.held_by == Some(side)) * (1.0 - changes_hands);
            SiteFigures {
                site: site.clone(),
                changes_hands,
                captures: mean(&|it| it.times),
                held_at_end: BySide::new(|side| never_lost(side) + mean(&|it| it.kept[side])),
            }
        };
        let mut endings = BTreeMap::new();
        let mut lengths = Vec::new();
        for game in &games {
            *endings.entry(game.cause.clone()).or_default() += 1;
            lengths.resize(lengths.len().max(game.turns), Length::default());
            let Length { blue, red, draws } = &mut lengths[game.turns - 1];
            *game.winner.map_or(draws, |side| if side == Side::Blue { blue } else { red }) += 1;
        }
        let mut turns = Vec::from_iter(games.iter().map(|game| game.turns));
        turns.sort_unstable();
        Figures {
            endings,
            lengths,
            median_length: turns[turns.len() / 2],
            units: units.iter().map(unit).collect(),
            objectives: sites.iter().map(site).collect(),
            bridge_built: sum(&|tally| tally.bridged) / count,
            bridge_blown: sum(&|tally| tally.demolished) / count,
        }
    }

    /// The mean of a game, on each hex where anything happened.
    pub(super) fn heat(&self) -> Vec<Spot> {
        let mean = |sum: f64| (1e3 * sum / self.games.len() as f64).round() / 1e3;
        let spot = |(&(column, row), sums): (&(i32, i32), &BySide<Heat>)| Spot {
            at: Place(column, row),
            heat: BySide::new(|side| {
                let Heat { movement, fire, losses } = sums[side];
                Heat { movement: mean(movement), fire: mean(fire), losses: mean(losses) }
            }),
        };
        self.heat.iter().map(spot).collect()
    }

    /// Blue's mean chance as each turn begins, in the games that each side goes on to win.
    ///
    /// A game's chance is what blue made of those that stood most like it then, so it owes nothing to
    /// whether the appraisal is rightly scaled for this scenario.
    pub(super) fn chances(&self) -> Vec<BySide<Option<f64>>> {
        let games = &self.games[..self.games.len().min(MOST_APPRAISED)];
        let at = |turn: usize| {
            let (mut open, ended): (Vec<_>, Vec<_>) =
                games.iter().partition(|it| turn < it.appraisals.len());
            open.sort_by(|a, b| a.appraisals[turn].total_cmp(&b.appraisals[turn]));
            let mut chances =
                Vec::from_iter(ended.iter().map(|game| (game.winner, game.blue_score)));
            let size = (open.len() / MOST_GROUPS).max(LEAST_GROUP);
            let mut rest = &open[..];
            while !rest.is_empty() {
                let last = if rest.len() < 2 * size { rest.len() } else { size } - 1;
                let end =
                    rest.partition_point(|it| it.appraisals[turn] <= rest[last].appraisals[turn]);
                let group = rest.split_off(..end.max(1)).unwrap_or_default();
                let chance =
                    group.iter().map(|game| game.blue_score).sum::<f64>() / group.len() as f64;
                chances.extend(group.iter().map(|game| (game.winner, chance)));
            }
            BySide::new(|side| {
                let won = || chances.iter().filter(|(winner, _)| *winner == Some(side));
                won()
                    .next()
                    .map(|_| won().map(|(_, chance)| chance).sum::<f64>() / won().count() as f64)
            })
        };
        (0..games.iter().map(|game| game.turns).max().unwrap_or(0)).map(at).collect()
    }

    /// The number of a game that `side` won in its commonest way, and in the median time for that.
    pub(super) fn typical_win(&self, side: Side) -> Option<u64> {
        let mut by_cause = BTreeMap::<&str, Vec<(usize, u64)>>::new();
        for (nth, game) in (0..).zip(&self.games).filter(|(_, game)| game.winner == Some(side)) {
            by_cause.entry(&game.cause).or_default().push((game.turns, nth));
        }
        let mut wins = by_cause.into_values().max_by_key(Vec::len)?;
        wins.sort_unstable();
        Some(wins[wins.len() / 2].1)
    }
}
