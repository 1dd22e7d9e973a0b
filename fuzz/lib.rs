//! What the targets have in common.

use sandtable_agents::{Agent, Script, Wargame};
use sandtable_rules::file::Source;
use sandtable_rules::{Scenario, Side};

/// The submissions that are played of a scenario.
const PLAYED: u64 = 4;

/// Reads a scenario, in which whatever follows a NUL is every file that it names. If it is valid, it
/// must read back as it is written, and open slots must make legal orders.
pub fn scenario<G: Wargame>(text: &str) -> Option<G::Scenario> {
    let (own, other) = text.split_once('\0').unwrap_or((text, ""));
    let read =
        G::Scenario::read_with(&Source::new("fuzz", own), &mut |name| Ok(Source::new(name, other)));
    let scenario = read.map_err(|error| error.to_string()).ok()?;
    let written = scenario.write();
    let again = G::Scenario::read(&Source::new("written", &written)).unwrap();
    assert_eq!((again.write(), again.summary()), (written, scenario.summary()));

    let mut game = G::start(&scenario, 0);
    for seed in 0..PLAYED {
        let Some(side) = Side::BOTH.into_iter().find(|&side| game.awaits(side)) else { break };
        let plan = Script::<G>::RANDOM.decide(game.view(side), seed).unwrap();
        game.submit(side, &plan.orders, &mut drop).unwrap();
    }
    Some(scenario)
}
