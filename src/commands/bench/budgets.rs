//! What the requests that have a budget cost, at the usual size and at ten times that.

use std::time::Instant;

use sandtable_agents::built_in;
use sandtable_arena::Match;
use sandtable_env::{Origin, Scenarios};
use sandtable_rules::battle::{Battle, Situation};
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Game, Scenario, Side, Size, json};
use serde_json::{Value, json};

use super::figure::Figure;
use crate::commands::serve::{self, MAX_TIME};
use crate::failure::{Failure, Result};
use crate::games::GameName;

const TIME_MS: f64 = 100.0;

pub(super) fn measure() -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    let usual = [("legal_ms", "legal_kb"), ("new_map_ms", "kept_kb"), ("replay_kb", "frames_kb")];
    let tenfold = [
        ("legal_ms_10", "legal_kb_10"),
        ("new_map_ms_10", "kept_kb_10"),
        ("replay_kb_10", "frames_kb_10"),
    ];
    let mut latest = 0.0_f64;
    for (side, units, [legal, new_map, page]) in [(20, 10, usual), (63, 100, tenfold)] {
        let scenario = field(side, units)?;
        let size = format!("{side}×{side} with {units} units a side");
        let view = Tactical::start(&scenario, 0).view(Side::Blue);
        let (time, bytes) = ask::<Tactical>("legal", &view, json!({}))?;
        figures.push(Figure::new(legal.0, format!("ms for legal, on {size}"), time));
        figures.push(Figure::new(legal.1, "kB of its reply", kilobytes(bytes)));
        let (time, _) = ask::<Tactical>("decide", &view, json!({ "agent": "neural" }))?;
        figures.push(Figure::new(new_map.0, "ms for neural on that map, if it is new", time));
        built_in::<Tactical>("neural")?.decide(view.clone(), 0).map_err(Failure::other)?;
        figures.push(Figure::new(
            new_map.1,
            "kB that are then kept of it",
            kilobytes(Tactical::footprint(&view)),
        ));
        latest = latest.max(lateness::<Tactical>(&view, &["search:100000", "expert:100000"])?);

        let agent = built_in::<Tactical>("scripted")?;
        let scenarios = Scenarios::new(vec![Origin::Fixed(scenario)]);
        let (_, replay) =
            Match::new([("a", &*agent), ("b", &*agent)], &scenarios, 0).recorded_game(0);
        let frames = replay.frames(usize::MAX).iter().map(|frame| frame.get().len()).sum();
        figures.push(Figure::new(
            page.0,
            "kB of a replay of it",
            kilobytes(replay.to_json().len()),
        ));
        figures.push(Figure::new(
            page.1,
            "kB of that replay's frames in a page",
            kilobytes(frames),
        ));
    }
    for (key, rules) in [("solver_ms", ""), ("solver_ms_10", "rules.skirmish_saving = 3")] {
        let view = Battle::start(&duel(rules)?, 0).view(Side::Blue);
        let (time, _) = ask::<Battle>("decide", &view, json!({ "agent": "solver" }))?;
        figures.push(Figure::new(key, format!("ms for solver on even-duel {rules}"), time));
        latest =
            latest.max(lateness::<Battle>(&view, &["solver", "search:100000", "expert:100000"])?);
    }
    let view = Campaign::start(&Scenario::generate(Size::Large, 0), 0).view(Side::Blue);
    latest = latest.max(lateness::<Campaign>(&view, &["search:100000", "expert:100000"])?);
    figures.push(Figure::new(
        "searching_ms",
        format!("most ms beyond scripted's of any search, given {TIME_MS}"),
        latest,
    ));
    Ok(figures)
}

fn kilobytes(bytes: usize) -> f64 {
    (bytes as f64 / 1e3).round()
}

/// Open ground with this `side`, and so many `units` in each corner with an objective for every three.
fn field(side: usize, units: usize) -> Result<<Tactical as Game>::Scenario> {
    let list = |count: usize, entry: &dyn Fn(usize, usize) -> String| {
        Vec::from_iter((0..count).map(|nth| entry(nth % side, nth / side))).join(", ")
    };
    let unit = |column, row| format!("{{ type = 'infantry', at = [{column}, {row}] }}");
    let text = format!(
        "turns = 20\nfog = false\nmap = {:?}\nobjectives = [{}]\nblue.units = [{}]\nred.units = [{}]",
        vec![".".repeat(side); side],
        list(units / 3, &|column, _| format!("{{ at = [{column}, {}] }}", side / 2)),
        list(units, &unit),
        list(units, &|column, row| unit(column, side - 1 - row)),
    );
    Ok(Scenario::read(&Source::new("field", &text))?)
}

fn duel(rules: &str) -> Result<Situation> {
    let texts =
        Situation::BUILT_IN.iter().filter(|&&(name, _)| name == "even-duel").map(|&(_, text)| text);
    Ok(Situation::read(&Source::new("duel", &format!("{rules}\n{}", String::from_iter(texts))))?)
}

/// The most milliseconds by which any of the `agents` that search takes longer than `scripted`.
fn lateness<G: Game>(view: &G::View, agents: &[&str]) -> Result<f64> {
    let time = |agent| {
        Ok::<_, Failure>(ask::<G>("decide", view, json!({ "agent": agent, "time_ms": TIME_MS }))?.0)
    };
    let usual = time("scripted")?;
    agents.iter().try_fold(0.0, |most, agent| Ok(f64::max(most, time(agent)? - usual)))
}

/// The milliseconds that a new server takes over a `method` for a `view`, and the bytes of its reply.
fn ask<G: Game>(method: &str, view: &G::View, mut params: Value) -> Result<(f64, usize)> {
    params["view"] =
        json::write_view::<G>(view).and_then(|text| json::read(&text)).map_err(Failure::other)?;
    let request =
        json!({ "jsonrpc": "2.0", "id": 0, "method": method, "params": params }).to_string();
    let server = serve::server::<GameName>(MAX_TIME);
    let start = Instant::now();
    let reply = server.answer(request.as_bytes()).unwrap_or_default();
    match reply.starts_with(r#"{"jsonrpc":"2.0","id":0,"result""#) {
        true => Ok((start.elapsed().as_secs_f64() * 1e3, reply.len())),
        false => Err(Failure::Other(format!("the server failed: {reply}"))),
    }
}
