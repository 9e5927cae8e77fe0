//! The rows that a search has not yet ruled out, with their code sums.

use fearless_simd::{Level, dispatch, prelude::*};

use super::blocks::Blocks;
use super::products::{HALF_BLOCK, PerRow};
use crate::error::Result;
use crate::scaled::BLOCK;

/// A code sum in the high half and a row's place in the low one, so that entries compare by sum.
#[derive(Clone, Copy)]
pub struct Entry(i64);

impl Entry {
    #[inline(always)]
    pub fn sum(self) -> i32 {
        (self.0 >> 32) as i32
    }

    #[inline(always)]
    pub fn place(self) -> u32 {
        self.0 as u32
    }
}

pub struct ShortList {
    pub entries: Vec<Entry>,
}

impl ShortList {
    pub fn with_capacity(rows: usize) -> Self {
        Self { entries: Vec::with_capacity(rows) }
    }

    /// Adds a block's rows whose sum is at most `limit`, and tells `note` each sum.
    #[inline(always)]
    pub fn add_within<S: Simd>(
        &mut self,
        [low, high]: PerRow<S>,
        (blocks, block): (&Blocks, usize),
        limit: i32,
        mut note: impl FnMut(i32),
    ) -> Result<()> {
        let mut within =
            low.simd_le(limit).to_bitmask() | high.simd_le(limit).to_bitmask() << HALF_BLOCK;
        within &= (1 << blocks.filled(block)) - 1;
        let sums = [low.to_array(), high.to_array()];
        self.entries.try_reserve(BLOCK)?;
        while within != 0 {
            let position = within.trailing_zeros() as usize % BLOCK;
            within &= within - 1;
            let sum = sums.as_flattened()[position];
            note(sum);
            self.entries.push(Entry(i64::from(sum) << 32 | (block * BLOCK + position) as i64));
        }
        Ok(())
    }

    /// Keeps the rows whose sum is at most `limit`. `Vec::retain` would branch on each entry, and
    /// mispredict half of them.
    pub fn drop_beyond(&mut self, limit: i32) {
        let mut kept = 0;
        for index in 0..self.entries.len() {
            let entry = self.entries[index];
            self.entries[kept] = entry;
            kept += usize::from(entry.sum() <= limit);
        }
        self.entries.truncate(kept);
    }

    /// A limit that at least `k` rows are within, and at most `spare` more unless they tie. The
    /// list must have `k` rows. Bisection by vectorised counting is faster than selection.
    pub fn limit_for(&self, k: usize, spare: usize, level: Level) -> i32 {
        let sums = self.entries.iter().map(|entry| entry.sum());
        dispatch!(level, _ => {
            let (least, most) = sums.clone().fold((i32::MAX, 0), |(low, high), it| (low.min(it), high.max(it)));
            let (mut too_low, mut enough) = (least - 1, most);
            while enough - too_low > 1 {
                let middle = too_low.midpoint(enough);
                let within = sums.clone().map(|sum| u32::from(sum <= middle)).sum::<u32>() as usize;
                if (k..=k + spare).contains(&within) {
                    return middle;
                }
                (too_low, enough) = if within < k { (middle, enough) } else { (too_low, middle) };
            }
            enough
        })
    }
}
