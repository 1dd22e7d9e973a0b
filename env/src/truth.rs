//! The true state as one row of a fixed length, for a critic outside the trainer.

use sandtable_rules::battle::{Battle, Force};
use sandtable_rules::campaign::Campaign;
use sandtable_rules::{Game, Side};

use crate::scale::squash;
use crate::{Observation, Oversight};

/// How a game's true state is written, as blue would have it.
#[doc(hidden)]
pub struct Truth<G> {
    pub(crate) rows: Oversight<G>,
    /// The rows of each of its two tables, to which they are padded.
    pub(crate) most: [usize; 2],
}

impl<G: Game> Truth<G> {
    /// The name of each number.
    pub fn names(&self) -> Vec<String> {
        let [mut names, tables @ ..] = (self.rows.columns)();
        for ((table, columns), most) in ["unit", "objective"].into_iter().zip(tables).zip(self.most)
        {
            (0..most).for_each(|row| {
                names.extend(columns.iter().map(|it| format!("{table}_{row}.{it}")))
            });
        }
        names
    }

    /// The numbers of `game`, which are 0 once it is over, unless it is too large for them.
    pub fn of(&self, game: &G) -> Result<Vec<f32>, String> {
        let mut seen = Observation::default();
        if game.outcome().is_none() {
            (self.rows.observe)(game, Side::Blue, &mut seen);
        }
        let [global, units, objectives] = (self.rows.columns)().map(|names| names.len());
        let [most_units, most_objectives] = self.most;
        let parts = [
            (seen.global, global),
            (seen.units, most_units * units),
            (seen.slots, most_objectives * objectives),
        ];
        let mut state = Vec::new();
        for (numbers, length) in parts {
            if numbers.len() > length {
                return Err(format!(
                    "a state has room for {most_units} units and {most_objectives} objectives"
                ));
            }
            let end = state.len() + length;
            state.extend(numbers);
            state.resize(end, 0.0);
        }
        Ok(state)
    }
}

const FORCE: [&str; 7] =
    ["side", "strength", "casualties", "strategy", "leadership", "defense_bonus", "confused"];

fn force(force: &Force) -> [f32; FORCE.len()] {
    [
        force.side.sign(),
        (1.0 + force.troop_strength().to_f64() as f32).log10() / 2.0,
        force.casualties as f32 / 100.0,
        force.strategy as f32 / 20.0,
        force.leadership as f32 / 20.0,
        squash(force.defense_bonus as f32, 4.0),
        force.confused.into(),
    ]
}

fn named(lists: [&[&[&str]]; 3]) -> [Vec<String>; 3] {
    lists.map(|parts| parts.concat().into_iter().map(String::from).collect())
}

/// A row for each force, secret ones included.
pub(crate) const BATTLE: Truth<Battle> = Truth {
    most: [32, 0],
    rows: Oversight {
        columns: || {
            named([
                &[&["round", "rounds_left"]],
                &[&FORCE, &["is_on_field", "arrives_in", "position"]],
                &[],
            ])
        },
        observe: |game, _, seen| {
            let situation = game.situation();
            let round = situation.round();
            let left = (situation.setting().rounds + 1).saturating_sub(round);
            seen.global.extend([round, left].map(|rounds| squash(rounds as f32, 10.0)));
            for nth in situation.forces() {
                let own = &situation[nth];
                let enemies = situation.on_field(own.side.enemy());
                let position: i32 = enemies.map(|enemy| situation.position(nth, enemy)).sum();
                seen.units.extend(force(own));
                seen.units.extend([
                    situation.is_on_field(nth).into(),
                    squash(own.arrives.saturating_sub(round) as f32, 3.0),
                    squash(position.abs() as f32, 4.0) * position.signum() as f32,
                ]);
            }
        },
    },
};

/// A row for each army, seen or not, and for each objective.
pub(crate) const CAMPAIGN: Truth<Campaign> = Truth {
    most: [128, 64],
    rows: Oversight {
        columns: || {
            let global: &[&str] = &["days_left", "treasury", "enemy_treasury", "in_battle"];
            named([
                &[global],
                &[&FORCE, &["column", "row"]],
                &[&["points", "held_by", "column", "row"]],
            ])
        },
        observe: |game, side, seen| {
            let board = game.view(side).board;
            let frame = board.map.frame();
            let (columns, rows) = frame.size();
            let place = |hex| {
                [
                    frame.place(hex).0 as f32 / columns as f32,
                    frame.place(hex).1 as f32 / rows as f32,
                ]
            };
            let treasury = |side| (1.0 + game.camp(side).treasury.to_f64() as f32).log10() / 2.0;
            let days = squash((board.turns + 1).saturating_sub(board.turn) as f32, 10.0);
            seen.global.extend([
                days,
                treasury(side),
                treasury(side.enemy()),
                game.battle().is_some().into(),
            ]);
            for army in Side::BOTH.iter().flat_map(|&side| &game.camp(side).armies) {
                seen.units.extend(force(&army.force).into_iter().chain(place(game.post(army.id))));
            }
            for objective in game.objectives() {
                seen.slots.extend([
                    squash(objective.points as f32, 3.0),
                    objective.held_by.map_or(0.0, Side::sign),
                ]);
                seen.slots.extend(place(objective.at));
            }
        },
    },
};
