//! The strength, classes and costs of a battle's forces.

use sandtable_rules::battle::{Amount, Element, Force, Rules, Situation};
use serde_json::{Value, json};

use crate::output;

/// The forces as JSON, by name, and as text.
pub(super) fn forces(situation: &Situation) -> (Value, String) {
    let mut fields = json!({});
    let mut text = String::new();
    for number in situation.forces() {
        let force = &situation[number];
        let (mut totals, table) = roster(force, &situation.setting().rules);
        let is_due = situation.is_on_field(number) && !situation.is_over();
        let legal = Vec::from_iter(situation.legal(number).filter(|_| is_due).map(String::from));
        text += &format!(
            "\n{} ({}): {}\n{table}",
            force.name,
            force.side,
            condition(situation, number)
        );
        text.extend(is_due.then(|| output::listed("Strategies", &legal)));
        let enemies = situation.forces().filter(|&enemy| situation[enemy].side != force.side);
        let house_rules =
            Vec::from_iter(enemies.flat_map(|enemy| situation.tell_outgunnings(number, enemy)));
        text.extend(house_rules.iter().map(|rule| format!("  {rule}\n")));
        totals["side"] = json!(force.side);
        totals["casualties"] = json!(force.casualties);
        totals["strategies"] = json!(legal);
        fields[&*force.name] = totals;
    }
    (fields, text)
}

fn condition(situation: &Situation, number: usize) -> String {
    let force = &situation[number];
    let mut facts = vec![format!("Strategy {}, Leadership {}", force.strategy, force.leadership)];
    let mut add = |holds: bool, fact: String| facts.extend(holds.then_some(fact));
    add(force.defense_bonus > 0, format!("DB {}", force.defense_bonus));
    add(force.casualties > 0, format!("{}% casualties", force.casualties));
    for enemy in situation.forces() {
        let bonus = situation.position(number, enemy);
        add(bonus > 0, format!("PB {bonus} against {}", situation[enemy].name));
    }
    add(force.confused, "confused".into());
    add(force.has_left(), "has left".into());
    add(!situation.has_arrived(number), format!("arrives in round {}", force.arrives));
    add(situation.is_hidden(number, force.side.enemy()), "secret".into());
    facts.join(", ")
}

/// One force's totals as JSON, and its entries and totals as text.
pub(super) fn roster(force: &Force, rules: &Rules) -> (Value, String) {
    let raise: Amount = force.elements().iter().map(|element| element.raise(rules)).sum();
    let maintain: Amount = force.elements().iter().map(Element::maintain).sum();
    let maintain_left: Amount = force.elements().iter().map(Element::maintain_left).sum();
    let row = |element: &Element| {
        let kind = &element.kind;
        let strength = element.troop_strength();
        [
            element
                .name
                .as_ref()
                .map_or(kind.name.clone(), |name| format!("{name} ({})", kind.name)),
            element.gear().into(),
            element.training().into(),
            element.count.to_string(),
            element.tl.to_string(),
            if kind.support { format!("({strength})") } else { strength.to_string() },
            element.raise(rules).to_string(),
            element.maintain().to_string(),
            format!("{}%", (element.lost() * 100.0).round() / 100.0),
            element.maintain_left().to_string(),
        ]
    };
    let mut rows = vec![
        [
            "element",
            "gear",
            "training",
            "count",
            "TL",
            "TS",
            "raise $K",
            "maintain $K",
            "lost",
            "maintain left $K",
        ]
        .map(String::from),
    ];
    rows.extend(force.elements().iter().map(row));
    let [strength, raising, upkeep, upkeep_left] =
        [force.troop_strength(), raise, maintain, maintain_left].map(|amount| amount.to_string());
    rows.push(
        ["total", "", "", "", "", &strength, &raising, &upkeep, "", &upkeep_left].map(String::from),
    );
    let has_losses = force.elements().iter().any(|element| element.lost() > 0.0);
    let rows =
        Vec::from_iter(rows.iter().map(|row| &row[..row.len() - if has_losses { 0 } else { 2 }]));

    let classes =
        Vec::from_iter(force.classes().map(|(class, strength)| format!("{class} {strength}")));
    let classes = if classes.is_empty() { vec!["none".into()] } else { classes };
    let fields = json!({
        "troop_strength": force.troop_strength(),
        "classes": Value::from_iter(force.classes().map(|(class, strength)| (class.name(), strength.to_f64()))),
        "raise": raise,
        "maintain": maintain,
        "maintain_left": maintain_left,
        "raised_strength": force.raised_strength(),
    });
    (fields, output::table(&rows, 3) + &output::listed("Classes", &classes))
}
