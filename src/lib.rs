//! The core of LazyMeta: which training rows lie near a query, and what they say of its class.
//!
//! A [`Dataset`] holds the training rows. [`Dataset::nearest`] is exact k-nearest search, and
//! [`Dataset::select`] builds the replicated local sets of Galván, Valls, Lecomte and Isasi.
//! Results are the same for every index, instruction set and thread count. A [`Model`] learns
//! spaces from a dataset, and answers each query with kernel models of its nearest rows in them.
//!
//! ```
//! use lazymeta::{Attribute, Extent, Dataset, Neighbourhood, Rows, Settings};
//! use ndarray::array;
//!
//! let mut dataset = Dataset::new(Settings::new(vec![Attribute::Numeric]))?;
//! dataset.add(Rows::dense(array![[0.0], [1.0], [2.0], [10.0]].view())?)?;
//!
//! let within = Neighbourhood::new(Extent::Radius(0.2));
//! let sets = dataset.select(Rows::dense(array![[0.25]].view())?, &[], &[within])?;
//! assert_eq!(sets[0].rows, [0, 1, 2]);
//! assert_eq!(sets[0].copies, [3, 1, 1]);
//! # Ok::<(), lazymeta::Error>(())
//! ```

mod blend;
#[cfg(any(feature = "c", feature = "java", feature = "python"))]
mod bridge;
pub mod cells;
mod dataset;
mod distance;
mod error;
mod explain;
mod features;
pub mod frame;
mod index;
mod isa;
mod legacy;
mod loss;
mod memory;
mod model;
mod nearest;
mod numeric;
pub mod quality;
mod race;
mod ranks;
mod record;
mod rows;
mod scaled;
mod select;
mod settings;
mod space;
mod threads;
mod training;
mod validation;

pub use blend::{Answer, Candidate, Case, Certainty, Part, Plan, Prediction};
pub use dataset::{Batch, Dataset};
pub use distance::Distance;
pub use error::{Error, Result};
pub use explain::{Effect, Effects, Explainer, Player, Probes, Unusualness};
pub use isa::InstructionSet;
pub use legacy::format1::Format1Space;
pub use loss::{Score, Truth};
pub use model::{BlendOptions, LearnedSpace, Model, Queries, has_outgrown};
pub use nearest::{Exclusion, Neighbour};
pub use race::{Budget, Race, Standings};
pub use ranks::Ranks;
pub use rows::{Rows, Text};
pub use select::{Extent, Kernel, LocalSet, Neighbourhood};
pub use settings::{Attribute, Class, IndexKind, MAX_ATTRIBUTES, MAX_ROWS, Rules, Settings};
pub use space::SpaceKind;
pub use threads::help_received;
pub use validation::HeldOut;
