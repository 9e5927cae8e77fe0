//! The core's objects by number. Java never holds an address, so a stale handle is an error and not
//! a crash, and an object that is freed during a call lives until that call ends.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use crate::cells::Survey;
use crate::dataset::Dataset;
use crate::error::{Error, Result};
use crate::explain::Explainer;
use crate::model::Model;

pub enum Held {
    Dataset(Box<Dataset>),
    Model(Box<Model>),
    Explainer(Arc<Explainer>),
    Survey(Box<Survey>),
    /// What is left of a dataset whose fit failed.
    Nothing,
}

struct Entry {
    held: RwLock<Held>,
    /// Set when the handle is freed, to stop a fit that is still running.
    freed: AtomicBool,
}

static ENTRIES: RwLock<BTreeMap<i64, Arc<Entry>>> = RwLock::new(BTreeMap::new());
static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);

impl From<Dataset> for Held {
    fn from(dataset: Dataset) -> Self {
        Self::Dataset(dataset.into())
    }
}

pub fn insert(held: impl Into<Held>) -> i64 {
    let handle = NEXT_HANDLE.fetch_add(1, Relaxed);
    let entry = Entry { held: RwLock::new(held.into()), freed: AtomicBool::new(false) };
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

/// Reads a dataset, which may be a model's.
pub fn read<T>(handle: i64, action: impl FnOnce(&Dataset) -> Result<T>) -> Result<T> {
    learn(handle, |dataset, _| action(dataset))
}

/// As [`read`], with the flag that stops a fit.
pub fn learn<T>(handle: i64, action: impl FnOnce(&Dataset, &AtomicBool) -> Result<T>) -> Result<T> {
    let entry = find(handle)?;
    match &*entry.held.read().map_err(damaged)? {
        Held::Dataset(dataset) => action(dataset, &entry.freed),
        Held::Model(model) => action(model.dataset(), &entry.freed),
        _ => Err(mistaken()),
    }
}

pub fn read_model<T>(handle: i64, action: impl FnOnce(&Model) -> Result<T>) -> Result<T> {
    match &*find(handle)?.held.read().map_err(damaged)? {
        Held::Model(model) => action(model),
        _ => Err(mistaken()),
    }
}

pub fn explainer(handle: i64) -> Result<Arc<Explainer>> {
    match &*find(handle)?.held.read().map_err(damaged)? {
        Held::Explainer(explainer) => Ok(explainer.clone()),
        _ => Err(mistaken()),
    }
}

pub fn survey<T>(handle: i64, action: impl FnOnce(&mut Survey) -> Result<T>) -> Result<T> {
    write(handle, |held| match held {
        Held::Survey(survey) => action(survey),
        _ => Err(mistaken()),
    })
}

pub fn write<T>(handle: i64, action: impl FnOnce(&mut Held) -> Result<T>) -> Result<T> {
    action(&mut *find(handle)?.held.write().map_err(damaged)?)
}

/// Replaces a dataset with the model that is made of it. `make` also gets the flag that stops a fit.
pub fn into_model(
    handle: i64,
    make: impl FnOnce(Dataset, &AtomicBool) -> Result<Model>,
) -> Result<()> {
    let entry = find(handle)?;
    let mut held = entry.held.write().map_err(damaged)?;
    let Held::Dataset(dataset) = std::mem::replace(&mut *held, Held::Nothing) else {
        return Err(mistaken());
    };
    *held = Held::Model(make(*dataset, &entry.freed)?.into());
    Ok(())
}

fn find(handle: i64) -> Result<Arc<Entry>> {
    let entries = ENTRIES.read().unwrap_or_else(PoisonError::into_inner);
    entries.get(&handle).cloned().ok_or_else(|| Error::Invalid("the model has been freed".into()))
}

pub fn mistaken() -> Error {
    Error::Invalid("the handle is of another kind".into())
}

fn damaged<T>(_: PoisonError<T>) -> Error {
    Error::Invalid("an internal error damaged the model: build it again".into())
}
