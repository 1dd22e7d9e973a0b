//! Which slots of a menu are open: the legal actions.

/// An action mask: a set of slots, each a number below [`Mask::SLOTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(alias("action_mask"))]
pub struct Mask(u32);

impl Mask {
    /// The most slots that a menu has.
    #[doc(alias("num_actions"))]
    pub const SLOTS: usize = 32;

    /// Whether `slot` is open.
    pub fn contains(self, slot: usize) -> bool {
        slot < Mask::SLOTS && self.0 >> slot & 1 == 1
    }

    /// Whether no slot is open.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many slots are open.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The open slots, from the lowest.
    #[doc(alias("legal_actions"))]
    pub fn slots(self) -> impl Iterator<Item = usize> {
        (0..Mask::SLOTS).filter(move |&slot| self.contains(slot))
    }

    /// The slots that are open in both.
    #[doc(hidden)]
    pub fn and(self, other: Mask) -> Mask {
        Mask(self.0 & other.0)
    }

    /// The open slot of a `row` of an [`Observation`](crate::Observation).
    pub fn slot_of(self, row: usize) -> usize {
        (0..row).fold(self.0, |bits, _| bits & bits.wrapping_sub(1)).trailing_zeros() as usize
    }

    /// The row of an open `slot` in an [`Observation`](crate::Observation).
    pub fn row_of(self, slot: usize) -> usize {
        (self.0 & ((1 << slot) - 1)).count_ones() as usize
    }
}

impl FromIterator<usize> for Mask {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> Mask {
        Mask(slots.into_iter().fold(0, |bits, slot| {
            assert!(slot < Mask::SLOTS, "a menu has no slot {slot}");
            bits | 1 << slot
        }))
    }
}

/// The open slots of a [wide menu](crate::Menu::open_wide): those of a [`Mask`], and as many again,
/// which are numbered on from [`Mask::SLOTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct WideMask(u64);

impl WideMask {
    /// The most slots that a wide menu has.
    pub const SLOTS: usize = 2 * Mask::SLOTS;

    /// The slots of `mask`, and the `extras` after them.
    pub fn new(mask: Mask, extras: Mask) -> WideMask {
        WideMask(u64::from(mask.0) | u64::from(extras.0) << Mask::SLOTS)
    }

    /// Its two halves.
    pub fn split(self) -> [Mask; 2] {
        [Mask(self.0 as u32), Mask((self.0 >> Mask::SLOTS) as u32)]
    }

    /// Whether `slot` is open.
    pub fn contains(self, slot: usize) -> bool {
        slot < WideMask::SLOTS && self.0 >> slot & 1 == 1
    }

    /// Whether no slot is open.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The open slots, from the lowest, which is the order of their rows.
    pub fn slots(self) -> impl Iterator<Item = usize> + Clone {
        let rests = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }

    /// The slots that are open in both.
    pub fn and(self, other: WideMask) -> WideMask {
        WideMask(self.0 & other.0)
    }

    /// The open slot of a `row`.
    pub fn slot_of(self, row: usize) -> usize {
        self.slots().nth(row).unwrap_or(WideMask::SLOTS)
    }

    /// The row of an open `slot`.
    pub fn row_of(self, slot: usize) -> usize {
        (self.0 & ((1 << slot) - 1)).count_ones() as usize
    }
}

impl FromIterator<usize> for WideMask {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> WideMask {
        WideMask(slots.into_iter().fold(0, |bits, slot| bits | 1 << slot))
    }
}
