//! An architecture as a value, so that a setting or a file can name one.

use std::fmt;

#[cfg(feature = "burn")]
use burn::tensor::Device;

#[cfg(feature = "burn")]
use crate::architecture::Architecture;
#[cfg(feature = "burn")]
use crate::module::{self, Loaded};
use crate::native;
use crate::shape::{Layers, Parameter, Shape};

/// How to make the networks of one architecture.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Blueprint {
    /// The architecture's.
    pub name: &'static str,
    pub(crate) layers: Layers,
    pub(crate) parameters: fn(Shape) -> Vec<Parameter>,
    #[cfg(feature = "burn")]
    pub(crate) load: fn(Shape, &[f32], &Device) -> Box<dyn Loaded>,
}

impl Blueprint {
    /// The name of the architecture that has native code, and that every model of format 1 has.
    pub const DEFAULT: &str = native::NAME;

    #[cfg(not(feature = "burn"))]
    pub(crate) const NATIVE: Blueprint =
        Blueprint { name: native::NAME, layers: native::LAYERS, parameters: native::parameters };

    #[cfg(feature = "burn")]
    pub(crate) const fn of<A: Architecture>() -> Blueprint {
        Blueprint {
            name: A::NAME,
            layers: A::LAYERS,
            parameters: module::parameters::<A>,
            load: module::load::<A>,
        }
    }

    pub(crate) fn is_native(self) -> bool {
        self.name == native::NAME
    }

    /// The tensors of a network of this `shape`. Where there is native code, burn is not asked.
    pub(crate) fn parameters(self, shape: Shape) -> Vec<Parameter> {
        if self.is_native() { native::parameters(shape) } else { (self.parameters)(shape) }
    }
}

impl PartialEq for Blueprint {
    fn eq(&self, other: &Blueprint) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
