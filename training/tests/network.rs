//! The native code computes what burn does, and any architecture trains, resumes and plays.

use burn::module::Module;
use burn::nn::{Linear, LinearConfig};
use burn::tensor::Device;
use sandtable_agents::{Neural, built_in, rows};
use sandtable_arena::Match;
use sandtable_env::{Env, GameEnv, Generator, Observation, Origin, Scenarios};
use sandtable_models::{
    Architecture, Batch, Heads, Layers, Model, Policy, Rows, Scratch, Sizes, pretrained, register,
};
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Dice, Size};
use sandtable_training::{Backend, Recipe, Stage, Trainer};

/// The decisions of a few games that `policy` plays against itself.
fn observations(policy: &Policy, count: u64) -> Vec<Observation> {
    let (mut env, mut dice) = (GameEnv::<Tactical>::new(Scenarios::default()), Dice::new(0));
    let next = |seed| {
        let (mut observation, mut scratch) = (Observation::default(), Scratch::default());
        env.observe(&mut observation);
        let output = policy.forward(rows(&observation), &mut scratch);
        let row = sandtable_models::sample(output.probabilities, dice.fraction());
        if env.step(observation.mask.slot_of(row)).unwrap().is_some() {
            env.reset(seed);
        }
        observation
    };
    (1..=count).map(next).collect()
}

#[test]
fn the_shipped_model_acts_alike_on_burn_and_natively() {
    let model = Model::from_bytes(pretrained::TACTICAL).unwrap();
    let network = model.network_for("tactical", &sandtable_agents::names::<Tactical>()).unwrap();
    let (native, burns) = (Policy::new(network.clone()), Policy::on(network, Device::flex()));
    let observations = observations(&native, 600);
    let whole = Vec::from_iter(observations.iter().map(rows));
    let lonely = Vec::from_iter(whole[..3].iter().map(|&rows| Rows { units: &[], ..rows }));
    for batch in [whole, lonely] {
        let (mut one, mut all) = (Scratch::default(), Scratch::default());
        burns.forward_batch(&batch, &mut all);
        for (nth, &rows) in batch.iter().enumerate() {
            let (own, other) = (native.forward(rows, &mut one), all.output(nth));
            let mut pairs = own.probabilities.iter().zip(other.probabilities);
            assert_eq!(own.probabilities.len(), other.probabilities.len());
            assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-4), "{own:?} {other:?}");
            assert!((own.value - other.value).abs() + (own.baseline - other.baseline).abs() < 1e-4);
        }
    }
}

/// A run with one short update in each stage.
fn recipe(architecture: &str) -> Recipe<Tactical> {
    let changes = format!(
        "architecture = '{architecture}'\nunit_width = 16\nslot_width = 16\ncontext_width = 16
         critic_width = 16\nshards = 2\nbatch = 60\nminibatches = 2\nimitation = 1
         imitation_epochs = 2\nwarm_up = 250\ncritic_epochs = 1\npool_interval = 1"
    );
    let mut recipe = Recipe::default();
    recipe.settings = recipe.settings.amended_by(&Source::new("test", &changes)).unwrap();
    recipe.scenarios = Scenarios::new(vec![Origin::Generated(Generator::Sized(Size::Small))]);
    recipe
}

fn into_self_play(mut trainer: Trainer<Tactical>) -> Trainer<Tactical> {
    while trainer.update().unwrap().stage != Stage::SelfPlay {}
    trainer
}

#[test]
fn burn_takes_the_steps_that_the_native_code_takes() {
    let [native, burn] = [Backend::Native, Backend::Burn].map(|backend| {
        let mut recipe = recipe("deep-sets");
        recipe.backend = backend;
        into_self_play(Trainer::new(recipe, None).unwrap()).model()
    });
    let pairs = native.network().weights().iter().zip(burn.network().weights());
    let gap = pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(gap > 0.0 && gap < 0.005, "{gap}");
}

#[test]
fn attention_trains_resumes_to_the_same_bytes_and_starts_another_run() {
    let mut whole = into_self_play(Trainer::new(recipe("attention"), None).unwrap());
    let mut resumed = Trainer::resume(recipe("deep-sets"), &whole.checkpoint()).unwrap();
    let before = whole.model();
    whole.update().unwrap();
    resumed.update().unwrap();
    assert!(whole.model().to_bytes() == resumed.model().to_bytes());
    assert!(whole.model().network() != before.network());

    let model = Model::from_bytes(&whole.model().to_bytes()).unwrap();
    assert_eq!(model.architecture(), "attention");
    let next = Trainer::new(recipe("deep-sets"), Some(&model)).unwrap();
    assert_eq!(next.recipe().settings.architecture, "attention");
}

/// The least that a user could write. Unless it is `MASKED`, it sums the padding too.
#[derive(Module, Debug)]
struct Tiny<const MASKED: bool> {
    logit: Linear,
    value: Linear,
}

impl<const MASKED: bool> Architecture for Tiny<MASKED> {
    const NAME: &'static str = if MASKED { "tiny" } else { "careless" };
    const LAYERS: Layers = Layers {
        global: &[],
        unit: &["value"],
        action: &["logit"],
        logits: "logit",
        values: "value",
    };

    fn new(sizes: Sizes, device: &Device) -> Self {
        let linear = |inputs, outputs| LinearConfig::new(inputs, outputs).init(device);
        Tiny { logit: linear(sizes.action, 1), value: linear(sizes.unit, 2) }
    }

    fn forward(&self, batch: &Batch) -> Heads {
        let values = self.value.forward(batch.units.clone()).exp();
        Heads {
            logits: self.logit.forward(batch.actions.clone()).squeeze_dim(2),
            values: match MASKED {
                true => sandtable_models::masked_sum(values, &batch.unit_mask),
                false => values.sum_dim(1).squeeze_dim(1),
            },
        }
    }
}

#[test]
fn a_users_own_module_trains_and_plays_once_it_is_registered() {
    let mut unknown = recipe("deep-sets");
    unknown.settings.architecture = "tiny".into();
    let refusal = Trainer::new(unknown, None).map(drop).unwrap_err().to_string();
    assert!(refusal.contains("no architecture \"tiny\""), "{refusal}");

    register::<Tiny<true>>().unwrap();
    assert!(register::<Tiny<true>>().unwrap_err().to_string().contains("already"));
    let mut recipe = recipe("tiny");
    (recipe.settings.batch, recipe.settings.imitation_rate) = (600, 0.05);
    (recipe.settings.minibatches, recipe.settings.imitation_epochs) = (8, 5);
    let mut trainer = Trainer::new(recipe, None).unwrap();
    trainer.update().unwrap();
    let own = Neural::new(&Model::from_bytes(&trainer.model().to_bytes()).unwrap()).unwrap();
    let (random, scenarios) = (built_in("random").unwrap(), &trainer.recipe().scenarios);
    let report = Match::new([("own", &own), ("random", &*random)], scenarios, 0).play(20);
    assert!(report.score > 0.65, "{report:?}");
}

#[test]
fn one_that_reads_its_padding_is_refused() {
    assert!(register::<Tiny<false>>().unwrap_err().to_string().contains("mask the padding"));
}
