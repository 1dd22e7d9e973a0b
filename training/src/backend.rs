//! What works out gradients.

#[cfg(feature = "burn")]
use burn::tensor::Device;
#[cfg(feature = "burn")]
use sandtable_models::autodiff;
use sandtable_models::{Loss, Network, Rows};

/// What works out gradients. They agree but for the last digits, so a run may change between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The network's own code, on the processor. It is the fastest at the usual widths.
    #[default]
    Native,
    /// burn, on the processor.
    #[cfg(feature = "burn")]
    Burn,
    /// burn, on the graphics card that wgpu prefers.
    #[cfg(feature = "gpu")]
    Gpu,
}

impl Backend {
    /// Those that this build has, by name.
    #[doc(hidden)]
    pub const NAMES: &[(&str, Backend)] = &[
        ("native", Backend::Native),
        #[cfg(feature = "burn")]
        ("burn", Backend::Burn),
        #[cfg(feature = "gpu")]
        ("gpu", Backend::Gpu),
    ];

    pub(crate) fn gradient(self, network: &Network, batch: &[Rows], loss: &mut Loss) -> Vec<f32> {
        match self {
            Backend::Native => network.gradient(batch, loss),
            #[cfg(feature = "burn")]
            Backend::Burn => autodiff::gradient(network, batch, loss, Device::flex()),
            #[cfg(feature = "gpu")]
            Backend::Gpu => {
                let device = Device::wgpu(burn::tensor::DeviceKind::DefaultDevice);
                autodiff::gradient(network, batch, loss, device)
            }
        }
    }
}
