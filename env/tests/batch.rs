//! A `VecEnv`'s observations as arrays.

use sandtable_env::ndarray::Axis;
use sandtable_env::{Batch, Env, GameEnv, Mask, Playable, Scenarios, VecEnv};
use sandtable_rules::Dice;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;

fn envs<G: Playable>(count: usize) -> VecEnv<GameEnv<G>> {
    let mut envs = VecEnv::new(vec![GameEnv::<G>::new(Scenarios::default()); count]);
    envs.reset(1);
    envs
}

fn check<G: Playable>() {
    let mut envs = envs::<G>(3);
    let mut batch = Batch::new(G::SCHEMA);
    let mut dice = Dice::new(1);
    envs.observe(&mut batch);
    let memory = batch.slots.as_ptr();
    for _ in 0..60 {
        for (nth, seen) in envs.observations().iter().enumerate() {
            assert_eq!(batch.kind[nth], seen.kind as i64);
            assert_eq!(batch.seat[nth], envs.envs()[nth].seat() as i64);
            assert_eq!(batch.global.row(nth).to_vec(), seen.global);
            let mut units = seen.units.chunks(G::SCHEMA.unit.len());
            for unit in 0..G::SCHEMA.most_units {
                let row = batch.units.index_axis(Axis(0), nth).row(unit).to_vec();
                assert_row(&row, batch.unit_mask[[nth, unit]], units.next());
            }
            let mut slots = seen.slots.chunks(G::SCHEMA.slot.len());
            for action in 0..Mask::SLOTS {
                let row = batch.slots.index_axis(Axis(0), nth).row(action).to_vec();
                let expected = if seen.mask.contains(action) { slots.next() } else { None };
                assert_row(&row, batch.action_mask[[nth, action]], expected);
            }
        }
        let actions = envs.observations().iter().map(|seen| dice.pick(seen.mask.slots()).unwrap());
        envs.step(&Vec::from_iter(actions)).unwrap();
        envs.observe(&mut batch);
        assert_eq!(batch.slots.as_ptr(), memory);
    }
}

fn assert_row(row: &[f32], mask: i8, expected: Option<&[f32]>) {
    assert_eq!(mask, i8::from(expected.is_some()));
    assert_eq!(row, expected.unwrap_or(&vec![0.0; row.len()]));
}

#[test]
fn a_batch_holds_each_observation_and_zeros_elsewhere() {
    check::<Tactical>();
    check::<Battle>();
    check::<Campaign>();
}

#[test]
fn a_batch_recovers_from_whatever_was_done_to_its_arrays() {
    let mut batch = Batch::new(Battle::SCHEMA);
    envs::<Battle>(2).observe(&mut batch);
    let expected = batch.clone();
    envs::<Battle>(0).observe(&mut batch);
    assert_eq!(batch.kind.len(), 0);

    batch = expected.clone();
    drop(std::mem::take(&mut batch.global));
    batch.slots.invert_axis(sandtable_env::ndarray::Axis(1));
    envs::<Battle>(2).observe(&mut batch);
    assert_eq!(batch.global, expected.global);
    assert_eq!(batch.slots, expected.slots);
}
