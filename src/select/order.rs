//! The seeded order of a local set.

use crate::error::Result;
use crate::memory;
use crate::numeric::Random;

/// Each position in `copies`, as often as it says or else `once`, shuffled.
pub fn shuffled(copies: &[u32], once: bool, seed: i64) -> Result<Vec<u32>> {
    let times = |&copies: &u32| if once { 1 } else { copies as usize };
    let mut order = memory::with_capacity(copies.iter().map(times).sum())?;
    for (position, copies) in (0..).zip(copies) {
        order.extend(std::iter::repeat_n(position, times(copies)));
    }
    Random::new(seed).shuffle(&mut order);
    Ok(order)
}
