//! The tactical game passes the conformance suite, and the suite catches games that should not.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable_env::conformance::check;
use sandtable_env::{DecisionKind, Mask, Menu, Observation, Playable, Schema};
use sandtable_rules::file::{FileError, Include, Source};
use sandtable_rules::tactical::{self, Tactical};
use sandtable_rules::{BySide, Game, IllegalOrder, Outcome, Scenario, Side, Size};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn generated_games_conform(map: u64, dice: u64, medium: bool) {
        let size = if medium { Size::Medium } else { Size::Small };
        check::<Tactical>(&tactical::Scenario::generate(size, map), dice)?;
    }
}

#[test]
fn varied_games_conform() {
    for seed in 0..100 {
        assert_eq!(check::<Tactical>(&tactical::Scenario::generate_varied(seed), seed), Ok(()));
    }
}

#[test]
fn situations_conform() {
    fn check_many<G: Playable>() {
        for seed in 0..400 {
            let scenario = G::Scenario::generate_situation(seed);
            assert_eq!(G::start(&scenario, 0).outcome(), None, "{seed}");
            assert_eq!(check::<G>(&scenario, seed), Ok(()), "{}", scenario.write());
        }
    }
    check_many::<Tactical>();
    check_many::<sandtable_rules::campaign::Campaign>();
}

#[test]
fn large_games_conform() {
    for seed in 0..4 {
        check::<Tactical>(&tactical::Scenario::generate(Size::Large, seed), seed).unwrap();
    }
}

#[test]
fn built_in_scenarios_conform_in_every_layout_with_fog_and_without() {
    for (name, text) in tactical::Scenario::BUILT_IN {
        for (seed, layout) in (0..).zip(["odd-r", "even-r", "odd-q", "even-q"]) {
            let text = format!("layout = '{layout}'\nfog = {}\n{text}", seed % 2 == 0);
            let scenario = Scenario::read(&Source::new(name, &text)).unwrap();
            assert_eq!(check::<Tactical>(&scenario, seed), Ok(()), "{name}, {layout}");
        }
    }
}

#[test]
fn odd_scenarios_conform() {
    let cases = [
        "map = '.'\nblue.units = [{type='air', at=[0,0]}]\nred.units = [{type='supply', at=[0,0]}]",
        "map = '~ # .'\nobjectives = [{at=[0,0]}, {at=[2,0]}]
         blue.units = [{type='naval', at=[0,0]}]\nred.units = [{type='engineer', at=[2,0]}]",
        "map = '. . b . @'\nobjectives = [{at=[2,0], points=1000000}, {at=[4,0]}]
         blue.units = [{type='armor', at=[0,0], firepower=10000, speed=100, range=100, sight=100}]
         red.units = [{type='engineer', at=[4,0], firepower=0.01, speed=0, damage=99.9}]",
    ];
    for text in cases {
        let scenario = Scenario::read(&Source::new("odd", &format!("turns = 6\n{text}"))).unwrap();
        (0..20).for_each(|seed| assert_eq!(check::<Tactical>(&scenario, seed), Ok(()), "{text}"));
    }
}

#[test]
fn the_suite_names_each_flaw_of_a_broken_game() {
    assert_eq!(check::<Pennies>(&Flaw::None, 0), Ok(()));
    let cases = [
        (Flaw::ShowsPendingOrders, "pending orders show"),
        (Flaw::ShowsASecret, "what is hidden"),
        (Flaw::OffersAnIllegalSlot, "illegal order"),
        (Flaw::OffersNothing, "mask is empty"),
        (Flaw::NeverEnds, "does not end"),
    ];
    for (flaw, expected) in cases {
        let breach = check::<Pennies>(&flaw, 0).unwrap_err().to_string();
        assert!(breach.contains(expected), "{flaw:?}: {breach}");
    }
}

/// Matching pennies, whose scenario is the way in which it is broken.
#[derive(Clone)]
struct Pennies {
    flaw: Flaw,
    secret: u64,
    calls: BySide<Option<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    ShowsPendingOrders,
    ShowsASecret,
    OffersAnIllegalSlot,
    OffersNothing,
    NeverEnds,
}

impl Scenario for Flaw {
    fn generate(_: Size, _: u64) -> Flaw {
        Flaw::None
    }

    fn read_with(source: &Source, _: &mut Include) -> Result<Flaw, FileError> {
        use Flaw::*;
        let all =
            [None, ShowsPendingOrders, ShowsASecret, OffersAnIllegalSlot, OffersNothing, NeverEnds];
        Ok(all.into_iter().find(|flaw| flaw.write() == source.text()).unwrap())
    }

    fn write(&self) -> String {
        format!("{self:?}")
    }

    fn summary(&self) -> String {
        self.write()
    }
}

impl Game for Pennies {
    const NAME: &'static str = "pennies";
    type Scenario = Flaw;
    type View = (Flaw, Side, Option<u64>);
    type Order = usize;
    type Event = ();

    fn start(&flaw: &Flaw, secret: u64) -> Pennies {
        Pennies { flaw, secret, calls: BySide::default() }
    }

    fn side_of(view: &Self::View) -> Side {
        view.1
    }

    fn imagine((flaw, ..): &Self::View, seed: u64) -> Pennies {
        Pennies::start(flaw, seed)
    }

    fn turn(&self) -> u32 {
        1
    }

    fn awaits(&self, side: Side) -> bool {
        self.calls[side].is_none()
    }

    fn view(&self, side: Side) -> Self::View {
        let leak = match self.flaw {
            Flaw::ShowsPendingOrders => self.calls[side.enemy()].map(|call| call as u64),
            Flaw::ShowsASecret => Some(self.secret),
            _ => None,
        };
        (self.flaw, side, leak)
    }

    fn submit(
        &mut self,
        side: Side,
        orders: &[usize],
        _: &mut dyn FnMut(()),
    ) -> Result<(), IllegalOrder> {
        if !self.awaits(side) || orders[0] > 1 {
            return Err(IllegalOrder("no such call".into()));
        }
        self.calls[side] = Some(orders[0]);
        if self.flaw == Flaw::NeverEnds && self.outcome().is_some() {
            self.calls = BySide::default();
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::won_by(Some(Side::BOTH[self.calls.blue? ^ self.calls.red?])))
    }
}

impl Playable for Pennies {
    const SCHEMA: Schema = Schema {
        global: &[],
        unit: &[],
        most_units: 0,
        slot: &["side"],
        kinds: &[DecisionKind { name: "call", slots: &["heads", "tails", "edge"] }],
    };
    type Menu = Call;
}

#[derive(Clone)]
struct Call(Flaw, Vec<usize>);

impl Menu<Pennies> for Call {
    fn open((flaw, ..): (Flaw, Side, Option<u64>)) -> Call {
        Call(flaw, Vec::new())
    }

    fn mask(&self) -> Mask {
        match (self.0, self.1.len()) {
            (Flaw::OffersNothing, _) | (_, 1..) => Mask::default(),
            (Flaw::OffersAnIllegalSlot, _) => (0..3).collect(),
            _ => (0..2).collect(),
        }
    }

    fn observe(&self, observation: &mut Observation) {
        observation.begin(0, self.mask());
        observation.slots.extend(self.mask().slots().map(|slot| slot as f32));
    }

    fn choose(&mut self, slot: usize) {
        self.1.push(slot);
    }

    fn orders(&self) -> &[usize] {
        &self.1
    }
}
