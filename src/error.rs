//! What can go wrong. A failed call leaves its dataset as it was.

use std::collections::TryReserveError;

/// The result of any call.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A setting or the shape of an argument makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// One value cannot be measured. Both positions count from 0 within the call's rows.
    #[error("row {row}, attribute {attribute} (both from 0): {problem}")]
    BadValue {
        /// The row that holds the value.
        row: usize,
        /// The value's attribute.
        attribute: usize,
        /// What is wrong and what to do about it.
        problem: String,
    },
    /// The caller asked for the work to end.
    #[error("stopped")]
    Stopped,
    /// The system refused an allocation.
    #[error(
        "not enough native memory: use fewer rows or attributes, or leave the process more memory"
    )]
    OutOfMemory(#[from] TryReserveError),
}

impl From<serde_json::Error> for Error {
    fn from(cause: serde_json::Error) -> Self {
        Self::Invalid(format!("bad settings document: {cause}"))
    }
}

/// Returns [`Error::Invalid`] with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use require;
