//! Campaign situations: an army or two on a [`Sketch`].

use std::sync::Arc;

use super::nation::{Nation, fleet, whole};
use crate::battle::Element;
use crate::campaign::{Pace, Rules, Scenario};
use crate::tactical::{Hex, Idea, Objective, Sketch, deadline, take_far, take_near};
use crate::{BySide, Dice, Side};

const FOOT: [&str; 4] = ["medium infantry", "heavy infantry", "pikemen", "light infantry"];
const RIDERS: [&str; 3] = ["light cavalry", "medium cavalry", "heavy cavalry"];
/// The most armies that a side has.
const ARMIES: usize = 4;

struct Draft {
    sketch: Sketch,
    rules: Arc<Rules>,
    nation: Nation,
    /// The elements in one of the hero's armies.
    usual: f64,
    armies: BySide<Vec<(Vec<Element>, Hex)>>,
    /// What the hero has for recruits, beyond its upkeep.
    war_chest: f64,
    dice: Dice,
}

pub(in crate::campaign) fn generate(seed: u64) -> Scenario {
    let mut dice = Dice::new(seed);
    let rules = Rules::built_in();
    let (idea, name, cast): (_, _, fn(&mut Draft) -> u32) = match dice.below(100) {
        0..17 => (Idea::Detour, "Generated detour", Draft::detour),
        17..27 => (Idea::Deadline, "Generated race", Draft::race),
        27..36 => (Idea::Deadline, "Generated raid", Draft::raid),
        36..45 => (Idea::Deadline, "Generated parting", Draft::parting),
        45..55 => (Idea::Demolition, "Generated demolition", Draft::demolition),
        55..63 => (Idea::River, "Generated river crossing", Draft::crossing),
        63..71 => (Idea::Deadline, "Generated stand", Draft::stand),
        71..78 => (Idea::Deadline, "Generated levy", Draft::levy),
        _ => (Idea::Sea, "Generated landing", Draft::landing),
    };
    let sketch = Sketch::draw(idea, &mut dice);
    let nation = Nation::draw(ARMIES, dice.within(4..=5) as u32, &rules, &mut dice);
    let usual = f64::from(dice.within(6..=30));
    let armies = BySide::default();
    let mut draft = Draft { sketch, rules, nation, usual, armies, war_chest: 0.0, dice };
    let turns = cast(&mut draft);
    draft.finish(name, turns)
}

/// Each method that gives a number places the armies of one kind of situation, and gives its days.
impl Draft {
    fn detour(&mut self) -> u32 {
        let goal = self.sketch.objectives[0].at;
        let army = self.any_army();
        let start = self.muster(army.clone());
        let plugs = self.sketch.gates.len().saturating_sub(1).min(1 + self.dice.below(2));
        let plugged = self.sketch.gates[..plugs].to_vec();
        for &gate in &plugged {
            if self.dice.chance(60) {
                self.sketch.fortify(gate);
            }
            // A weak one is better fought than avoided.
            let percent = if self.dice.chance(80) { self.dice.within(250..=800) } else { 15 };
            self.post(percent, gate);
        }
        self.post_sentry(goal);
        self.sketch.make_decisive(1, &mut self.dice);
        deadline(self.days_for(&army, &[start, goal], &plugged) + 1.0, 4, &mut self.dice)
    }

    fn race(&mut self) -> u32 {
        let army = self.any_army();
        let wanted = 1 + usize::from(self.dice.chance(50));
        self.run_for(army.clone(), &army, wanted, 0.0)
    }

    /// Only the riders could be there in time.
    fn raid(&mut self) -> u32 {
        let riders = vec![self.elements(&RIDERS, 60)];
        let slow = if self.dice.chance(60) { &["heavy artillery"] } else { &FOOT[..] };
        let army = [riders.clone(), vec![self.elements(slow, 50)]].concat();
        self.run_for(army, &riders, 1, 1.0)
    }

    /// Two towns are needed, and there is time only if the riders go to one and the foot to the other.
    fn parting(&mut self) -> u32 {
        let parts = [vec![self.elements(&RIDERS, 60)], vec![self.elements(&FOOT, 60)]];
        let is_together = self.dice.chance(60);
        let starts = match is_together {
            true => [self.set_out(parts.concat()); 2],
            false => parts.clone().map(|part| self.set_out(part)),
        };
        let towns = self.wanted_towns(2);
        let slower = |first: usize| {
            let days =
                |nth: usize| self.days_for(&parts[nth], &[starts[nth], towns[first ^ nth]], &[]);
            (days(0) + f32::from(is_together)).max(days(1))
        };
        deadline(slower(0).min(slower(1)), 2, &mut self.dice)
    }

    /// The `army` has time for the first so many towns, at the pace of its `runners` and with a `delay`.
    fn run_for(
        &mut self,
        army: Vec<Element>,
        runners: &[Element],
        wanted: usize,
        delay: f32,
    ) -> u32 {
        let stops = [vec![self.set_out(army)], self.wanted_towns(wanted)].concat();
        deadline(self.days_for(runners, &stops, &[]) + delay, 2, &mut self.dice)
    }

    /// Stands an army of the hero's at its start, on a sketch with no barrier.
    fn set_out(&mut self, army: Vec<Element>) -> Hex {
        let at = take_near(&mut self.sketch.far, self.sketch.start, &mut self.dice);
        self.armies[self.sketch.hero].push((army, at));
        at
    }

    /// Makes the first so many towns decide the game, and gives the last a garrison.
    fn wanted_towns(&mut self, count: usize) -> Vec<Hex> {
        let towns = Vec::from_iter(self.sketch.objectives.iter().map(|town| town.at));
        self.sketch.make_decisive(count, &mut self.dice);
        let percent = self.dice.within(200..=600);
        self.post(percent, towns[towns.len() - 1]);
        towns[..count].to_vec()
    }

    fn demolition(&mut self) -> u32 {
        let bridges = self.sketch.gates.clone();
        let parties = if self.dice.chance(75) { bridges.len() } else { 1 };
        for &bridge in &bridges[..parties] {
            let anchor = if self.dice.chance(65) { bridge } else { self.sketch.start };
            let at = take_near(&mut self.sketch.near, anchor, &mut self.dice);
            let army = vec![self.elements(&["miners"], 30), self.elements(&FOOT, 40)];
            self.armies[self.sketch.hero].push((army, at));
        }
        let camp = take_far(&mut self.sketch.far, bridges[0], &mut self.dice);
        let percent = self.dice.within(300..=900);
        self.post(percent, camp);
        self.dice.within(8..=14) as u32
    }

    /// The engineers march with the army, or must build a bridge for riders.
    fn crossing(&mut self) -> u32 {
        let goal = self.sketch.objectives[0].at;
        let army = vec![self.elements(&FOOT, 100), self.elements(&["miners"], 20)];
        let start = self.muster(army.clone());
        let mut days = self.days_for(&army, &[start, goal], &[]) + 1.0;
        if self.dice.chance(65) {
            let riders = vec![self.elements(&RIDERS, 80)];
            self.muster(riders);
            days *= 0.8;
        }
        self.post_sentry(goal);
        self.sketch.make_decisive(1, &mut self.dice);
        deadline(days, 3, &mut self.dice)
    }

    /// The hero leads, and need only keep its stronghold from an army that is mostly the larger.
    fn stand(&mut self) -> u32 {
        self.sketch.make_stronghold(&mut self.dice);
        let army = self.any_army();
        if self.dice.chance(75) {
            self.armies[self.sketch.hero].push((army, self.sketch.start));
        } else {
            self.set_out(army);
        }
        let camp = take_near(&mut self.sketch.far, self.sketch.objectives[1].at, &mut self.dice);
        let percent = self.dice.within(80..=200);
        self.post(percent, camp);
        self.dice.within(5..=12) as u32
    }

    /// The hero's army is too weak for the enemy's town, but it has a town of its own and money.
    fn levy(&mut self) -> u32 {
        self.sketch.objectives.drain(1..self.sketch.objectives.len() - 1);
        let hero = self.sketch.hero;
        let [home, goal] = [0, 1].map(|nth| self.sketch.objectives[nth].at);
        let points = self.dice.within(1..=2) as u32;
        self.sketch.objectives[0] = Objective::ordinary(home, points, Some(hero));
        self.sketch.objectives[1].points = points + 1;
        let percent = self.dice.within(10..=70);
        let army = vec![self.elements(&FOOT, percent)];
        self.armies[hero].push((army, home));
        self.post(100, goal);

        let levies = self.dice.within(1..=3);
        let percent = self.dice.within(200..=600) / levies;
        let kinds = 0..self.dice.within(1..=2);
        self.nation.recruits = kinds.map(|_| self.elements(&FOOT, percent)).collect();
        let premium = f64::from(self.dice.within(120..=250)) / 100.0;
        self.war_chest = premium * f64::from(levies) * self.nation.recruit_cost(&self.rules);
        let march = self.days_for(&self.nation.recruits, &[home, goal], &[]);
        deadline(march + 6.0 + levies as f32, 4, &mut self.dice)
    }

    /// The troops are aboard, or ashore with the fleet anywhere. A second army needs a second lift.
    fn landing(&mut self) -> u32 {
        let hero = self.sketch.hero;
        let goal = self.sketch.objectives[0].at;
        let army = self.any_army();
        let ships = Vec::from_iter(fleet(std::slice::from_ref(&army), &army[0], &self.rules));
        let berth = self.sketch.water[self.dice.below(self.sketch.water.len())];
        let mut days = 3.0 + self.sketch.start.distance(goal) as f32 / 2.5;
        if self.dice.chance(25) {
            self.armies[hero].push(([army, ships].concat(), berth));
            self.post_sentry(goal);
        } else {
            if self.dice.chance(35) {
                self.sketch.start = berth;
            }
            self.muster(army.clone());
            self.armies[hero].push((ships, berth));
            if self.dice.chance(30) {
                self.muster(army);
                let percent = self.dice.within(30..=110);
                self.post(percent, goal);
                days += 4.0;
            }
            self.post_sentry(goal);
        }
        deadline(days, 4, &mut self.dice)
    }

    /// One of these `types`, in this `percent` of the usual number.
    fn elements(&mut self, types: &[&str], percent: i32) -> Element {
        let name = types[self.dice.below(types.len())];
        let kind = self.rules.battle.element_types().iter().find(|kind| &*kind.name == name);
        let one = self.nation.armies[0][0].of_kind(kind.expect("the type is built in"));
        one.times(self.usual * f64::from(percent) / 100.0)
    }

    fn any_army(&mut self) -> Vec<Element> {
        let types = if self.dice.chance(75) { &FOOT[..] } else { &RIDERS };
        vec![self.elements(types, 100)]
    }

    /// Stands an army of the hero's at its start.
    fn muster(&mut self, army: Vec<Element>) -> Hex {
        let at = take_near(&mut self.sketch.near, self.sketch.start, &mut self.dice);
        self.armies[self.sketch.hero].push((army, at));
        at
    }

    /// Stands an enemy army of this `percent` of the usual number.
    fn post(&mut self, percent: i32, at: Hex) {
        let army = vec![self.elements(&FOOT, percent)];
        self.armies[self.sketch.hero.enemy()].push((army, at));
    }

    /// An enemy with no army has lost already, so it gets a small one far from `goal`.
    fn post_sentry(&mut self, goal: Hex) {
        if self.armies[self.sketch.hero.enemy()].is_empty() {
            let at = take_far(&mut self.sketch.far, goal, &mut self.dice);
            self.post(20, at);
        }
    }

    fn days_for(&self, army: &[Element], stops: &[Hex], barred: &[Hex]) -> f32 {
        let pace = Pace::of(army, &self.rules);
        let costs = pace.costs(&self.sketch.map(Arc::clone(&self.rules.tactical)), &self.rules);
        self.sketch.travel(&costs, pace.speed(&self.rules).to_f32(), stops, barred)
    }

    fn finish(self, name: &str, turns: u32) -> Scenario {
        let Draft { sketch, rules, mut nation, armies, war_chest, mut dice, .. } = self;
        if war_chest == 0.0 && dice.chance(80) {
            nation.recruits = Arc::new([]);
        }
        let sides = BySide::new(|side: Side| {
            let (rosters, posts): (Vec<_>, Vec<_>) = armies[side].iter().cloned().unzip();
            nation.armies = rosters;
            let mut deployment = nation.deploy(side, posts.len(), false, &rules);
            let days = f64::from(turns) * f64::from(dice.within(1..=8));
            let spare = if side == sketch.hero { war_chest } else { 0.0 };
            deployment.camp.treasury =
                whole(spare + days * deployment.camp.upkeep(&rules).to_f64());
            deployment.posts = posts;
            deployment
        });
        Scenario {
            name: name.into(),
            turns,
            fog: dice.chance(75),
            map: Arc::new(sketch.map(Arc::clone(&rules.tactical))),
            incomes: sketch.objectives.iter().map(|_| whole(0.0)).collect(),
            objectives: sketch.objectives,
            sides,
            rules,
        }
    }
}
