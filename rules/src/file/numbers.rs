//! The plain numbers of a game's data file.

/// Declares a struct `Numbers`, with each number's field, its key if that is spelled otherwise,
/// and the method of [`Value`](super::Value) that reads it.
macro_rules! numbers {
    ($($field:ident: $type:ty $(= $key:literal)?, $read:ident($($range:expr)?);)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Numbers {
            $(pub(crate) $field: $type,)*
        }

        impl Numbers {
            pub(super) const KEYS: &[&str] = &[$(numbers!(@key $field $($key)?)),*];

            pub(super) fn amend(
                &mut self,
                table: &$crate::file::Table,
            ) -> Result<(), $crate::file::FileError> {
                $(table.update(numbers!(@key $field $($key)?), &mut self.$field, |value| {
                    value.$read($($range)?)
                })?;)*
                Ok(())
            }

            pub(super) fn write(&self, out: &mut impl std::fmt::Write) -> std::fmt::Result {
                $(let written = numbers!(@written $read self.$field);
                writeln!(out, "{} = {written}", numbers!(@key $field $($key)?))?;)*
                Ok(())
            }
        }
    };
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };
    (@written percent $number:expr) => { $number.percent() };
    (@written $read:ident $number:expr) => { $number };
}

pub(crate) use numbers;
