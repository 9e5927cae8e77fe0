//! Chooses the examples that are held out for validation. A space that had seen a row's class would
//! make its member look too good, especially on wide data.

use std::collections::BTreeMap;

use crate::numeric::Random;
use crate::training::Training;
use crate::{Result, memory};

/// With fewer rows, validation tells nothing.
const FEWEST_ROWS: usize = 10;
const MOST_ROWS: usize = 1200;
/// Bounds the validation answers of a class with very many labels.
const MOST_NUMBERS: usize = 2_000_000;
/// A fit that lacks at most one row in this many is used as if it had seen all rows.
const NEGLIGIBLE: usize = 8;

pub struct Folds {
    /// All examples, in random order.
    order: Vec<u32>,
    /// The fold of each group that is held out.
    folds: BTreeMap<u32, usize>,
    /// The examples that each fold validates on.
    pub held_out: Vec<Vec<u32>>,
}

impl Folds {
    pub fn new(training: Training, seed: i64) -> Result<Self> {
        let count = training.examples.len();
        let mut order = memory::collect(0..count as u32)?;
        Random::new(seed).shuffle(&mut order);
        let most = (MOST_NUMBERS / training.class.outputs()).clamp(FEWEST_ROWS, MOST_ROWS);
        let rows = if count < FEWEST_ROWS { &[] } else { &order[..count.min(most)] };
        // A fold hides up to a third of the rows, and a group hides more than those validated.
        let parts =
            if training.has_groups() { 3 } else { rows.len().div_ceil(count.div_ceil(3).max(1)) };
        let (mut folds, mut held_out) = (BTreeMap::new(), vec![Vec::new(); parts]);
        for &example in rows {
            let next = folds.len() % parts;
            held_out[*folds.entry(training.group_of(example)).or_insert(next)].push(example);
        }
        // With a single group, holding it out would leave nothing to learn from.
        held_out.retain(|fold| !fold.is_empty() && folds.len() > 1);
        Ok(Self { order, folds, held_out })
    }

    /// The examples of all folds.
    pub fn validation(&self) -> impl Iterator<Item = u32> + Clone {
        self.held_out.iter().flatten().copied()
    }

    /// The examples that each fit may learn from: one list for each fold, and last one for the
    /// final fit. On large data, one fit serves both purposes.
    pub fn visible(&self, training: Training) -> Result<Vec<Vec<u32>>> {
        let mut fits = Vec::new();
        for fold in 0..self.held_out.len() {
            let mut rest = memory::with_capacity(self.order.len())?;
            rest.extend(
                self.order
                    .iter()
                    .filter(|&&it| self.folds.get(&training.group_of(it)) != Some(&fold)),
            );
            fits.push(rest);
        }
        let count = self.order.len();
        if !matches!(&fits[..], [only] if (count - only.len()) * NEGLIGIBLE <= count) {
            fits.push(memory::collect(self.order.iter().copied())?);
        }
        Ok(fits)
    }
}
