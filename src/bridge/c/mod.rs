//! The C API. `lazymeta.h` is generated from this module, doc comments included, and
//! `docs/c-api.md` is its manual.

mod blend;

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use super::panic_message;
use crate::dataset::{Batch, Dataset};
use crate::error::{Error, Result, require};
use crate::memory;
use crate::rows::Rows;
use crate::select::Neighbourhood;
use crate::settings::{Rules, Settings};

/// How a call ended. After a failure, `lazymeta_last_error` tells more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LazymetaStatus {
    /// The call succeeded.
    Ok = 0,
    /// A pointer is null, or a document or the shape of an argument makes no sense.
    Invalid = 1,
    /// A value in a row has no distance, such as an infinite one.
    BadValue = 2,
    /// The system refused an allocation.
    OutOfMemory = 3,
    /// A bug in the core.
    Internal = 4,
}

/// Training rows, ready for queries from any number of threads.
pub struct LazymetaModel(Dataset);

/// Training rows or queries. A missing value is NaN. An empty array may be null.
#[repr(C)]
pub struct LazymetaRows {
    /// The number of rows.
    pub count: usize,
    /// Every value of dense rows, or the stored values of sparse ones, row after row.
    pub values: *const f64,
    /// Where each sparse row ends in `values`. Null for dense rows.
    pub ends: *const u32,
    /// The attribute of each value, ascending within a sparse row. Null for dense rows.
    pub attributes: *const u32,
}

/// A training row near a query.
#[repr(C)]
pub struct LazymetaNeighbour {
    /// The row's number, from 0.
    pub row: u32,
    /// The distance before any root is taken, on which ties are decided.
    pub sum: f64,
}

/// The training set of one local model.
#[repr(C)]
pub struct LazymetaLocalSet {
    /// The query's number, from 0.
    pub query: usize,
    /// The neighbourhood's place in the document, from 0.
    pub neighbourhood: usize,
    /// The length of `rows` and `copies`. With 0, a model of all training rows should answer.
    pub selected: usize,
    /// The selected rows, ascending.
    pub rows: *const u32,
    /// How often each of them counts.
    pub copies: *const u32,
    /// The length of `order`.
    pub entries: usize,
    /// The seeded order in which a learner gets the rows, as positions in `rows`.
    pub order: *const u32,
}

/// Receives the neighbours of one query, which live until it returns.
pub type LazymetaNeighboursCallback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        query: usize,
        neighbours: *const LazymetaNeighbour,
        count: usize,
    ),
>;

/// Receives one local set, which lives until it returns.
pub type LazymetaLocalSetCallback =
    Option<unsafe extern "C" fn(context: *mut c_void, set: *const LazymetaLocalSet)>;

/// Copies the training rows into a new `*model`, which is null after a failure.
///
/// # Safety
///
/// Each pointer is null or valid. `settings`, a JSON document, ends with a NUL. The arrays of
/// `rows` are as long as its fields and the settings say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lazymeta_create(
    settings: *const c_char,
    rows: Option<&LazymetaRows>,
    model: *mut *mut LazymetaModel,
) -> LazymetaStatus {
    guard(|| {
        require!(!model.is_null(), "`model` is null");
        // SAFETY: `model` is not null, so the caller vouches for it.
        unsafe { model.write(ptr::null_mut()) };
        // SAFETY: the caller vouches for the NUL and the lengths.
        let built = unsafe { dataset(settings, rows, ptr::null()) }?;
        // SAFETY: as for the first write.
        unsafe { model.write(Box::into_raw(Box::new(LazymetaModel(built)))) };
        Ok(())
    })
}

/// Gives `receive` each query's `k` nearest rows and all that tie with the k-th: nearest first,
/// and ties in row order. It is called in query order on this thread, and not at all on a failure.
///
/// # Safety
///
/// Each pointer is null or valid, and the arrays of `queries` are as long as its fields and the
/// settings say. `receive` returns normally. `context` is only passed on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lazymeta_nearest(
    model: Option<&LazymetaModel>,
    queries: Option<&LazymetaRows>,
    k: usize,
    receive: LazymetaNeighboursCallback,
    context: *mut c_void,
) -> LazymetaStatus {
    guard(|| {
        let (LazymetaModel(model), receive) =
            (present(model, "model")?, present(receive, "receive")?);
        // SAFETY: the caller vouches for the lengths.
        let queries = unsafe { present(queries, "queries")?.view(model) }?;
        let found = model.nearest(queries, &[], k)?;
        let mut neighbours = memory::with_capacity(found.iter().map(Vec::len).max().unwrap_or(0))?;
        for (query, found) in found.iter().enumerate() {
            neighbours.clear();
            neighbours.extend(found.iter().map(|n| LazymetaNeighbour { row: n.row, sum: n.sum }));
            // SAFETY: the caller vouches for `receive`, and the array outlives the call.
            unsafe { receive(context, query, neighbours.as_ptr(), neighbours.len()) };
        }
        Ok(())
    })
}

/// Gives `receive` the local sets of each query in turn, one for each neighbourhood. It is called
/// on this thread, and not at all on a failure.
///
/// # Safety
///
/// As for `lazymeta_nearest`. `neighbourhoods`, a JSON document, ends with a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lazymeta_select(
    model: Option<&LazymetaModel>,
    queries: Option<&LazymetaRows>,
    neighbourhoods: *const c_char,
    receive: LazymetaLocalSetCallback,
    context: *mut c_void,
) -> LazymetaStatus {
    guard(|| {
        let (LazymetaModel(model), receive) =
            (present(model, "model")?, present(receive, "receive")?);
        // SAFETY: the caller vouches for the lengths.
        let queries = unsafe { present(queries, "queries")?.view(model) }?;
        // SAFETY: the caller vouches for the NUL.
        let document = unsafe { text(neighbourhoods, "neighbourhoods") }?;
        let neighbourhoods = Neighbourhood::list_from_json(document)?;
        for (number, set) in model.select(queries, &[], &neighbourhoods)?.iter().enumerate() {
            let set = LazymetaLocalSet {
                query: number / neighbourhoods.len(),
                neighbourhood: number % neighbourhoods.len(),
                selected: set.rows.len(),
                rows: set.rows.as_ptr(),
                copies: set.copies.as_ptr(),
                entries: set.order.len(),
                order: set.order.as_ptr(),
            };
            // SAFETY: the caller vouches for `receive`, and the set outlives the call.
            unsafe { receive(context, &set) };
        }
        Ok(())
    })
}

/// Why this thread's latest failed call failed, in UTF-8; empty if none has. The text lives until
/// the thread's next failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn lazymeta_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Frees a model. Null is ignored.
///
/// # Safety
///
/// `model` comes from `lazymeta_create`, and no other call uses it now or later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lazymeta_free(model: *mut LazymetaModel) {
    if !model.is_null() {
        // SAFETY: `lazymeta_create` made it from a box, and the caller gives it up.
        drop(unsafe { Box::from_raw(model) });
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The one place where failures become a status and a message.
fn guard(body: impl FnOnce() -> Result<()>) -> LazymetaStatus {
    // A panic leaves nothing half changed: queries only read, and an unfinished model is dropped.
    let (status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return LazymetaStatus::Ok,
        Ok(Err(error)) => (status_of(&error), error.to_string()),
        Err(payload) => (LazymetaStatus::Internal, panic_message(&*payload)),
    };
    // A message may quote a document, and JSON can spell a NUL.
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // Only a thread that is ending has no storage left. It still gets the status.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    status
}

fn status_of(error: &Error) -> LazymetaStatus {
    match error {
        Error::Invalid(_) | Error::Stopped => LazymetaStatus::Invalid,
        Error::BadValue { .. } => LazymetaStatus::BadValue,
        Error::OutOfMemory(_) => LazymetaStatus::OutOfMemory,
    }
}

/// # Safety
///
/// As for `lazymeta_create`, and `weights` is null or has one for each row.
unsafe fn dataset(
    settings: *const c_char,
    rows: Option<&LazymetaRows>,
    weights: *const f64,
) -> Result<Dataset> {
    // SAFETY: the caller vouches for the NUL.
    let settings = Settings::from_json(unsafe { text(settings, "settings") }?)?;
    require!(
        settings.rules == Rules::Paper,
        "WEKA's rules leave the ranges to the host, which C cannot set: leave out \"rules\""
    );
    let mut dataset = Dataset::new(settings)?;
    // SAFETY: the caller vouches for the lengths.
    let rows = unsafe { present(rows, "rows")?.view(&dataset) }?;
    // SAFETY: as above.
    let weights =
        unsafe { array(weights, if weights.is_null() { 0 } else { rows.len() }, "weights") }?;
    dataset.add(Batch { rows, weights, groups: &[] })?;
    Ok(dataset)
}

fn present<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| Error::Invalid(format!("`{name}` is null")))
}

/// # Safety
///
/// `start` is null, or begins a string that ends with a NUL and stays unchanged for `'a`.
unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    require!(!start.is_null(), "`{name}` is null");
    // SAFETY: it is not null, and the caller vouches for the rest.
    let bytes = unsafe { CStr::from_ptr(start) };
    bytes.to_str().map_err(|_| Error::Invalid(format!("`{name}` is not UTF-8")))
}

/// # Safety
///
/// `start` is null, or begins `len` items that stay unchanged for `'a`.
unsafe fn array<'a, T>(start: *const T, len: usize, name: &str) -> Result<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    require!(!start.is_null(), "`{name}` is null");
    require!(start.is_aligned(), "`{name}` is not aligned");
    require!(std::alloc::Layout::array::<T>(len).is_ok(), "`{name}` cannot be that long");
    // SAFETY: the pointer and the size have passed, and the caller vouches for the items.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

impl LazymetaRows {
    /// # Safety
    ///
    /// The arrays are as long as the fields and the model's attributes say.
    unsafe fn view(&self, model: &Dataset) -> Result<Rows<'_>> {
        let Rows { width, sparse, .. } = model.rows();
        if sparse.is_none() {
            require!(self.ends.is_null(), "rows with `ends` need \"sparse\": true in the settings");
            let len = self.count.saturating_mul(width);
            // SAFETY: dense rows hold `width` values each.
            return Rows::flat(width, unsafe { array(self.values, len, "values") }?);
        }
        // SAFETY: sparse rows have one end each.
        let ends = unsafe { array(self.ends, self.count, "ends") }?;
        let len = ends.last().map_or(0, |&end| end as usize);
        // SAFETY: the last end is the length of both arrays.
        let (attributes, values) = unsafe {
            (array(self.attributes, len, "attributes")?, array(self.values, len, "values")?)
        };
        Rows::sparse(width, ends, attributes, values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No known input makes the core panic, so the tests in C cannot try this.
    #[test]
    fn a_panic_becomes_a_status_and_a_message_on_its_own_thread() {
        // SAFETY: the text is copied before the thread's next call.
        let last_error = || unsafe { CStr::from_ptr(lazymeta_last_error()) }.to_owned();
        assert_eq!(guard(|| panic!("a bug")), LazymetaStatus::Internal);
        assert_eq!(&*last_error(), c"internal error in the LazyMeta core: a bug");
        assert_eq!(&*std::thread::spawn(last_error).join().unwrap(), c"");
    }
}
