//! Writing a battle as one text.

use std::fmt::{self, Write};

use toml_edit::{InlineTable, Value};

use crate::Game;
use crate::battle::force::Presence;
use crate::battle::{Battle, Element, Force, Rules, Setting, Situation};
use crate::file::quoted;

/// A key that a round can change.
pub(super) struct Field {
    pub(super) key: &'static str,
    pub(super) value: Value,
    /// Whether a file that leaves it out would mean something else.
    pub(super) needed: bool,
}

fn field<T: Into<Value> + PartialEq>(key: &'static str, value: T, default: T) -> Field {
    Field { key, needed: value != default, value: value.into() }
}

pub(super) fn situation(situation: &Situation, out: &mut String) -> fmt::Result {
    let Setting { name, kind, terrain, stakes, rounds, reorganize, rules } = situation.setting();
    writeln!(out, "format = 1\ngame = \"{}\"\nname = {}", Battle::NAME, quoted(name))?;
    writeln!(out, "kind = \"{kind}\"\nterrain = \"{terrain}\"\nstakes = {stakes}")?;
    writeln!(out, "rounds = {rounds}\nreorganize = {reorganize}")?;
    fields(progress(situation), out)?;
    for number in situation.forces() {
        let force @ Force { side, strategy, leadership, .. } = &situation[number];
        writeln!(out, "\n[[force]]\nname = {}\nside = \"{side}\"", quoted(&force.name))?;
        writeln!(out, "commander = {{ strategy = {strategy}, leadership = {leadership} }}")?;
        write_tl(force, out)?;
        let standing = [
            field("modifier", i64::from(force.modifier), 0),
            field("defense_bonus", i64::from(force.defense_bonus), 0),
            Field {
                key: "arrives",
                value: i64::from(force.arrives).into(),
                needed: force.arrives > 1 || force.secret,
            },
            field("secret", force.secret, false),
            field("besieged", force.besieged, false),
            field("assaulting", force.assaulting, false),
        ];
        fields(standing.into_iter().chain(force_progress(situation, number)), out)?;
        writeln!(out, "elements = [")?;
        force
            .elements()
            .iter()
            .try_for_each(|e| writeln!(out, "  {},", write_entry(e, force, rules)))?;
        writeln!(out, "]")?;
    }
    rules.write("rules", situation.elements(), out)
}

pub(crate) fn write_tl(force: &Force, out: &mut String) -> fmt::Result {
    force.tl.iter().try_for_each(|tl| writeln!(out, "tl = {tl}"))?;
    force.tl_phase.iter().try_for_each(|phase| writeln!(out, "tl_phase = \"{phase}\""))
}

fn fields(fields: impl IntoIterator<Item = Field>, out: &mut String) -> fmt::Result {
    let mut needed = fields.into_iter().filter(|field| field.needed);
    needed.try_for_each(|Field { key, value, .. }| writeln!(out, "{key} = {value}"))
}

/// How far the battle has come.
pub(super) fn progress(situation: &Situation) -> [Field; 2] {
    [field("round", i64::from(situation.round), 1), field("over", situation.over, false)]
}

/// What the rounds so far have done to a force, but for its elements.
pub(super) fn force_progress(situation: &Situation, number: usize) -> Vec<Field> {
    let force = &situation[number];
    let mut fields = vec![
        field("casualties", i64::from(force.casualties), 0),
        field("logistics_lost", i64::from(force.logistics_lost), 0),
        brought(force),
        position_bonus(situation, number),
        field("confused", force.confused, false),
        field("began_confused", force.began_confused, force.confused),
        field("indirect_attacks", i64::from(force.indirect_attacks), 0),
        field("left", force.has_left(), false),
        Field {
            key: "pursuable",
            value: (force.presence == Presence::Fleeing).into(),
            needed: force.has_left(),
        },
    ];
    fields.extend(force.last_strategy.map(|strategy| field("last_strategy", strategy.name(), "")));
    fields
}

/// With all its digits, so that a saved force breaks just when it would have.
fn brought(force: &Force) -> Field {
    let value = force.brought.digits().parse().unwrap_or_else(|_| force.brought.to_f64().into());
    Field { key: "brought", value, needed: force.brought != force.troop_strength() }
}

fn position_bonus(situation: &Situation, force: usize) -> Field {
    let enemies =
        situation.forces().filter(|&other| situation[other].side != situation[force].side);
    let bonus =
        |enemy: usize| (&*situation[enemy].name, i64::from(situation.position(force, enemy)));
    let bonuses: Vec<(&str, i64)> =
        enemies.clone().map(bonus).filter(|&(_, bonus)| bonus > 0).collect();
    let value = match bonuses[..] {
        [] => 0.into(),
        [(_, bonus)] if enemies.count() == 1 => bonus.into(),
        _ => InlineTable::from_iter(bonuses.iter().copied()).into(),
    };
    Field { key: "position_bonus", value, needed: !bonuses.is_empty() }
}

/// What an entry has lost for good.
pub(super) fn lost(element: &Element) -> Field {
    let percent = element.lost();
    let value = if percent.fract() == 0.0 { (percent as i64).into() } else { percent.into() };
    Field { key: "lost", value, needed: percent > 0.0 }
}

/// An entry, with the keys that it needs in `force`.
pub(crate) fn write_entry(element: &Element, force: &Force, rules: &Rules) -> InlineTable {
    // An ally's elements keep their gear when they join a force that could not have raised them.
    let is_exempt = rules.gear_limit(force.tl_phase, &element.gear).is_some();
    let phase = force.tl_phase.filter(|_| !is_exempt);
    let fields = [
        field("type", element.kind.name.as_str(), ""),
        Field {
            needed: element.name.is_some(),
            ..field("name", element.name.as_deref().unwrap_or(""), "")
        },
        field("count", i64::from(element.count), 1),
        field("tl", i64::from(element.tl), force.tl.unwrap_or(element.kind.tl).into()),
        Field { needed: is_exempt, ..field("tl_phase", "none", "") },
        field("gear", element.gear(), &rules.default_gear(phase).name),
        field("training", element.training(), &rules.default_training().name),
        field("fanatic", element.fanatic, false),
        field("cargo", element.cargo, false),
        lost(element),
    ];
    fields.into_iter().filter(|field| field.needed).map(|field| (field.key, field.value)).collect()
}
