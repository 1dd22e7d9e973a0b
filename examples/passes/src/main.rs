//! Passes: each turn both sides secretly send one battalion to a pass, and the stronger takes it.

use sandtable_agents::{Decision, Script, Wargame};
use sandtable_env::{DecisionKind, Mask, Menu, Observation, Playable, Schema, features};
use sandtable_rules::file::{FileError, Include, Source};
use sandtable_rules::{BySide, Dice, Game, IllegalOrder, Outcome, Scenario, Side, Size, json};
use serde::{Deserialize, Serialize};

/// What each of the five passes is worth, in the order in which they are fought for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Valley([u8; 5]);

impl Scenario for Valley {
    fn generate(_: Size, seed: u64) -> Valley {
        let mut dice = Dice::new(seed);
        Valley(std::array::from_fn(|_| dice.within(1..=9) as u8))
    }

    fn read_with(source: &Source, _: &mut Include) -> Result<Valley, FileError> {
        source.json()
    }

    fn write(&self) -> String {
        format!("{:?}", self.0)
    }

    fn summary(&self) -> String {
        format!("passes worth {}", self.write())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Passes {
    valley: Valley,
    /// The strengths of the battalions that each side has sent, from 1 to 5 and each once.
    sent: BySide<Vec<u8>>,
}

impl Passes {
    fn fought(&self) -> usize {
        self.sent.blue.len().min(self.sent.red.len())
    }

    fn unsent(&self, side: Side) -> impl Iterator<Item = u8> {
        (1..=5).filter(move |strength| !self.sent[side].contains(strength))
    }

    fn lead(&self, side: Side) -> f32 {
        let fights = self.sent[side].iter().zip(&self.sent[side.enemy()]).zip(self.valley.0);
        fights.map(|((own, enemy), worth)| own.cmp(enemy) as i8 as f32 * worth as f32).sum()
    }
}

impl Game for Passes {
    const NAME: &'static str = "passes";
    const VIEW_FORM: Option<json::ViewForm<Self::View>> = Some(json::ViewForm::SERDE);
    type Scenario = Valley;
    type View = (Side, Passes);
    type Order = u8;
    type Event = ();

    fn start(valley: &Valley, _: u64) -> Passes {
        Passes { valley: valley.clone(), sent: BySide::default() }
    }

    fn view(&self, side: Side) -> Self::View {
        let mut seen = self.clone();
        seen.sent[side.enemy()].truncate(self.fought());
        (side, seen)
    }

    fn side_of(view: &Self::View) -> Side {
        view.0
    }

    fn imagine(view: &Self::View, _: u64) -> Passes {
        view.1.clone()
    }

    fn turn(&self) -> u32 {
        self.fought() as u32 + 1
    }

    fn awaits(&self, side: Side) -> bool {
        self.fought() < 5 && self.sent[side].len() == self.fought()
    }

    fn submit(
        &mut self,
        side: Side,
        orders: &[u8],
        _: &mut dyn FnMut(()),
    ) -> Result<(), IllegalOrder> {
        if !self.awaits(side) || !self.unsent(side).any(|strength| orders == [strength]) {
            return Err(IllegalOrder("send one unsent battalion to each pass".into()));
        }
        self.sent[side].extend(orders);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = Side::BOTH.into_iter().find(|&side| self.lead(side) > 0.0);
        (self.fought() >= 5).then(|| Outcome::won_by(winner))
    }
}

features! { struct Global { lead, worth, worth_to_come, richer_to_come } }
features! { struct Slot { strength, rank, beats, ties } }

impl Playable for Passes {
    const SCHEMA: Schema = Schema {
        global: Global::NAMES,
        unit: &[],
        most_units: 0,
        slot: Slot::NAMES,
        kinds: &[DecisionKind { name: "send", slots: &["1", "2", "3", "4", "5"] }],
    };
    type Menu = Muster;
}

#[derive(Clone)]
struct Muster {
    side: Side,
    game: Passes,
    orders: Vec<u8>,
}

impl Muster {
    /// The worth of this pass, and of those to come.
    fn passes(&self) -> (u8, &[u8]) {
        let ahead = self.game.valley.0.get(self.game.fought()..).and_then(<[u8]>::split_first);
        ahead.map_or((0, &[]), |(&worth, later)| (worth, later))
    }
}

impl Menu<Passes> for Muster {
    fn open((side, game): (Side, Passes)) -> Muster {
        Muster { side, game, orders: Vec::new() }
    }

    fn mask(&self) -> Mask {
        let unsent = self.game.unsent(self.side).filter(|_| self.orders.is_empty());
        unsent.map(|strength| usize::from(strength) - 1).collect()
    }

    fn observe(&self, observation: &mut Observation) {
        let (Muster { side, game, .. }, (worth, later)) = (self, self.passes());
        observation.begin(0, self.mask());
        let global = Global {
            lead: game.lead(*side) / 9.0,
            worth: f32::from(worth) / 9.0,
            worth_to_come: later.iter().map(|&worth| f32::from(worth) / 18.0).sum(),
            richer_to_come: later.iter().filter(|&&other| other > worth).count() as f32 / 2.0,
        };
        observation.global.extend(global.values());
        for (rank, strength) in game.unsent(*side).enumerate() {
            let slot = Slot {
                strength: f32::from(strength) / 5.0,
                rank: rank as f32 / 2.0,
                beats: game.unsent(side.enemy()).filter(|&e| e < strength).count() as f32 / 2.0,
                ties: game.unsent(side.enemy()).any(|e| e == strength).into(),
            };
            observation.slots.extend(slot.values());
        }
    }

    fn choose(&mut self, slot: usize) {
        self.orders.push(slot as u8 + 1);
    }

    fn orders(&self) -> &[u8] {
        &self.orders
    }
}

impl Wargame for Passes {
    const SCRIPTED: Script<Passes> = Script {
        name: "scripted",
        about: "sends its strongest battalions to the richest passes",
        sparring: 1,
        choose: |menu, _| {
            let (worth, later) = menu.passes();
            let poorer = later.iter().filter(|&&other| other < worth).count();
            Decision::certain(menu.mask().slot_of(poorer.min(menu.mask().len() - 1)))
        },
    };
    const TRAINING: &'static str = "imitation = 0\npull = 0\nbatch = 2048\nlearning_rate = 0.003";
}

impl sandtable_rules::Interactive for Passes {}

#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    sandtable::main_for::<Passes>()
}
