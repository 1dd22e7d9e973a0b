use super::*;

#[test]
fn it_keeps_the_contract() {
    for seed in 0..100 {
        let valley = Valley::generate(Size::Small, seed);
        sandtable_env::conformance::check::<Passes>(&valley, seed).unwrap();
    }
}
