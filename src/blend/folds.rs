//! Which examples are held out for validation. A space that had seen a row's class would flatter
//! its member, and most of all on wide data.

use crate::numeric::Random;
use crate::{Class, Result, memory};

const MOST_ROWS: usize = 1200;
/// With fewer rows, validation tells nothing.
const FEWEST_ROWS: usize = 10;
/// Bounds the validation answers of a class with very many labels.
const MOST_NUMBERS: usize = 2_000_000;
/// A fit that lacks no more than one row in this many is as good as one on all.
const NEGLIGIBLE: usize = 8;

pub struct Folds {
    /// All examples in random order, followed by the validation rows once more. A fit sees the
    /// stretch that begins after its fold and ends before the fold comes again.
    order: Vec<u32>,
    count: usize,
    rows: usize,
    size: usize,
}

impl Folds {
    pub fn new(count: usize, class: Class, seed: i64) -> Result<Self> {
        let most = (MOST_NUMBERS / class.outputs()).clamp(FEWEST_ROWS, MOST_ROWS);
        let rows = if count < FEWEST_ROWS { 0 } else { count.min(most) };
        let folds = rows.div_ceil(count.div_ceil(3).max(1)).max(1);
        let mut order = memory::with_capacity(count + rows)?;
        order.extend(0..count as u32);
        Random::new(seed).shuffle(&mut order);
        order.extend_from_within(..rows);
        Ok(Self { order, count, rows, size: rows.div_ceil(folds).max(1) })
    }

    /// The examples of all folds.
    pub fn validation(&self) -> &[u32] {
        &self.order[..self.rows]
    }

    /// The examples of each fold.
    pub fn held_out(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.validation().chunks(self.size)
    }

    /// What each fit sees: first that of each fold, and last the one that will predict. On large
    /// data there is one fit for both.
    pub fn visible(&self) -> Vec<&[u32]> {
        let without =
            |start: usize| &self.order[self.rows.min(start + self.size)..self.count + start];
        let mut fits: Vec<_> = (0..self.rows).step_by(self.size).map(without).collect();
        if fits.is_empty() || self.rows * NEGLIGIBLE > self.count {
            fits.push(&self.order[..self.count]);
        }
        fits
    }
}
