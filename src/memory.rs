//! Allocation that fails with an error. Rust's default is to abort, which would end the host JVM,
//! so everything that grows with the data goes through here or through `try_reserve`.

use crate::error::Result;

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}

pub fn collect<T>(source: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = with_capacity(source.len())?;
    items.extend(source);
    Ok(items)
}

/// Lengthens `items` to `len` with copies of `value`.
pub fn grow<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<()> {
    items.try_reserve(len - items.len())?;
    items.resize(len, value);
    Ok(())
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
