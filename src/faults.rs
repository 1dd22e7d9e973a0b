//! Telling of games lost by a fault, so that they are not taken for weak play: while a match or a
//! tournament goes on, and when it is over.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressFinish};
use sandtable_arena::{Fault, PlayedGame};

use crate::output;
use crate::terminal;

/// The most causes that are told for one agent.
const CAUSES: usize = 3;

/// A bar of games, with a count of the faults.
pub(crate) struct Progress {
    bar: ProgressBar,
    faults: AtomicU64,
}

impl Progress {
    pub(crate) fn new(games: u64) -> Progress {
        let bar = output::progress_bar(games).with_finish(ProgressFinish::AndClear);
        Progress { bar, faults: AtomicU64::new(0) }
    }

    /// Counts a `game` between these `agents`. The first fault is noted at once, since a broken bot
    /// can make a match both long and useless.
    pub(crate) fn count(&self, game: &PlayedGame, agents: [&str; 2]) {
        self.bar.inc(1);
        let Some(Fault { agent, game, cause, .. }) = game.fault(agents) else { return };
        let earlier = self.faults.fetch_add(1, Ordering::Relaxed);
        if earlier == 0 {
            self.bar
                .suspend(|| terminal::tell(format!("warning: {agent} loses game {game}: {cause}")));
        }
        self.bar.set_message(format!("faults: {}", earlier + 1));
    }
}

/// A few lines for each agent that has faults, however many they are.
pub(crate) fn summary(faults: &[Fault]) -> String {
    let mut by_agent = BTreeMap::<&str, Vec<&Fault>>::new();
    faults.iter().for_each(|fault| by_agent.entry(&fault.agent).or_default().push(fault));
    let mut text = String::new();
    for (agent, faults) in by_agent {
        let games =
            if faults.len() == 1 { "1 game".into() } else { format!("{} games", faults.len()) };
        text += &format!("\nFAULTS: {agent} forfeited {games}, which the figures count as lost\n");
        let mut rest = faults;
        for _ in 0..CAUSES {
            let Some(&Fault { opponent, game, cause, .. }) = rest.first() else { break };
            let alike = rest.extract_if(.., |fault| fault.cause == *cause).count();
            let more = if alike > 1 { format!(", and {} more", alike - 1) } else { String::new() };
            text += &format!("  game {game} against {opponent}{more}: {cause}\n");
        }
        if !rest.is_empty() {
            text += &format!("  and {} more, which --json lists\n", rest.len());
        }
    }
    text
}
