//! The models in `tests/format-2/` name their architecture, and one carries a critic. They must open
//! for good, so none of them may ever be changed or made anew.

use sandtable_models::Model;

use crate::Desk;

#[test]
fn each_model_gives_its_first_decision_the_probabilities_that_it_gave() {
    let desk = Desk::with_copy_of("format-2");
    let stored = desk.values("probabilities.json").remove(0);
    let has_code = |name: &str| cfg!(feature = "burn") || name != "attention.safetensors";
    for (name, then) in stored.as_object().unwrap().iter().filter(|(name, _)| has_code(name)) {
        let advice = desk.json(&format!("advise crossroads --side blue --agent {name}"));
        for (order, chance) in then.as_object().unwrap() {
            let now = advice["decisions"][0]["probabilities"][order].as_f64().unwrap();
            assert!((now - chance.as_f64().unwrap()).abs() < 1e-5, "{name}: {order}");
        }
    }
}

#[test]
fn a_stored_critic_is_what_expert_judges_by() {
    let desk = Desk::with_copy_of("format-2");
    let model = Model::from_bytes(&desk.read("with-critic.safetensors")).unwrap();
    desk.write("without.safetensors", model.with_critic(None).to_bytes());
    let [with, without] = ["with-critic", "without"].map(|name| {
        desk.json(&format!(
                "advise crossroads --side blue --agent {name}.safetensors:expert"
            ))["decisions"]
                .take()
    });
    assert_ne!(with, without);
}
