//! A run learns, and is decided by its recipe alone.

use std::sync::Mutex;

use sandtable_agents::{Neural, built_in};
use sandtable_arena::Match;
use sandtable_env::Origin;
use sandtable_env::Scenarios;
use sandtable_models::Model;
use sandtable_rules::Scenario;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::file::Source;
use sandtable_rules::tactical::Tactical;
use sandtable_training::{Cluster, Recipe, Settings, Stage, Subject, Trainer, Worker};

/// Small updates, and a pool that fills and turns over within a few of them.
fn recipe() -> Recipe<Tactical> {
    let mut recipe = Recipe::default();
    let settings = &mut recipe.settings;
    (settings.batch, settings.minibatches, settings.imitation) = (2000, 4, 4000);
    (settings.warm_up, settings.pool_size, settings.pool_interval) = (2000, 2, 1);
    recipe
}

fn trained(mut trainer: Trainer<Tactical>, updates: usize) -> Trainer<Tactical> {
    for _ in 0..updates {
        trainer.update().unwrap();
    }
    trainer
}

fn score(model: &Model, against: &str) -> f64 {
    let (a, b) = (Neural::<Tactical>::new(model).unwrap(), built_in(against).unwrap());
    Match::new([("model", &a), (against, &*b)], &Scenarios::default(), 0).play(150).score
}

/// Workers in this process, which have only their briefing left whenever they are asked.
struct Forgetful(Mutex<Vec<u8>>);

impl Cluster for Forgetful {
    fn brief(&self, briefing: &[u8], most: usize) -> Result<usize, String> {
        *self.0.lock().unwrap() = briefing.to_vec();
        Ok(most.min(2))
    }

    fn ask(&self, questions: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String> {
        let answer = |question: &Vec<u8>| {
            let mut worker =
                Worker::new(Subject::wargame(&Recipe::<Tactical>::default(), Vec::new()).unwrap());
            worker.brief(&self.0.lock().unwrap())?;
            worker.answer(question)
        };
        questions.iter().map(answer).collect::<Result<_, _>>().map_err(|error| error.to_string())
    }
}

#[test]
fn a_cluster_that_loses_every_worker_after_every_answer_trains_the_same_model() {
    let [mut local, mut remote] = [(); 2].map(|()| {
        let mut recipe = recipe();
        let settings = &mut recipe.settings;
        (settings.batch, settings.shards, settings.minibatches, settings.epochs) = (300, 3, 2, 2);
        (settings.imitation, settings.warm_up, settings.pool_share) = (1, 1, 1.0);
        Trainer::new(recipe, None).unwrap()
    });
    for _ in 0..3 {
        local.update().unwrap();
        remote.update_on(&Forgetful(Mutex::default())).unwrap();
    }
    assert_eq!(remote.history()[2].stage, Stage::SelfPlay);
    assert!(local.model().to_bytes() == remote.model().to_bytes());
}

#[test]
fn a_run_resumed_after_every_update_is_the_same_run() {
    let whole = trained(Trainer::new(recipe(), None).unwrap(), 8);
    let mut broken = Trainer::new(recipe(), None).unwrap();
    for _ in 0..8 {
        broken = trained(Trainer::resume(Recipe::default(), &broken.checkpoint()).unwrap(), 1);
    }
    assert!(whole.history().iter().any(|metrics| metrics.scores.contains_key("past selves")));
    assert!(whole.model().to_bytes() == broken.model().to_bytes());
}

#[test]
fn another_seed_is_another_run() {
    let mut other = recipe();
    other.seed = 1;
    let [first, second] =
        [recipe(), other].map(|recipe| trained(Trainer::new(recipe, None).unwrap(), 1));
    assert!(first.model().network() != second.model().network());
}

#[test]
fn imitation_alone_learns_to_beat_rush() {
    let trainer = trained(Trainer::new(Recipe::default(), None).unwrap(), 8);
    assert!(trainer.history().iter().all(|metrics| metrics.stage == Stage::Imitation));
    assert!(score(&trainer.model(), "scripted:rush") > 0.6);
}

#[test]
fn ppo_alone_learns_to_beat_random_with_a_critic_and_without() {
    for (alternatives, mut settings) in [(2, Settings::of::<Tactical>()), (0, Settings::default())]
    {
        (settings.imitation, settings.pull, settings.batch) = (0, 0.0, 8000);
        (settings.alternatives, settings.warm_up) = (alternatives, 30_000);
        let mut recipe = Recipe::default();
        recipe.settings = settings;
        let untrained = Trainer::new(recipe, None).unwrap();
        let before = score(&untrained.model(), "random");
        let after = score(&trained(untrained, 20).model(), "random");
        assert!(after > 0.7 && after > before + 0.1, "{alternatives}: from {before} to {after}");
    }
}

#[test]
fn the_policy_waits_while_the_critic_warms_up() {
    let mut recipe = recipe();
    (recipe.settings.imitation, recipe.settings.warm_up) = (0, 5000);
    let trainer = Trainer::new(recipe, None).unwrap();
    let before = trainer.model();
    let trainer = trained(trainer, 2);
    assert!(trainer.history().iter().all(|metrics| metrics.stage == Stage::WarmUp));
    assert!(trainer.model().network() == before.network());
    assert!(trained(trainer, 2).model().network() != before.network());
}

#[test]
fn with_an_opponent_it_meets_no_other() {
    let mut recipe = recipe();
    recipe.opponent = Some(("idle".into(), built_in("idle").unwrap()));
    let trainer = trained(Trainer::new(recipe, None).unwrap(), 4);
    let [.., before, last] = trainer.history() else { panic!() };
    assert_eq!(Vec::from_iter(last.scores.keys()), ["idle"]);
    assert_eq!(u64::from(last.scores["idle"].games), last.games - before.games);
}

#[test]
fn a_loss_that_is_not_finite_leaves_the_run_as_it_was() {
    let mut recipe = recipe();
    recipe.settings.imitation_rate = 1e30;
    let mut trainer = Trainer::new(recipe, None).unwrap();
    let before = trainer.checkpoint();
    assert!(trainer.update().unwrap_err().to_string().contains("not finite"));
    assert!(trainer.checkpoint() == before);
}

#[test]
fn the_manual_shows_every_setting_with_its_default() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/training.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let shown = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(
        Settings::default().amended_by(&Source::new("manual", shown)).unwrap(),
        Settings::default()
    );
    assert_eq!(shown.matches(" = ").count(), Settings::KEYS.len());
}

#[test]
fn the_manual_shows_each_games_settings() {
    let manual = include_str!("../../docs/training.md");
    let games = [
        Settings::of::<Tactical>(),
        Settings::of::<Battle>(),
        Settings::of::<Campaign>(),
        Settings::of_outside_games(),
    ];
    for (nth, expected) in (2..).zip(games) {
        let shown = manual.split("```toml").nth(nth).unwrap().split("```").next().unwrap();
        assert_eq!(
            Settings::default().amended_by(&Source::new("manual", shown)).unwrap(),
            expected
        );
    }
}

#[test]
fn lessons_teach_the_teachers_play_and_are_skipped_where_it_has_none() {
    let agreements = |keys: &str| {
        let text = format!(
            "rounds = 2\n{keys}\n{}",
            include_str!("../../docs/duels/redoubt.toml").replace("reorganize = false", "")
        );
        let mut recipe = Recipe::<Battle>::default();
        recipe.scenarios = Scenarios::new(vec![Origin::Fixed(
            Scenario::read(&Source::new("test", &text)).unwrap(),
        )]);
        let settings = &mut recipe.settings;
        (settings.batch, settings.minibatches, settings.imitation, settings.pull) =
            (2000, 8, 0, 0.0);
        let mut trainer = Trainer::new(recipe, None).unwrap();
        Vec::from_iter((0..12).map(|_| trainer.update().unwrap().agreement))
    };
    let taught = agreements("reorganize = false");
    assert!(taught[0].unwrap() < 0.5 && taught[11].unwrap() > 0.75, "{taught:?}");
    assert_eq!(agreements(""), [None; 12]);
}

#[test]
fn a_run_from_a_model_goes_on_down_its_schedules() {
    let first_rate = |init: &Model| {
        let mut recipe = recipe();
        (recipe.settings.warm_up, recipe.settings.learning_rate) = (0, 0.001);
        recipe.settings.learning_rate_half_life = 1000;
        let started = Trainer::new(recipe, Some(init)).unwrap();
        let run = trained(Trainer::resume(Recipe::default(), &started.checkpoint()).unwrap(), 1);
        (run.history()[0].learning_rate, run.model())
    };
    let untrained = Trainer::new(recipe(), None).unwrap().model();
    let mut card = untrained.card().clone();
    card.decisions = 1000;
    let (rate, refined) = first_rate(&Model::new(card, untrained.network().clone()));
    assert_eq!(rate, 0.0005);
    // Over 2,000 more decisions make it 0.001 / √(1 + 3 × 3), or less.
    assert!(first_rate(&refined).0 < 0.000_317);
}

#[test]
fn a_batch_of_environments_learns_too_and_the_same_each_time() {
    let [first, second] = [(); 2].map(|()| {
        let mut recipe = recipe();
        recipe.settings.envs = 3;
        trained(Trainer::new(recipe, None).unwrap(), 5)
    });
    assert_eq!(first.history()[4].stage, Stage::SelfPlay);
    assert!(first.model() == second.model() && score(&first.model(), "random") > 0.7);
}

#[test]
fn a_model_carries_its_critic_if_asked_and_the_next_run_starts_from_it() {
    let run = |export_critic, init| {
        let mut recipe = recipe();
        recipe.settings.export_critic = export_critic;
        Trainer::new(recipe, init).unwrap()
    };
    let [bare, with_critic] = [false, true].map(|export| trained(run(export, None), 1).model());
    let read = Model::from_bytes(&with_critic.to_bytes()).unwrap();
    assert!(bare.critic().is_none() && read.critic().is_some() && read == with_critic);
    assert!(run(true, Some(&read)).model().critic() == read.critic());
    assert!(run(true, Some(&bare)).model().critic() != read.critic());
}

#[test]
fn the_name_of_an_architecture_needs_no_quotes() {
    let set = |text| Settings::default().amended_by(&Settings::assignment("--set", text));
    for text in ["architecture=deep-sets", "Architecture = Deep_Sets", "architecture='deep-sets'"] {
        assert_eq!(set(text).unwrap().architecture, "deep-sets");
    }
    assert!(set("architecture=lstm").unwrap_err().cause.contains("no architecture \"lstm\""));
    assert!(set("batch=many").is_err());
}

#[test]
fn a_game_that_would_fill_the_memory_is_cut_short() {
    let text = include_str!("../../tests/inputs/load/long-game.toml");
    let mut recipe = recipe();
    recipe.scenarios =
        Scenarios::new(vec![Origin::Fixed(Scenario::read(&Source::new("long", text)).unwrap())]);
    (recipe.settings.shards, recipe.settings.batch, recipe.settings.imitation_epochs) = (1, 100, 1);
    let mut trainer = Trainer::new(recipe, None).unwrap();
    let update = trainer.update().unwrap();
    // A decision takes more than 2 kB, and a game may overrun by 48 MB.
    assert!(update.cut_games == Some(1) && update.decisions < 25_000, "{update:?}");
    assert_eq!(
        trained(Trainer::new(self::recipe(), None).unwrap(), 1).history()[0].cut_games,
        None
    );
}
