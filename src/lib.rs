//! The geometry of lazy learning: which training rows lie near a query, and how often each counts.
//!
//! A [`Model`] holds the training rows. [`Model::nearest`] is exact k-nearest search, and
//! [`Model::select`] builds the replicated local sets of Galván, Valls, Lecomte and Isasi.
//! Results are the same for every index, instruction set and thread count.
//!
//! ```
//! use lazymeta::{Attribute, Extent, Model, Neighbourhood, Rows, Settings};
//! use ndarray::array;
//!
//! let mut model = Model::new(Settings::new(vec![Attribute::Numeric]))?;
//! model.add(Rows::dense(array![[0.0], [1.0], [2.0], [10.0]].view())?)?;
//!
//! let within = Neighbourhood::new(Extent::Radius(0.2));
//! let sets = model.select(Rows::dense(array![[0.25]].view())?, &[], &[within])?;
//! assert_eq!(sets[0].rows, [0, 1, 2]);
//! assert_eq!(sets[0].copies, [3, 1, 1]);
//! # Ok::<(), lazymeta::Error>(())
//! ```

mod bridge;
mod error;
mod index;
mod isa;
mod learned;
mod memory;
mod model;
mod nearest;
mod rows;
mod select;
mod settings;
mod space;
mod threads;

pub use error::{Error, Result};
pub use isa::InstructionSet;
pub use learned::{LearnedSpace, Supervision};
pub use model::Model;
pub use nearest::{Exclusion, Neighbour};
pub use rows::Rows;
pub use select::{Extent, Kernel, LocalSet, Neighbourhood};
pub use settings::{Attribute, Distance, IndexKind, MAX_ATTRIBUTES, MAX_ROWS, Rules, Settings};
