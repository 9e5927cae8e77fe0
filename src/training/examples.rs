//! The rows that can be learned from.

use std::sync::atomic::AtomicBool;

use super::{Training, copies};
use crate::error::require;
use crate::threads::Threads;
use crate::{Dataset, Error, Result, memory};

/// Keeps a weight positive as an `f32`, beside a heaviest one of 1.
const LEAST_WEIGHT: f64 = 1e-20;

/// A row that has a class and a weight.
#[derive(Clone, Copy)]
pub struct Example {
    /// Its number in the dataset.
    pub row: u32,
    /// Scaled to a mean of 1.
    pub weight: f32,
}

/// The examples of a dataset, in row order. One row stands for all its copies.
pub struct Examples {
    all: Vec<Example>,
    /// The row of each copy, ascending, with the row that stands for it.
    copies: Vec<(u32, u32)>,
    /// The shape of the dataset, used to detect a call with the wrong one.
    shape: (usize, usize),
}

impl Examples {
    /// The examples among the first `count` rows.
    pub fn of(dataset: &Dataset, count: usize) -> Result<Self> {
        let (rows, class) = (dataset.rows(), dataset.class()?);
        let heaviest = (0..count).map(|row| dataset.weight(row)).fold(0.0, f64::max);
        let mut all = memory::with_capacity(count)?;
        for (row, values) in rows.iter().take(count).enumerate() {
            let value = values.value(class.attribute);
            if let Some(problem) = class.kind().problem_with(value) {
                return Err(Error::BadValue { row, attribute: class.attribute, problem });
            }
            if dataset.weight(row) > 0.0 && !value.is_nan() {
                let weight = (dataset.weight(row) / heaviest).max(LEAST_WEIGHT) as f32;
                all.push(Example { row: row as u32, weight });
            }
        }
        require!(
            dataset.groups.is_empty() || dataset.groups.len() >= count,
            "some rows have no group"
        );
        let copies = copies::merge(rows, class, &mut all)?;
        let mean = all.iter().map(|it| f64::from(it.weight)).sum::<f64>() / all.len() as f64;
        all.iter_mut().for_each(|it| it.weight = (f64::from(it.weight) / mean) as f32);
        Ok(Self { all, copies, shape: (count, rows.width) })
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + size_of_val(&self.copies[..])
    }

    /// For each query, the example that stands for the training row given in `own`, which may be
    /// empty.
    pub fn of_rows(&self, own: &[u32], queries: usize) -> Result<Vec<u32>> {
        require!([0, queries].contains(&own.len()), "each of the {queries} queries needs its row");
        let example = |&row: &u32| {
            let copy = self.copies.binary_search_by_key(&row, |it| it.0);
            let row = copy.map_or(row, |at| self.copies[at].1);
            let found = self.all.binary_search_by_key(&row, |it| it.row);
            found
                .map(|it| it as u32)
                .map_err(|_| Error::Invalid(format!("row {row} was not learned from")))
        };
        own.iter().map(example).collect()
    }

    pub fn training<'a>(
        &'a self,
        dataset: &'a Dataset,
        stop: &'a AtomicBool,
    ) -> Result<Training<'a>> {
        let rows = dataset.rows();
        require!(
            rows.len() >= self.shape.0 && rows.width == self.shape.1,
            "the blend was fitted to other rows"
        );
        let threads = Threads(dataset.settings.threads);
        Ok(Training { dataset, examples: &self.all, class: dataset.class()?, threads, stop })
    }
}
