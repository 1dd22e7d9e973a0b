//! Views as JSON.

use sandtable_agents::{Wargame, built_in};
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Scenario, Side, Size, json};

/// Each view that `scripted` and `random` meet in the built-in scenarios and some generated ones.
pub(crate) fn each_view<G: Wargame>(generated: u64, mut visit: impl FnMut(G::View)) {
    let agents = ["scripted", "random"].map(|name| built_in::<G>(name).unwrap());
    let read = |&(name, text)| G::Scenario::read(&Source::new(name, text)).unwrap();
    let sizes = [Size::Small, Size::Medium, Size::Large].into_iter().cycle();
    let generated = sizes.zip(0..generated).map(|(size, seed)| G::Scenario::generate(size, seed));
    for (scenario, seed) in G::Scenario::BUILT_IN.iter().map(read).chain(generated).zip(0..) {
        let (mut game, mut phase) = (G::start(&scenario, seed), 0);
        while let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) {
            phase += 1;
            visit(game.view(side));
            let agent = &agents[(side as usize + seed as usize) % 2];
            let plan = agent.decide(game.view(side), seed << 16 | phase).unwrap();
            game.submit(side, &plan.orders, &mut drop).unwrap();
        }
    }
}

fn comes_back<G: Wargame>(view: G::View) {
    let text = json::write_view::<G>(&view).unwrap();
    let read = json::read_view::<G>(&text, &[]).unwrap_or_else(|error| panic!("{error}: {text}"));
    assert!(read == view, "{text}");
}

#[test]
fn every_view_comes_back_the_same() {
    each_view::<Tactical>(6, comes_back::<Tactical>);
    each_view::<Battle>(150, comes_back::<Battle>);
    each_view::<Campaign>(12, comes_back::<Campaign>);
}
