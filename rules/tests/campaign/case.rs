//! Builds a campaign from a picture and a few words about each army, and plays it.

use sandtable_rules::battle::{self, Pursuit, Situation};
use sandtable_rules::campaign::{Army, Campaign, Event, Lapse, Order, Part, Scenario};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::{self, Place, Task, UnitId};
use sandtable_rules::{BySide, Game, Scenario as _, Side};

/// Types of TS 1 and WT 1, which cost nothing unless they say so.
const TYPES: [(&str, &str); 15] = [
    ("foot", ""),
    ("mounted", "mobility = 'mounted'"),
    ("wheeled", "mobility = 'wheeled'"),
    ("motorized", "mobility = 'motorized'"),
    ("mechanized", "mobility = 'mechanized'"),
    ("crate", "mobility = 'none'"),
    ("ship", "mobility = 'water', carries = 'T2x10'"),
    ("plane", "mobility = 'air', carries = 'T1x2'"),
    ("T1x4", "mobility = 'motorized', carries = 'T1x4'"),
    ("T4x1", "mobility = 'motorized', carries = 'T4x1'"),
    ("wagon", "mobility = 'wheeled', carries = 'T1x1'"),
    ("giant", "wt = 4"),
    ("sapper", "classes = ['engineering']"),
    ("scout", "classes = ['rec']"),
    ("mercenary", "raise = 10, maintain = 3"),
];

/// A campaign's file. Blue's commanders are numbered 0, 2, 4… as they are added, and red's 1, 3, 5…
#[derive(Clone, Default)]
pub(crate) struct Case {
    keys: String,
    sides: BySide<String>,
    commanders: BySide<Vec<(i32, Option<String>)>>,
    last: Option<Side>,
}

impl Case {
    /// Thirty days on a map whose rows `/` sets apart.
    pub(crate) fn new(map: &str) -> Case {
        Case::lasting(30, map)
    }

    pub(crate) fn lasting(days: u32, map: &str) -> Case {
        let keys = format!("turns = {days}\nmap = '''{}'''\n", map.replace('/', "\n"));
        Case { keys, ..Case::default() }
    }

    /// Sets `keys` of the file, which `;` sets apart.
    pub(crate) fn with(mut self, keys: &str) -> Case {
        self.keys += &format!("{}\n", keys.replace(';', "\n"));
        self
    }

    /// Sets `keys` of the side that was last given an army.
    pub(crate) fn having(mut self, keys: &str) -> Case {
        self.sides[self.last.unwrap()] += &format!("{}\n", keys.replace(';', "\n"));
        self
    }

    /// Adds an army such as `5 foot + 2 ship`, under Strategy 10.
    fn army(mut self, side: Side, army: &str, [column, row]: [i32; 2]) -> Case {
        let entry = |entry: &str| {
            let (count, kind) = entry.split_once(' ').unwrap();
            format!("{{ count = {count}, type = '{kind}' }},")
        };
        let elements = String::from_iter(army.split(" + ").map(entry));
        self.commanders[side]
            .push((10, Some(format!("at = [{column}, {row}], elements = [{elements}]"))));
        Case { last: Some(side), ..self }
    }

    pub(crate) fn blue(self, army: &str, at: [i32; 2]) -> Case {
        self.army(Side::Blue, army, at)
    }

    pub(crate) fn red(self, army: &str, at: [i32; 2]) -> Case {
        self.army(Side::Red, army, at)
    }

    /// Sets the Strategy of the commander added last.
    pub(crate) fn led(mut self, strategy: i32) -> Case {
        self.commanders[self.last.unwrap()].last_mut().unwrap().0 = strategy;
        self
    }

    /// Adds a commander with no army to the side that was last given one.
    pub(crate) fn spare(mut self) -> Case {
        self.commanders[self.last.unwrap()].push((10, None));
        self
    }

    /// Every commander has Leadership 18, and so is always obeyed.
    pub(crate) fn text(&self) -> String {
        let types = TYPES.map(|(name, keys)| {
            let keys = if keys.is_empty() { String::new() } else { format!(", {keys}") };
            format!("{{ name = '{name}', troop_strength = 1{keys} }},")
        });
        let side = |side: Side| {
            let (mut commanders, mut armies) = (String::new(), String::new());
            for (nth, (strategy, army)) in self.commanders[side].iter().enumerate() {
                commanders += &format!(
                    "{{ name = '{side} {nth}', strategy = {strategy}, leadership = 18 }},"
                );
                armies.extend(
                    army.iter().map(|army| format!("{{ commander = '{side} {nth}', {army} }},")),
                );
            }
            format!(
                "[{side}]\n{}commanders = [{commanders}]\narmies = [{armies}]\n",
                self.sides[side]
            )
        };
        format!(
            "{}element_type = [{}]\n{}",
            self.keys,
            types.concat(),
            Side::BOTH.map(side).concat()
        )
    }

    pub(crate) fn start(&self) -> Play {
        Play::new(&read(&self.text()), 0)
    }

    /// The same under the rules of the first release.
    pub(crate) fn start_under_version_1(&self) -> Play {
        Play::new(&read(&self.text()).under(1), 0)
    }

    pub(crate) fn refusal(&self) -> String {
        refusal(&self.text())
    }
}

pub(crate) fn read(text: &str) -> Scenario {
    Scenario::read(&Source::new("campaign.toml", text))
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub(crate) fn refusal(text: &str) -> String {
    Scenario::read(&Source::new("campaign.toml", text)).map(drop).unwrap_err().to_string()
}

/// A campaign, and all that has happened in it.
#[derive(Clone)]
pub(crate) struct Play {
    pub(crate) game: Campaign,
    pub(crate) events: Vec<Event>,
}

impl Play {
    pub(crate) fn new(scenario: &Scenario, seed: u64) -> Play {
        Play { game: Campaign::start(scenario, seed), events: Vec::new() }
    }

    #[track_caller]
    pub(crate) fn submit(&mut self, side: Side, orders: &[Order]) {
        self.game.submit(side, orders, &mut |event| self.events.push(event)).unwrap();
    }

    /// Gives both sides' orders, and plays to dusk or to a battle.
    #[track_caller]
    pub(crate) fn day(mut self, blue: &[Order], red: &[Order]) -> Play {
        self.submit(Side::Blue, blue);
        self.submit(Side::Red, red);
        self
    }

    /// Lets `days` pass, or fewer if a battle begins.
    pub(crate) fn wait(self, days: u32) -> Play {
        (0..days).fold(
            self,
            |play, _| if play.game.battle().is_some() { play } else { play.day(&[], &[]) },
        )
    }

    /// Fights a round in which all of a side's forces pick alike.
    #[track_caller]
    pub(crate) fn round(mut self, blue: &str, red: &str) -> Play {
        for (side, pick) in Side::BOTH.into_iter().zip([blue, red]) {
            let pick = |force| {
                Order::Battle(battle::Order::Pick { force, strategy: pick.parse().unwrap() })
            };
            let orders = Vec::from_iter(self.battle().on_field(side).map(pick));
            self.submit(side, &orders);
        }
        self
    }

    /// The victor lets the loser go.
    #[track_caller]
    pub(crate) fn hold(mut self) -> Play {
        let victor = self.battle().victor().unwrap();
        self.submit(victor, &[Order::Battle(battle::Order::Pursuit { pursuit: Pursuit::Hold })]);
        self
    }

    #[track_caller]
    pub(crate) fn battle(&self) -> &Situation {
        self.game.battle().expect("a battle is being fought")
    }

    /// The armies of each battle so far.
    pub(crate) fn meetings(&self) -> Vec<Vec<u16>> {
        let armies = |event: &Event| match event {
            Event::Met { armies, .. } => Some(armies.iter().map(|id| id.0).collect()),
            _ => None,
        };
        self.events.iter().filter_map(armies).collect()
    }

    /// Each army whose order has come to nothing so far, and why.
    pub(crate) fn lapses(&self) -> Vec<(u16, Lapse)> {
        let lapse = |event: &Event| match *event {
            Event::Lapsed { unit, why, .. } => Some((unit.0, why)),
            _ => None,
        };
        self.events.iter().filter_map(lapse).collect()
    }

    #[track_caller]
    pub(crate) fn army(&self, id: u16) -> &Army {
        self.game.camp(UnitId(id).side()).army(UnitId(id)).expect("the army exists")
    }

    #[track_caller]
    pub(crate) fn strength(&self, id: u16) -> f64 {
        self.army(id).troop_strength().to_f64()
    }

    /// Where an army stands, if it exists.
    pub(crate) fn at(&self, id: u16) -> Option<[i32; 2]> {
        let view = self.game.view(UnitId(id).side());
        let Place(column, row) = view.board.map.frame().place(view.post(UnitId(id))?);
        Some([column, row])
    }

    pub(crate) fn free(&self, side: Side) -> Vec<u16> {
        self.game.camp(side).free.iter().map(|id| id.0).collect()
    }

    pub(crate) fn treasury(&self, side: Side) -> f64 {
        self.game.camp(side).treasury.to_f64()
    }

    /// Why blue may not give these `orders`, which must change nothing.
    #[track_caller]
    pub(crate) fn refusal(&self, orders: &[Order]) -> String {
        let mut game = self.game.clone();
        let error = game.submit(Side::Blue, orders, &mut |event| panic!("{event:?}")).unwrap_err();
        assert!(format!("{game:?}") == format!("{:?}", self.game), "the refusal changed the game");
        error.to_string()
    }
}

pub(crate) fn task(unit: u16, task: Task) -> Order {
    Order::March(tactical::Order { unit: UnitId(unit), task })
}

pub(crate) fn go(unit: u16, [column, row]: [i32; 2]) -> Order {
    task(unit, Task::Move { to: Place(column, row) })
}

pub(crate) fn attack(unit: u16, target: u16) -> Order {
    task(unit, Task::Attack { target: UnitId(target) })
}

pub(crate) fn merge(unit: u16, into: u16) -> Order {
    Order::Merge { unit: UnitId(unit), into: UnitId(into) }
}

pub(crate) fn detach(unit: u16, part: Part, [column, row]: [i32; 2]) -> Order {
    Order::Detach { unit: UnitId(unit), part, to: Place(column, row) }
}

pub(crate) fn raise([column, row]: [i32; 2], recruit: usize) -> Order {
    Order::Raise { at: Place(column, row), recruit }
}

#[track_caller]
pub(crate) fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{message:?} does not say {part:?}");
}
