//! Allocation that fails with an error. Rust's default is to abort, which would end the host JVM,
//! so everything that grows with the data goes through here or through `try_reserve`.

use crate::error::Result;

pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    prefer_huge_pages(&items);
    Ok(items)
}

/// Makes room for `more` items.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if more > items.capacity() - items.len() {
        items.try_reserve(more)?;
        prefer_huge_pages(items);
    }
    Ok(())
}

/// Filling fresh memory takes six times as long in small pages, and many systems give huge ones
/// only on request. A refusal does no harm.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn prefer_huge_pages<T>(items: &Vec<T>) {
    const WORTH_ASKING: usize = 4 << 20;
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= WORTH_ASKING {
        // SAFETY: `sysconf` only reads. The advice covers the pages of a live allocation, and
        // changes neither their contents nor who may use them.
        unsafe {
            let offset = items.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let page = items.as_ptr().wrapping_byte_sub(offset).cast_mut().cast();
            libc::madvise(page, offset + bytes, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &[T]) {}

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

pub fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    collect(items.iter().copied())
}

/// Lengthens `items` to `len` with copies of `value`.
pub fn grow<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<()> {
    reserve(items, len - items.len())?;
    items.resize(len, value);
    Ok(())
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
