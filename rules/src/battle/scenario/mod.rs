//! A battle's file: reading it, writing it, and bringing a game master's copy up to date.

mod doubts;
mod entry;
pub(super) mod read;
mod rewrite;
mod roster;
mod write;

pub(crate) use entry::read_entries;
pub(crate) use read::{read_skills, read_tl};
pub(crate) use roster::Rosters;
pub(crate) use write::{write_entry, write_tl};

use std::sync::Arc;

use super::{Situation, generator};
use crate::file::{FileError, Include, Source};
use crate::{Scenario, Side, Size};

impl Scenario for Situation {
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        ("waterloo", include_str!("../../../data/battles/waterloo.toml")),
        ("siege", include_str!("../../../data/battles/siege.toml")),
        ("haunted-field", include_str!("../../../data/battles/haunted-field.toml")),
        ("tech-gap", include_str!("../../../data/battles/tech-gap.toml")),
        ("even-duel", include_str!("../../../data/battles/even-duel.toml")),
    ];

    fn generate(size: Size, seed: u64) -> Situation {
        generator::generate(size, seed)
    }

    fn read_with(source: &Source, include: &mut Include) -> Result<Situation, FileError> {
        read::situation(source, include)
    }

    fn write(&self) -> String {
        let mut text = String::new();
        write::situation(self, &mut text).expect("a string takes any text");
        text
    }

    fn summary(&self) -> String {
        let [blue, red] = Side::BOTH.map(|side| {
            let forces = self.forces().filter(|&force| self[force].side == side);
            Vec::from_iter(forces.map(|force| &*self[force].name)).join(" and ")
        });
        let setting = self.setting();
        let absent = Side::BOTH.into_iter().find(|&side| self.on_field(side).next().is_none());
        let stage = match (self.over, absent) {
            (false, _) => format!("round {} of {}", self.round, setting.rounds),
            (true, Some(side)) => format!("over, since {side} has nobody on the field"),
            (true, None) if self.round > setting.rounds => {
                format!("over, since its last round was {}", setting.rounds)
            }
            (true, None) => "over".into(),
        };
        format!(
            "{}: {blue} against {red}; {}, {}, {stage}",
            setting.name, setting.kind, setting.terrain
        )
    }

    fn under(mut self, rules_version: u32) -> Situation {
        if rules_version < 2 {
            Arc::make_mut(&mut Arc::make_mut(&mut self.setting).rules).make_unbreakable();
        }
        self
    }
}
