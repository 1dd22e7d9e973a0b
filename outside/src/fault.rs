//! What a game has done wrong.

/// Names the game, the seed and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub(crate) String);

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// How many of the last actions a fault lists.
const LISTED: usize = 12;

impl Fault {
    /// That of the game called `name`, played from `seed` by these `actions`.
    pub(crate) fn at(name: &str, seed: u64, actions: &[usize], cause: &str) -> Fault {
        let count = actions.len();
        let listed = &actions[count.saturating_sub(LISTED)..];
        let place = match count {
            0 => "at reset".into(),
            1..=LISTED => format!("after the actions {listed:?}"),
            _ => format!("after {count} actions, of which the last are {listed:?}"),
        };
        Fault(format!("the game \"{name}\" fails with seed {seed}, {place}: {cause}"))
    }
}
