//! `Env` and `VecEnv`.

use sandtable_env::{Env, GameEnv, Mask, Observation, Scenarios, StepError, VecEnv};
use sandtable_rules::tactical::Tactical;
use sandtable_rules::{Dice, Game, Outcome};

fn env(seed: u64) -> GameEnv<Tactical> {
    let mut env = GameEnv::new(Scenarios::default());
    env.reset(seed);
    env
}

/// Plays on at random, and returns all that was observed.
fn play_out(env: &mut impl Env) -> (Vec<Observation>, Outcome) {
    let (mut dice, mut seen) = (Dice::new(0), Vec::new());
    loop {
        let mut observation = Observation::default();
        env.observe(&mut observation);
        seen.push(observation);
        if let Some(outcome) = env.step(dice.pick(env.mask().slots()).unwrap()).unwrap() {
            return (seen, outcome);
        }
    }
}

fn masked_slot(mask: Mask) -> usize {
    (0..Mask::SLOTS).find(|&slot| !mask.contains(slot)).unwrap()
}

#[test]
fn a_seed_stands_for_one_game_whatever_was_played_before() {
    let mut used = env(1);
    let first = play_out(&mut used);
    used.reset(2);
    let second = play_out(&mut used);
    assert_eq!(second, play_out(&mut env(2)));
    assert_ne!(first, second);
}

#[test]
fn a_clone_plays_on_like_the_original() {
    let mut original = env(3);
    for _ in 0..23 {
        original.step(original.mask().slots().last().unwrap()).unwrap();
    }
    assert_eq!(play_out(&mut original.clone()), play_out(&mut original));
}

#[test]
fn a_masked_slot_is_named_and_changes_nothing() {
    let mut refused = env(4);
    for slot in [masked_slot(refused.mask()), 32, usize::MAX] {
        let error = refused.step(slot).unwrap_err().to_string();
        assert!(error.starts_with(&format!("slot {slot} is masked")), "{error}");
    }
    assert_eq!(play_out(&mut refused), play_out(&mut env(4)));
}

#[test]
fn a_finished_game_takes_no_more_steps() {
    let mut env = env(5);
    let (_, outcome) = play_out(&mut env);
    assert_eq!(env.game().outcome(), Some(outcome));
    assert!(env.mask().is_empty() && env.step(1).is_err());
}

#[test]
fn the_end_of_a_game_is_reported_once_across_the_restart() {
    let mut all = VecEnv::new(vec![env(0); 3]);
    all.reset(9);
    let mut dice = Dice::new(0);
    let mut twins = all.envs().to_vec();
    let mut endings = 0;
    for _ in 0..2000 {
        let slots =
            Vec::from_iter(all.observations().iter().map(|o| dice.pick(o.mask.slots()).unwrap()));
        let outcomes = all.step(&slots).unwrap().to_vec();
        for (i, twin) in twins.iter_mut().enumerate() {
            assert_eq!(outcomes[i], twin.step(slots[i]).unwrap());
            if outcomes[i].is_some() {
                *twin = all.envs()[i].clone();
                assert_eq!(twin.game().turn(), 1);
                endings += 1;
            }
        }
    }
    assert!(endings > 10, "{endings}");
}

#[test]
fn one_bad_slot_steps_no_game() {
    let mut all = VecEnv::new(vec![env(0); 2]);
    all.reset(9);
    let before = all.observations().to_vec();
    assert_ne!(before[0], before[1]);
    assert!(matches!(all.step(&[1, masked_slot(before[1].mask)]), Err(StepError::Masked { .. })));
    assert!(matches!(all.step(&[1]), Err(StepError::Count { slots: 1, games: 2 })));
    let mut now = Observation::default();
    all.envs()[0].observe(&mut now);
    assert_eq!(now, before[0]);
}
