//! Builds a game from a picture of its map, and plays it.

use sandtable_rules::file::Source;
use sandtable_rules::tactical::{
    Contact, Ending, Event, Order, Place, Scenario, Tactical, Task, Unit, UnitId,
};
use sandtable_rules::{BySide, Game, Interactive, Outcome, Ratio, Scenario as _, Side};
use serde_json::Value;

/// Blue's units, in the order in which a case adds them.
pub(crate) const BLUE: [UnitId; 3] = [UnitId(0), UnitId(2), UnitId(4)];
/// Red's.
pub(crate) const RED: [UnitId; 3] = [UnitId(1), UnitId(3), UnitId(5)];

pub(crate) const BLUE_WINS: Option<Side> = Some(Side::Blue);
pub(crate) const RED_WINS: Option<Side> = Some(Side::Red);

/// A scenario without luck.
#[derive(Clone, Default)]
pub(crate) struct Case {
    map: String,
    turns: u32,
    keys: String,
    luck: bool,
    units: Vec<(Side, String)>,
    needs: BySide<Option<u32>>,
}

impl Case {
    /// A case on `map`, in which `/` ends a row.
    pub(crate) fn on(map: &str) -> Case {
        Case { map: map.replace('/', "\n"), turns: 100, ..Case::default() }
    }

    pub(crate) fn unit(mut self, side: Side, kind: &str, at: [i32; 2]) -> Case {
        self.units.push((side, format!("type = '{kind}', at = {at:?}")));
        self
    }

    pub(crate) fn blue(self, kind: &str, at: [i32; 2]) -> Case {
        self.unit(Side::Blue, kind, at)
    }

    pub(crate) fn red(self, kind: &str, at: [i32; 2]) -> Case {
        self.unit(Side::Red, kind, at)
    }

    /// Sets `keys` on the unit added last.
    pub(crate) fn with(mut self, keys: &str) -> Case {
        self.units.last_mut().unwrap().1 += &format!(", {keys}");
        self
    }

    /// Adds a line to the top of the file.
    pub(crate) fn key(mut self, line: &str) -> Case {
        self.keys += &format!("{line}\n");
        self
    }

    pub(crate) fn turns(self, turns: u32) -> Case {
        Case { turns, ..self }
    }

    pub(crate) fn lucky(self) -> Case {
        Case { luck: true, ..self }
    }

    pub(crate) fn needs(mut self, side: Side, percent: u32) -> Case {
        self.needs[side] = Some(percent);
        self
    }

    /// A side without units gets an aircraft over `[0, 0]`, which hinders no surface unit.
    fn text(&self) -> String {
        let mut text = format!("turns = {}\nmap = '''{}'''\n{}", self.turns, self.map, self.keys);
        if !self.luck {
            text += "rules.luck_percent = 0\n";
        }
        for side in Side::BOTH {
            let own = self.units.iter().filter(|(owner, _)| *owner == side);
            let mut units: Vec<&str> = own.map(|(_, keys)| keys.as_str()).collect();
            if units.is_empty() {
                units.push("type = 'air', at = [0, 0]");
            }
            text += &format!("[{side}]\nunits = [{{ {} }}]\n", units.join(" }, { "));
            text.extend(self.needs[side].map(|percent| format!("needs_percent = {percent}\n")));
        }
        text
    }

    pub(crate) fn scenario(&self) -> Scenario {
        read(&self.text())
    }

    /// Asserts that its file is refused, for a cause that has `expected` in it.
    #[track_caller]
    pub(crate) fn assert_refused(&self, expected: &str) {
        let error = Scenario::read(&Source::new("case.toml", &self.text())).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }

    pub(crate) fn start(&self) -> Play {
        Play::new(&self.scenario(), 0)
    }

    /// Starts the game, and plays its first turn.
    pub(crate) fn play(&self, orders: &[Order]) -> Play {
        let mut play = self.start();
        play.turn(orders);
        play
    }

    /// Asserts that `happens` is true after about half of 1,000 first turns with different dice.
    #[track_caller]
    pub(crate) fn assert_coin_toss(&self, orders: &[Order], happens: impl Fn(&Play) -> bool) {
        let scenario = self.scenario();
        let count = (0..1_000).filter(|&seed| happens(Play::new(&scenario, seed).turn(orders)));
        let count = count.count();
        assert!((440..=560).contains(&count), "{count} times in 1,000");
    }
}

/// A game and all that has happened in it. Its steps count on from turn to turn, so that step 21
/// is the first of turn 2.
pub(crate) struct Play {
    pub(crate) game: Tactical,
    events: Vec<(u32, Event)>,
}

/// One step of one attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub(crate) step: u32,
    pub(crate) target: UnitId,
    pub(crate) damage: Ratio,
    pub(crate) returned: Ratio,
}

impl Play {
    pub(crate) fn new(scenario: &Scenario, seed: u64) -> Play {
        Play { game: Tactical::start(scenario, seed), events: Vec::new() }
    }

    /// Plays a turn with these orders of both sides.
    #[track_caller]
    pub(crate) fn turn(&mut self, orders: &[Order]) -> &mut Play {
        let before = (self.game.turn() - 1) * 20;
        for side in Side::BOTH {
            let own: Vec<_> = orders.iter().filter(|o| o.unit.side() == side).copied().collect();
            self.game.submit(side, &own, &mut |event| self.events.push((before, event))).unwrap();
        }
        self
    }

    /// Plays a turn as a front end does, and returns what each side is told.
    pub(crate) fn watch(&mut self, orders: &[Order]) -> BySide<Vec<Value>> {
        let mut told = BySide::<Vec<Value>>::default();
        for side in Side::BOTH {
            let own: Vec<_> = orders.iter().filter(|o| o.unit.side() == side).copied().collect();
            self.game.submit_watched(side, &own, &mut |side, seen| told[side].push(seen)).unwrap();
        }
        told
    }

    pub(crate) fn is_on_the_map(&self, id: UnitId) -> bool {
        self.game.units().any(|unit| unit.id == id)
    }

    /// The points that blue and red have been paid so far.
    pub(crate) fn scored(&self) -> [f64; 2] {
        Side::BOTH.map(|side| self.game.scored()[side].to_f64())
    }

    /// Plays `turns` turns without new orders.
    pub(crate) fn wait(&mut self, turns: u32) -> &mut Play {
        (0..turns).fold(self, |play, _| play.turn(&[]))
    }

    /// Why `order` is refused.
    #[track_caller]
    pub(crate) fn refusal(&mut self, order: Order) -> String {
        self.game.submit(Side::Blue, &[order], &mut |_| {}).unwrap_err().0
    }

    #[track_caller]
    pub(crate) fn unit(&self, id: UnitId) -> Unit {
        *self.game.units().find(|unit| unit.id == id).expect("the unit is alive")
    }

    pub(crate) fn place(&self, unit: &Unit) -> [i32; 2] {
        let Place(column, row) = self.game.view(Side::Blue).map.frame().place(unit.at);
        [column, row]
    }

    pub(crate) fn at(&self, id: UnitId) -> [i32; 2] {
        self.place(&self.unit(id))
    }

    pub(crate) fn map(&self) -> String {
        self.game.view(Side::Blue).map.to_string().trim().replace('\n', " /")
    }

    /// What the enemy of `id` knows of it.
    pub(crate) fn contact(&self, id: UnitId) -> Option<Contact> {
        self.game.view(id.side().enemy()).contacts.into_iter().find(|c| c.unit.id == id)
    }

    pub(crate) fn is_seen(&self, id: UnitId) -> bool {
        self.contact(id).is_some_and(|contact| contact.in_sight)
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = Event> {
        self.events.iter().map(|&(_, event)| event)
    }

    /// Each hex that `id` has entered, after the step in which it did.
    pub(crate) fn path(&self, id: UnitId) -> Vec<(u32, [i32; 2])> {
        let moves = self.events.iter().filter_map(|&(before, event)| match event {
            Event::Moved { step, unit, to } if unit == id => Some((before + step, [to.0, to.1])),
            _ => None,
        });
        moves.collect()
    }

    /// The steps in which `id` has entered a hex.
    pub(crate) fn steps(&self, id: UnitId) -> Vec<u32> {
        self.path(id).into_iter().map(|(step, _)| step).collect()
    }

    pub(crate) fn shots(&self, id: UnitId) -> Vec<Shot> {
        let shots = self.events.iter().filter_map(|&(before, event)| match event {
            Event::Fired { step, unit, target, damage, returned } if unit == id => {
                Some(Shot { step: before + step, target, damage, returned })
            }
            _ => None,
        });
        shots.collect()
    }

    pub(crate) fn destroyed_in(&self, id: UnitId) -> Option<u32> {
        self.events.iter().find_map(|&(before, event)| match event {
            Event::Destroyed { step, unit } if unit == id => Some(before + step),
            _ => None,
        })
    }

    pub(crate) fn demolished_in(&self) -> Option<u32> {
        self.events.iter().find_map(|&(before, event)| match event {
            Event::Demolished { step, .. } => Some(before + step),
            _ => None,
        })
    }
}

pub(crate) fn ending(play: &Play) -> Option<(Option<Side>, Ending)> {
    let ending = match play.events().last() {
        Some(Event::Ended { winner, by }) => Some((winner, by)),
        _ => None,
    };
    assert_eq!(play.game.outcome(), ending.map(|(winner, _)| Outcome::won_by(winner)));
    ending
}

#[track_caller]
pub(crate) fn read(text: &str) -> Scenario {
    Scenario::read(&Source::new("case.toml", text)).unwrap_or_else(|e| panic!("{e}\n{text}"))
}

pub(crate) fn march(unit: UnitId, [column, row]: [i32; 2]) -> Order {
    Order { unit, task: Task::Move { to: Place(column, row) } }
}

pub(crate) fn attack(unit: UnitId, target: UnitId) -> Order {
    Order { unit, task: Task::Attack { target } }
}

pub(crate) fn defend(unit: UnitId) -> Order {
    Order { unit, task: Task::Defend }
}

pub(crate) fn demolish(unit: UnitId, [column, row]: [i32; 2]) -> Order {
    Order { unit, task: Task::Demolish { at: Place(column, row) } }
}

/// Asserts that `actual` is `percent`, but for the rounding to millionths.
#[track_caller]
pub(crate) fn assert_percent(actual: Ratio, percent: f64) {
    let actual = actual.to_f64() * 100.0;
    assert!((actual - percent).abs() < 0.000_25, "{actual}% is not {percent}%");
}
