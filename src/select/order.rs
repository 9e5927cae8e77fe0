//! The seeded order of a local set.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Result, memory};

/// Each position in `copies`, as often as it says or else `once`, shuffled.
///
/// Saved models must keep their predictions, so the generator is a named one and the shuffle is
/// written out: `rand` may change its own between releases.
pub fn shuffled(copies: &[u32], once: bool, seed: i64) -> Result<Vec<u32>> {
    let times = |&copies: &u32| if once { 1 } else { copies as usize };
    let mut order = memory::with_capacity(copies.iter().map(times).sum())?;
    for (position, copies) in (0..).zip(copies) {
        order.extend(std::iter::repeat_n(position, times(copies)));
    }
    let mut random = Pcg64Mcg::seed_from_u64(seed as u64);
    for last in (1..order.len()).rev() {
        let pick = (u128::from(random.next_u64()) * (last as u128 + 1)) >> 64;
        order.swap(last, pick as usize);
    }
    Ok(order)
}
