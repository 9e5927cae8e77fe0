//! Turns attributes into columns of numbers, which spaces and trends are learned from.

pub mod additive;
mod calendar;
mod columns;
mod encoding;
mod imputer;
mod linear;
mod ranking;
mod response;
mod sample;

pub use calendar::CalendarPart;
pub use columns::{Coding, Column, Source, label_of};
pub use encoding::Encoding;
pub use imputer::Imputer;
pub use linear::{Features, LinearMap};
pub use response::Response;
pub use sample::{MOST_TARGETS, Sample};
