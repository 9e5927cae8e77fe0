//! The module `lazymeta._core`, on which the scikit-learn estimators stand. No call holds the GIL
//! while the core works.

mod blend;
mod search;
mod table;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use super::panic_message;
use crate::error::{Error, Result};

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// For pickle: a function that makes an object again, and its bytes and options.
type Recipe<'py, Options> = (Bound<'py, PyAny>, (Vec<u8>, Options));
type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

#[pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use super::{blend::Blend, search::Search};
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        }
    }
}

/// Runs `work` without the GIL. PyO3's own exception for a panic would pass `except Exception`.
fn guard<T: Send, E: Send + Into<PyErr>>(
    py: Python,
    work: impl FnOnce() -> std::result::Result<T, E> + Send,
) -> PyResult<T> {
    let outcome = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    outcome.map_err(|panic| PyRuntimeError::new_err(panic_message(&*panic)))?.map_err(Into::into)
}

/// The same, until Ctrl-C. Python handles signals only on its main thread, so that one just waits.
fn stoppable<T: Send>(
    py: Python,
    work: impl FnOnce(&AtomicBool) -> Result<T> + Send,
) -> PyResult<T> {
    let stop = &AtomicBool::new(false);
    guard(py, || {
        thread::scope(|scope| -> PyResult<T> {
            let (alive, watcher) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                work(stop)
            })?;
            while watcher.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.store(true, Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic))?)
        })
    })
}

/// Rows of `width` values each, one after another.
fn matrix<T: Element>(py: Python, values: Vec<T>, width: usize) -> PyResult<Matrix<T>> {
    let rows = values.len() / width.max(1);
    PyArray1::from_vec(py, values).reshape([rows, width])
}
