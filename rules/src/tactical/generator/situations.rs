//! Tactical situations: a few units on a [`Sketch`].

use std::sync::Arc;

use super::forces::take_near;
use super::historical;
use super::sketch::{Idea, Sketch, deadline, take_far};
use crate::tactical::scenario::Force;
use crate::tactical::{Hex, Mobility, Rules, Scenario, Theater, Unit, UnitId, UnitTypeId};
use crate::{BySide, Dice, Ratio, Side};

const FIGHTERS: [UnitTypeId; 4] =
    [UnitTypeId::INFANTRY, UnitTypeId::INFANTRY, UnitTypeId::CAVALRY, UnitTypeId::ARMOR];

struct Draft {
    sketch: Sketch,
    rules: Arc<Rules>,
    forces: BySide<Force>,
    dice: Dice,
}

pub(in crate::tactical) fn generate(seed: u64) -> Scenario {
    let mut dice = Dice::new(seed);
    let (idea, name, cast): (_, _, fn(&mut Draft) -> u32) = match dice.below(100) {
        0..27 => (Idea::Detour, "Generated detour", Draft::detour),
        27..42 => (Idea::Deadline, "Generated race", Draft::race),
        42..49 => (Idea::Deadline, "Generated parting", Draft::parting),
        49..64 => (Idea::Demolition, "Generated demolition", Draft::demolition),
        64..80 => (Idea::River, "Generated river crossing", Draft::crossing),
        80..91 => (Idea::Deadline, "Generated stand", Draft::stand),
        _ => (Idea::Deadline, "Generated skirmish", Draft::skirmish),
    };
    let sketch = Sketch::draw(idea, &mut dice);
    let mut draft = Draft { sketch, rules: Rules::built_in(), forces: BySide::default(), dice };
    let turns = cast(&mut draft);
    let Draft { sketch, rules, forces, mut dice } = draft;
    let map = Arc::new(sketch.map(rules));
    let fog = dice.chance(70);
    let theater = Theater { name: name.into(), turns, fog, map, objectives: sketch.objectives };
    let scenario = Scenario::new(theater, forces);
    if turns >= 6 && dice.chance(15) { historical::embellish(scenario, seed) } else { scenario }
}

/// Each method that gives a number places the forces of one kind of situation, and gives its turns.
impl Draft {
    fn detour(&mut self) -> u32 {
        let hero = self.sketch.hero;
        let goal = self.sketch.objectives[0].at;
        let count = self.dice.within(1..=3);
        self.muster(count);
        let lead = self.forces[hero].units[0];
        let plugs = self.sketch.gates.len().saturating_sub(1).min(1 + self.dice.below(2));
        let plugged = self.sketch.gates[..plugs].to_vec();
        for &gate in &plugged {
            let is_bridge = !self.sketch.water.is_empty();
            match self.dice.below(10) {
                0..3 => self.place(hero, UnitTypeId::ARTILLERY, gate).stats.speed = Ratio::ZERO,
                // This one is better fought than avoided.
                3 => self.post(UnitTypeId::SUPPLY, gate),
                4..8 if is_bridge => self.post(UnitTypeId::NAVAL, gate),
                _ => {
                    self.sketch.fortify(gate);
                    self.post(
                        if is_bridge { UnitTypeId::ARMOR } else { UnitTypeId::INFANTRY },
                        gate,
                    );
                }
            }
        }
        self.post_sentry(goal);
        self.sketch.make_decisive(1, &mut self.dice);
        deadline(self.turns_for(&lead, &[goal], &plugged) + 1.0, 4, &mut self.dice)
    }

    fn race(&mut self) -> u32 {
        self.open_ground();
        let count = 1 + i32::from(self.dice.chance(30));
        self.muster(count);
        let wanted = 1 + usize::from(self.dice.chance(45));
        let towns = self.wanted_towns(wanted);
        let lead = self.forces[self.sketch.hero].units[0];
        deadline(self.turns_for(&lead, &towns, &[]), 1, &mut self.dice)
    }

    /// Two towns are needed, and there is time only if the right unit goes to each.
    fn parting(&mut self) -> u32 {
        self.open_ground();
        self.muster(2);
        let towns = self.wanted_towns(2);
        let units = &self.forces[self.sketch.hero].units;
        let slower = |first: usize| {
            let errands = units.iter().zip([towns[first], towns[1 - first]]);
            errands.map(|(unit, town)| self.turns_for(unit, &[town], &[])).fold(0.0, f32::max)
        };
        deadline(slower(0).min(slower(1)), 1, &mut self.dice)
    }

    /// Makes the first so many towns decide the game, and gives the last a garrison.
    fn wanted_towns(&mut self, count: usize) -> Vec<Hex> {
        let towns = Vec::from_iter(self.sketch.objectives.iter().map(|town| town.at));
        self.sketch.make_decisive(count, &mut self.dice);
        let kind = [UnitTypeId::INFANTRY, UnitTypeId::ARMOR][self.dice.below(2)];
        self.post(kind, towns[towns.len() - 1]);
        towns[..count].to_vec()
    }

    fn demolition(&mut self) -> u32 {
        let hero = self.sketch.hero;
        let bridges = self.sketch.gates.clone();
        let engineers = if self.dice.chance(75) { bridges.len() } else { 1 };
        for &bridge in &bridges[..engineers] {
            let anchor = if self.dice.chance(65) { bridge } else { self.sketch.start };
            let at = take_near(&mut self.sketch.near, anchor, &mut self.dice);
            self.place(hero, UnitTypeId::ENGINEER, at);
        }
        let others = i32::from(self.dice.chance(30));
        self.muster(others);
        let camp = take_far(&mut self.sketch.far, bridges[0], &mut self.dice);
        let kind = FIGHTERS[self.dice.below(FIGHTERS.len())];
        for _ in 0..engineers as i32 + self.dice.within(1..=3) {
            let at = take_near(&mut self.sketch.far, camp, &mut self.dice);
            self.place(hero.enemy(), kind, at);
        }
        self.dice.within(8..=14) as u32
    }

    fn crossing(&mut self) -> u32 {
        let hero = self.sketch.hero;
        let goal = self.sketch.objectives[0].at;
        let count = self.dice.within(1..=3);
        self.muster(count);
        let bridge = self.sketch.gates.first().copied();
        if let Some(bridge) = bridge.filter(|_| self.dice.chance(70)) {
            let kind = [UnitTypeId::SUPPLY, UnitTypeId::ARTILLERY][self.dice.below(2)];
            self.place(hero, kind, bridge);
        }
        if bridge.is_none() || self.dice.chance(40) {
            let at = take_near(&mut self.sketch.near, self.sketch.start, &mut self.dice);
            self.place(hero, UnitTypeId::ENGINEER, at);
        }
        let is_held = count > 1 && self.dice.chance(75);
        if is_held {
            self.post(UnitTypeId::INFANTRY, goal)
        } else {
            self.post_sentry(goal)
        }
        self.sketch.make_decisive(1, &mut self.dice);
        let march = self.sketch.start.distance(goal) as f32 / 2.0;
        deadline(march + if is_held { 7.0 } else { 3.0 }, 4, &mut self.dice)
    }

    /// The hero leads, and need only keep its stronghold from a force that is mostly the larger.
    fn stand(&mut self) -> u32 {
        self.sketch.make_stronghold(&mut self.dice);
        self.open_ground();
        let Sketch { hero, start, .. } = self.sketch;
        let is_manned = self.dice.chance(75);
        if is_manned {
            self.place(hero, UnitTypeId::INFANTRY, start);
        }
        let others = i32::from(!is_manned || self.dice.chance(30));
        self.muster(others);
        let lure = self.sketch.objectives[1].at;
        let enemies = others + self.dice.within(1..=3);
        self.muster_enemies(enemies, lure);
        self.dice.within(5..=12) as u32
    }

    fn skirmish(&mut self) -> u32 {
        self.open_ground();
        let count = self.dice.within(1..=3);
        self.muster(count);
        let camp = take_far(&mut self.sketch.far, self.sketch.start, &mut self.dice);
        let enemies = (count + self.dice.within(-1..=1)).max(1);
        self.muster_enemies(enemies, camp);
        self.dice.within(6..=12) as u32
    }

    /// Gives the hero the hexes round its start, on a sketch with no barrier.
    fn open_ground(&mut self) {
        let Sketch { near, far, start, .. } = &mut self.sketch;
        near.extend(far.extract_if(.., |hex| hex.distance(*start) <= 2));
    }

    /// Gives the hero so many fighting units at its start.
    fn muster(&mut self, count: i32) {
        for _ in 0..count.min(self.sketch.near.len() as i32) {
            let at = take_near(&mut self.sketch.near, self.sketch.start, &mut self.dice);
            let kind = FIGHTERS[self.dice.below(FIGHTERS.len())];
            self.place(self.sketch.hero, kind, at);
        }
    }

    /// Gives the enemy so many fighting units round `camp`.
    fn muster_enemies(&mut self, count: i32, camp: Hex) {
        for _ in 0..count {
            let at = take_near(&mut self.sketch.far, camp, &mut self.dice);
            let kind = FIGHTERS[self.dice.below(FIGHTERS.len())];
            self.place(self.sketch.hero.enemy(), kind, at);
        }
    }

    /// Places an enemy that may be dug in. Half cannot move, so that the problem lasts whoever plays them.
    fn post(&mut self, kind: UnitTypeId, at: Hex) {
        let is_fixed = self.dice.chance(50);
        let is_dug_in = kind != UnitTypeId::NAVAL && self.dice.chance(50);
        let unit = self.place(self.sketch.hero.enemy(), kind, at);
        if is_fixed {
            unit.stats.speed = Ratio::ZERO;
        }
        if is_dug_in {
            unit.fortification = Ratio::new(0.5);
        }
    }

    /// An enemy with no fighting unit has lost already, so it gets one far from `goal`.
    fn post_sentry(&mut self, goal: Hex) {
        let enemies = &self.forces[self.sketch.hero.enemy()].units;
        if enemies.iter().all(|unit| self.rules[unit.kind].supplier) {
            let at = take_far(&mut self.sketch.far, goal, &mut self.dice);
            self.post(UnitTypeId::INFANTRY, at);
        }
    }

    fn place(&mut self, side: Side, kind: UnitTypeId, at: Hex) -> &mut Unit {
        let force = &mut self.forces[side];
        force.names.push(None);
        let id = UnitId::new(side, force.units.len());
        force.units.push_mut(Unit::new(&self.rules, id, kind, at))
    }

    fn turns_for(&self, unit: &Unit, stops: &[Hex], barred: &[Hex]) -> f32 {
        let map = self.sketch.map(Arc::clone(&self.rules));
        let stops = [&[unit.at], stops].concat();
        self.sketch.travel(map.costs(Mobility::Land), unit.stats.speed.to_f32(), &stops, barred)
    }
}
