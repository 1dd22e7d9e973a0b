//! Enums whose values people type by name.

/// Declares an enum with the name of each value in files, in JSON and in messages.
macro_rules! named {
    ($(#[$about:meta])* $vis:vis enum $type:ident {
        $($(#[$doc:meta])* $value:ident = $name:literal,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema)]
        $vis enum $type {
            $(#[doc = concat!("`", $name, "`.")] $(#[$doc])* #[serde(rename = $name)] $value,)*
        }

        impl $type {
            /// Every value.
            #[doc(hidden)]
            $vis const ALL: [$type; [$($name),*].len()] = [$($type::$value),*];

            /// Its name, as people type it.
            $vis const fn name(self) -> &'static str {
                match self {
                    $($type::$value => $name,)*
                }
            }

            #[allow(dead_code, reason = "not every such enum is read from a file")]
            pub(crate) fn names() -> impl Iterator<Item = (&'static str, $type)> + Clone {
                $type::ALL.into_iter().map(|value| (value.name(), value))
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(super) use named;
