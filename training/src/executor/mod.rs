//! Where an update's shards are played: on this process's threads, or by a cluster's workers.

pub(crate) mod cluster;
pub(crate) mod threads;
