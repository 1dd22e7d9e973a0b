//! What runs the networks.

#[cfg(feature = "burn")]
use burn::tensor::Device;
use sandtable_models::{Network, Policy};

/// What runs the networks, both to act and to learn. They agree but for the last digits, so a run may change between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The network's own code, on the processor. It is the fastest at the usual widths. An
    /// architecture that has none runs on burn.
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

    /// The device on which burn runs `network`, unless the native code does.
    #[cfg(feature = "burn")]
    pub(crate) fn device(self, network: &Network) -> Option<Device> {
        match self {
            Backend::Native if network.has_native_code() => None,
            Backend::Native | Backend::Burn => Some(Device::flex()),
            #[cfg(feature = "gpu")]
            Backend::Gpu => Some(Device::wgpu(burn::tensor::DeviceKind::DefaultDevice)),
        }
    }

    /// Makes `network` ready to act.
    pub(crate) fn policy(self, network: Network) -> Policy {
        #[cfg(feature = "burn")]
        if let Some(device) = self.device(&network) {
            return Policy::on(network, device);
        }
        Policy::new(network)
    }
}
