//! One contest as a game master checks it: line by line, from the skills to the casualties.

use std::fmt::Write;

use super::clash::Step;
use super::edge::Outgunning;
use super::{Cause, Class, Command, Contest, Element, Kind, Situation, Strategy};
use crate::{BySide, Side};

/// A contest, with the commands that led to it and the battle as its round opened.
pub(super) struct Ledger<'a> {
    pub(super) before: &'a Situation,
    pub(super) contest: &'a Contest,
    pub(super) commands: BySide<&'a Command>,
}

type Line = (String, String);

impl Ledger<'_> {
    pub(super) fn text(&self) -> String {
        let [blue, red] = Side::BOTH.map(|side| self.name(side));
        let heading = |side| vec![(format!("{} ({side})", self.name(side)), String::new())];
        let mut text = String::from("\n");
        side_by_side(heading, "", &mut text);
        side_by_side(|side| self.terms(side), "  ", &mut text);
        side_by_side(|side| self.sums(side), "  ", &mut text);
        let sentences = Side::BOTH.into_iter().flat_map(|side| self.remarks(side));
        for sentence in sentences.chain(self.skirmish()).chain(self.margin()) {
            let _ = writeln!(text, "  {sentence}");
        }
        side_by_side(|side| self.steps(side), "  ", &mut text);
        let result = self.result(self.contest.margin.into());
        let casualties = self.contest.casualties;
        let _ = writeln!(
            text,
            "  {result}: {}% for {blue}, {}% for {red}.",
            casualties.blue, casualties.red
        );
        text.extend(
            Side::BOTH.into_iter().flat_map(|side| self.shifts(side)).map(|it| format!("  {it}\n")),
        );
        text
    }

    fn name(&self, side: Side) -> &str {
        self.before.name_of(self.contest.forces[side])
    }

    /// A record may hold any margin, so this one is kept within what the rules can work with.
    fn margin_of(&self, side: Side) -> i32 {
        self.contest.margin.clamp(-100_000, 100_000) * if side == Side::Blue { 1 } else { -1 }
    }

    fn result(&self, margin: i64) -> String {
        match margin {
            0 => "A tie".into(),
            1.. => format!("{} wins by {margin}", self.name(Side::Blue)),
            _ => format!("{} wins by {}", self.name(Side::Red), -margin),
        }
    }

    fn skill(&self, side: Side) -> i64 {
        self.contest.modifiers[side].iter().map(|modifier| i64::from(modifier.value)).sum()
    }

    fn lead(&self, side: Side) -> i64 {
        self.skill(side) - i64::from(self.commands[side].roll)
    }

    fn terms(&self, side: Side) -> Vec<Line> {
        let terms = self.contest.modifiers[side].iter();
        terms.map(|term| (term.cause.to_string(), format!("{:+}", term.value))).collect()
    }

    fn sums(&self, side: Side) -> Vec<Line> {
        let sums = [
            ("skill", self.skill(side)),
            ("roll", self.commands[side].roll.into()),
            ("skill less roll", self.lead(side)),
        ];
        sums.map(|(label, value)| (label.into(), value.to_string())).into()
    }

    /// Each rule that has changed the skill of `side`, and that its term does not show.
    fn remarks(&self, side: Side) -> Vec<String> {
        let Ledger { before, contest, .. } = self;
        let [own, enemy] = [side, side.enemy()].map(|side| contest.forces[side]);
        if own.max(enemy) >= before.count() {
            return Vec::new();
        }
        let [name, enemy_name] = [side, side.enemy()].map(|side| self.name(side));
        let numbers = &before.setting.rules.numbers;
        let term =
            |cause| contest.modifiers[side].iter().find(|it| it.cause == cause).map(|it| it.value);
        let mut remarks = before.tell_outgunnings(own, enemy);
        remarks.extend(term(Cause::Allies).map(|value| {
            format!("House rule: {name} is at {value:+} for sharing the field with an ally.")
        }));
        remarks.extend(term(Cause::Superiority(Class::Insubstantial)).map(|_| {
            format!("House rule: insubstantial is a class, in which {name} has superiority.")
        }));
        if before.hampers(own) {
            let terrain = before.setting.terrain;
            remarks.push(format!("In {terrain} terrain, {name}'s mounted, wheeled (a house rule) and motorized troops are no cavalry."));
        }
        let is_hurried = |(class, _)| matches!(class, Class::Air | Class::Artillery | Class::C3i);
        if before.setting.kind == Kind::Encounter && before[own].classes().any(is_hurried) {
            let penalty = numbers.encounter_penalty;
            remarks.push(format!("In an encounter, {name}'s air, artillery and c3i superiority are each {penalty} less."));
        }
        let bonus = before[own].defense_bonus;
        if let Some(kept) = term(Cause::DefenseBonus).filter(|&kept| kept < bonus) {
            remarks.push(format!("{enemy_name}'s deliberate-attack cuts {name}'s defense bonus from {bonus} to {kept}."));
        }
        remarks
    }

    fn skirmish(&self) -> Option<String> {
        let is_changed = self.commands.blue.strategy != self.contest.strategies.blue;
        is_changed.then(|| "Both defend, so both skirmish, with no defense bonus.".into())
    }

    /// How the winner's strategy has changed the margin that was rolled.
    fn margin(&self) -> Option<String> {
        let rolled = self.lead(Side::Blue) - self.lead(Side::Red);
        let winner = if rolled > 0 { Side::Blue } else { Side::Red };
        let strategy = self.contest.strategies[winner].strategy;
        let rules = &self.before.setting.rules;
        let margin = self.margin_of(winner);
        let is_first =
            rules.winning_margin(strategy, true, rolled.abs().min(100_000) as i32) == margin;
        let (which, percent, rounded) = match strategy {
            _ if rolled == 0 => return None,
            Strategy::Skirmish => ("a", rules.numbers.skirmish_margin_percent, "down"),
            Strategy::IndirectAttack if is_first => {
                ("a first", rules.numbers.first_indirect_percent, "up")
            }
            Strategy::IndirectAttack => ("a later", rules.numbers.later_indirect_percent, "up"),
            _ => return None,
        };
        let rounded =
            if percent % 100 == 0 { String::new() } else { format!(", rounded {rounded},") };
        Some(format!(
            "{} leads by {}, and the margin of {which} {strategy} is {}{rounded} to {margin}.",
            self.name(winner),
            rolled.abs(),
            times(percent)
        ))
    }

    /// Each step from the margin to the casualties of `side`, with what it adds.
    fn steps(&self, side: Side) -> Vec<Line> {
        let own = self.contest.strategies[side];
        let enemy = self.contest.strategies[side.enemy()].strategy;
        let margin = self.margin_of(side);
        let mut lines = Vec::new();
        let mut so_far = 0;
        self.before.setting.rules.losses(own, enemy, margin, |step, casualties| {
            let label = match step {
                Step::Table if margin == 0 => "casualties of a tie".into(),
                Step::Table if margin > 0 => format!("casualties, winning by {margin}"),
                Step::Table => format!("casualties, losing by {}", -margin),
                Step::AllOut(percent) => format!("{}: all out", times(percent)),
                Step::Enemy => format!("enemy's {enemy}"),
                Step::Saving => format!("saved by {}", own.strategy),
                Step::Cut(percent) => format!("{}: fighting-retreat", times(percent)),
                Step::Raided => "raided: on its logistics".into(),
                Step::Desperate => "desperate".into(),
            };
            match casualties - std::mem::replace(&mut so_far, casualties) {
                _ if step == Step::Table => lines.push((label, format!("{casualties}%"))),
                0 => {}
                change => lines.push((label, format!("{change:+}%"))),
            }
        });
        lines
    }

    /// What the contest does for the position of `side`.
    fn shifts(&self, side: Side) -> impl Iterator<Item = String> {
        let [own, enemy] = [side, side.enemy()].map(|side| self.contest.strategies[side].strategy);
        let [name, enemy_name] = [side, side.enemy()].map(|side| self.name(side));
        let rules = &self.before.setting.rules;
        let margin = self.margin_of(side);
        let (wear, shift) = rules.gain(own, enemy, margin);
        let (plain_wear, plain_shift) = rules.gain(own, Strategy::Attack, margin);
        let by_enemy = match wear + shift - plain_wear - plain_shift {
            0 => String::new(),
            change => format!(", with {change:+} for {enemy_name}'s {enemy}"),
        };
        let worn = (plain_wear > 0)
            .then(|| format!("{name}'s raid wears down as much as {wear} of {enemy_name}'s PB."));
        let shifted = (shift > 0 || plain_shift > 0)
            .then(|| format!("The PB shifts by {shift} toward {name}{by_enemy}."));
        worn.into_iter().chain(shifted)
    }
}

fn times(percent: i32) -> String {
    match percent {
        50 => "halved".into(),
        200 => "doubled".into(),
        _ => format!("×{}", f64::from(percent) / 100.0),
    }
}

/// Adds each side's `lines`, blue's on the left.
fn side_by_side(lines: impl Fn(Side) -> Vec<Line>, indent: &str, text: &mut String) {
    let [blue, red] = Side::BOTH.map(lines);
    let cell = |line: Option<&Line>| {
        line.map_or(String::new(), |(label, value)| {
            format!("{:<30}{value:>4}", format!("{indent}{label}"))
        })
    };
    for nth in 0..blue.len().max(red.len()) {
        let line = format!("  {:<34}    {}", cell(blue.get(nth)), cell(red.get(nth)));
        let _ = writeln!(text, "{}", line.trim_end());
    }
}

impl Situation {
    /// A sentence for each class of `own` that the fire of `enemy` neutralizes.
    #[doc(hidden)]
    pub fn tell_outgunnings(&self, own: usize, enemy: usize) -> Vec<String> {
        let gap = self.setting.rules.numbers.fire_tl_gap;
        let entry = |force: usize, it: &Element| {
            format!("{}'s {} (TL{})", self[force].name, it.kind.name, it.tl)
        };
        let tell = |Outgunning { class, target, fire }| {
            let [fire, target] = [entry(enemy, fire), entry(own, target)];
            format!(
                "House rule: fire more than {gap} TLs ahead neutralizes {class}, here that of {fire} against {target}."
            )
        };
        self.outgunnings(own, enemy).into_iter().map(tell).collect()
    }
}
