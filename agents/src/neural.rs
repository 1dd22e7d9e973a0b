//! The agent that plays a model.

use std::marker::PhantomData;
use std::sync::Arc;

use sandtable_env::{Mask, Menu, Observation, Playable, Schema, WideMask};
use sandtable_models::{Model, ModelError, Names, Output, Policy, Rows, Scratch, sample};
use sandtable_rules::Dice;

use crate::critic::Critic;
use crate::{Agent, AgentError, Chances, Plan, Wargame, WideDecision};

/// Draws each choice from a network's probabilities: where both sides choose in secret, an agent
/// that always took the likeliest could be read.
#[doc(alias("policy"))]
pub struct Neural<G> {
    policy: Arc<Policy>,
    /// The one that its model carries, which only search uses.
    pub(crate) critic: Option<Arc<Critic>>,
    /// For each kind of decision, the slots that the model was trained with.
    known: Vec<WideMask>,
    game: PhantomData<G>,
}

/// Memory that one plan's decisions share.
#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) observation: Observation,
    pub(crate) scratch: Scratch,
}

impl Workspace {
    /// What the network made of the decision that it last saw.
    pub(crate) fn output(&self) -> Output<'_> {
        self.scratch.output(0)
    }

    /// Each open slot of that decision, with its logit.
    pub(crate) fn logits(&self) -> impl Iterator<Item = (usize, f32)> {
        self.observation.wide_mask().slots().zip(self.output().logits.iter().copied())
    }
}

/// The names that a model trained on `G` today would have on its card.
#[doc(hidden)]
pub fn names<G: Playable>() -> Names {
    let owned = |names: &[&str]| names.iter().map(|&name| name.into()).collect::<Vec<String>>();
    let Schema { global, unit, slot, kinds, .. } = G::SCHEMA;
    // A network has a layer for units, even in a game that has none.
    let columns = [global, if unit.is_empty() { &[Names::NONE] } else { unit }, slot].map(owned);
    let menu = |kind: usize| {
        (kinds[kind].name.into(), slots::<G>(kind).map(|(_, name)| name.into()).collect())
    };
    Names::new(columns, (0..kinds.len()).map(menu).collect())
}

/// The number and the name of each slot that a wide menu has for a `kind` of decision.
fn slots<G: Playable>(kind: usize) -> impl Iterator<Item = (usize, &'static str)> {
    let extras = (Mask::SLOTS..).zip(G::EXTRA_SLOTS.iter().copied()).filter(move |_| kind == 0);
    G::SCHEMA.kinds[kind].slots.iter().copied().enumerate().chain(extras)
}

/// An observation as a network reads it.
#[doc(hidden)]
pub fn rows(observation: &Observation) -> Rows<'_> {
    Rows { global: &observation.global, units: &observation.units, actions: &observation.slots }
}

impl<G: Playable> Neural<G> {
    /// An agent for `model`, which plays as it always did if `G` has gained features or slots.
    pub fn new(model: &Model) -> Result<Self, ModelError> {
        let known = G::SCHEMA.kinds.iter().enumerate().map(|(nth, kind)| {
            let trained = model.card().names.menus.get(kind.name);
            let is_known = |name| trained.is_some_and(|names| names.iter().any(|it| it == name));
            slots::<G>(nth).filter(|&(_, name)| is_known(name)).map(|(slot, _)| slot).collect()
        });
        let policy = Arc::new(Policy::new(model.network_for(G::NAME, &names::<G>())?));
        let critic = Critic::of::<G>(model).transpose()?.map(Arc::new);
        Ok(Neural { policy, critic, known: known.collect(), game: PhantomData })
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
        let (mut chances, scratch) = ([0.0; Mask::SLOTS], &mut Scratch::default());
        let output = self.policy.forward(rows(&observation), scratch);
        observation.mask.slots().zip(output.probabilities).for_each(|(slot, &p)| chances[slot] = p);
        (chances, output.value.clamp(-1.0, 1.0))
    }

    /// A wide menu, if the model knows any of its extra slots.
    pub(crate) fn open(&self, view: G::View) -> G::Menu {
        let knows_extras = self.known.iter().any(|known| !known.split()[1].is_empty());
        if knows_extras { G::Menu::open_wide(view) } else { G::Menu::open(view) }
    }

    /// Leaves what it makes of the present decision of `menu` in the `workspace`.
    pub(crate) fn consider(&self, menu: &G::Menu, workspace: &mut Workspace) {
        let Workspace { observation, scratch } = workspace;
        menu.observe(observation);
        self.keep_known(observation);
        self.policy.forward(rows(observation), scratch);
    }

    /// Takes the present decision of `menu`.
    pub(crate) fn act(
        &self,
        menu: &G::Menu,
        dice: &mut Dice,
        workspace: &mut Workspace,
    ) -> WideDecision {
        self.consider(menu, workspace);
        let open = workspace.observation.wide_mask();
        let probabilities = workspace.output().probabilities;
        let slot = open.slot_of(sample(probabilities, dice.fraction()));
        WideDecision::among(slot, open.slots().zip(probabilities.iter().copied()))
    }

    /// Goes through the menu, and lets `revise` change each decision once it has been taken.
    pub(crate) fn plan(
        &self,
        view: G::View,
        seed: u64,
        mut revise: impl FnMut(WideDecision, &G::Menu, &Workspace, &mut Dice) -> WideDecision,
    ) -> Result<Plan<G>, AgentError> {
        let mut dice = Dice::new(seed);
        let mut workspace = Workspace::default();
        let mut menu = self.open(view);
        let mut decisions = Vec::new();
        let mut values = 0.0;
        while !menu.is_done() {
            let decision = self.act(&menu, &mut dice, &mut workspace);
            values += workspace.output().value;
            if !decision.chances.iter().flatten().chain([&values]).all(|it| it.is_finite()) {
                return Err(AgentError(
                    "the model's weights are so large that they overflow".into(),
                ));
            }
            let decision = revise(decision, &menu, &workspace, &mut dice);
            menu.choose(decision.slot);
            decisions.push(decision);
        }
        let mean = values / decisions.len().max(1) as f32;
        let mut plan = Plan::from_wide(menu.orders().to_vec(), decisions);
        plan.value = Some(mean.clamp(-1.0, 1.0));
        Ok(plan)
    }

    /// Drops the slots that the model has never met, unless there are no others.
    fn keep_known(&self, observation: &mut Observation) {
        let open = observation.wide_mask();
        let kept = open.and(self.known[observation.kind]);
        if kept != open && !kept.is_empty() {
            let rows = open.slots().zip(observation.slots.chunks_exact(G::SCHEMA.slot.len()));
            let rows = rows.filter(|&(slot, _)| kept.contains(slot)).flat_map(|(_, row)| row);
            observation.slots = rows.copied().collect();
            [observation.mask, observation.extras] = kept.split();
        }
    }
}

impl<G> Clone for Neural<G> {
    fn clone(&self) -> Self {
        Neural {
            policy: Arc::clone(&self.policy),
            critic: self.critic.clone(),
            known: self.known.clone(),
            game: PhantomData,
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
        self.plan(view, seed, |decision, _, _, _| decision)
    }
}
