//! Fitted state as versioned bytes.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::require;
use crate::{Error, Result};

/// Any change to a serialised type needs a new version, and a migration.
const VERSION: u8 = 1;

pub fn to_bytes(state: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_extend(state, vec![VERSION]).map_err(damaged)
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    require!(bytes.first() == Some(&VERSION), "the model was saved by a newer version of LazyMeta");
    postcard::from_bytes(&bytes[1..]).map_err(damaged)
}

fn damaged(cause: postcard::Error) -> Error {
    Error::Invalid(format!("the saved state is damaged: {cause}"))
}
