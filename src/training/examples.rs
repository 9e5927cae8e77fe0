//! The rows that can be learned from.

use std::sync::atomic::AtomicBool;

use super::{Training, copies};
use crate::error::require;
use crate::threads::Threads;
use crate::{Dataset, Error, Exclusion, Result, memory};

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
    has_copies: bool,
    /// The shape of the dataset, by which another is told from it.
    shape: (usize, usize),
}

impl Examples {
    pub fn of(dataset: &Dataset) -> Result<Self> {
        let (rows, class) = (dataset.rows(), dataset.class()?);
        let heaviest = (0..rows.len()).map(|row| dataset.weight(row)).fold(0.0, f64::max);
        let mut all = memory::with_capacity(rows.len())?;
        for (row, values) in rows.iter().enumerate() {
            let value = values.value(class.attribute);
            if let Some(problem) = class.kind().problem_with(value) {
                return Err(Error::BadValue { row, attribute: class.attribute, problem });
            }
            if dataset.weight(row) > 0.0 && !value.is_nan() {
                let weight = (dataset.weight(row) / heaviest).max(LEAST_WEIGHT) as f32;
                all.push(Example { row: row as u32, weight });
            }
        }
        let usable = all.len();
        copies::merge(rows, class, &mut all)?;
        let mean = all.iter().map(|it| f64::from(it.weight)).sum::<f64>() / all.len() as f64;
        all.iter_mut().for_each(|it| it.weight = (f64::from(it.weight) / mean) as f32);
        Ok(Self { has_copies: all.len() < usable, all, shape: (rows.len(), rows.width) })
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
    }

    /// The rows that an example stands for.
    pub fn exclusion(&self, example: u32) -> Exclusion {
        Exclusion { row: Some(self.all[example as usize].row), identical: self.has_copies }
    }

    pub fn training<'a>(
        &'a self,
        dataset: &'a Dataset,
        stop: &'a AtomicBool,
    ) -> Result<Training<'a>> {
        let rows = dataset.rows();
        require!((rows.len(), rows.width) == self.shape, "the blend was fitted to other rows");
        let threads = Threads(dataset.settings.threads);
        Ok(Training { dataset, examples: &self.all, class: dataset.class()?, threads, stop })
    }
}
