//! Models by number. Java never holds an address, so a stale handle is an error and not a crash,
//! and a model that is freed during a call lives until that call ends.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use crate::{Dataset, Error, Result};

type Shared = Arc<RwLock<Dataset>>;

static MODELS: RwLock<BTreeMap<i64, Shared>> = RwLock::new(BTreeMap::new());
static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);

pub fn insert(model: Dataset) -> i64 {
    let (handle, model) = (NEXT_HANDLE.fetch_add(1, Relaxed), Arc::new(RwLock::new(model)));
    MODELS.write().unwrap_or_else(PoisonError::into_inner).insert(handle, model);
    handle
}

pub fn remove(handle: i64) {
    let removed = MODELS.write().unwrap_or_else(PoisonError::into_inner).remove(&handle);
    // Freed here, with the table already unlocked.
    drop(removed);
}

pub fn read<T>(handle: i64, action: impl FnOnce(&Dataset) -> Result<T>) -> Result<T> {
    let model = find(handle)?;
    action(&*model.read().map_err(damaged)?)
}

pub fn write<T>(handle: i64, action: impl FnOnce(&mut Dataset) -> Result<T>) -> Result<T> {
    let model = find(handle)?;
    action(&mut *model.write().map_err(damaged)?)
}

fn find(handle: i64) -> Result<Shared> {
    let models = MODELS.read().unwrap_or_else(PoisonError::into_inner);
    models.get(&handle).cloned().ok_or_else(|| Error::Invalid("the model has been freed".into()))
}

fn damaged<T>(_: PoisonError<T>) -> Error {
    Error::Invalid("an internal error damaged the model: build it again".into())
}
