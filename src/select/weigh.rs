//! From distances to numbers of copies.

use super::Kernel;
use crate::error::Result;
use crate::memory;

/// Added before rounding down, so that rounding error cannot lower a count that should be an exact
/// integer.
const FLOOR_GUARD: f64 = 1e-9;
/// Leaves a little weight to a row at the very edge.
const EDGE: f64 = 1.0001;

/// The rows among which weight is shared out.
#[derive(Clone, Copy)]
pub struct Population {
    pub rows: usize,
    /// The smallest positive distance, which stands in for a distance of 0.
    pub closest: f64,
    /// The sum of all their weights.
    pub weight: f64,
}

/// The copies of the selected rows. They share the weight among themselves, unless `all_rows`
/// gives the inverse-distance totals of the whole training set.
pub fn copies(
    mut distances: Vec<f64>,
    width: f64,
    kernel: Kernel,
    all_rows: Option<Population>,
) -> Result<Vec<u32>> {
    let positive = distances.iter().copied().filter(|&distance| distance > 0.0);
    let closest =
        all_rows.map_or_else(|| positive.fold(f64::INFINITY, f64::min), |all| all.closest);
    for distance in &mut distances {
        *distance = weight(kernel, *distance, width, closest);
    }
    let weights = distances;
    let (rows, total) = all_rows
        .map_or_else(|| (weights.len(), weights.iter().sum()), |all| (all.rows, all.weight));
    memory::collect(weights.iter().map(|weight| {
        // Without a usable total, all distances are 0 or have overflowed: the rows weigh the same.
        let share = if total.is_normal() { weight / total * rows as f64 } else { 1.0 };
        (share + FLOOR_GUARD) as u32 + 1
    }))
}

#[inline]
fn weight(kernel: Kernel, distance: f64, width: f64, closest: f64) -> f64 {
    let u = if width > 0.0 { distance / width } else { 0.0 };
    // `powi` may round differently on each platform.
    let cube = |x: f64| x * x * x;
    match kernel {
        Kernel::Inverse => 1.0 / distance.max(closest),
        Kernel::Linear => EDGE - u,
        Kernel::Epanechnikov => EDGE - u * u,
        Kernel::Tricube => cube(EDGE - cube(u)),
        Kernel::Gaussian => (-u * u).exp(),
        Kernel::Constant => 1.0,
    }
}
