//! The core through its public API. The property tests are seeded, and a failure names its seed.

mod awkward;
mod blend;
mod cells;
mod certainty;
mod columns;
mod effects;
mod layers;
mod local_sets;
mod nearest;
mod plain;
mod quality;
mod race;
mod ranks;
mod refusals;
mod tables;
