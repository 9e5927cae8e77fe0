//! The core through its public API. The property tests are seeded, and a failure names its seed.

mod awkward;
mod blend;
mod local_sets;
mod nearest;
mod plain;
mod refusals;
