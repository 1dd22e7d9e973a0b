//! Each force's strategy: the table's, or an agent's.

use std::sync::Arc;

use sandtable_agents::Agent;
use sandtable_rules::battle::{Battle, Order, Pick, Situation, View};
use sandtable_rules::{derive_seed, name};

use crate::agent_spec::AgentSpec;
use crate::battle_file::{BattleFile, ByForce, by_force};
use crate::failure::{Failure, Result};
use crate::notes;

/// The final picks that the `arguments` of `--choose` come to.
pub(super) fn picks(file: &BattleFile, arguments: &[String], seed: u64) -> Result<ByForce<Pick>> {
    let situation = &file.situation;
    let choices = by_force(situation, arguments, "--choose", "FORCE=STRATEGY")?;
    let mut on_field = situation.forces().filter(|&force| situation.is_on_field(force));
    if let Some(force) = on_field.find(|&force| choices.iter().all(|choice| choice.0 != force)) {
        let name = &situation[force].name;
        let legal = Vec::from_iter(situation.legal(force).map(String::from));
        let help = format!(
            "add --choose \"{name}=STRATEGY\", with agent:NAME or one of: {}",
            legal.join(", ")
        );
        return Err(Failure::advising(format!("{name} needs a strategy"), help));
    }

    let (mut given, mut agents) = (Vec::new(), Vec::new());
    for (force, text) in choices {
        match text.split_once(':').filter(|(prefix, _)| name::same(prefix, "agent")) {
            Some((_, agent)) => agents.push((force, AgentSpec::new(agent).load::<Battle>()?)),
            None => given.push((force, text.parse::<Pick>()?)),
        }
    }
    given.iter().try_for_each(|&(force, pick)| situation.check(force, pick))?;
    agents.sort_by_key(|&(force, _)| force);
    agents.iter().for_each(|&(force, _)| file.note_foreseen(situation[force].side));

    let first = ask(situation, &agents, given.clone(), seed)?;
    let shown = Vec::from_iter(
        first[given.len()..].iter().copied().filter(|(_, pick)| pick.strategy.is_slow()),
    );
    let may_answer = |force: usize, slow: usize| situation[force].side != situation[slow].side;
    for (&(slow, pick), &(force, own)) in
        shown.iter().flat_map(|it| given.iter().map(move |own| (it, own)))
    {
        if may_answer(force, slow) && !own.strategy.is_slow() {
            let (slow, name) = (&situation[slow].name, &situation[force].name);
            notes::add(format!(
                "{slow} picks {pick}, which is slow, so {name} may pick again, and {own} is taken for its second pick \
                 (for another, resolve this round again with --choose \"{slow}={pick}\" and the same --seed)"
            ));
        }
    }

    // An agent whose own pick is not slow picks again when it is shown another agent's.
    let is_final = |&(force, pick): &(usize, Pick)| {
        pick.strategy.is_slow() || shown.iter().all(|&(slow, _)| !may_answer(force, slow))
    };
    given.extend(first[given.len()..].iter().copied().filter(is_final));
    agents.retain(|&(force, _)| given.iter().all(|&(known, _)| known != force));
    ask(situation, &agents, given, seed)
}

/// Adds to the `picks` that of each of the `agents`, which knows what its commander would: its allies'
/// picks, and the enemy's slow ones among those that were made before any of these.
fn ask(
    situation: &Situation,
    agents: &[(usize, Arc<dyn Agent<Battle>>)],
    mut picks: ByForce<Pick>,
    seed: u64,
) -> Result<ByForce<Pick>> {
    let made = picks.len();
    for &(force, ref agent) in agents {
        let mut view = View::new(situation.clone(), situation[force].side);
        for (nth, &(other, pick)) in picks.iter().enumerate() {
            if situation[other].side == view.side || nth < made && pick.strategy.is_slow() {
                view.learn(other, pick)?;
            }
        }
        let plan = agent
            .decide(view, derive_seed(seed, &[1, force as u64]) >> 11)
            .map_err(Failure::input)?;
        picks.extend(plan.orders.into_iter().find_map(|order| match order {
            Order::Pick { force: ordered, strategy } if ordered == force => Some((force, strategy)),
            _ => None,
        }));
    }
    Ok(picks)
}
