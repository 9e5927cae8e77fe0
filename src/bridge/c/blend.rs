//! The C API's functions for a blend.

use std::ffi::c_char;
use std::ptr;

use super::{LazymetaRows, LazymetaStatus, dataset, guard, present, text};
use crate::error::require;
use crate::model::{BlendOptions, Model};

/// A fitted blend with its training rows, ready for queries from any number of threads.
pub struct LazymetaBlend(Model);

/// Copies the training rows and fits a new `*blend` to them, which is null after a failure. The
/// settings name the class. `weights` may be null, and then all rows weigh the same.
///
/// # Safety
///
/// As for `lazymeta_create`. `weights` has one for each row. `options`, a JSON document, ends with
/// a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lazymeta_blend_fit(
    settings: *const c_char,
    rows: Option<&LazymetaRows>,
    weights: *const f64,
    options: *const c_char,
    blend: *mut *mut LazymetaBlend,
) -> LazymetaStatus {
    guard(|| {
        require!(!blend.is_null(), "`blend` is null");
        // SAFETY: `blend` is not null, so the caller vouches for it.
        unsafe { blend.write(ptr::null_mut()) };
        // SAFETY: the caller vouches for the NULs and the lengths.
        let (options, dataset) =
            unsafe { (text(options, "options")?, dataset(settings, rows, weights)?) };
        let model = serde_json::from_str::<BlendOptions>(options)?.fit(dataset)?;
        // SAFETY: as for the first write.
        unsafe { blend.write(Box::into_raw(Box::new(LazymetaBlend(model)))) };
        Ok(())
    })
}

/// Writes each query's answer in turn: a probability for each label, or one number. `length` is
/// the room in `answers`, and must be just that. Nothing is written on a failure.
///
/// # Safety
///
/// Each pointer is null or valid. The arrays of `queries` are as long as its fields and the
/// settings say, and `answers` has room for `length` numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lazymeta_blend_predict(
    blend: Option<&LazymetaBlend>,
    queries: Option<&LazymetaRows>,
    answers: *mut f64,
    length: usize,
) -> LazymetaStatus {
    guard(|| {
        let LazymetaBlend(model) = present(blend, "blend")?;
        let dataset = model.dataset();
        // SAFETY: the caller vouches for the lengths.
        let queries = unsafe { present(queries, "queries")?.view(dataset) }?;
        let needed = queries.len().saturating_mul(dataset.class()?.outputs());
        require!(length == needed, "the answers take {needed} numbers, not {length}");
        if length > 0 {
            require!(
                !answers.is_null() && answers.is_aligned(),
                "`answers` is null or not aligned"
            );
            let found = model.predict(queries)?;
            // SAFETY: `found` is our own and `length` long, and the caller vouches for the room.
            unsafe { ptr::copy_nonoverlapping(found.as_ptr(), answers, length) };
        }
        Ok(())
    })
}

/// Frees a blend. Null is ignored.
///
/// # Safety
///
/// `blend` comes from `lazymeta_blend_fit`, and no other call uses it now or later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lazymeta_blend_free(blend: *mut LazymetaBlend) {
    if !blend.is_null() {
        // SAFETY: `lazymeta_blend_fit` made it from a box, and the caller gives it up.
        drop(unsafe { Box::from_raw(blend) });
    }
}
