//! The architectures that are built in. To add one, write its file and give it a line below.

use crate::blueprint::Blueprint;

macro_rules! architectures {
    ($($file:ident::$module:ident,)*) => {
        $(mod $file;)*

        pub(crate) const BUILT_IN: &[Blueprint] = &[$(Blueprint::of::<$file::$module>()),*];
    };
}

architectures! {
    deep_sets::DeepSets,
    attention::Attention,
}
