//! Seeded choices. Saved models must keep their predictions, so the generator is a named one and
//! the shuffle is written out: `rand` may change its own between releases.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: i64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed as u64))
    }

    /// A random integer in `0..end`.
    pub fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.0.next_u64()) * end as u128) >> 64) as usize
    }

    /// A random number from 0 up to 1.
    pub fn share(&mut self) -> f64 {
        self.below(1 << 30) as f64 / f64::from(1 << 30)
    }

    /// -1 or 1.
    pub fn sign(&mut self) -> f64 {
        [-1.0, 1.0][self.below(2)]
    }

    /// Moves a random choice of the items to the front, and returns it.
    pub fn choose<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for first in 0..count {
            items.swap(first, first + self.below(items.len() - first));
        }
        &items[..count]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
