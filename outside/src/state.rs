//! Where one game stands, once that has been found to fit the game's features.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use sandtable_env::Observation;
use sandtable_models::Inputs;
use sandtable_rules::{Outcome, Side};
use serde_json::{Value, json};

use crate::hello::Features;
use crate::wire::{Number, Sent};

const MAX_ACTIONS: usize = 4_096;
/// The keys of a state that a [`Fingerprint`] tells apart.
pub(crate) const PARTS: [&str; 7] =
    ["payoff", "seat", "global", "units", "actions", "scripted", "potential"];

/// A hash of each of the [`PARTS`].
pub(crate) type Fingerprint = [u32; PARTS.len()];

/// A decision, or the end of a game.
#[derive(Clone, Debug)]
pub struct State {
    /// How the game ended, once it has. The rest is then empty.
    pub outcome: Option<Outcome>,
    /// Who decides.
    pub seat: Side,
    /// The rows, as a network reads them.
    pub observation: Observation,
    /// How many legal actions there are.
    pub actions: usize,
    /// The choice of the game's own bot.
    pub scripted: Option<usize>,
    /// How well blue stands.
    pub potential: Option<f32>,
}

impl State {
    /// A game that is over with this `payoff` for blue.
    pub(crate) fn over(payoff: f32) -> State {
        let winner = Side::BOTH.into_iter().find(|side| side.sign() * payoff > 0.0);
        State {
            outcome: Some(Outcome { winner, payoff }),
            seat: Side::Blue,
            observation: Observation::default(),
            actions: 0,
            scripted: None,
            potential: None,
        }
    }

    /// What was `sent` of the game with this `id`, or what is wrong with that.
    pub(crate) fn read(sent: Sent, id: usize, features: &Features) -> Result<State, String> {
        let Sent { seat, global, units, actions, scripted, potential, payoff, .. } = sent;
        let actions = actions.unwrap_or_default();
        match sent.id {
            Some(given) if given == id as f64 => {}
            Some(given) => {
                return Err(format!("the state in the place of id {id} has the id {given}"));
            }
            None => return Err("its state has no \"id\"".into()),
        }
        match payoff {
            Some(_) if !actions.is_empty() => {
                return Err(
                    "its state has both \"payoff\", which ends a game, and \"actions\"".into()
                );
            }
            Some(Number(payoff)) if payoff.abs() <= 1.0 => return Ok(State::over(payoff)),
            Some(Number(payoff)) => {
                return Err(format!("its payoff is {payoff}, and must be from -1 to 1"));
            }
            None if actions.is_empty() => {
                return Err(
                    "its state has no legal action, and no \"payoff\" to end the game".into()
                );
            }
            None if actions.len() > MAX_ACTIONS => {
                return Err(format!(
                    "it has {} legal actions, and may have {MAX_ACTIONS}",
                    actions.len()
                ));
            }
            None => {}
        }
        let seat = seat.ok_or("its state has no \"seat\"")?;
        let seat =
            seat.parse().map_err(|_| format!("its seat is \"{seat:.20}\", and not blue or red"))?;
        let is_row = |row: f64| row.fract() == 0.0 && (0.0..actions.len() as f64).contains(&row);
        if let Some(row) = scripted.filter(|&row| !is_row(row)) {
            return Err(format!(
                "\"scripted\" is {row}, and the actions are 0 to {}",
                actions.len() - 1
            ));
        }
        let potential = potential.map(|number| number.0);
        if potential.is_some_and(|potential| !potential.is_finite()) {
            return Err("its potential is NaN, or no finite number".into());
        }

        let mut observation = Observation::default();
        observation.global =
            table("the global row", &[global.unwrap_or_default()], &features.global)?;
        observation.global.resize(features.global.len().max(1), 0.0);
        observation.units =
            table("a row of \"units\"", &units.unwrap_or_default(), &features.unit)?;
        observation.slots = table("a row of \"actions\"", &actions, &features.action)?;
        let scripted = scripted.map(|row| row as usize);
        Ok(State { outcome: None, seat, observation, actions: actions.len(), scripted, potential })
    }

    /// Its `global`, `units` and `actions` as the game sent them, in rows of these lengths.
    pub fn to_json(&self, lengths: Inputs) -> Value {
        let Observation { global, units, slots, .. } = &self.observation;
        json!({
            "global": global[..lengths.global],
            "units": Vec::from_iter(units.chunks(lengths.unit.max(1))),
            "actions": Vec::from_iter(slots.chunks(lengths.slot)),
        })
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let Observation { global, units, slots, .. } = &self.observation;
        let payoff = self.outcome.map(|outcome| outcome.payoff);
        let scripted = self.scripted.map(|row| row as f32);
        let parts: [&[f32]; PARTS.len()] = [
            payoff.as_slice(),
            &[self.seat.sign()],
            global,
            units,
            slots,
            scripted.as_slice(),
            self.potential.as_slice(),
        ];
        parts.map(|numbers| {
            let mut hasher = FxHasher::with_seed(numbers.len() + 1);
            numbers.iter().for_each(|number| hasher.write_u32(number.to_bits()));
            let hash = hasher.finish();
            (hash ^ hash >> 32) as u32
        })
    }
}

/// The `rows` end to end, if each has a finite number for each of the `names`. A message calls one `what`.
fn table(what: &str, rows: &[Vec<Number>], names: &[String]) -> Result<Vec<f32>, String> {
    let mut cells = Vec::with_capacity(rows.len() * names.len());
    for row in rows {
        if row.len() != names.len() {
            let [length, named] = [row.len(), names.len()];
            return Err(format!(
                "{what} has the length {length}, and hello names {named} features for it"
            ));
        } else if let Some(column) = row.iter().position(|number| !number.0.is_finite()) {
            return Err(format!("{what} has NaN, or no finite number, for \"{}\"", names[column]));
        }
        cells.extend(row.iter().map(|number| number.0));
    }
    Ok(cells)
}
