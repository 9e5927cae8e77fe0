//! The core of LazyMeta: which training rows lie near a query, and what they say of its class.
//!
//! A [`Dataset`] holds the training rows. [`Dataset::nearest`] is exact k-nearest search, and
//! [`Dataset::select`] builds the replicated local sets of Galván, Valls, Lecomte and Isasi.
//! Results are the same for every index, instruction set and thread count. A [`Blend`] learns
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
mod bridge;
mod dataset;
mod error;
mod format1;
mod index;
mod isa;
mod loss;
mod mapping;
mod memory;
mod nearest;
mod numeric;
mod profile;
mod rows;
mod scaled;
mod select;
mod settings;
mod space;
mod state;
mod threads;
mod training;

pub use blend::{Answer, Blend, BlendOptions, Candidate, Case, Part, Plan};
pub use dataset::Dataset;
pub use error::{Error, Result};
pub use format1::Format1Space;
pub use isa::InstructionSet;
pub use loss::{Score, Truth};
pub use nearest::{Exclusion, Neighbour};
pub use profile::{Contrast, Profile, Unusualness};
pub use rows::Rows;
pub use select::{Extent, Kernel, LocalSet, Neighbourhood};
pub use settings::{
    Attribute, Class, Distance, IndexKind, MAX_ATTRIBUTES, MAX_ROWS, Rules, Settings,
};
pub use space::{LearnedSpace, SpaceKind};
