//! The slots that a wide menu adds, and the plans behind them.

use sandtable_env::{Menu, Observation, Playable};
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Game, Scenario, Side};

fn start<G: Playable>(text: &str) -> G {
    G::start(&G::Scenario::read(&Source::new("test", text)).unwrap(), 0)
}

/// The winner, if blue takes the first hint of each decision, or else stands still, as red does.
fn winner_by_hints<G: Playable>(text: &str, stand_still: usize) -> Option<Side> {
    let mut game = start::<G>(text);
    while game.outcome().is_none() {
        let mut menu = G::Menu::open_wide(game.view(Side::Blue));
        while !menu.is_done() {
            menu.choose(menu.hints().slots().next().unwrap_or(stand_still));
        }
        game.submit(Side::Blue, menu.orders(), &mut drop).unwrap();
        game.submit(Side::Red, &[], &mut drop).unwrap();
    }
    game.outcome().unwrap().winner
}

/// These `features` of the slot of blue's first decision that has this `label`.
fn features<G: Playable, const N: usize>(text: &str, label: &str, features: [&str; N]) -> [f32; N] {
    let (menu, mut seen) =
        (G::Menu::open_wide(start::<G>(text).view(Side::Blue)), Observation::default());
    menu.observe(&mut seen);
    let rows = menu.wide_mask().slots().zip(seen.slots.chunks(G::SCHEMA.slot.len()));
    let (_, row) = rows.filter(|&(slot, _)| menu.label(slot) == label).last().expect(label);
    features.map(|name| row[G::SCHEMA.slot.iter().position(|known| *known == name).unwrap()])
}

const WALL: &str = "turns = 9\nfog = false\nmap = '''
. . . @ . . u
 . . # # . . .
. . . # . . .
 . . # # . . .
. . . . . . .
'''\nobjectives = [{at=[6,0], held_by='red'}]\n";

#[test]
fn a_unit_goes_round_a_fortress_and_round_a_friend_that_cannot_move() {
    for others in [
        "]\nred.units = [{type='armor', at=[3,0]}]",
        ", {type='artillery', at=[3,0], speed=0}]\nred.units = [{type='infantry', at=[0,2]}]",
    ] {
        let text = format!("{WALL}blue.units = [{{type='infantry', at=[1,0]}}{others}");
        let direct =
            features::<Tactical, 2>(&text, "move to [6, 0]", ["way_blocked", "prize_wins"]);
        assert_eq!(direct, [1.0, 0.0]);
        assert_eq!(winner_by_hints::<Tactical>(&text, 1), Some(Side::Blue), "{others}");
    }
}

#[test]
fn a_released_menu_has_no_extra_slot() {
    let text = format!(
        "{WALL}blue.units = [{{type='infantry', at=[1,0]}}]\nred.units = [{{type='armor', at=[3,0]}}]"
    );
    let view = start::<Tactical>(&text).view(Side::Blue);
    let open = [Menu::open, Menu::open_wide];
    let [usual, wide] = open
        .map(|open: fn(_) -> <Tactical as Playable>::Menu| open(view.clone()).wide_mask().split());
    assert!(usual[0] == wide[0] && usual[1].is_empty() && !wide[1].is_empty());
}

#[test]
fn only_the_tour_that_fits_the_time_wins() {
    // Of 12 points red keeps 3. Two towns of 2 lie 2 and 4 hexes west, and one of 5 lies 7 hexes east.
    let text = "turns = 3\nmap = 'u . u . . . . . . . . u u'
        objectives = [{at=[0,0], points=2}, {at=[2,0], points=2}, {at=[11,0], points=5}, {at=[12,0], points=3, held_by='red'}]
        blue.units = [{type='infantry', at=[4,0]}]\nred.units = [{type='armor', at=[12,0]}]";
    let of = |label| features::<Tactical, 3>(text, label, ["prize", "prize_wins", "prize_slack"]);
    // The two add 4/12 to the lead, and squash 0.7 of that is 20/31. They leave one turn, or 2 × 1/4.
    let [prize, wins, slack] = of("move to [2, 0]");
    assert!((prize - 20.0 / 31.0).abs() < 1e-5 && wins == 1.0 && (slack - 0.5).abs() < 1e-5);
    assert_eq!(of("move to [11, 0]"), [0.0; 3]);
}

#[test]
fn an_engineer_is_sent_to_a_far_bridge_only_if_the_enemy_needs_it() {
    let hinted = |red: &str| {
        let text = format!(
            "turns = 9\nfog = false\nmap = 'u . . . . . b . . . . . . . . .'\nobjectives = [{{at=[0,0], held_by='blue'}}]
             blue.units = [{{type='engineer', at=[1,0]}}]\nred.units = [{{type='{red}', at=[15,0]}}]"
        );
        let menu =
            <Tactical as Playable>::Menu::open_wide(start::<Tactical>(&text).view(Side::Blue));
        Vec::from_iter(menu.hints().slots().map(|slot| menu.label(slot)))
    };
    assert_eq!(hinted("infantry"), ["demolish the bridge at [6, 0]"]);
    assert_eq!(hinted("air"), [""; 0]);
}

fn campaign(head: &str, blue: &str, red: &str) -> String {
    let side = |name: &str, armies: &str| {
        format!(
            "[{name}]\ntl = 3\ntreasury = 9000\ncommanders = [{{name='{name}0'}}, {{name='{name}1'}}, {{name='{name}2'}}]\narmies = [{armies}]\n"
        )
    };
    format!("game = 'campaign'\n{head}\n{}{}", side("blue", blue), side("red", red))
}

fn army(commander: &str, at: &str, kind: &str, count: u32) -> String {
    format!("{{commander='{commander}', at={at}, elements=[{{type='{kind}', count={count}}}]}}")
}

#[test]
fn an_army_goes_round_a_host() {
    let text = campaign(
        WALL,
        &army("blue0", "[1,0]", "pikemen", 5),
        &army("red0", "[3,0]", "pikemen", 50),
    );
    assert_eq!(winner_by_hints::<Campaign>(&text, 0), Some(Side::Blue));
}

#[test]
fn an_army_meets_the_fleet_boards_sails_and_lands() {
    let head = "turns = 6\nmap = '''\n. . . . ~ ~ ~ ~ . . u\n . . . . ~ ~ ~ ~ . . .\n'''\nobjectives = [{at=[10,0], held_by='red'}]";
    let blue = [army("blue0", "[0,0]", "pikemen", 5), army("blue1", "[7,1]", "cog", 2)].join(",");
    let text = campaign(head, &blue, &army("red0", "[10,1]", "pikemen", 1));
    assert_eq!(winner_by_hints::<Campaign>(&text, 0), Some(Side::Blue));
}

#[test]
fn riders_go_ahead_only_if_the_army_is_too_slow() {
    let first_hint = |days: u32| {
        let head = format!(
            "turns = {days}\nmap = '. . . . . . . u .'\nobjectives = [{{at=[7,0], held_by='red'}}]"
        );
        let blue = "{commander='blue0', at=[0,0], elements=[{type='light cavalry', count=5}, {type='heavy artillery', count=5}]}";
        let text = campaign(&head, blue, &army("red0", "[8,0]", "pikemen", 1));
        let menu =
            <Campaign as Playable>::Menu::open_wide(start::<Campaign>(&text).view(Side::Blue));
        menu.label(menu.hints().slots().next().unwrap())
    };
    assert_eq!(first_hint(4), "detach the fast elements to [1, 0]");
    assert_eq!(first_hint(9), "move to [7, 0]");
}

#[test]
fn a_tour_waits_for_the_next_turn_at_each_objective() {
    // Both towns are needed. They are 4 hexes in all, or 2 turns, but the first is only half a turn away.
    let wins = |turns: u32| {
        let text = format!(
            "turns = {turns}\nmap = 'u . . u . . . . . . . . u'
             objectives = [{{at=[0,0], points=2}}, {{at=[3,0], points=2}}, {{at=[12,0], points=3, held_by='red'}}]
             blue.units = [{{type='infantry', at=[4,0]}}]\nred.units = [{{type='armor', at=[12,0]}}]"
        );
        features::<Tactical, 1>(&text, "move to [3, 0]", ["prize_wins"])
    };
    assert_eq!([wins(2), wins(3)], [[0.0], [1.0]]);
}

#[test]
fn two_units_share_out_two_objectives() {
    // The west town is the nearer for both, but only the cavalry can be at the east one in time.
    let text = "turns = 2\nmap = '''\nu . . . . . . . . u . . . . . . u\n . . . . . . . . . . . . . . . . .\n'''
        objectives = [{at=[0,0], points=2}, {at=[9,0], points=2}, {at=[16,0], points=3, held_by='red'}]
        blue.units = [{type='cavalry', at=[3,0]}, {type='infantry', at=[2,1]}]
        red.units = [{type='armor', at=[16,0]}]";
    assert_eq!(winner_by_hints::<Tactical>(text, 1), Some(Side::Blue));
}

#[test]
fn an_army_parts_for_two_objectives() {
    let head = "turns = 4\nmap = 'u . . . . . . . . . . . . u . . . . . . u'
        objectives = [{at=[0,0], points=2}, {at=[13,0], points=2}, {at=[20,0], points=3, held_by='red'}]";
    let blue = "{commander='blue0', at=[4,0], elements=[{type='light cavalry', count=5}, {type='pikemen', count=5}]}";
    let text = campaign(head, blue, &army("red0", "[20,0]", "pikemen", 50));
    assert_eq!(winner_by_hints::<Campaign>(&text, 0), Some(Side::Blue));
}

#[test]
fn engineers_bridge_a_river_for_riders_and_make_way() {
    // Foot would need 14 days. The bridge has one hex at its far end.
    let head = format!(
        "turns = 13\nmap = '''\n. . ~ {0}u .\n . . ~ {0}. .\n'''
        objectives = [{{at=[27,0], held_by='red'}}]",
        ". ".repeat(24)
    );
    let blue = [army("blue0", "[1,0]", "miners", 5), army("blue1", "[0,0]", "light cavalry", 5)];
    let text = campaign(&head, &blue.join(","), &army("red0", "[28,1]", "pikemen", 1));
    assert_eq!(winner_by_hints::<Campaign>(&text, 0), Some(Side::Blue));
}
