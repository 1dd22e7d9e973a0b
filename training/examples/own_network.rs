//! Trains a network of your own, saves it, and plays it against `random`.
//!
//! ```sh
//! cargo run --release -p sandtable-training --features burn --example own_network
//! ```

use std::error::Error;

use burn::module::Module;
use burn::nn::{Linear, LinearConfig};
use burn::tensor::Device;
use burn::tensor::activation::gelu;
use sandtable_agents::{Neural, built_in};
use sandtable_arena::Match;
use sandtable_models::{Architecture, Batch, Heads, Layers, Model, Sizes, burn, register};
use sandtable_rules::tactical::Tactical;
use sandtable_training::{Recipe, Trainer};

/// Scores each action by its own row and the global one, and ignores the units.
#[derive(Module, Debug)]
struct Shallow {
    global: Linear,
    action: Linear,
    logit: Linear,
    value: Linear,
}

impl Architecture for Shallow {
    const NAME: &'static str = "shallow";
    const LAYERS: Layers = Layers {
        global: &["global"],
        unit: &[],
        action: &["action"],
        logits: "logit",
        values: "value",
    };

    fn new(sizes: Sizes, device: &Device) -> Shallow {
        let linear = |inputs, outputs| LinearConfig::new(inputs, outputs).init(device);
        Shallow {
            global: linear(sizes.global, sizes.action_width),
            action: linear(sizes.action, sizes.action_width),
            logit: linear(sizes.action_width, 1),
            value: linear(sizes.action_width, 2),
        }
    }

    fn forward(&self, batch: &Batch) -> Heads {
        let context = self.global.forward(batch.global.clone());
        let actions = self.action.forward(batch.actions.clone()) + context.clone().unsqueeze_dim(1);
        Heads {
            logits: self.logit.forward(gelu(actions)).squeeze_dim(2),
            values: self.value.forward(gelu(context)),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    register::<Shallow>()?;
    let mut recipe = Recipe::<Tactical>::default();
    recipe.settings.architecture = Shallow::NAME.into();
    let mut trainer = Trainer::new(recipe, None)?;
    while trainer.decisions() < 30_000 {
        println!("agreement with scripted: {:?}", trainer.update()?.agreement);
    }

    let file = trainer.model().to_bytes();
    let own = Neural::new(&Model::from_bytes(&file)?)?;
    let random = built_in("random")?;
    let scenarios = &trainer.recipe().scenarios;
    let report = Match::new([("own", &own), ("random", &*random)], scenarios, 0).play(50);
    println!("score against random: {:.2} {:.2?}", report.score, report.score_interval);
    Ok(())
}
