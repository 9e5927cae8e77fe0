//! Datasets by number. Java never holds an address, so a stale handle is an error and not a crash,
//! and a dataset that is freed during a call lives until that call ends.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use crate::{Blend, Dataset, Error, Profile, Result};

struct Entry {
    dataset: RwLock<Dataset>,
    blend: OnceLock<Blend>,
    profile: OnceLock<Profile>,
    /// Set when the handle is freed, to stop a fit that is still running.
    freed: AtomicBool,
}

static ENTRIES: RwLock<BTreeMap<i64, Arc<Entry>>> = RwLock::new(BTreeMap::new());
static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);

pub fn insert(dataset: Dataset) -> i64 {
    let handle = NEXT_HANDLE.fetch_add(1, Relaxed);
    let entry = Entry {
        dataset: RwLock::new(dataset),
        blend: OnceLock::new(),
        profile: OnceLock::new(),
        freed: AtomicBool::new(false),
    };
    ENTRIES.write().unwrap_or_else(PoisonError::into_inner).insert(handle, Arc::new(entry));
    handle
}

pub fn remove(handle: i64) {
    let removed = ENTRIES.write().unwrap_or_else(PoisonError::into_inner).remove(&handle);
    // Freed here, with the table already unlocked.
    if let Some(entry) = removed {
        entry.freed.store(true, Relaxed);
    }
}

pub fn read<T>(handle: i64, action: impl FnOnce(&Dataset) -> Result<T>) -> Result<T> {
    action(&*find(handle)?.dataset.read().map_err(damaged)?)
}

/// As [`read`], with the flag that stops a fit.
pub fn fit<T>(handle: i64, action: impl FnOnce(&Dataset, &AtomicBool) -> Result<T>) -> Result<T> {
    let entry = find(handle)?;
    action(&*entry.dataset.read().map_err(damaged)?, &entry.freed)
}

pub fn write<T>(handle: i64, action: impl FnOnce(&mut Dataset) -> Result<T>) -> Result<T> {
    action(&mut *find(handle)?.dataset.write().map_err(damaged)?)
}

/// Gives the dataset its blend, unless it has one. `make` also gets the flag that stops a fit.
pub fn set_blend(
    handle: i64,
    make: impl FnOnce(&Dataset, &AtomicBool) -> Result<Blend>,
) -> Result<()> {
    let blend = fit(handle, make)?;
    find(handle)?.blend.get_or_init(|| blend);
    Ok(())
}

pub fn read_blend<T>(handle: i64, action: impl FnOnce(&Dataset, &Blend) -> Result<T>) -> Result<T> {
    let entry = find(handle)?;
    let blend =
        entry.blend.get().ok_or_else(|| Error::Invalid("no blend has been fitted".into()))?;
    action(&*entry.dataset.read().map_err(damaged)?, blend)
}

/// A profile is kept after its dataset is freed, so it gets its own entry, with an empty dataset.
pub fn insert_profile(
    handle: i64,
    make: impl FnOnce(&Dataset, &AtomicBool) -> Result<Profile>,
) -> Result<i64> {
    let profile = fit(handle, make)?;
    let own = insert(read(handle, |dataset| Dataset::new(dataset.settings.clone()))?);
    find(own)?.profile.get_or_init(|| profile);
    Ok(own)
}

pub fn read_profile<T>(
    handle: i64,
    action: impl FnOnce(&Dataset, &Profile) -> Result<T>,
) -> Result<T> {
    let entry = find(handle)?;
    let profile = entry.profile.get().ok_or_else(|| Error::Invalid("this is no profile".into()))?;
    action(&*entry.dataset.read().map_err(damaged)?, profile)
}

fn find(handle: i64) -> Result<Arc<Entry>> {
    let entries = ENTRIES.read().unwrap_or_else(PoisonError::into_inner);
    entries.get(&handle).cloned().ok_or_else(|| Error::Invalid("the model has been freed".into()))
}

fn damaged<T>(_: PoisonError<T>) -> Error {
    Error::Invalid("an internal error damaged the model: build it again".into())
}
