//! The agent that plays a model.

use std::marker::PhantomData;

use sandtable_env::{Mask, Menu, Observation, Playable, Schema};
use sandtable_models::{Model, ModelError, Names, Policy, Rows, Scratch, sample};
use sandtable_rules::Dice;

use crate::{Agent, AgentError, Chances, Decision, Plan, Wargame};

/// Draws each choice from a network's probabilities: where both sides choose in secret, an agent
/// that always took the likeliest could be read.
#[doc(alias("policy"))]
pub struct Neural<G> {
    policy: Policy,
    /// For each kind of decision, the slots that the model was trained with.
    known: Vec<Mask>,
    game: PhantomData<G>,
}

/// Memory that one plan's decisions share.
#[derive(Default)]
pub(crate) struct Workspace {
    observation: Observation,
    scratch: Scratch,
}

impl Workspace {
    /// Each open slot of the decision that was last taken, with its logit.
    pub(crate) fn logits(&self) -> impl Iterator<Item = (usize, f32)> {
        self.observation.mask.slots().zip(self.scratch.output(0).logits.iter().copied())
    }
}

/// The names that a model trained on `G` today would have on its card.
#[doc(hidden)]
pub fn names<G: Playable>() -> Names {
    let owned = |names: &[&str]| names.iter().map(|&name| name.into()).collect::<Vec<String>>();
    let Schema { global, unit, slot, kinds, .. } = G::SCHEMA;
    // A network has a layer for units, even in a game that has none.
    let columns = [global, if unit.is_empty() { &["none"] } else { unit }, slot].map(owned);
    Names::new(columns, kinds.iter().map(|kind| (kind.name.into(), owned(kind.slots))).collect())
}

/// An observation as a network reads it.
#[doc(hidden)]
pub fn rows(observation: &Observation) -> Rows<'_> {
    Rows { global: &observation.global, units: &observation.units, actions: &observation.slots }
}

impl<G: Playable> Neural<G> {
    /// An agent for `model`, which plays as it always did if `G` has gained features or slots.
    pub fn new(model: &Model) -> Result<Self, ModelError> {
        let known = G::SCHEMA.kinds.iter().map(|kind| {
            let trained = model.card().names.menus.get(kind.name);
            let is_known = |&slot: &usize| {
                trained.is_some_and(|names| names.iter().any(|n| n == kind.slots[slot]))
            };
            (0..kind.slots.len()).filter(is_known).collect()
        });
        let policy = Policy::new(model.network_for(G::NAME, &names::<G>())?);
        Ok(Neural { policy, known: known.collect(), game: PhantomData })
    }

    /// Its network, which reads today's [`names`].
    #[doc(hidden)]
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// The probability of each slot of a decision, and the payoff that it expects.
    #[doc(hidden)]
    pub fn forward(&self, mut observation: Observation) -> (Chances, f32) {
        self.keep_known(&mut observation);
        let scratch = &mut Scratch::default();
        let output = self.policy.forward(rows(&observation), scratch);
        (by_slot(observation.mask, output.probabilities), output.value.clamp(-1.0, 1.0))
    }

    /// Takes the present decision of `menu`, and gives the payoff that it expects.
    pub(crate) fn act(
        &self,
        menu: &G::Menu,
        dice: &mut Dice,
        workspace: &mut Workspace,
    ) -> (Decision, f32) {
        let Workspace { observation, scratch } = workspace;
        menu.observe(observation);
        self.keep_known(observation);
        let output = self.policy.forward(rows(observation), scratch);
        let slot = observation.mask.slot_of(sample(output.probabilities, dice.fraction()));
        (Decision::among(slot, by_slot(observation.mask, output.probabilities)), output.value)
    }

    /// Goes through the menu, and lets `revise` change each decision once it has been taken.
    pub(crate) fn plan(
        &self,
        view: G::View,
        seed: u64,
        revise: impl Fn(Decision, &Workspace, &mut Dice) -> Decision,
    ) -> Result<Plan<G>, AgentError> {
        let (mut dice, mut workspace, mut values) = (Dice::new(seed), Workspace::default(), 0.0);
        let plan = Plan::<G>::from_menu(view, |menu| {
            let (decision, value) = self.act(menu, &mut dice, &mut workspace);
            values += value;
            revise(decision, &workspace, &mut dice)
        });
        let mean = values / plan.decisions.len().max(1) as f32;
        let chances = plan.decisions.iter().flat_map(|decision| decision.chances).flatten();
        if !chances.chain([mean]).all(f32::is_finite) {
            return Err(AgentError("the model's weights are so large that they overflow".into()));
        }
        Ok(Plan { value: Some(mean.clamp(-1.0, 1.0)), ..plan })
    }

    /// Drops the slots that the model has never met, unless there are no others.
    fn keep_known(&self, observation: &mut Observation) {
        let (open, known) = (observation.mask, self.known[observation.kind]);
        let kept = open.and(known);
        if kept != open && !kept.is_empty() {
            let rows = open.slots().zip(observation.slots.chunks_exact(G::SCHEMA.slot.len()));
            let rows = rows.filter(|&(slot, _)| kept.contains(slot)).flat_map(|(_, row)| row);
            (observation.slots, observation.mask) = (rows.copied().collect(), kept);
        }
    }
}

impl<G: Wargame> Neural<G> {
    /// The agent of the game's shipped model, which it must have.
    pub(crate) fn shipped() -> Self {
        let neural = G::shipped_model().and_then(|model| Neural::new(&model).ok());
        neural.expect("the shipped model plays its game")
    }
}

impl<G: Playable> Agent<G> for Neural<G> {
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError> {
        self.plan(view, seed, |decision, _, _| decision)
    }
}

/// The `probabilities` of the `open` slots, each in its slot's place.
fn by_slot(open: Mask, probabilities: &[f32]) -> Chances {
    let mut chances = [0.0; Mask::SLOTS];
    open.slots().zip(probabilities).for_each(|(slot, &p)| chances[slot] = p);
    chances
}
