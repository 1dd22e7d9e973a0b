//! One state of a duel, in eight bytes.

use std::hash::{Hash, Hasher};

use crate::battle::clash::MAX_POSITION;

/// What a state remembers of one force.
pub(super) mod mark {
    pub(crate) const TRIED_INDIRECT: u8 = 1;
    pub(crate) const JUST_INDIRECT: u8 = 2;
    pub(crate) const CONFUSED: u8 = 4;
    /// How many sets of the marks above there are. Those below come only with the end.
    pub(crate) const SETS: usize = 8;
    pub(crate) const FLEEING: u8 = 8;
    pub(crate) const GONE: u8 = 16;
}

/// All that changes in a [`Duel`](super::Duel).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct DuelState {
    /// 0 once it is over.
    pub(super) round: u16,
    pub(super) position: i16,
    pub(super) casualties: [u8; 2],
    pub(super) marks: [u8; 2],
}

impl DuelState {
    /// Whether only the aftermath is left.
    pub fn is_over(self) -> bool {
        self.round == 0
    }

    /// Blue's casualties, and then red's.
    pub fn casualties(self) -> [i32; 2] {
        self.casualties.map(i32::from)
    }

    /// Blue's [position](crate::battle::Situation::position).
    pub fn position(self) -> i32 {
        self.position.into()
    }

    /// This state with other casualties, each below 100.
    pub fn with_casualties(self, casualties: [i32; 2]) -> DuelState {
        DuelState { casualties: casualties.map(|each| each.clamp(0, 99) as u8), ..self }
    }

    /// This state with another position.
    pub fn at(self, position: i32) -> DuelState {
        DuelState { position: position.clamp(-2 * MAX_POSITION, 2 * MAX_POSITION) as i16, ..self }
    }
}

impl Hash for DuelState {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [a, b] = self.round.to_le_bytes();
        let [c, d] = self.position.to_le_bytes();
        let ([e, f], [g, h]) = (self.casualties, self.marks);
        hasher.write_u64(u64::from_le_bytes([a, b, c, d, e, f, g, h]));
    }
}
