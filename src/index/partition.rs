//! Orders rows so that each node of a [`Tree`](super::tree::Tree) holds rows that lie together.
//!
//! A split is near the median of the lane that varies most. It goes by position, never by value, so
//! sorted input and duplicates give the same balanced tree as any other.

use super::tree::FANOUT;
use crate::error::Result;
use crate::memory;
use crate::scaled::BLOCK;
use crate::threads::Threads;

/// Rows looked at to choose a lane.
const SAMPLE: usize = 48;
/// Parts of this many rows are not worth sharing among threads.
const ONE_THREAD: usize = 8192;

/// The codes of some rows, one after another.
pub struct Codes {
    pub values: Vec<i16>,
    /// At least 1.
    pub lanes: usize,
}

impl Codes {
    /// The rows in tree order.
    pub fn tree_order(&self, threads: Threads) -> Result<Vec<u32>> {
        // An entry holds the row in its low half, and the key of the latest split above it.
        let mut entries =
            memory::collect((0..self.values.len() / self.lanes).map(|row| row as u64))?;
        let mut parts = vec![&mut entries[..]];
        while !parts.is_empty() {
            parts = threads
                .map(parts, |part| self.split_or_finish(part))?
                .into_iter()
                .flatten()
                .flatten()
                .collect();
        }
        memory::collect(entries.into_iter().map(|entry| entry as u32))
    }

    /// Writes out a row's code. That adds no error, so it returns 0.
    pub fn copy(&self, row: u32, code: &mut [i16]) -> f64 {
        code.copy_from_slice(self.of(row.into()));
        0.0
    }

    fn of(&self, entry: u64) -> &[i16] {
        &self.values[entry as u32 as usize * self.lanes..][..self.lanes]
    }

    fn split_or_finish<'e>(&self, entries: &'e mut [u64]) -> Result<Option<[&'e mut [u64]; 2]>> {
        if entries.len() > ONE_THREAD {
            return self.split(entries).map(Some);
        }
        self.split_fully(entries).map(|()| None)
    }

    fn split_fully(&self, entries: &mut [u64]) -> Result<()> {
        if entries.len() <= BLOCK {
            return Ok(());
        }
        self.split(entries)?.into_iter().try_for_each(|half| self.split_fully(half))
    }

    fn split<'e>(&self, entries: &'e mut [u64]) -> Result<[&'e mut [u64]; 2]> {
        let lane = self.most_varied_lane(entries)?;
        for entry in entries.iter_mut() {
            let key = (i32::from(self.of(*entry)[lane]) - i32::from(i16::MIN)) as u64;
            *entry = key << 32 | u64::from(*entry as u32);
        }
        // Split at a node boundary, so that each tree node's rows end up as one part.
        let node = BLOCK * FANOUT.pow(((entries.len() - 1) / BLOCK).ilog(FANOUT));
        let middle = entries.len().div_ceil(node) / 2 * node;
        entries.select_nth_unstable(middle);
        Ok(entries.split_at_mut(middle).into())
    }

    fn most_varied_lane(&self, entries: &[u64]) -> Result<usize> {
        let mut moments = memory::filled(0.0_f32, 2 * self.lanes)?;
        let (sums, squares) = moments.split_at_mut(self.lanes);
        let first = self.of(entries[0]);
        let sample = entries.iter().step_by(entries.len().div_ceil(SAMPLE));
        let count = sample.len() as f32;
        for &entry in sample {
            let offsets = self.of(entry).iter().zip(first).map(|(a, b)| f32::from(a - b));
            for ((sum, square), offset) in sums.iter_mut().zip(&mut *squares).zip(offsets) {
                *sum += offset;
                *square += offset * offset;
            }
        }
        let variance = |lane: usize| squares[lane] - sums[lane] * sums[lane] / count;
        Ok((0..self.lanes).max_by(|&a, &b| variance(a).total_cmp(&variance(b))).unwrap_or(0))
    }
}
