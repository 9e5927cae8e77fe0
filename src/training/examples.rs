//! The rows that can be learned from.

use super::twins;
use crate::dataset::Dataset;
use crate::error::{Error, Result, require};
use crate::memory;
use crate::rows::Rows;
use crate::settings::Class;

/// Weights stay within this factor of 1, so that an `f32` holds them.
const WEIGHT_RANGE: f64 = 1e20;

/// A row that has a class and a weight.
#[derive(Clone, Copy)]
pub struct Example {
    /// Its number in the dataset.
    pub row: u32,
    /// Scaled to a mean of about 1.
    pub weight: f32,
    /// The first example among those that must not validate it: its group and its twins.
    pub cluster: u32,
}

/// The examples of a dataset, in row order. One row stands for all its copies.
#[derive(Clone)]
pub struct Examples {
    pub class: Class,
    all: Vec<Example>,
    /// The row of each copy, ascending, with the row that stands for it.
    copies: Vec<(u32, u32)>,
    /// The row weight that an example's weight of 1 stands for.
    pub weight_unit: f64,
    /// The least and the greatest class.
    pub class_range: (f64, f64),
    /// Whether any cluster has several examples.
    pub has_clusters: bool,
    total_weight: f64,
    /// Each label's weight, or the mean class.
    totals: Vec<f64>,
}

impl Examples {
    pub fn of(dataset: &Dataset) -> Result<Self> {
        let (rows, class) = (dataset.rows(), dataset.class()?);
        Self::check(rows, class)?;
        let heaviest = (0..rows.len()).map(|row| dataset.weight(row)).fold(0.0, f64::max);
        let mut all = memory::with_capacity(rows.len())?;
        for row in (0..rows.len()).filter(|&row| is_example(dataset, class, row)) {
            let weight = (dataset.weight(row) / heaviest).max(1.0 / WEIGHT_RANGE) as f32;
            all.push(Example { row: row as u32, weight, cluster: 0 });
        }
        let copies = twins::merge_and_cluster(dataset, &mut all)?;
        let mean = all.iter().map(|it| f64::from(it.weight)).sum::<f64>() / all.len() as f64;
        all.iter_mut().for_each(|it| it.weight = (f64::from(it.weight) / mean) as f32);
        let weight_unit = if all.is_empty() { 1.0 } else { heaviest * mean };
        Ok(Self { copies, ..Self::new(dataset, all, weight_unit)? })
    }

    /// Takes the examples as they are.
    pub fn new(dataset: &Dataset, all: Vec<Example>, weight_unit: f64) -> Result<Self> {
        let (class, rows) = (dataset.class()?, dataset.rows().len());
        require!(
            all.iter().all(|it| (it.row as usize) < rows),
            "the model was fitted to other rows"
        );
        let mut examples = Self {
            class,
            all,
            copies: Vec::new(),
            weight_unit,
            class_range: (f64::INFINITY, f64::NEG_INFINITY),
            has_clusters: false,
            total_weight: 0.0,
            totals: memory::filled(0.0, class.outputs())?,
        };
        (0..examples.len() as u32).for_each(|example| examples.count(dataset, example));
        Ok(examples)
    }

    /// Refuses rows whose class is infinite, or none of the labels.
    pub fn check(rows: Rows, class: Class) -> Result<()> {
        for (row, values) in rows.iter().enumerate() {
            if let Some(problem) = class.kind().problem_with(values.value(class.attribute)) {
                return Err(Error::BadValue { row, attribute: class.attribute, problem });
            }
        }
        Ok(())
    }

    /// Appends the rows from `first` on, each as a cluster of its own.
    pub fn extend(&mut self, dataset: &Dataset, first: usize) -> Result<()> {
        let class = self.class;
        for row in (first..dataset.rows().len()).filter(|&row| is_example(dataset, class, row)) {
            let weight = dataset.weight(row) / self.weight_unit;
            let weight = weight.clamp(1.0 / WEIGHT_RANGE, WEIGHT_RANGE) as f32;
            let number = self.len() as u32;
            memory::push(&mut self.all, Example { row: row as u32, weight, cluster: number })?;
            self.count(dataset, number);
        }
        Ok(())
    }

    fn count(&mut self, dataset: &Dataset, example: u32) {
        let Example { row, weight, cluster } = self.get(example);
        self.has_clusters |= cluster != example;
        let (class, weight) =
            (dataset.rows().value(row as usize, self.class.attribute), f64::from(weight));
        self.class_range = (self.class_range.0.min(class), self.class_range.1.max(class));
        self.total_weight += weight;
        if self.class.labels > 0 {
            self.totals[class as usize] += weight;
        } else {
            let share = weight / self.total_weight;
            self.totals[0] += share * class - share * self.totals[0];
        }
    }

    /// Each label's share of the weight, or the mean class: the answer that knows nothing of a row.
    pub fn base_rate(&self) -> Vec<f64> {
        match self.class.labels {
            0 => self.totals.clone(),
            labels if self.is_empty() => vec![1.0 / labels as f64; labels],
            _ => self.totals.iter().map(|total| total / self.total_weight).collect(),
        }
    }

    pub fn has_label(&self, label: usize) -> bool {
        self.totals[label] > 0.0
    }

    #[inline]
    pub fn get(&self, example: u32) -> Example {
        self.all[example as usize]
    }

    pub fn as_slice(&self) -> &[Example] {
        &self.all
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

    /// The example that stands for a row, unless the row lacks a class or a weight.
    pub fn of_row(&self, row: u32) -> Option<u32> {
        let copy = self.copies.binary_search_by_key(&row, |it| it.0);
        let row = copy.map_or(row, |at| self.copies[at].1);
        self.all.binary_search_by_key(&row, |it| it.row).ok().map(|it| it as u32)
    }

    /// The example that each query is, from the training rows in `own`, which may be empty.
    pub fn of_rows(&self, own: &[u32], queries: usize) -> Result<Vec<u32>> {
        require!([0, queries].contains(&own.len()), "each of the {queries} queries needs its row");
        let unlearned = |row| Error::Invalid(format!("row {row} was not learned from"));
        own.iter().map(|&row| self.of_row(row).ok_or_else(|| unlearned(row))).collect()
    }
}

fn is_example(dataset: &Dataset, class: Class, row: usize) -> bool {
    dataset.weight(row) > 0.0 && !dataset.rows().value(row, class.attribute).is_nan()
}
