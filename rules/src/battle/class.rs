//! The special classes in which a force can have superiority.

use super::named::named;

named! {
    /// A special class of troops.
    #[non_exhaustive]
    pub enum Class {
        Air = "air",
        Armor = "armor",
        Artillery = "artillery",
        /// Command, control, communications and intelligence.
        C3i = "c3i",
        Cavalry = "cavalry",
        /// It counts in a siege.
        Engineering = "engineering",
        Fire = "fire",
        Insubstantial = "insubstantial",
        /// It counts on a coast and at sea.
        Naval = "naval",
        /// Reconnaissance, which helps a raid and never adds to the roll itself.
        Rec = "rec",
    }
}

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Classes(u16);

impl Classes {
    pub(super) fn has(self, class: Class) -> bool {
        self.0 >> class as u16 & 1 == 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Class> {
        Class::ALL.into_iter().filter(move |&class| self.has(class))
    }
}

impl FromIterator<Class> for Classes {
    fn from_iter<I: IntoIterator<Item = Class>>(classes: I) -> Classes {
        Classes(classes.into_iter().fold(0, |bits, class| bits | 1 << class as u16))
    }
}
