//! Bringing amounts into the range in which a network learns well.

/// Maps any amount into −2 to 2, keeping amounts up to about `usual` apart.
#[inline]
pub(crate) fn squash(amount: f32, usual: f32) -> f32 {
    2.0 * amount / (usual + amount.abs())
}

/// Maps odds into −2 to 2, with even odds at 0 and inverse odds opposite.
#[inline]
pub(crate) fn balance(odds: f32) -> f32 {
    2.0 * (odds - 1.0) / (odds + 1.0)
}
