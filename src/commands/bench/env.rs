//! How fast the tactical environment steps, with menus and features, under random choices.

use std::thread;

use sandtable_env::{Env, GameEnv, Generator, Observation, Origin, Scenarios};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{Scenario, Tactical};
use sandtable_rules::{Dice, Scenario as _, Size};

use super::figure::{Figure, rate};
use crate::failure::Result;

/// The decisions of one timing.
const DECISIONS: usize = 30_000;

pub(super) fn measure() -> Result<Vec<Figure>> {
    let medium = Origin::Generated(Generator::Sized(Size::Medium));
    let one = rate(|| play(&medium));
    let two = rate(|| {
        thread::scope(|scope| {
            let other = scope.spawn(|| play(&medium));
            play(&medium) + other.join().expect("playing does not panic")
        })
    });
    let (usual, tenfold) = (field(16, 12, 10)?, field(51, 38, 100)?);
    let cost = rate(|| play(&usual)) / rate(|| play(&tenfold));
    Ok(vec![
        Figure::new("decisions_per_second", "decisions a second on new medium maps", one.round()),
        Figure::new("two_threads", "what two threads give, over one", two / one),
        Figure::new("tenfold_cost", "a decision's cost with 10 times the hexes and units", cost),
    ])
}

/// Observes and takes [`DECISIONS`] decisions.
fn play(origin: &Origin<Scenario>) -> usize {
    let mut env = GameEnv::<Tactical>::new(Scenarios::new(vec![origin.clone()]));
    let mut dice = Dice::new(0);
    let mut observation = Observation::default();
    for nth in 0..DECISIONS {
        env.observe(&mut observation);
        let slot = observation.mask.slot_of(dice.below(observation.mask.len()));
        if env.step(slot).expect("the slot is open").is_some() {
            env.reset(nth as u64);
        }
    }
    DECISIONS
}

/// Rolling country with five towns between two armies of `units`, which line its two ends.
fn field(columns: usize, rows: usize, units: usize) -> Result<Origin<Scenario>> {
    const TYPES: [&str; 5] = ["infantry", "armor", "infantry", "cavalry", "artillery"];
    let mut dice = Dice::new(0);
    let row =
        |_| String::from_iter((0..columns).map(|_| ['.', '.', '.', '=', 'f', '^'][dice.below(6)]));
    let map = Vec::from_iter((0..rows).map(row)).join("\n");
    let towns = [(3, 3), (2, 1), (4, 5), (2, 4), (4, 2)].map(|(across, down)| {
        format!("{{ at = [{}, {}] }}", columns * across / 6, rows * down / 6)
    });
    let army = |column: &dyn Fn(usize) -> usize| {
        let unit = |nth: usize| {
            format!(
                "{{ type = '{}', at = [{}, {}] }}",
                TYPES[nth % 5],
                column(nth / rows),
                nth % rows
            )
        };
        Vec::from_iter((0..units).map(unit)).join(", ")
    };
    let text = format!(
        "turns = {columns}\nmap = '''\n{map}\n'''\nobjectives = [{}]\nblue.units = [{}]\nred.units = [{}]",
        towns.join(", "),
        army(&|rank| rank),
        army(&|rank| columns - 1 - rank),
    );
    Ok(Origin::Fixed(Scenario::read(&Source::new("field", &text))?))
}
