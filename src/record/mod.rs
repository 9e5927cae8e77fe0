//! Model format 3: a version byte, one record as MessagePack with named fields, and its CRC-32.
//!
//! The records are types of their own, so the live ones are free to change. A released field keeps
//! its name and meaning. A new one needs a default that leaves older models as they were, and a new
//! version, so that older releases refuse it.

mod blend;
mod columns;
mod plan;
mod rows;
#[cfg(feature = "python")]
mod schema;
mod space;

pub use blend::*;
pub use columns::*;
pub use plan::*;
pub use rows::{ExamplesRecord, RowsRecord};
#[cfg(feature = "python")]
pub use schema::SchemaRecord;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use space::*;

use crate::error::{Error, Result, require};

const VERSION: u8 = 3;

#[derive(Serialize, Deserialize)]
pub struct ModelRecord {
    pub rows: RowsRecord,
    pub fit: FitRecord,
}

pub fn to_bytes(record: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = vec![VERSION];
    rmp_serde::encode::write_named(&mut bytes, record).map_err(damaged)?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let (content, checksum) = bytes.split_last_chunk().ok_or_else(|| damaged("it is cut short"))?;
    if crc32fast::hash(content).to_le_bytes() != *checksum || content.is_empty() {
        return Err(damaged("its checksum is wrong"));
    }
    require!(content[0] == VERSION, "the model was saved by a newer version of LazyMeta");
    rmp_serde::from_slice(&content[1..]).map_err(damaged)
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the saved model is damaged: {cause}"))
}

/// Converts both ways between a live enum without data and its record.
macro_rules! mirror {
    ($live:ty, $record:ident { $($variant:ident),+ }) => {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        pub enum $record { $($variant),+ }

        impl From<$live> for $record {
            fn from(live: $live) -> Self {
                match live { $(<$live>::$variant => Self::$variant),+ }
            }
        }

        impl From<$record> for $live {
            fn from(record: $record) -> Self {
                match record { $($record::$variant => Self::$variant),+ }
            }
        }
    };
}
use mirror;
