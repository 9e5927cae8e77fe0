//! Works out what the cells of a table in text hold. The host splits and decodes the file.
//!
//! A column's type and notation depend on all of its cells, so a file is read twice. A [`Survey`]
//! first sees every row, in memory that does not grow with the rows. It then settles how each
//! column is read, and converts the rows of the second pass.

mod column;
mod evidence;
mod identifiers;
mod layout;
mod notation;
mod numerals;
mod survey;
mod timestamps;

pub use column::{Column, ColumnType};
pub use identifiers::Identity;
pub use layout::Layout;
pub use notation::{Kind, Notation, Quantity};
pub use numerals::is_gap;
pub use survey::{Settled, Survey};
