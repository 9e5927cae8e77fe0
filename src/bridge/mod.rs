//! The JNI, C and Python entry points. They convert arguments and errors, and nothing else.

#![allow(unsafe_code, reason = "foreign callers hand over raw pointers")]

#[cfg(feature = "c")]
mod c;
#[cfg(feature = "java")]
mod java;
#[cfg(feature = "python")]
mod python;

use std::any::Any;

/// Describes a panic, which is always a bug in the core.
fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
    format!("internal error in the LazyMeta core: {}", text.unwrap_or("no message"))
}
