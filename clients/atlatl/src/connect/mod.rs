//! `sandtable-atlatl connect`.

mod forecast;
mod link;
mod seat;

use sandtable::{Console, Error};
use sandtable_rules::Side;
use serde_json::json;

use self::link::Link;
use self::seat::{Seat, Tally};
use crate::rules::Atlatl;

#[derive(clap::Args)]
pub(crate) struct Connect {
    /// The server, which was started with --openSocket
    #[arg(long, default_value = "ws://127.0.0.1:9999")]
    url: String,
    /// The side to play: blue or red
    #[arg(long)]
    role: Side,
    /// Who plays it: a name from `list`, PATH.safetensors or "cmd:COMMAND"
    #[arg(long, default_value = "neural")]
    agent: String,
    /// Leave after this many games [default: when the server ends]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Decides the agent's choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Connect {
    pub(crate) fn run(self, console: &Console) -> Result<(), Error> {
        let agent = console.agent::<Atlatl>(&self.agent)?;
        let mut link = Link::open(&self.url)?;
        link.end_on_ctrl_c();
        let mut seat = Seat::new(self.role, &*agent, self.seed);
        let played = self.play(&mut seat, &mut link, console);
        let played = if link.is_interrupted() { Err("interrupted".into()) } else { played };
        link.close();
        // The games that were finished count, whatever became of the last.
        if !seat.tally.scores.is_empty() {
            self.report(&seat.tally, console)?;
        }
        played.map_err(Error::other)
    }

    fn play(&self, seat: &mut Seat, link: &mut Link, console: &Console) -> Result<(), String> {
        while self.games != Some(seat.tally.scores.len() as u64) {
            let games = seat.tally.scores.len();
            let mispredicted = seat.tally.mispredicted;
            let Some(message) = link.receive()? else {
                let is_end = self.games.is_none() && games > 0 && !seat.is_in_game();
                let lost = || format!("the server closed the connection in game {}", games + 1);
                return is_end.then_some(()).ok_or_else(lost);
            };
            let reply =
                seat.hear(message).map_err(|cause| format!("in game {}, {cause}", games + 1))?;
            reply.iter().for_each(|reply| link.send(reply));
            if (mispredicted, seat.tally.mispredicted) == (0, 1) {
                let game = games + 1;
                console.note(format!("warning: in game {game} the server's rules are not ours"));
            }
        }
        Ok(())
    }

    fn report(&self, tally: &Tally, console: &Console) -> Result<(), Error> {
        let Tally { scores, observations, mispredicted, .. } = tally;
        let games = scores.len();
        let bound = scores.iter().fold(tally.stakes, |b, s| s.abs().max(b));
        let mean = scores.iter().sum::<f64>() / games as f64;
        let [low, high] = sandtable_arena::interval(scores, -bound..=bound);
        let [own, other] = [tally.own, tally.other]
            .map(|(time, actions)| 1e3 * time.as_secs_f64() / actions.max(1) as f64);
        let fields = json!({
            "agent": self.agent,
            "role": self.role,
            "games": games,
            "mean_score": mean,
            "score_interval": [low, high],
            "scores": scores,
            "observations": observations,
            "mispredicted": mispredicted,
            "own_ms_per_action": own,
            "other_ms_per_action": other,
        });
        let text = format!(
            "{} as {}\n  \
             blue's score  {mean:+.1} (95% interval {low:+.1} to {high:+.1}) over {games} games\n  \
             predicted     {} of {observations} observations\n  \
             an action     {own:.2} ms here, and {other:.0} ms for the opponent and the server",
            self.agent,
            self.role,
            observations - mispredicted,
        );
        console.report(fields, &text)
    }
}
